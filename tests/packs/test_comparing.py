import json

import pytest

from catalog.lint import sound_game
from catalog.packs.cards import changed_cards
from catalog.packs.comparing import compare
from catalog.packs.documents import Pack, stored_pack
from catalog.packs.games import Game
from catalog.packs.reading import Source
from catalog.packs.rosters import roster_from
from catalog.packs.sources import bundled_ids, open_pack
from catalog.packs.upgrading import compare_roster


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
        'Gear (kind): Field "Weight: a line of text" added.',
        "Standard (format): Gold limit from 500 to 750.",
        "Added rule: At most 1 Horse.",
        "Removed rule: At most 10 units.",
        "Archers (unit): renamed to Bowmen; Gold from 50 to 55; Max from 3 to blank.",
        "Added unit: Pikes.",
        "Removed unit: Catapult.",
    ]
    assert json.loads(json.dumps(result.as_json()))["changes"][4]["differences"][1]["new"] == "55"


def test_a_changed_rule_is_quoted_before_and_after(border_wars):
    def edition(most, message, options):
        rules = [{"id": "horses", "at_most": most, "of": "Horse"}, {"id": "few", "at_most": "9", "message": message}]
        return layer(border_wars, rules=rules, patch={"unit/giant": {"rules": [{"at_most": most}], "options": options}})

    assert compare(edition("1", "No.", []), edition("2", "Never.", ["Lance"])).sentences() == [
        'Rule "At most 1 Horse" is now "At most 2 Horse".',
        "At most 9 units (rule): Message from No. to Never.",
        'Giant (unit): Rule "At most 1 Giant" is now "At most 2 Giant"; Option "Lance" added.',
    ]


@pytest.mark.parametrize(
    ("patch", "names"),
    [
        ({"unit/giant": {"fields": {"move": "5"}}}, ["Giant"]),
        ({"unit/giant": {"aliases": ["Ogre"], "rules": [{"at_most": "2"}], "options": ["Lance"]}}, []),
        ({"faction/orcs": {"colour": "#000000"}}, ["Orcs", "Raiders"]),
        ({"kind/unit": {"changes": [{"field": "move", "add": "1", "when": {"is": "Horse"}}]}}, ["Knights"]),
        ({"kind/gear": {"card": {"layout": "text"}}}, ["Tower shield", "Lance", "Morning star", "Fire pot"]),
    ],
)
def test_only_what_a_card_shows_makes_it_a_changed_card(border_wars, patch, names):
    assert [entry.name for entry in changed_cards(border_wars, layer(border_wars, patch=patch))] == names


def test_a_card_changes_with_the_headings_of_its_grid(border_wars):
    grid = {"kind/gear": {"fields": [{"label": "Against", "over": "faction"}]}}
    new = layer(border_wars, patch={**grid, "faction/orcs": {"short": "Or"}})
    assert "Lance" in [card.name for card in changed_cards(layer(border_wars, patch=grid), new)]


def test_a_card_changes_with_a_rule_that_a_change_gives_it(border_wars):
    gives = {"unit/giant": {"changes": [{"field": "abilities", "add": "Brace"}]}}
    new = layer(border_wars, patch={**gives, "ability/brace": {"text": "Stands fast."}})
    assert [card.name for card in changed_cards(layer(border_wars, patch=gives), new)] == ["Brace", "Spearmen", "Giant"]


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


def test_a_unit_that_an_upgrade_lacks_goes_by_its_name(border_wars):
    entries = border_wars.pack.data["entries"]
    fewer = entries | {"unit": [unit for unit in entries["unit"] if unit["name"] != "Catapult"]}
    new = Game(stored_pack(json.dumps(border_wars.pack.data | {"entries": fewer}).encode(), (), {}))
    (lost,) = compare_roster(border_wars, new, roster_from({"units": ["Catapult"]})).unresolved
    assert lost.message.startswith("Catapult is not a unit in Border Wars.")


def test_a_card_changes_with_how_a_linked_entry_shows_its_fields(border_wars):
    def measured_in(unit):
        fields = [{"label": "Range", "type": "number", "unit": unit}]
        return layer(
            border_wars, patch={"kind/ability": {"fields": fields}, "ability/volley": {"fields": {"range": "9"}}}
        )

    assert "unit/archers" in {entry.ref for entry in changed_cards(measured_in("cm"), measured_in("in"))}
