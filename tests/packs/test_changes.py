from fractions import Fraction

import pytest

from catalog.packs.armies import check
from catalog.packs.display import shown
from tests.packs.mustering import army, said, stats, verdict

ARMED = """
    patch:
      kind/unit:
        fields:
          - {label: Morale, type: number}
          - {label: Talents, to: ability, many: true, rated: true}
          - {label: Arms, columns: [{label: Name}, {label: Reach, type: number}]}
          - {label: Dodge, formula: move - armour}
      unit/giant:
        fields: {talents: Brace 1, arms: [{name: Club, reach: 2}, {name: Rock, reach: 8}]}
        changes: [%s]
"""


@pytest.mark.parametrize(
    ("changes", "field", "result"),
    [
        ("{field: move, add: 2}", "move", "6"),
        ("{field: move, multiply: 1/3}", "move", "4/3"),
        ("{field: move, set: '-'}", "move", ""),
        ("{field: move, multiply: 2}, {field: move, add: 1}, {field: move, set: 10}", "move", "22"),
        ("{field: move, add: 1}, {field: armour, add: =base.move * 2}", "armour", "11"),
        ("{field: move, add: -10, at_least: 1}", "move", "1"),
        ("{field: move, add: 10, at_most: 6}", "move", "6"),
        ("{field: move, add: 1, at_most: 2}", "move", "4"),
        ("{field: move, add: 5}", "dodge", "6"),
        ("{field: morale, add: 1}", "morale", ""),
        ("{field: talents, add: [Brace 2, Volley]}", "talents", "Brace 3, Volley"),
        ("{field: talents, remove: Brace}", "talents", ""),
        ("{field: arms.reach, add: 1, rows: reach < 5}", "arms", "Name: Club, Reach: 3; Name: Rock, Reach: 8"),
        ("{field: arms.reach, set: =move, rows: row == 2}", "arms", "Name: Club, Reach: 2; Name: Rock, Reach: 4"),
        ("{field: arms, set: {name: Fist}}, {field: arms, add: {name: Boot}}", "arms", "Name: Fist; Name: Boot"),
        (
            "{field: arms.reach, add: 1}, {field: arms, copy: reach > 1, add: {name: Tree}}",
            "arms",
            "Name: Club, Reach: 3; Name: Rock, Reach: 9; Name: Tree, Reach: 3",
        ),
    ],
)
def test_a_change_to_a_stat(house, changes, field, result):
    game = house(ARMED % changes)
    assert shown(stats(game, "Giant")[field], game.kinds["unit"].fields[field]) == result


def test_an_option_changes_only_the_unit_that_takes_it_and_once_whatever_the_count(border_wars):
    checked = army(border_wars, "{unit: Spearmen, count: 3, options: [Tower shield]}, Spearmen")
    assert [checked.state.stats(line.placed)["armour"] for line in checked.lines] == [2, 1]


def test_a_switch_turns_a_formats_change_on(border_wars):
    assert [stats(border_wars, "Giant", more)["move"] for more in ("", "with: Winter")] == [4, 3]


def test_a_change_to_others_applies_once_for_each_figure_that_has_it(house):
    game = house("patch: {unit/knights: {changes: [{field: armour, add: 1, of: Foot, except: Archers}]}}")
    checked = army(game, "Spearmen, Archers, 2 Knights")
    assert [checked.state.stats(line.placed)["armour"] for line in checked.lines] == [3, 0, 2]


@pytest.mark.parametrize(
    ("change", "units", "price"),
    [
        ("cost: gold, add: -5, when: {faction: Orcs}", "Giant, Raiders", 145),
        ("cost: gold, add: -5, when: {faction: Orcs}", "Giant, Archers", 150),
        ("cost: gold, add: 10, for_each: 2 Raiders", "Giant, 5 Raiders", 170),
        ("cost: gold, multiply: 1/4", "Giant", Fraction(75, 2)),
        ("cost: gold, set: =move * 10", "Giant", 40),
        ("field: gold, add: -200, at_least: 1", "Giant", 1),
    ],
)
def test_a_change_to_a_cost(house, change, units, price):
    game = house(f"patch: {{unit/giant: {{changes: [{{{change}}}]}}}}")
    assert army(game, units).lines[0].costs == {"gold": price}


def test_a_change_to_the_limit_can_depend_on_the_faction_or_on_its_owner(house):
    game = house("""
        changes: [{limit: gold, add: 50, when: {faction: Orcs}}]
        patch: {unit/spearmen: {changes: [{limit: gold, add: 1, when: {has: Tower shield}}]}}
    """)
    armies = ("Raiders", "Spearmen", "{unit: Spearmen, count: 2, options: [Tower shield]}")
    assert [army(game, units).meters[0].limit for units in armies] == [550, 500, 502]


@pytest.mark.parametrize(
    ("change", "counted"),
    [("tag: Heavy", "Heavy"), ("field: type, set: Machine", "Machine"), ("field: abilities, add: Volley", "Volley")],
)
def test_rules_count_what_a_change_makes_of_a_unit(house, change, counted):
    game = house(f"patch: {{gear/tower-shield: {{changes: [{{{change}}}]}}}}\nrules: [{{at_most: 0, of: {counted}}}]")
    assert verdict(game, "Spearmen") == "legal"
    assert verdict(game, "{unit: Spearmen, options: [Tower shield]}") == "illegal"


def test_a_change_that_cannot_be_worked_out_leaves_the_army_unverified(house):
    game = house("patch: {unit/archers: {changes: [{field: move, set: =move / armour}]}}")
    assert verdict(game, "Archers") == "unverified"
    assert "divides by zero" in said(game, "Archers")[0]


def test_a_change_that_fails_for_one_line_of_a_unit_is_found(house):
    game = house("patch: {gear/tower-shield: {changes: [{field: move, set: =move / 0}]}}")
    (finding,) = army(game, "Spearmen, {unit: Spearmen, options: [Tower shield]}").findings
    assert finding.where == ("units/1",)


def test_a_cost_that_depends_on_itself_leaves_the_army_unverified(house):
    game = house("changes: [{cost: gold, add: 1, for_each: 100 gold}]")
    assert verdict(game, "Giant, Archers") == "unverified"


@pytest.mark.parametrize("units", [["Archers", "Catapult"], ["Archers", "Archers"], [{"unit": "Archers", "count": 2}]])
def test_a_formula_builds_on_itself_once_for_each_figure_however_they_are_listed(house, units):
    game = house("patch: {ability/volley: {changes: [{of: Giant, field: move, add: =move}]}}")
    result = check(game, {"units": ["Giant", *units]})
    assert result.stats(result.lines[0].placed)["move"] == 16


@pytest.mark.parametrize("was", ["Red", "Green", "Blue"])
def test_a_unit_stops_counting_as_whatever_a_change_replaces(house, was):
    def judged(changes):
        game = house(f"""
            patch:
              kind/unit: {{fields: [{{label: Livery, choices: [Red, Green, Blue, White]}}]}}
              unit/giant: {{fields: {{livery: {was}}}, changes: [{changes}]}}
            rules: [{{at_most: 0, of: {was}}}]
        """)
        return check(game, {"units": ["Giant"]}).verdict

    assert (judged(""), judged("{field: livery, set: White}")) == ("illegal", "legal")
