import pytest

from tests.packs.mustering import army, said, verdict

RICH = "limits: {gold: 5000}"


def test_the_limit_may_be_spent_exactly(border_wars):
    full = "4 Spearmen, 3 Archers, Knights, Catapult"
    assert said(border_wars, full) == []
    assert said(border_wars, f"{full}, Giant") == [
        "Gold: 650 spent, at most 500 allowed. 150 over: spend that much less."
    ]


def test_a_maximum_counts_every_line_of_a_unit_and_is_reported_once(border_wars):
    (finding,) = army(border_wars, "2 Archers, Knights, 2 Archers").findings
    assert finding.message == "Archers: 4 taken, at most 3 allowed. Remove 1."
    assert finding.where == ("units/0", "units/2")


def test_the_army_has_a_size(border_wars):
    assert verdict(border_wars, "10 Raiders") == "legal"
    assert said(border_wars, "11 Raiders") == ["Units: 11 taken, at most 10 allowed. Remove 1."]


@pytest.mark.parametrize(
    ("rule", "legal", "illegal", "message"),
    [
        ("at_least: 2, of: Foot", "Archers, Spearmen", "Archers, Giant", "Foot: 1 taken, at least 2 needed. Add 1."),
        ("exactly: 1, of: Horse", "Knights", "2 Knights", "Horse: 2 taken, at most 1 allowed. Remove 1."),
        ("exactly: 1, of: Horse", "Knights", "Giant", "Horse: 0 taken, at least 1 needed. Add 1."),
        ("at_most: 0, of: Giant", "Knights", "Giant", "Giant: 1 taken, none allowed. Remove 1."),
        (
            "at_most: 1, of: [Giant, Volley]",
            "Giant, Knights",
            "Giant, Archers",
            "Giant or Volley: 2 taken, at most 1 allowed. Remove 1.",
        ),
        (
            "at_most: 1, of: Volley, except: Machine",
            "Archers, Catapult",
            "2 Archers",
            "Volley other than Machine: 2 taken, at most 1 allowed. Remove 1.",
        ),
        (
            "at_most: 1, of: Foot, each: true",
            "Archers, Spearmen",
            "Archers, Spearmen, Archers",
            "Archers: 2 taken, at most 1 allowed. Remove 1.",
        ),
        (
            "at_most: 80, of: Foot, measured_in: gold",
            "2 Spearmen, Giant",
            "Spearmen, {unit: Spearmen, options: [Tower shield]}",
            "Foot: 85 gold spent, at most 80 allowed. 5 over: spend that much less.",
        ),
        (
            "at_most: 50%, of: Horse",
            "Knights, Archers",
            "2 Knights, Archers",
            "Horse: 2 taken, at most 1 allowed (50% of all units). Remove 1.",
        ),
        (
            "at_most: 1, of: Archers, per: 2 Spearmen",
            "Archers, 3 Spearmen",
            "2 Archers, 3 Spearmen",
            "Archers: 2 taken, at most 1 allowed (1 per 2 Spearmen). Remove 1.",
        ),
        (
            "at_most: 1, of: Archers, per: 2 Spearmen, round: up",
            "2 Archers, 3 Spearmen",
            "2 Archers, 2 Spearmen",
            "Archers: 2 taken, at most 1 allowed (1 per 2 Spearmen). Remove 1.",
        ),
        (
            "at_most: 1, of: Giant, per: 200 gold, based_on: spent",
            "Giant, Archers",
            "Giant, Spearmen",
            "Giant: 1 taken, none allowed (1 per 200 gold spent). Remove 1.",
        ),
        (
            "if_taken: Catapult, requires: Spearmen",
            "Catapult, Spearmen",
            "Catapult",
            "Spearmen: 0 taken, at least 1 needed with Catapult. Add 1, or remove Catapult.",
        ),
        (
            "if_taken: Giant, excludes: Horse",
            "Knights",
            "Giant, Knights",
            "Horse: 1 taken, none allowed with Giant. Remove 1, or remove Giant.",
        ),
        ("when: {taken: Giant}, message: No giants here.", "Knights", "Giant", "No giants here."),
    ],
)
def test_a_rule_gives_the_numbers_and_the_way_out(house, rule, legal, illegal, message):
    game = house(f"rules: [{{{rule}}}]")
    assert said(game, legal) == []
    assert said(game, illegal) == [message]
    assert verdict(game, illegal) == "illegal"


@pytest.mark.parametrize("severity", ["warning", "note"])
def test_only_an_error_makes_an_army_illegal(house, severity):
    checked = army(house(f"rules: [{{id: big, at_most: 0, of: Giant, severity: {severity}, message: Hm.}}]"), "Giant")
    (finding,) = checked.findings
    assert checked.verdict == "legal"
    assert (finding.severity, finding.rule, finding.message) == (severity, "big", "Hm.")
    assert finding.detail == "Giant: 1 taken, none allowed. Remove 1."


def test_a_unique_unit_is_taken_once(house):
    game = house("patch: {unit/knights: {unique: true}}")
    assert said(game, "Knights") == []
    assert said(game, "Knights, Knights") == ["Knights: 2 taken, at most 1 allowed, as it is unique. Remove 1."]


def test_a_units_rule_applies_only_while_it_is_taken(house):
    game = house("patch: {unit/giant: {rules: [{requires: Archers}]}}")
    assert [verdict(game, units) for units in ("Knights", "Giant", "Giant, Archers")] == ["legal", "illegal", "legal"]


