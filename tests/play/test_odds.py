from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from catalog.packs.problems import BadInput
from catalog.play.attacks import Outcome, after_rerolls
from catalog.play.fighters import army_fighters, faction_fighters, fighter, results
from catalog.play.odds import has_odds, heat_map, heat_map_json, lint, odds, odds_json
from tests.play.games import DUST_PATROL, army, complaints, dust_patrol_with, game

TWO_DICE = list(product(range(1, 7), repeat=2))
RUNES, HEX = game("runes-of-war"), game("hex-skirmish-starter")
GOLD, DUST = game("runes-of-war-gold"), game(DUST_PATROL)
GUARDS = {"Agility": "Combat", "Resilience": "Ranged", "Wild Blood": "Magic"}
HUNTS = {"Blademaster": "Combat", "Bowbreaker": "Ranged", "Witch-Hunter": "Magic"}


def enumerated(rolls, attacker, defender):
    """Plays out every sequence of rolls. `rolls` says, for each way that the dice can fall, whether it hits."""
    sequences, wins = list(product(rolls, repeat=1 + attacker + defender)), 0
    for sequence in sequences:
        left = {False: attacker, True: defender}
        for hit in sequence:
            if not left[hit]:
                wins += hit
                break
            left[hit] -= 1
    return Fraction(wins, len(sequences))


def by_the_rulebook(attacker, own, defender, theirs, melee=False, cloaked=False):
    a, d = attacker.stats, defender.stats
    own = None if theirs == "Inexorable" else own
    level = a["attacks"][d["class"].name]
    if melee and a["weapon"] != "Combat" and attacker.name != "Arbest the Ranger":
        level = (level + 1) // 2
    level += HUNTS.get(own) == d["weapon"] or (own == "Hero-Slayer" and d["class"].name == "Hero")
    level -= (GUARDS.get(theirs) == ("Combat" if melee else a["weapon"])) + cloaked
    hits = [(tens, units) <= (min(max(level, 1), 6), a["strength"]) for tens, units in TWO_DICE]
    return enumerated(hits, int(own in ("Brutal", "Legendary")), int(theirs in ("Dreadnought", "Legendary")))


def value(game, attacker, defender, **inputs):
    return odds(game, fighter(game, attacker), fighter(game, defender), inputs).outcome.value


@pytest.mark.parametrize("melee", [False, True])
def test_every_real_profile_against_every_other_matches_the_dice(melee):
    for attacker, defender in product(RUNES.with_role("unit"), repeat=2):
        expected = by_the_rulebook(attacker, None, defender, None, melee)
        assert value(RUNES, attacker.name, defender.name, melee=melee) == expected


@pytest.mark.parametrize(
    ("attacker", "defender", "melee"),
    [("arrow kindred", "strider", False), ("imp", "arbest", False), ("sumarol", "imp", True)],
)
def test_every_pair_of_traits_matches_the_dice(attacker, defender, melee):
    sides = [[fighter(RUNES, name, trait.name) for trait in results(RUNES)] for name in (attacker, defender)]
    cells = heat_map(RUNES, *sides, {"melee": melee}).cells
    assert [[cell.outcome.value for cell in row] for row in cells] == [
        [by_the_rulebook(a.entry, a.result.name, d.entry, d.result.name, melee) for d in sides[1]] for a in sides[0]
    ]


units = st.sampled_from(GOLD.with_role("unit"))
traits = st.none() | st.sampled_from([trait.name for trait in results(GOLD)])


@given(units, traits, units, traits, st.booleans(), st.booleans())
def test_any_attack_matches_the_dice(attacker, own, defender, theirs, melee, cloaked):
    sides = fighter(GOLD, attacker.ref, own), fighter(GOLD, defender.ref, theirs)
    found = odds(GOLD, *sides, {"melee": melee, "cloaked": cloaked})
    assert found.outcome.value == by_the_rulebook(attacker, own, defender, theirs, melee, cloaked)


@given(st.integers(0, 4), st.integers(0, 3), st.integers(0, 2))
def test_rerolls_match_every_sequence_of_rolls(hits, attacker, defender):
    expected = enumerated([face < hits for face in range(4)], attacker, defender)
    assert after_rerolls(Fraction(hits, 4), attacker, defender) == expected


def test_an_inexorable_defender_stops_a_traits_reroll_but_not_a_banners():
    sides = fighter(RUNES, "Blade Kindred", "Brutal"), fighter(RUNES, "Strider", "Inexorable")
    assert odds(RUNES, *sides, {"attacker_banners": "1"}).outcome.rerolls == (1, 0)


