"""The host, with 24 players; and two friends on their phones."""

import csv
import io
import re
from collections import Counter

from playwright.sync_api import expect

from tests.journeys.steps import PHONE, add, assert_usable, downloaded
from tests.matches.steps import PATROL, pdf_text

ROSTER = b"units: [{unit: Spearmen, count: 4}, {unit: Archers, count: 3}, Knights, Catapult]"
# Each player's faction and list, and what the host should be told about it.
FAULTY = {
    "Spender": ("Humans", "4x Spearmen\n3x Archers\nKnights\n  Morning star\nCatapult", "510"),
    "Crowd": ("Orcs", "11x Raiders", "11 taken, at most 10"),
    "Bows": ("Humans", "Archers x4", "4 taken, at most 3"),
    "Turncoat": ("Orcs", "Faction: Humans\n2x Spearmen", "Orcs was claimed"),
    "Tall": ("Humans", "Giant", "banned by the house rules"),
    "Hopeful": ("Humans", b"Total: 500 gold\n\n3x Spearmen\n3x Archers\n3x Knights", "540"),
    "Typist": ("Humans", "4x Spearmn", "Did you mean Spearmen?"),
}


def open_match(page, fill=lambda: None):
    page.goto("/")
    page.get_by_role("link", name="Matches").click()
    page.get_by_role("link", name="Host a match").click()
    page.get_by_role("link", name="Border Wars").click()
    page.get_by_label("Name (optional)").fill("Club night")
    page.get_by_label("Unit or option of rule 1").fill("Giant")
    fill()
    assert_usable(page)
    page.get_by_role("button", name="Open the match").click()
    return page.get_by_label("Invitation link").input_value()


def join(page, name, faction):
    page.get_by_label("Your name").fill(name)
    page.get_by_role("radio", name=faction).check()
    assert_usable(page)
    page.get_by_role("button", name="Join", exact=True).click()
    expect(page.get_by_text(f"You are {name}")).to_be_visible()


def paste(page, text):
    page.get_by_text("Paste a list").click()
    page.get_by_label("The list", exact=True).fill(text)
    page.get_by_role("button", name="Submit text").click()


