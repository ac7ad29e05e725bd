"""Authors: one with 60 units in a spreadsheet, and one who follows the tutorial."""

import csv
import io
import json
from contextlib import contextmanager
from urllib.request import Request, urlopen

import pypdfium2
from PIL import Image
from playwright.sync_api import Error, expect

from tests.drafts.writing import SHEETS
from tests.journeys.steps import DESKTOP, PHONE, add, assert_usable, downloaded, start_army
from tests.site import serving


def sign_up(page, username):
    page.get_by_label("Username").fill(username)
    for box in page.locator("[type=password]").all():
        box.fill("a long enough phrase")
    press(page, "Sign up")


@contextmanager
def redrawn(page):
    """Waits for the page, or the form in it, to be replaced."""
    before = page.locator("#bench, #main").last.element_handle()
    yield
    try:
        before.wait_for_element_state("hidden")
    except Error:
        page.wait_for_load_state()
    expect(page.locator(".htmx-settling")).to_have_count(0)


def press(page, name):
    with redrawn(page):
        page.get_by_role("button", name=name).last.click()


def follow(page, name):
    page.get_by_role("link", name=name).first.click()
    page.wait_for_load_state()


def tab(page, name):
    page.get_by_role("navigation", name="This draft").get_by_role("link", name=name).click()
    page.wait_for_load_state()


def upload(page, content):
    tab(page, "Import")
    page.locator("[name=file]").set_input_files({"name": "units.csv", "mimeType": "text/csv", "buffer": content})
    press(page, "Preview the import")


def expect_tally(page, **counts):
    for what, count in counts.items():
        expect(page.get_by_text(f"{count} {what}", exact=True)).to_be_visible()


def add_kind(page, name):
    tab(page, "Contents")
    follow(page, "Add a kind of entry")
    page.get_by_label("Name", exact=True).fill(name)


def add_entry(page, kind, name):
    tab(page, "Contents")
    follow(page, f"Add {kind}")
    page.get_by_label("Name", exact=True).fill(name)


def save(page):
    with page.expect_event("load"):
        page.get_by_role("button", name="Save", exact=True).click()


def publish(page, number, name="Ashford"):
    tab(page, "Publish")
    page.get_by_label("Licence").fill("CC BY 4.0")
    page.get_by_role("textbox", name="Credit").fill("The Ashford club")
    press(page, f"Publish release {number}")
    expect(page.get_by_text(f"Published {name}, release {number}.")).to_be_visible()


def edited(sheet):
    """Three costs changed, one unit renamed and one deleted."""
    headings, *rows = csv.reader(io.StringIO(sheet.decode("utf-8-sig")))
    for row in rows[:3]:
        row[headings.index("Gold")] = "15"
    rows[3][headings.index("Name")] = "Ashford Stone Throwers"
    del rows[4]
    csv.writer(text := io.StringIO()).writerows([headings, *rows])
    return text.getvalue().encode()


def judged(site, roster):
    request = Request(f"{site}/api/v1/check/", json.dumps(roster).encode(), {"Content-Type": "application/json"})
    with urlopen(request) as answer:
        return {key: value for key, value in json.load(answer).items() if key in ("release", "verdict", "totals")}


