"""Rules across players, and what the reveal works out."""

import csv
import io

import pytest
from django.utils.html import escape
from rest_framework.test import APIClient

from armybuilder.matches.handouts import Handout, contents
from catalog.packs.games import Game
from catalog.packs.sources import bundled_ids, bundled_pack, open_pack
from catalog.play import matches
from tests.conftest import SAMPLE_PACK
from tests.matches.steps import PATROL, pdf_text

HEX = {"pack": "hex-skirmish-starter", "limits": {"gold": "500"}}


def test_a_faction_is_claimed_once_at_a_table_of_a_game_that_says_so(host):
    match = host(**HEX)
    red = match.join("Red", "Humans")
    assert "Red has claimed Humans" in match.refused("post", "players/", name="Blue", faction="Humans")
    match.join("Blue", "Orcs")
    assert "Blue has claimed Orcs" in red.refused("post", "claim/", faction="Orcs")
    assert "make it an event" in match.refused("post", "players/", name="Green", faction="Orcs")


def test_leaving_frees_the_faction_and_the_name(host):
    match = host(**HEX)
    red = match.join("Red", "Humans")
    assert "already joined as red" in match.refused("post", "players/", name="red", faction="Orcs")
    match.ok("delete", "players/1/")
    assert "no longer in this match" in red.refused("post", "submissions/", text="Archers")
    match.join("Blue", "Humans")
    assert "Blue has claimed Humans" in match.refused("post", "players/1/readmit/")


def test_at_an_event_the_rules_hold_at_each_table(host):
    match = host(**HEX, event=True)
    for name, faction in (("Red", "Humans"), ("Blue", "Humans"), ("Green", "Orcs")):
        match.join(name, faction, "Catapult")
    match.ok("post", "reveal/")
    assert "Choose up to 8 players" in match.refused("get", "table/")
    assert match.ok("get", "table/", players=[1, 3])["faults"] == []
    assert "Red and Blue play Humans" in match.ok("get", "table/", players=[1, 2])["faults"][0]
    assert match.ok("get", "odds/", attacker=1, defender=3)["measure"] == "damage"


def test_a_format_with_no_limit_of_its_own_needs_one(host):
    assert "no gold limit of its own" in host("hex-skirmish", limits={"gold": "5"}).refused("patch", limits={})


def test_the_reveal_waits_for_enough_players_and_their_lists(host):
    match = host("rune-age-starter", format="overlord")
    match.join("Red", "Daqan Lords")
    match.join("Blue", "Latari Elves")
    assert "3 to 4 players, not 2" in match.refused("post", "reveal/", anyway=True)
    match.join("Green", "Waiqar the Undying")
    assert "from Red, Blue and Green" in match.refused("post", "reveal/")


def test_the_setup_keeps_each_players_faction_and_is_drawn_once(host, client):
    match = host("rune-age-starter", format="runewars", switches=["mercenaries"])
    races = ["Waiqar the Undying", "Daqan Lords"]
    red, blue = match.join("Red", races[0]), match.join("Blue", races[1])
    match.ok("post", "reveal/", anyway=True)
    setup = red.ok("get", "table/")["setup"]
    assert [race["name"] for race in setup["draws"]["races"]] == races
    assert setup == blue.ok("get", "table/", players=[2, 1])["setup"]
    mercenary = setup["draws"]["mercenaries"][0]["name"]
    assert escape(mercenary) in client.get(f"{red.page}table/").text
    assert mercenary in [part.title for part in contents(Handout(red.key, cards=True))[1]]


@pytest.mark.parametrize(
    ("first", "tokens"),
    [
        ({"units": ["Horde"] * 4}, ["4", "5"]),
        ({"units": ["Horde"] * 4, "options": ["Intelligent"]}, ["7", "5"]),
        ({"units": ["Peerless Tactician", *["Horde"] * 4]}, ["4", "5"]),
    ],
)
def test_starting_tokens_count_the_enemys_troops(host, first, tokens):
    match = host("riftway")
    match.join("Red", "").submit(roster=first)
    match.join("Blue", "").submit(roster={"units": ["Mobile Fortress", "Horde", "Martyrs"]})
    match.ok("post", "reveal/", anyway=True)
    assert match.ok("get", "table/")["starts_with"][0]["values"] == tokens


