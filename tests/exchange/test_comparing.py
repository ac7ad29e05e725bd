import json

import pytest

from catalog.lint import sound_game
from catalog.packs.comparing import compare, compare_roster
from catalog.packs.documents import Pack, stored_pack
from catalog.packs.games import Game
from catalog.packs.reading import Source
from catalog.packs.rosters import roster_from
from catalog.packs.sources import bundled_ids, open_pack


def layer(game, **data):
    return sound_game(Pack([(Source("mine"), {"name": "Mine", **data})], [game.pack]))


@pytest.mark.parametrize("reference", bundled_ids())
def test_a_release_does_not_differ_from_its_source(reference):
    pack = open_pack(reference)
    result = compare(Game(pack), Game(stored_pack(pack.canonical, pack.bases, pack.images)))
    assert (result.changes, result.cards) == ((), ())


def test_every_change_is_a_sentence(border_wars):
    new = layer(
        border_wars,
        entries={"unit": [{"name": "Pikes", "fields": {"gold": "5"}}]},
        patch={
            "unit/archers": {"name": "Bowmen", "fields": {"gold": "55", "max": None}},
            "format/standard": {"limits": {"gold": "750"}},
            "kind/gear": {"fields": [{"label": "Weight"}]},
        },
        remove=["unit/catapult", "rule/army-size"],
        rules=[{"at_most": "1", "of": "Horse"}],
    )
    result = compare(layer(border_wars), new)
    assert result.sentences() == [
        "Gear (kind): Field weight from blank to label Weight.",
        "Standard (format): Gold limit from 500 to 750.",
        "Added rule: at most 1, of Horse.",
        "Removed rule: at most 10, of unit.",
        "Archers (unit): renamed to Bowmen; Gold from 50 to 55; Max from 3 to blank.",
        "Added unit: Pikes.",
        "Removed unit: Catapult.",
    ]
    assert json.loads(json.dumps(result.as_json()))["changes"][4]["differences"][1]["new"] == "55"


def test_a_card_changes_with_a_rule_that_it_prints(border_wars):
    result = compare(layer(border_wars), layer(border_wars, patch={"ability/volley": {"name": "Salvo"}}))
    assert [change.ref for change in result.changes] == ["ability/volley"]
    assert result.cards == ("ability/volley", "unit/archers", "unit/catapult")


def test_an_upgrade_shows_costs_stats_and_what_no_longer_resolves(border_wars):
    patch = {"unit/archers": {"name": "Bowmen", "fields": {"gold": "55", "move": "4"}}}
    new = layer(border_wars, patch=patch, remove=["unit/catapult", "gear/tower-shield"])
    units = [{"unit": "Archers", "count": 3}, "Catapult", {"unit": "Spearmen", "options": ["Tower shield"]}, "Knights"]
    upgrade = compare_roster(border_wars, new, roster_from({"units": units}))
    assert upgrade.sentences()[:5] == [
        "It goes from legal to unverified.",
        "Gold from 385 to 295 (-90).",
        "Archers: Gold from 150 to 165; Name from Archers to Bowmen; Move from 3 to 4.",
        "Catapult: Gold from 100 to 0.",
        "Spearmen: Gold from 45 to 40; Armour from 2 to 1.",
    ]
    assert [finding.where for finding in upgrade.unresolved] == [("units/1",), ("units/2/options/0",)]