def test_from_a_spreadsheet_to_a_published_army_list(device, site, tmp_path):
    page, visitor = device(DESKTOP), device(PHONE)
    page.goto("/accounts/signup/?next=/drafts/")
    sign_up(page, "ashford")
    follow(page, "Start a pack")
    page.get_by_label("Name", exact=True).fill("Ashford")
    page.get_by_role("checkbox", name="Hex Skirmish A game").check()
    press(page, "Start the draft")
    draft = page.url

    upload(page, (SHEETS / "hex-units-with-faults.csv").read_bytes())
    places = ["Row 14, column Gold", "Row 22, column Name", "Row 35, column Type", "Row 49, column Name"]
    expect(page.locator(".findings .error")).to_contain_text(places)
    expect(page.get_by_role("button", name="Apply the import")).to_have_count(0)
    upload(page, (SHEETS / "hex-units.csv").read_bytes())
    expect_tally(page, created=60, unchanged=0)
    press(page, "Apply the import")
    upload(page, (SHEETS / "hex-units.csv").read_bytes())
    expect_tally(page, created=0, changed=0, unchanged=60)

    add_kind(page, "Landmark")
    press(page, "Add a field")
    page.get_by_label("Label").fill("Omen")
    page.get_by_label("Type").select_option("table")
    page.get_by_label("Dice").fill("d6")
    save(page)
    add_entry(page, "landmark", "Standing Stones")
    for row in range(1, 6):
        page.get_by_label(f"Result, row {row}").fill("Silence")
    press(page, "Save, add another")
    expect(page.locator("#form")).to_contain_text("Omen has no row for a roll of 6")
    page.get_by_label("Result, row 6").fill("The stones sing")
    expect(page.locator("#preview-pane .ab-card")).to_contain_text("The stones sing")
    save(page)

    add_entry(page, "unit", "Hired Ogre")
    page.get_by_label("Gold").fill("101")
    page.locator("summary", has_text="More").last.click()
    press(page, "Tags")
    page.get_by_label("Tags: add").fill("Mercenary")
    save(page)
    tab(page, "Contents")
    follow(page, "Army rules")
    press(page, "Add a share")
    page.get_by_label("of: add").fill("Mercenary")
    expect(page.locator(".open .toggle")).to_have_text("At most 1/3 of the gold limit on Mercenary.")
    save(page)

    tab(page, "Playtest")
    page.get_by_label("Gold limit").fill("300")
    press(page, "Start playtesting")
    add(page, "Hired Ogre")
    expect(page.locator(".status")).to_contain_text("Illegal")
    page.goto(draft)
    publish(page, 1)

    visitor.goto("/packs/ashford/new/")
    visitor.get_by_label("Gold limit").fill("500")
    press(visitor, "Start building")
    add(visitor, "Ashford Halberdiers")
    expect(visitor.locator(".status")).to_contain_text("50/500")
    visitor.goto(draft)
    expect(visitor.locator("main")).not_to_contain_text("Ashford")

    page.goto(f"{draft}import/")
    page.locator("[name=type]").select_option(".csv")
    sheet = downloaded(page, page.get_by_role("button", name="Download"))
    upload(page, edited(sheet))
    # The mercenary makes 61 units.
    expect_tally(page, changed=4, unchanged=56, missing=1)
    page.get_by_role("radio", name="Remove it").check()
    press(page, "Apply the import")
    tab(page, "Publish")
    expect(page.locator(".change-list")).to_contain_text("Ashford Slingers (unit): renamed to Ashford Stone Throwers.")
    expect(page.locator(".change-list li")).to_have_count(5)
    publish(page, 2)

    follow(page, "Print")
    page.get_by_text("Which cards").click()
    page.get_by_label("Only those changed since").select_option("1")
    pdf = pypdfium2.PdfDocument(downloaded(page, page.locator("#print button.primary")))
    assert sum(sheet.get_textpage().get_text_range().count("Ashford (2)") for sheet in pdf) == 4

    page.goto(f"{draft}import/")
    pack = downloaded(page, page.get_by_role("link", name="Download the pack's zip"))
    rosters = [{"pack": "ashford", "limits": {"gold": limit}, "units": ["Hired Ogre"]} for limit in (302, 303)]
    with serving(tmp_path) as fresh:
        page = device(DESKTOP)
        page.goto(f"{fresh.url}/accounts/signup/?next=/drafts/_new/")
        sign_up(page, "ashford")
        page.get_by_role("radio", name="A pack from a file").check()
        page.get_by_label("The pack's file").set_input_files({"name": "a.zip", "mimeType": "", "buffer": pack})
        press(page, "Start the draft")
        publish(page, 1)
        verdicts = [judged(fresh.url, roster) for roster in rosters]
    assert verdicts == [judged(site, roster) for roster in rosters]
    assert [verdict["verdict"] for verdict in verdicts] == ["illegal", "legal"]


def fill(page, **texts):
    for label, text in texts.items():
        page.get_by_label(label, exact=True).last.fill(text)


