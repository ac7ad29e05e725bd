import copy
import csv
import io

import pytest

from catalog.exchange.exports import export_pack
from catalog.exchange.imports.applying import apply, new_pack
from catalog.exchange.imports.previews import describe_plan
from catalog.exchange.sheets.delimited import delimited_bytes
from catalog.exchange.sheets.workbooks import workbook_bytes
from catalog.packs.armies import check
from catalog.packs.comparing import compare
from catalog.packs.display import as_json
from catalog.packs.games import Game
from catalog.packs.problems import BadInput
from catalog.packs.rosters import roster_from
from tests.exchange.steps import SAMPLES, counts, imported, marches, on_top_of, places, planned, stats

GOOD = (SAMPLES / "hex-units.csv").read_bytes()


def test_the_authors_journey():
    empty = on_top_of("hex-skirmish")
    faulty = planned(empty, (SAMPLES / "hex-units-with-faults.csv").read_bytes())
    assert places(faulty.faults) == [(14, "Gold"), (22, "Name"), (35, "Type"), (49, "Name")]
    assert str(faulty.faults[0]) == 'units.csv, row 14, column Gold: "4O" is not a number. Did you mean 40?'
    with pytest.raises(BadInput):
        apply(faulty, empty.pack.data)

    assert counts(planned(empty, GOOD)) == (60, 0, 0, 0)
    first = imported(empty, GOOD)
    assert counts(planned(first, GOOD)) == (0, 0, 60, 0)

    rows = list(csv.reader(io.StringIO(export_pack(first, ".csv").decode("utf-8-sig"))))
    for row in rows[1:4]:
        row[rows[0].index("Gold")] = "5"
    rows[4][rows[0].index("Name")] = "Stone Throwers"
    edited = delimited_bytes(rows[:-1], ",")
    assert counts(planned(first, edited)) == (0, 4, 55, 1)
    assert len(imported(first, edited).by_kind["unit"]) == 60

    second = imported(first, edited, remove_missing=True)
    changes = compare(first, second)
    assert [change.action for change in changes.changes] == ["changed"] * 4 + ["removed"]
    assert changes.cards == tuple(f"unit/{row[0]}" for row in rows[1:5])


def test_inherited_entries_are_patched_and_removed(border_wars):
    game = Game(new_pack("Mine", [border_wars.pack]))
    data = copy.deepcopy(game.pack.data)
    sheet = "Name,Gold,Max\nSpearmen,45,\nArchers,50,3\nKnights,90,2\nGiant,150,1\nRaiders,30,\nPikes,5,\n"
    after = imported(game, sheet, remove_missing=True)
    assert after.pack.data["patch"] == {"unit/spearmen": {"fields": {"gold": "45", "max": None}}}
    assert after.pack.data["remove"] == ["unit/catapult"]
    assert after.pack.data["entries"] == {"unit": [{"name": "Pikes", "fields": {"gold": "5"}}]}
    assert after.entries["unit/spearmen"].stats["max"] is None
    assert game.pack.data == data
    assert imported(after, "Name,Gold\nSpearmen,46\n").pack.data["patch"]["unit/spearmen"]["fields"]["gold"] == "46"


def test_a_sheet_that_only_adds_misses_nothing_of_the_base(border_wars):
    assert counts(planned(Game(new_pack("Mine", [border_wars.pack])), "Name,Gold\nPikes,5\n")) == (1, 0, 0, 0)


def test_what_is_in_use_cannot_be_removed(border_wars):
    result = planned(border_wars, "Name\nBrace\n")
    assert [entry.name for entry in result.missing] == ["Volley"]
    assert "Volley" in result.removal_faults[0].message
    with pytest.raises(BadInput):
        apply(result, border_wars.pack.data, remove_missing=True)


def test_a_new_entry_may_take_a_renamed_one_s_name(border_wars):
    after = imported(border_wars, "Id,Name,Gold\n,Raiders,1\nraiders,Reavers,30\n")
    assert (after.entries["unit/raiders"].name, after.entries["unit/raiders-2"].name) == ("Reavers", "Raiders")


def test_a_required_column_is_asked_for_once():
    assert [f.message for f in planned(marches(), "Name,Pace\nA,1\nB,2\n").faults] == [
        "Each new Unit needs Price, which is not given."
    ]


def test_a_mapping_places_ignores_and_adds_columns():
    sheet = "Wer,Preis,Notiz,Dread\nPike,3,old,2\n"
    mapping = {"wer": "name", "PREIS": "Price", "Notiz": "ignore", "Dread": "new"}
    result = planned(marches(), sheet, mapping=mapping)
    columns = describe_plan(result)["sheets"][0]["columns"]
    assert [(c["read_as"], c["how"]) for c in columns] == [
        ("Name", "mapping"),
        ("Price", "mapping"),
        ("", "ignored"),
        ("Dread", "label"),
    ]
    assert imported(marches(), sheet, mapping=mapping).entries["unit/pike"].stats["dread"] == 2
    assert "Did you mean Price?" in planned(marches(), sheet, mapping=mapping | {"PREIS": "Prise"}).faults[0].message


