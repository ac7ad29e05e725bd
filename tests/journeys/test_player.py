from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.journeys.steps import (
    DESKTOP,
    PHONE,
    add,
    assert_usable,
    downloaded,
    settle,
    show,
    start_army,
    wait_for_builder,
)
from tests.printing.reading import page_size, texts

HUMANS = [*["Spearmen"] * 4, *["Archers"] * 3, "Knights", "Catapult"]
ARMIES = {
    "runes-of-war": (["High Elf Commander", *["High Elf Blade Kindred"] * 2, "High Elf Arrow Kindred"], "Units 4"),
    "hex-skirmish-starter": (HUMANS, "Gold 500/500"),
    "rune-age-starter": ([*["Levy Pikemen"] * 2, "Road Wardens"], "Gold 4"),
    "riftway": ([*["Ogres"] * 2, "Apex Predator", "Razor Beast"], "TC 4/4"),
}


def status(page):
    return expect(page.locator("#status"))


def print_army(page):
    page.get_by_role("link", name="Print").click()
    return downloaded(page, page.get_by_role("button", name="Download"))


def keys(page, *presses):
    for press in presses:
        page.keyboard.press(press)
    settle(page)


def focus(page):
    """What has the focus, and shows it."""
    return expect(page.locator(":focus-visible"))


@pytest.mark.parametrize("pack", ARMIES)
def test_an_army_goes_from_an_empty_page_to_a_pdf_on_a_phone(device, pack):
    units, totals = ARMIES[pack]
    page = device(PHONE, has_touch=True)
    start_army(page, pack)
    add(page, *units)
    status(page).to_contain_text(f"Legal {totals}")
    show(page, "army")
    page.locator("#open-1").tap()
    settle(page)
    assert_usable(page)
    sheet = texts(print_army(page))[0]
    assert all(unit in sheet for unit in units)


@pytest.mark.parametrize("pack", ARMIES)
def test_an_army_is_built_by_keyboard_alone(device, pack):
    units, totals = ARMIES[pack]
    page = device()
    page.goto(f"/packs/{pack}/new/")
    page.get_by_label("Army name").press("Enter")
    wait_for_builder(page)
    for unit, copies in Counter(units).items():
        keys(page, "/")
        page.keyboard.insert_text(unit)
        keys(page, "ArrowDown")
        focus(page).to_have_accessible_name(f"Add {unit}")
        keys(page, *["Enter"] * copies)
    status(page).to_contain_text(f"Legal {totals}")
    keys(page, "ArrowRight", "Enter")
    focus(page).to_have_attribute("aria-expanded", "true")
    keys(page, "ArrowLeft")
    focus(page).to_have_accessible_name(f"Add {units[-1]}")


def test_a_unit_of_an_imported_game_moves_to_a_second_force(device):
    page = device(color_scheme="dark")
    start_army(page, "fens", "Reavers")
    add(page, "Chief")
    page.get_by_role("link", name="Add a force").click()
    page.get_by_role("button", name="Add the force").click()
    page.locator("#army").get_by_role("link", name="Chief").first.click()
    page.get_by_role("combobox", name="Force").select_option(index=1)
    expect(page.locator("#line-forces-0 + li")).to_contain_text("Chief")
    assert_usable(page)


def test_the_focus_outlives_its_control(device):
    page = device()
    start_army(page, "border-wars")
    add(page, "Giant", "Knights", "Archers")
    keys(page, "ArrowRight", "Tab", "ArrowDown")
    focus(page).to_have_accessible_name("Remove Knights")
    keys(page, "Enter")
    focus(page).to_contain_text("Archers")
    page.get_by_role("button", name="Undo").press("Enter")
    settle(page)
    page.get_by_role("button", name="Redo").press("Enter")
    focus(page).to_have_accessible_name("Undo")
    add(page, "Giant")
    page.get_by_role("link", name="Illegal").press("Enter")
    keys(page, "Tab", "Enter")
    focus(page).to_have_id("open-1")


