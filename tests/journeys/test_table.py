from playwright.sync_api import expect

from tests.journeys.steps import PHONE, assert_usable, downloaded, show, wait_for_builder


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def paste(page, text, game=""):
    page.goto("/armies/paste/")
    page.get_by_role("combobox", name="Game").select_option(game)
    page.get_by_role("textbox", name="List").fill(text)
    press(page, "Read it")
    assert_usable(page)
    press(page, "Save as a new army")
    wait_for_builder(page)
    return page.url.partition("#")[0]


def test_a_typed_list_is_mended_copied_and_pasted_back(device):
    page = device(PHONE)
    army = paste(page, "4x Spearmn\nArchers x3\nKnights\nCatapult\nGiant", "border-wars")
    show(page, "army")
    page.get_by_role("link", name="Suggest").click()
    press(page, "Make it legal")
    expect(page.locator(".offers > li").first).to_contain_text("Remove Giant")
    assert_usable(page)
    press(page, "Use this")
    expect(page.locator("#status")).to_contain_text("500/500")

    page.goto(f"{army}text/?style=markdown")
    paste(page, page.get_by_role("textbox").input_value())
    expect(page.locator("#status")).to_contain_text("500/500")

    page.goto(army)
    press(page, "Undo")
    expect(page.locator("#status .verdict")).not_to_have_text("Legal")


def test_the_play_file_works_with_no_network_and_remembers_the_game(device, tmp_path):
    page = device(PHONE)
    page.goto(paste(page, "2x Spearmen\nKnights\nKnights", "hex-skirmish-starter") + "play/")
    (file := tmp_path / "army.html").write_bytes(downloaded(page, page.get_by_role("link", name="Download")))

    page = device(PHONE, offline=True)
    page.goto(file.as_uri())
    first, second = (page.locator("[data-piece]").nth(at) for at in (0, 1))
    health = int(first.get_attribute("data-health"))
    press(page, "Wound Spearmen 1")
    second.get_by_role("button", name="Ready").click()
    page.reload()
    expect(first.locator(".health b")).to_have_text(str(health - 1))
    expect(page.get_by_role("status")).to_contain_text("3 of 4 still to act")

    press(page, "Next round")
    expect(page.get_by_role("status")).to_have_text("Round 24 of 4 still to act")
    press(page, "Start a new game")
    press(page, "Undo")
    expect(first.locator(".health b")).to_have_text(str(health - 1))
    expect(page.locator(".squad").last.locator(".ab-title")).to_have_text("Knights")
    page.locator(".rule-chips button").first.click()
    expect(page.get_by_role("dialog")).to_be_visible()
    assert_usable(page)