def test_unknown_links_and_choices_are_faults_unless_they_are_asked_for():
    game, sheet = Game(new_pack("Mine", [marches().pack])), "Name,Price,Host,Roles\nPike,3,Hill Clans,Guard\n"
    assert places(planned(game, sheet).faults) == [(2, "Host"), (2, "Roles")]
    pike = imported(game, sheet, add_new=True).entries["unit/pike"]
    assert (pike.factions[0].name, pike.stats["roles"]) == ("Hill Clans", ("Guard",))


@pytest.mark.parametrize(
    ("headings", "cells", "field", "value"),
    [
        ("Flies", "x", "flies", True),
        ("Charms", "ward 2", "charms", ["Ward 2"]),
        ("Blows", "1/2/3", "blows", {"Champion": "1", "Light": "2", "Heavy": "3"}),
        ("Blows", '"Light: 2, Plated: L3"', "blows", {"Champion": None, "Light": "2", "Heavy": "3"}),
        ("vs Light,Blows: Heavy", "2,L3", "blows", {"Champion": None, "Light": "2", "Heavy": "3"}),
        ("Mood", '"1-5: Calm, quiet; 6: Wild"', "mood", {"1-5": "Calm, quiet", "6": "Wild"}),
        ("Mood 1-5,Mood 6", "Calm,Wild", "mood", {"1-5": "Calm", "6": "Wild"}),
        ("Arms", "Hook | 2", "arms", [{"weapon": "Hook", "reach": "2", "charms": []}]),
    ],
)
def test_each_type_of_field_can_be_typed_in_cells(headings, cells, field, value):
    game = imported(marches(), f"Name,Price,{headings}\nPike,3,{cells}\n")
    assert as_json(game.entries["unit/pike"].stats[field]) == value


def test_a_bare_sheet_becomes_a_builder():
    game = imported(on_top_of(), GOOD)
    army = check(game, roster_from({"limits": {"gold": 200}, "units": [{"unit": "Ashford Bruisers", "count": 2}]}))
    assert (army.faction.name, army.totals) == ("Humans", {"gold": 180})
    assert [finding.rule for finding in army.findings] == ["ashford-bruisers-max"]
    assert counts(planned(game, GOOD)) == (0, 0, 60, 0)


def test_a_bare_workbook_has_a_kind_for_each_shape_of_sheet():
    sheets = {
        "Elves": [["Name", "Points", "2nd move"], ["Archer", 5, 1]],
        "Dwarves": [["Name", "Points", "2nd move"], ["Miner", 6, 2]],
        "Relics": [["Name", "Effect"], ["Horn", "Loud"]],
        "Read me": [["Made by us"]],
    }
    assert list(imported(on_top_of(), workbook_bytes(sheets)).entries) == ["unit/archer", "unit/miner", "relic/horn"]
    assert [remark.file for remark in planned(on_top_of(), workbook_bytes(sheets)).unread] == [
        "units.csv, sheet Read me"
    ]


def test_a_kind_that_the_game_lacks_is_proposed():
    game = imported(marches(), "Name,Height\nOld Oak,3\n", kind="Landmarks")
    assert game.entries["landmark/old-oak"].stats == {"height": 3}


def test_a_forum_post_gives_its_units_under_their_headings():
    post = (SAMPLES / "post.txt").read_bytes()
    result, game = planned(marches(), post, "post.txt"), imported(marches(), post, "post.txt")
    heron, eels, witch = game.by_kind["unit"][2:]
    assert [(unit.name, unit.factions[0].name) for unit in (heron, eels, witch)] == [
        ("Old Heron", "Fen Folk"),
        ("Eel Catchers (not yet painted)", "Fen Folk"),
        ("Cairn Witch", "Hill Clans"),
    ]
    assert heron.stats["lore"].endswith(
        "sees her strike. Those who wade too close learn one thing and only one thing: she is patient."
    )
    assert witch.stats["blows"] == {"Champion": 1, "Light": 2, "Heavy": 5}
    assert as_json(witch.stats["charms"]) == ["Ward", "Mist/Murk"]
    assert stats(game)["charm/mist-murk"][1:] == ("Nobody within ten paces of the witch can be shot at", {"power": 2})
    assert [remark.row for remark in result.unread] == [2, 4, 9, 39]
    assert counts(planned(game, post, "post.txt"))[:2] == (0, 0)


@pytest.mark.parametrize(
    "text",
    [
        "Pike\nPrice: 3\nPace: 4\nBow\nPrice: 5\n",
        "Name: Pike\r\nPRICE:3\r\nPace :\t4\r\n\r\nName: Bow\r\nCost: 5\r\n",
        "**Pike**\n\n**Price:** 3\n**Pace**: 4\n\n### Bow\n- **Price:** 5\n",
        "[b]Pike[/b]\n  [b]Price:[/b] 3\n  Pace: 4\n\nBow:\n  Price: 5\n",
        "Pike\n----\nPrice: 3\n\nPace: 4\n\nBow\n----\nPrice: 5\n",
    ],
)
def test_stat_blocks_read_the_same_however_they_were_typed(text):
    assert stats(imported(marches(), text, "pasted")) == stats(
        imported(marches(), "Name,Price,Pace\nPike,3,4\nBow,5,\n")
    )


def test_a_fault_in_a_stat_block_names_its_line():
    (fault,) = planned(marches(), "Pike\nPrice: 3\nPace: fast\n", "post.txt").faults
    assert str(fault) == 'post.txt, line 3, Pace: "fast" is not a number.'