def test_the_answer_explains_itself():
    sides = fighter(RUNES, "Arrow Kindred", "Legendary"), fighter(RUNES, "Strider", "Agility")
    report = odds_json(odds(RUNES, *sides, {"In melee": "yes"}))
    assert (report["hit_chance"], "damage" in report) == ("11/36", False)
    assert report["summary"].endswith("Ayzetarian Strider (Agility): 31% to hit (11/36).")
    assert report["explanation"] == [
        "Round: Combat",
        "Level against this class: 3",
        "Halved in melee: 2",
        "Defender's trait: -1",
        "Final Level: 1",
        "Roll at most: 16",
        "Rolls of D66 that hit: 6 of 36",
        "Misses that the attacker rerolls: 1",
    ]


def test_only_a_certainty_is_shown_as_one():
    chances = (0, Fraction(1, 1296), Fraction(1295, 1296), 1)
    assert [Outcome(chance, rolls=36).text for chance in chances] == ["0%", "1%", "99%", "100%"]


@pytest.mark.parametrize(
    ("attacker", "defender", "inputs", "damage"),
    [
        ("Spearmen", "Grunts", {}, 4 - 1),
        ("Spearmen", "Wolf Riders", {}, 4 + 2 - 2),
        ("Spearmen", "Wyvern", {}, 4 + 2 - 2),
        ("Wyvern", "Spearmen", {}, 7 - 2 - 2),
        ("Archers", "Grunts", {}, 4 - 1),
        ("Archers", "Grunts", {"melee": True}, 2 - 1),
        ("Archers", "Grunts", {"height": 1}, 4 - 1),
        ("Archers", "Grunts", {"height": -2, "barrier": True}, 4 - 1 - 1 - 1),
        ("Archers", "Cave Troll", {"melee": True}, 0),
        ("Battle Mage", "Wyvern", {"height": -1}, 5 - 1),
        ("Battle Mage", "Wyvern", {"barrier": True}, 5 - 1 - 1),
        ("Knights", "Grunts", {"height": 1, "ramp": True, "barrier": True}, 6 - 1),
        ("Knights", "Grunts", {"attack_bonus": 2, "defense_bonus": 1}, 6 + 2 - 1 - 1),
    ],
)
def test_damage_is_attack_less_defense(attacker, defender, inputs, damage):
    assert value(HEX, attacker, defender, **inputs) == damage


@pytest.mark.parametrize(
    ("attacker", "inputs", "reason"),
    [
        ("Catapult", {"melee": True}, "it has no Melee Attack"),
        ("Knights", {"weapon": "ranged"}, "it has no Ranged Attack"),
        ("Knights", {"height": 1}, "melee across heights needs a ramp"),
    ],
)
def test_an_attack_that_cannot_be_made_says_why(attacker, inputs, reason):
    report = odds_json(odds(HEX, fighter(HEX, attacker), fighter(HEX, "Grunts"), inputs))
    assert (report["damage"], report["can_attack"]) == (None, False)
    assert report["summary"] == f"{attacker} cannot attack Grunts this way: {reason}."


def test_a_figure_fights_with_its_options():
    patrol = army("hex-skirmish-starter", {"unit": "Spearmen", "options": ["Tower shield"]})
    (shielded,) = army_fighters(patrol)
    assert shielded.label == "Spearmen (Tower shield)"
    assert odds(HEX, fighter(HEX, "Catapult", options=["Fire pots"]), shielded).outcome.value == 8 - 2


@given(st.sampled_from(["Open", "Soft", "Hard"]), st.integers(1, 36), st.booleans())
def test_a_fifth_game_rolls_high_on_2d6(cover, distance, lucky):
    scout = fighter(DUST, "Scout", "Charmed" if lucky else None, ["Scope"])
    needed = 7 + ["Open", "Soft", "Hard"].index(cover) + distance // 12
    expected = enumerated([a + b == 12 or a + b + 2 >= needed for a, b in TWO_DICE], 2 * lucky, 0)
    assert odds(DUST, scout, fighter(DUST, "Drone"), {"cover": cover, "distance": distance}).outcome.value == expected


def test_a_heat_map_merges_identical_figures_across_lines():
    striders = {"unit": "Strider", "count": 3, "rolls": [5, 5, 1]}
    merged = army_fighters(army("runes-of-war", striders, "Sumarol", striders))
    assert [(one.label, one.count) for one in merged] == [
        ("Ayzetarian Strider (Brutal)", 4),
        ("Ayzetarian Strider (Resilience)", 2),
        ("Sumarol", 1),
        ("Fire Imp", 3),
    ]