def test_a_units_own_minimum_applies_to_the_armies_that_could_take_it(house):
    game = house("patch: {unit/spearmen: {rules: [{at_least: 2}]}}")
    assert said(game, "Knights") == ["Spearmen: 0 taken, at least 2 needed. Add 2."]
    assert said(game, "Raiders") == []


def test_an_options_rule_can_count_within_its_unit(house):
    game = house("""
        patch:
          unit/giant: {options: [Lance, Tower shield]}
          gear/lance: {rules: [{excludes: Tower shield, within: unit}]}
    """)
    assert verdict(game, "{unit: Giant, options: [Lance]}, {unit: Spearmen, options: [Tower shield]}") == "legal"
    assert verdict(game, "{unit: Giant, options: [Lance, Tower shield]}") == "illegal"


def test_a_references_rules_and_those_of_its_kind_pass_to_the_units_that_link_to_it(house):
    own = house("patch: {ability/volley: {rules: [{requires: Spearmen}]}}")
    of_kind = house("patch: {kind/ability: {rules: [{requires: Giant}]}}")
    for game in (own, of_kind):
        assert [verdict(game, units) for units in ("Archers", "Knights")] == ["illegal", "legal"]


def test_a_factions_rules_are_its_armys(house):
    game = house("patch: {faction/orcs: {rules: [{at_most: 0, of: Machine}]}}")
    assert [verdict(game, units) for units in ("Raiders, Catapult", "Archers, Catapult")] == ["illegal", "legal"]


def test_an_army_keeps_to_its_faction_and_shared_units(border_wars):
    assert said(border_wars, "Raiders, Giant") == []
    assert said(border_wars, "Raiders", "faction: Humans") == [
        "Raiders: belongs to Orcs, and this army is Humans. Remove it."
    ]


def test_allies_may_be_taken_and_limited(house):
    game = house("""
        patch: {faction/humans: {allies: Orcs}}
        rules: [{at_most: 10%, of: allies, measured_in: gold}]
    """)
    assert verdict(game, "Raiders, Giant, Knights", "faction: Humans") == "legal"
    assert verdict(game, "2 Raiders", "faction: Humans") == "illegal"
    assert verdict(game, "Archers", "faction: Orcs") == "illegal"


def test_a_format_may_allow_mixed_armies(house):
    assert verdict(house("patch: {format/standard: {factions: any}}"), "Archers, Raiders") == "legal"


def test_a_unit_that_is_only_brought_cannot_be_bought(house):
    game = house("patch: {unit/giant: {buyable: false}, unit/knights: {brings: [{unit: Giant, count: 2}]}}")
    assert verdict(game, "Giant") == "illegal"
    assert game.entries["unit/knights"].brings == ((game.entries["unit/giant"], 2),)


def test_a_fixed_limit_cannot_be_raised(house):
    game = house("patch: {format/standard: {limits: {gold: {default: 100, fixed: true}}}}")
    assert said(game, "Catapult", RICH) == ["Standard sets the gold limit at 100, so 5000 is not used."]
    assert verdict(game, "Giant", RICH) == "illegal"


def test_a_limit_follows_the_agreed_limit_and_not_changes_to_it(house):
    game = house("""
        currencies: [{name: supply}]
        patch:
          format/standard: {limits: {supply: {amount: 2, per: 200 gold}}}
          unit/giant: {changes: [{limit: gold, add: 500}]}
    """)
    assert [meter.limit for meter in army(game, "Giant").meters] == [1000, 4, 10]


@pytest.mark.parametrize(
    ("when", "holds", "fails"),
    [
        ("{taken: [Giant, Horse]}", ("Knights",), ("Archers",)),
        ("{taken: Foot, at_least: 2, at_most: 3}", ("3 Archers",), ("3 Archers, Spearmen",)),
        ("{taken: Foot, at_least: 100, measured_in: gold}", ("2 Archers",), ("2 Spearmen, Giant",)),
        ("{at_most: 100, measured_in: gold}", ("Catapult",), ("Giant",)),
        ("{faction: Orcs}", ("Raiders",), ("Archers",)),
        ("{format: Siege}", ("", "format: siege"), ("",)),
        ("{switch: Winter}", ("", "with: winter"), ("",)),
        ("{not: {taken: Giant}}", ("Archers",), ("Giant",)),
        ("{any: [{taken: Giant}, {faction: Orcs}]}", ("Raiders",), ("Archers",)),
        ("{taken: Giant, faction: Orcs}", ("Raiders, Giant",), ("Archers, Giant",)),
        ("[{taken: Giant}, {taken: Horse}]", ("Knights, Giant",), ("Giant",)),
    ],
)
def test_a_condition_on_the_army(house, when, holds, fails):
    game = house(f"formats: [{{name: Siege}}]\nrules: [{{when: {when}, message: It holds.}}]")
    assert said(game, *holds) == ["It holds."]
    assert said(game, *fails) == []


@pytest.mark.parametrize("when", ["{has: Tower shield}", "{is: Brace}", "{formula: armour > base.armour}"])
def test_a_condition_on_the_unit(house, when):
    game = house(f"patch: {{kind/unit: {{rules: [{{when: {when}, message: It holds.}}]}}}}")
    (finding,) = army(game, "Archers, {unit: Spearmen, options: [Tower shield]}").findings
    assert finding.where == ("units/1",)