def test_the_player_on_a_phone_with_no_account(device):
    phone = device(PHONE)
    start_army(phone, "border-wars")
    add(phone, *HUMANS)
    status(phone).to_contain_text("Legal Gold 500/500 Units 9/10")
    expect(phone.locator("#hint-unit-giant")).to_contain_text("would be 150 over")
    add(phone, "Giant")
    phone.get_by_role("link", name="Illegal").click()
    expect(phone.get_by_label("Findings")).to_contain_text("150 over")
    assert_usable(phone)
    phone.get_by_role("button", name="Undo").click()
    status(phone).to_contain_text("Legal Gold 500/500")

    phone.get_by_role("link", name="Share").click()
    phone.get_by_role("button", name="Make a view link").click()
    laptop, guest = device(), device()
    laptop.goto(phone.get_by_label("Edit link").input_value())
    guest.goto(phone.get_by_label("View link").input_value())
    status(laptop).to_contain_text("Gold 500/500")
    expect(guest.get_by_label("The army")).to_contain_text("Catapult")
    expect(guest.locator("[form=edit]")).to_have_count(0)
    assert_usable(guest)
    assert len(texts(print_army(guest))) == 2


def test_two_devices_lose_neither_edit(device):
    laptop, phone = device(), device(PHONE)
    start_army(laptop, "border-wars")
    phone.goto(laptop.url)
    add(laptop, "Giant")
    add(phone, "Archers")
    phone.get_by_role("button", name="Make my edit too").click()
    status(phone).to_contain_text("Gold 200/500 Units 2/10")


def test_options_names_and_undo_by_keyboard(device):
    page = device()
    start_army(page, "border-wars")
    add(page, "Knights")
    page.locator("#army").get_by_role("link", name="Knights").press("Enter")
    star = page.get_by_role("button", name="Morning star")
    star.press("Enter")
    expect(star).to_have_attribute("aria-pressed", "true")
    expect(star).to_be_focused()
    page.get_by_label("Your name for it").fill("The Red Lances")
    page.keyboard.press("Enter")
    expect(page.locator("#card")).to_contain_text("The Red Lances")
    assert_usable(page)
    star.press("Control+z")
    expect(page.locator("#card")).not_to_contain_text("The Red Lances")


def test_traits_are_rolled_and_a_unit_gets_a_picture(device, tmp_path):
    page = device(PHONE)
    start_army(page, "runes-of-war", "High Elves")
    add(page, "High Elf Blade Kindred", "High Elf Blade Kindred")
    show(page, "army")
    page.get_by_role("button", name="Roll 2").click()
    expect(page.locator("#army")).to_contain_text("Every figure has rolled")
    page.locator("#open-1").click()
    page.get_by_label("Die for figure 1").fill("5")
    page.keyboard.press("Enter")
    expect(page.locator(".figure").first).to_contain_text("Fleet-Footed")
    settle(page)
    page.screenshot(path=tmp_path / "mine.png")
    page.get_by_label("Add a picture").set_input_files(tmp_path / "mine.png")
    settle(page)
    show(page, "card")
    expect(page.locator("#card img")).to_have_js_property("naturalWidth", PHONE)


def test_the_print_page_previews_and_remembers_its_settings(device):
    page = device()
    page.goto("/packs/border-wars/print/")
    page.get_by_label("Paper").select_option("letter")
    page.get_by_label("Layout").select_option("duplex")
    expect(page.get_by_alt_text("A preview of the print")).to_be_visible()
    assert_usable(page)
    pdf = downloaded(page, page.get_by_role("button", name="Download"))
    assert (len(texts(pdf)), round(page_size(pdf)[0])) == (2, 216)
    page.goto("/packs/riftway/print/")
    expect(page.get_by_label("Paper")).to_have_value("letter")


@pytest.mark.parametrize(("width", "scheme"), [(PHONE, "dark"), (DESKTOP, "light")])
def test_the_pages_of_a_game_are_usable(device, width, scheme):
    page = device(width, color_scheme=scheme)
    for path in ("/", "/armies/", "/packs/riftway/", "/packs/runes-of-war/odds/", "/packs/rune-age-starter/setup/"):
        page.goto(path)
        assert_usable(page)


def test_the_api_docs_work_with_no_network(device, site):
    page, hosts = device(), set()
    page.on("request", lambda request: request.url.startswith(("data:", site)) or hosts.add(request.url))
    page.goto("/api/v1/")
    call = page.locator("details", has_text="/api/v1/check/")
    call.get_by_text("POST").click()
    call.get_by_role("link", name="Check", exact=True).click()
    expect(page.locator("#shape-Check")).to_be_in_viewport()
    expect(page.locator("#shape-Check")).to_contain_text("legal, illegal, unverified")
    assert_usable(page)
    assert hosts == set()