def test_each_part_fights_for_itself():
    patrol = army(
        DUST_PATROL, {"unit": "Fire team", "options": [{"option": "Team 2", "options": ["Scope"]}]}, "Fire team"
    )
    assert [(one.label, one.count) for one in army_fighters(patrol)] == [("Fire team", 3), ("Fire team (Scope)", 1)]
    assert army_fighters(patrol)[1].stats["aim"] == 1


@pytest.mark.parametrize("inputs", [{}, {"melee": True}, {"height": -1, "barrier": True}])
def test_a_heat_map_agrees_with_single_odds(inputs):
    humans, orcs = faction_fighters(HEX, "humans"), faction_fighters(HEX, "Orcs")
    heat = heat_map(HEX, humans, orcs, inputs)
    assert [[cell.outcome for cell in row] for row in heat.cells] == [
        [odds(HEX, human, orc, inputs).outcome for orc in orcs] for human in humans
    ]
    assert max(cell.heat or 0 for row in heat.cells for cell in row) == 1


def test_a_factions_fighters_include_shared_units():
    names = {one.label for one in faction_fighters(HEX, "Orcs")}
    assert {"Grunts", "Catapult"} <= names
    assert "Knights" not in names


def test_a_heat_map_as_json_has_null_for_no_attack():
    pair = [fighter(DUST, "Scout"), fighter(DUST, "Drone")]
    assert heat_map_json(heat_map(DUST, pair, pair[:1]))["cells"] == [["13/18"], [None]]
    assert heat_map(DUST, [], pair).cells == ()


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda: fighter(HEX, "Spearmn"), "Did you mean Spearmen?"),
        (lambda: fighter(HEX, "Spearmen", options=["Barding"]), "Barding is not an option for Spearmen"),
        (lambda: fighter(HEX, "Spearmen", "Brutal"), "Figures do not roll"),
        (lambda: fighter(RUNES, "Strider", "Brutl"), "Did you mean Brutal?"),
        (lambda: faction_fighters(HEX, "Orks"), "Orcs"),
        (lambda: value(DUST, "Scout", "Scout", melee=True), 'no setting "melee"'),
        (lambda: value(DUST, "Scout", "Scout", cover="Hart"), "Did you mean Hard?"),
        (lambda: value(DUST, "Scout", "Scout", distance=37), "The most is 36"),
        (lambda: value(DUST, "Scout", "Scout", distance="far"), "Write a number"),
        (lambda: value(HEX, "Grunts", "Grunts", melee="maybe"), "Write true or false"),
        (lambda: heat_map(HEX, *[[fighter(HEX, "Grunts")] * 251] * 2), "Compare smaller armies"),
    ],
)
def test_bad_input_gets_a_way_out(ask, message):
    with pytest.raises(BadInput) as refusal:
        ask()
    assert message in str(refusal.value)


def test_a_game_without_combat_says_so(border_wars):
    assert not has_odds(border_wars)
    with pytest.raises(BadInput, match="There are no odds for Border Wars"):
        value(border_wars, "Knights", "Giant")


@pytest.mark.parametrize(
    ("combat", "reason"),
    [
        ({"steps": [{"label": "Odds", "formula": "1 / defender.aim"}], "damage": "odds + 1"}, "divides by zero"),
        ({"damage": "blank"}, "is blank"),
        ({"dice": "d6", "hit": "roll > 3", "rerolls": {"attacker": 11}}, "at most 10"),
    ],
)
def test_a_formula_that_fails_gives_no_number(tmp_path, combat, reason):
    variant = dust_patrol_with(tmp_path, combat=combat)
    outcome = odds(variant, fighter(variant, "Scout"), fighter(variant, "Handler")).outcome
    assert outcome.value is None
    assert reason in outcome.reason


def test_lint_reports_every_fault_in_one_run(tmp_path):
    combat = {
        "inputs": [
            {"label": "Roll"},
            {"label": "Gap", "type": "number", "at_least": 1},
            {"label": "Fog", "type": "choice"},
        ],
        "steps": [
            {"label": "Early", "formula": "late"},
            {"label": "Late", "formula": "attacker.aimm"},
            {"label": "Fate", "formula": "defender.quirk.lck"},
        ],
        "dice": "d6",
        "damage": "1",
    }
    found = complaints(lint, dust_patrol_with(tmp_path, combat=combat))
    expected = ["already in use", "The least is 1", 'needs "choices"', '"late"', "mean aim?", "mean luck?", "either"]
    assert [words in message for words, message in zip(expected, found, strict=True)] == [True] * 7
