"""What an author writes reads as a rulebook would put it."""

import pytest
import yaml

from catalog.packs import sentences


def data(text):
    return yaml.load(f"{{{text}}}", yaml.BaseLoader)


@pytest.mark.parametrize(
    ("rule", "sentence"),
    [
        ("at_least: 2", "At least 2 units."),
        ("exactly: 1, of: unit", "Exactly 1 unit."),
        ("at_least: 1, at_most: 10, of: unit", "From 1 to 10 units."),
        ("at_most: 0, of: [type/giant, Machine]", "No giant or Machine."),
        ("at_most: 1, of: Hero, each: true", "At most 1 of each Hero."),
        ("at_most: 50%, of: Horse", "At most 50% of the units may be Horse."),
        ("at_most: 1/3, of: allies, measured_in: gold, based_on: spent", "At most 1/3 of the gold spent on allies."),
        ("at_most: 1, of: Hero, per: 500 gold, round: up", "At most 1 Hero for every 500 gold, rounded up."),
        ("if_taken: Catapult, requires: Engineer", "If Catapult is taken, Engineer must be taken too."),
        ("requires: Chief", "Chief must be taken."),
        ("at_least: 2, of: Foot, when: {not: {format: Siege}}", "At least 2 Foot when the format is not Siege."),
        (
            "excludes: Giant, when: {not: {any: [{taken: Chief}, {switch: Winter}]}}",
            "Giant cannot be taken when the army has no Chief and Winter is not on.",
        ),
        ("message: Bring a big base.", 'Say "Bring a big base."'),
        ("if_taken: Catapult", "If Catapult is taken, …"),
    ],
)
def test_a_rule(rule, sentence):
    assert sentences.rule(data(rule)) == sentence


def test_a_units_own_rule_counts_that_unit():
    assert sentences.rule(data("at_least: 2"), owner="Archers") == "At least 2 Archers."


@pytest.mark.parametrize(
    ("change", "sentence"),
    [
        ("cost: gold, add: -1, at_least: 1", "Take 1 from the gold cost, down to 1."),
        ("field: hit_points, set: 0, of: Foot", "Set hit points to 0 for each Foot."),
        ("field: weapons, add: {name: Knife}", "Add (name Knife) to weapons."),
        ("field: notes, add: Never flees.", 'Add "Never flees." to notes.'),
    ],
)
def test_a_change(change, sentence):
    assert sentences.change(data(change)) == sentence


def test_an_option():
    group = data("group: Weapon, exactly: 1, from: [Lance, {option: Mace}], default: Lance")
    assert sentences.option(group) == "Weapon: pick exactly 1 from Lance or Mace, starting with Lance."
    assert sentences.option(data("option: Fire pot, at_most: 3, cost: {gold: 2}")) == "Fire pot (at most 3) for 2 gold."
