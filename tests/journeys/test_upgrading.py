"""An author publishes release 2 while a player has an army on release 1."""

import json

from playwright.sync_api import expect

from tests.journeys.steps import PHONE, add, assert_usable, show, start_army
from tests.library.shelving import second_wars, wars


def sign_up(page, username):
    page.goto("/accounts/signup/")
    assert_usable(page)
    page.get_by_label("Username").fill(username)
    for box in page.locator("[type=password]").all():
        box.fill("a long enough phrase")
    page.get_by_role("button", name="Sign up").click()


def publish(page, pack):
    page.goto("/publish/")
    file = {"name": "wars.json", "mimeType": "application/json", "buffer": json.dumps(pack).encode()}
    page.get_by_label("Pack file").set_input_files(file)
    page.get_by_role("radio", name="Public").check()
    page.get_by_role("button", name="Publish").click()
    expect(page.get_by_role("status")).to_contain_text("Published")


def test_the_player_sees_what_an_upgrade_would_do_takes_it_and_undoes_it(device):
    author, player = device(PHONE), device(PHONE)
    sign_up(author, "upgrader")
    publish(author, wars())
    start_army(player, "wars")
    add(player, *["Spearmen"] * 4, *["Archers"] * 3, "Knights", "Catapult")
    publish(author, second_wars())
    expect(author.locator(".differences")).to_contain_text("Removed unit: Catapult.")
    assert_usable(author)

    player.reload()
    show(player, "army")
    status = player.locator(".status")
    expect(status).to_contain_text("500/500")
    expect(status).to_contain_text("Legal")
    player.get_by_role("link", name="See what would change").click()
    expect(player.get_by_role("listitem").filter(has_text="The units that remain")).to_contain_text("+15")
    expect(player.get_by_role("heading", name="1 unresolved choice")).to_be_visible()
    assert_usable(player)

    player.get_by_role("button", name="Upgrade this army").click()
    expect(status).to_contain_text("Unverified")
    expect(player.locator(".lines")).to_contain_text("catapult", ignore_case=True)
    with player.expect_event("load"):
        player.get_by_role("button", name="Undo").click()
    expect(status).to_contain_text("500/500")
    show(player, "units")
    expect(player.get_by_role("button", name="Add Catapult", exact=True)).to_be_visible()
