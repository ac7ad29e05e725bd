"""What players do, and what they may expect of any page."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

PHONE, DESKTOP = 360, 1280


def show(page, pane):
    """On a phone the builder shows one panel at a time."""
    tab = page.locator(f".thumb-bar [data-pane={pane}]")
    if tab.is_visible():
        tab.click()


def settle(page):
    expect(page.locator(".panes")).not_to_have_attribute("aria-busy", "true")


def wait_for_builder(page):
    page.wait_for_selector(".scripted .thumb-bar [aria-current]", state="attached")
    page.wait_for_load_state()


def start_army(page, pack, faction=None):
    page.goto(f"/packs/{pack}/new/")
    if faction:
        page.get_by_role("radio", name=faction).check()
    page.get_by_role("button", name="Start building").click()
    wait_for_builder(page)


def add(page, *units):
    show(page, "units")
    for unit in units:
        page.get_by_role("button", name=f"Add {unit}", exact=True).click()
    settle(page)


def downloaded(page, click):
    with page.expect_download() as download:
        click.click()
    return download.value.path().read_bytes()


def assert_usable(page):
    """No serious accessibility finding, and nothing wider than the screen."""
    violations = Axe().run(page).response["violations"]
    serious = [(v["id"], v["nodes"][0]["html"]) for v in violations if v["impact"] in ("serious", "critical")]
    assert serious == [], page.url
    assert page.evaluate("document.documentElement.scrollWidth - innerWidth") <= 0, page.url