def test_traits_are_rolled_at_the_reveal_and_not_brought_along(host, client):
    game = Game(bundled_pack("runes-of-war"))
    unit = next(unit for unit in game.with_role("unit") if unit.buyable and "class/hero" not in unit.tags)
    match = host("runes-of-war")
    red = match.join("Red", "")
    assert "rolls" not in str(
        red.submit(roster={"units": [{"unit": unit.ref, "count": 30, "rolls": [6] * 30}]})["roster"]
    )
    match.ok("post", "reveal/")
    (rolled,) = red.ok("get", "table/")["rolls"]
    assert len({figure["roll"] for figure in rolled["figures"]} - {None}) > 1
    assert match.ok("get", "table/")["rolls"] == [rolled]
    assert escape(rolled["figures"][0]["result"]) in client.get(f"{red.page}table/").text


def test_the_whole_table_and_a_receipt_print_through_the_worker(host, run_worker):
    match = host(name="Club *night*", house_rules=[{"rule": "ban", "of": "Giant"}])
    red, blue = match.join("Red"), match.join("Blue")
    codes = [red.submit(text=PATROL)["receipt"], blue.submit(text="Giant")["receipt"]]
    match.ok("put", "players/2/exception/", receipt=codes[1], note="Just painted")
    match.ok("post", "reveal/")
    job = red.ok("post", "print/")
    run_worker()
    text = pdf_text(APIClient().get(f"{job['url']}file/").content)
    assert [word for word in (*codes, "Club *night*", "Giant: banned", "Just painted") if word not in text] == []
    receipt = pdf_text(red.call("post", "players/1/print/").content)
    assert codes[0] in receipt
    assert codes[1] not in receipt


def test_a_print_of_a_match_that_is_deleted_meanwhile_says_so(host, run_worker):
    match = host()
    job = match.join("Red", text="Archers").ok("post", "players/1/print/")
    match.ok("delete")
    run_worker()
    assert "has been deleted" in APIClient().get(job["url"]).text


def test_the_csv_has_reasons_and_keeps_text_as_text(host):
    match = host(referee=True)
    match.join("=1+1", text="4x Archers")
    match.join("Blue")
    red, blue = csv.DictReader(io.StringIO(match.call("get", "verdicts.csv").content.decode("utf-8-sig")))
    assert (red["Player"], red["Verdict"], red["Gold"], red["List"]) == ("'=1+1", "illegal", "200", "4x Archers")
    assert "at most 3" in red["Reasons"]
    assert blue["Verdict"] == "waiting"


def test_more_players_take_no_more_queries(host, django_assert_max_num_queries):
    match = host(referee=True, house_rules=[{"rule": "ban", "of": "Giant"}])
    for number in range(12):
        match.join(f"Player {number}", text=PATROL)
    with django_assert_max_num_queries(4):
        assert len(match.players()) == 12


@pytest.mark.parametrize("pack", bundled_ids())
def test_the_bundled_declarations_are_sound(pack):
    matches.lint(game := Game(bundled_pack(pack)))
    assert [problem for problem in game.layers.problems if problem.file.endswith("match.yaml")] == []


def test_faults_in_a_declaration_are_named_with_their_lines(tmp_path):
    (tmp_path / "pack.yaml").write_text(SAMPLE_PACK.read_text())
    (tmp_path / "match.yaml").write_text(
        "match:\n  counts: [{name: Bows, of: Archerz}]\n  starts_with: [{name: Luck, formula: enemy.bow + 1}]\n"
    )
    matches.lint(game := Game(open_pack(str(tmp_path))))
    assert [(problem.line, problem.message.rpartition("mean ")[2]) for problem in game.layers.problems] == [
        (2, "Archers?"),
        (3, "enemy.bows?"),
    ]