def test_a_host_runs_a_club_night_for_24(device):
    host, api = device(timezone_id="Europe/Paris"), device().request

    def fill():
        host.get_by_role("radio", name="An event").check()
        host.get_by_role("radio", name="I only referee").check()
        host.get_by_label("Deadline").fill("2099-05-29T19:00")

    invitation = open_match(host, fill)
    expect(host.get_by_text("29 May 2099, 19:00 (Europe/Paris)")).to_be_visible()
    expect(host.get_by_role("img", name="QR code")).to_be_visible()

    def enter(name, faction, sent):
        joined = api.post(
            f"/api/v1/matches/{invitation.split('/')[-2]}/players/", data={"name": name, "faction": faction}
        )
        url = f"/api/v1/matches/{joined.json()['key']}/"
        if isinstance(sent, bytes):
            file = {"name": "army.yaml" if sent == ROSTER else "army.txt", "mimeType": "text/plain", "buffer": sent}
            assert api.post(f"{url}submissions/", multipart={"file": file}).ok
        else:
            assert api.post(f"{url}submissions/", data=sent if isinstance(sent, dict) else {"text": sent}).ok
        return url

    army = api.post("/api/v1/rosters/", data={"pack": "border-wars", "units": ["Knights", "Catapult"]}).json()
    ways = ({"link": army["url"]}, ROSTER, PATROL)
    players = [enter(f"Player {number}", "Humans", ways[number % 3]) for number in range(16)]
    faulty = {name: enter(name, faction, sent) for name, (faction, sent, _) in FAULTY.items()}
    phone = device(PHONE)
    phone.goto(invitation)
    expect(phone.get_by_text("can read the lists")).to_be_visible()
    join(phone, "Walk-in", "Orcs")
    paste(phone, "6x Raiders")
    receipt = phone.locator(".receipt code").inner_text()

    # No player reads another's list.
    phone.goto(f"{phone.url}players/1/")
    expect(phone.get_by_text("sealed until the reveal")).to_be_visible()
    assert [row["name"] for row in api.get(f"{players[1]}players/").json()["results"] if row["roster"]] == ["Player 1"]
    assert {api.post(players[1] + path, data={}).status for path in ("print/", "players/1/print/")} == {403}

    # The host's open page fills in by itself.
    expect(host.locator(".tally")).to_have_text(re.compile(r"24 players\s+17 legal\s*6 illegal\s*1 unverified"))
    for name, (_, _, reason) in FAULTY.items():
        expect(host.get_by_role("row", name=name)).to_contain_text(reason)
    assert_usable(host)

    # Players resubmit, and editing a roster changes no submission.
    assert api.post(f"{faulty['Typist']}submissions/", data={"text": "4x Spearmen"}).json()["verdict"] == "legal"
    assert api.put(f"/api/v1/rosters/{army['key']}/", data={"revision": 1, "roster": {"units": ["Giant"]}}).ok
    host.get_by_role("link", name="Typist").click()
    host.get_by_role("link", name="Version 1").click()
    expect(host.get_by_text("Did you mean Spearmen?")).to_be_visible()
    host.get_by_role("link", name="Match", exact=True).click()
    expect(host.get_by_role("row", name="Player 0")).to_contain_text("190 / 500")
    host.get_by_role("link", name="Spender").click()
    host.get_by_label("may be played").fill("Ten gold is fine tonight")
    assert_usable(host)
    host.get_by_role("button", name="Allow this list").click()
    expect(host.get_by_role("row", name="Spender")).to_contain_text("Allowed: Ten gold")

    host.get_by_role("button", name="Only close the lists").click()
    closed = re.search(r"Lists closed on (.*\))", host.locator(".facts").inner_text())[1]
    assert closed in api.post(f"{faulty['Bows']}submissions/", data={"text": "3x Archers"}).json()["detail"]

    host.get_by_label("Reveal although 5 players have no legal list").check()
    host.get_by_role("button", name="Reveal all lists").click()
    sheet = downloaded(host, host.get_by_role("link", name="Verdicts as CSV")).decode("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(sheet)))
    assert Counter(row["Verdict"] for row in rows) == {"legal": 18, "illegal": 6}
    assert all(row["roster"] for row in api.get(f"{players[1]}players/").json()["results"])
    with host.expect_download(timeout=120_000) as pdf:
        host.get_by_role("button", name="All lists as one PDF").click()
    text = pdf_text(pdf.value.path().read_bytes())
    assert [row["Player"] for row in rows if f"Receipt {row['Receipt']}" not in text] == []
    assert receipt in text


def test_two_friends_build_in_secret_and_reveal_together(device):
    host, friend = device(PHONE), device(PHONE, color_scheme="dark")
    friend.goto(open_match(host))
    assert_usable(host)
    host.get_by_role("link", name="Join as a player").click()
    join(host, "Red", "Humans")
    paste(host, PATROL)
    expect(host.get_by_role("region", name="Your list")).to_contain_text("Legal")

    join(friend, "Blue", "Orcs")
    friend.get_by_role("button", name="Build an army for this match").click()
    friend.wait_for_selector(".scripted .thumb-bar [aria-current]", state="attached")
    add(friend, "Raiders", "Catapult")
    friend.get_by_role("link", name="Matches").click()
    friend.get_by_role("link", name="Open as Blue").click()
    friend.get_by_role("button", name="Submit this army").click()
    expect(friend.get_by_role("region", name="Your list")).to_contain_text("130 / 500")
    assert_usable(friend)

    host.get_by_role("link", name="Open as host").click()
    expect(host.get_by_role("row", name="Blue")).to_contain_text("Legal")
    expect(host.get_by_role("row", name="Blue")).not_to_contain_text("130 /")
    host.get_by_role("button", name="Reveal all lists").click()
    friend.get_by_role("link", name="See them side by side").click()
    for page in (host, friend):
        expect(page.get_by_role("article")).to_contain_text(["Spearmen", "Raiders"])
        assert_usable(page)