def open_list(page, name, item):
    tab(page, "Contents")
    follow(page, name)
    follow(page, item)


def pick(page, label, choice):
    """For a menu that redraws the form."""
    with redrawn(page):
        page.get_by_label(label, exact=True).last.select_option(label=choice)


def save_and_create(page):
    press(page, "Save, add another")
    with page.expect_event("load"):
        page.get_by_role("button", name="Create them and save").click()


def test_the_tutorial_makes_a_game_that_anyone_can_play(device):
    """Each paragraph is one of the numbered steps in docs/authoring.md."""
    page, player = device(DESKTOP), device(PHONE)
    page.goto("/accounts/signup/?next=/drafts/")
    sign_up(page, "corsair")
    follow(page, "Start a pack")
    page.get_by_role("radio", name="A new game").check()
    fill(page, Name="Sky Corsairs")
    press(page, "Start the draft")

    open_list(page, "Currencies", "points")
    fill(page, Name="ducats")
    save(page)
    follow(page, "Add currency")
    fill(page, Name="lift")
    save(page)

    open_list(page, "Kinds and fields", "Unit")
    for label, type in (("Hull", "A number"), ("Temper", "A dice table")):
        press(page, "Add a field")
        fill(page, Label=label)
        pick(page, "Type", type)
    save(page)

    add_entry(page, "faction", "Crown Navy")
    save(page)

    add_entry(page, "unit", "Cutter")
    page.get_by_label("Faction").select_option("Crown Navy")
    fill(page, Ducats="40", Lift="2", Hull="6", **{"Roll, row 1": "1-5", "Result, row 1": "Steady"})
    fill(page, **{"Result, row 6": "Mutinous"})
    Image.new("RGB", (60, 40), "skyblue").save(picture := io.BytesIO(), "PNG")
    with redrawn(page):
        page.get_by_label("Picture").set_input_files({"name": "a.png", "mimeType": "", "buffer": picture.getvalue()})
    expect(page.locator("#preview-pane")).to_contain_text("Mutinous")

    press(page, "Add a pick-one group")
    page.get_by_label("Option", exact=True).first.fill("Harpoon")
    fill(page, Heading="Main gun", Option="Carronade", Ducats="12")
    save_and_create(page)

    tab(page, "Contents")
    follow(page, "Army rules")
    press(page, "Add a maximum")
    fill(page, **{"At most": "1", "of: add": "Carronade"})
    save(page)

    follow(page, "Rolls")
    fill(page, Name="Mood")
    page.get_by_label("Each figure rolls on").select_option(label="Its own Temper")
    save(page)

    add_kind(page, "Weather")
    save(page)
    add_entry(page, "weather", "Gale")
    save(page)

    open_list(page, "Formats", "Standard")
    press(page, "Add a limit for lift")
    fill(page, Limit="8")
    press(page, "Add a draw")
    fill(page, Name="Sky", Count="1")
    page.get_by_role("checkbox", name="Weather").check()
    expect(page.locator("#preview-pane")).to_contain_text("Sky: Gale")
    save(page)

    publish(page, 1, "Sky Corsairs")
    start_army(player, "sky-corsairs")
    add(player, "Cutter")
    expect(player.locator(".status")).to_contain_text("2/8")
    expect(player.locator(".findings").first).to_contain_text("Main gun")
    player.goto(f"{player.url.partition('#')[0].partition('?')[0]}print/")
    pdf = pypdfium2.PdfDocument(downloaded(player, player.locator("#print button.primary")))
    assert "Mutinous" in "".join(sheet.get_textpage().get_text_range() for sheet in pdf)


def test_the_editor_is_usable_on_a_phone(device):
    page = device(PHONE, color_scheme="dark")
    page.goto("/accounts/signup/?next=/drafts/_new/%3Fbase=hex-skirmish-starter")
    sign_up(page, "thumbs")
    page.get_by_label("Name", exact=True).fill("On the train")
    press(page, "Start the draft")
    draft = page.url
    for place in ("", "edit/unit/catapult/", "bases/choose/"):
        page.goto(draft + place)
        assert_usable(page)
