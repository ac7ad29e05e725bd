import gc
import weakref
from collections import Counter
from copy import deepcopy

import pytest
from hypothesis import given
from hypothesis import strategies as st

from catalog.lint import sound_game
from catalog.packs.armies import check
from catalog.packs.documents import Pack
from catalog.packs.games import Game
from catalog.packs.problems import BadInput
from catalog.packs.reading import Source
from catalog.packs.rosters import roster_from
from catalog.packs.sources import open_pack
from catalog.play.figures import figures
from catalog.play.rolls import lint, roll_army, roll_figure, roll_label, rolls_json, set_roll
from catalog.play.seeds import LARGEST_SEED
from tests.battlescribe import steps as imported
from tests.play.games import DUST_PATROL, army, complaints, dust_patrol_with

seeds = st.integers(0, LARGEST_SEED)


def host(rolls=()):
    return army("runes-of-war", "Sumarol", {"unit": "Blade Kindred", "count": 6, "rolls": list(rolls)})


def test_a_seed_always_gives_these_dice():
    assert roll_army(host(), 1)["units"][1]["rolls"] == [1, 6, 5, 2, 3, 3]


def test_a_fresh_seed_is_stored_and_reproduces_the_rolls():
    rolled = roll_army(host())
    assert roll_army(host(), rolled["seed"]) == rolled


def test_json_has_the_rosters_own_figures_with_nulls_for_a_hero():
    report = rolls_json(check(host().game, roll_army(host(), 1)))
    assert (report["seed"], report["label"], len(report["figures"])) == (1, "Trait", 7)
    assert [(one["unit"], one["roll"], one["result"]) for one in report["figures"][:2]] == [
        ("Sumarol", None, None),
        ("High Elf Blade Kindred", 1, "Agility"),
    ]


def test_a_d6_is_fair_over_many_seeds():
    troop = host()
    faces = Counter(roll for seed in range(1000) for roll in roll_army(troop, seed)["units"][1]["rolls"])
    assert sorted(faces) == [1, 2, 3, 4, 5, 6]
    assert all(900 < count < 1100 for count in faces.values())


def test_2d6_follows_its_curve_over_many_seeds():
    troop = army(DUST_PATROL, {"unit": "Scout", "count": 36})
    totals = Counter(roll for seed in range(200) for roll in roll_army(troop, seed)["units"][0]["rolls"])
    assert sorted(totals) == list(range(2, 13))
    assert all(abs(count - 200 * (6 - abs(total - 7))) < 100 for total, count in totals.items())


@given(seeds, st.lists(st.none() | st.integers(1, 6), min_size=6, max_size=6))
def test_rolling_the_unrolled_keeps_the_rest(seed, before):
    troop = host(before)
    untouched = deepcopy(troop.document)
    fresh, filled = (roll_army(troop, seed, only_unrolled=only) for only in (False, True))
    assert filled["units"][1]["rolls"] == [a or b for a, b in zip(before, fresh["units"][1]["rolls"], strict=True)]
    assert "unrolled" not in {f.status for f in figures(check(troop.game, roster_from(filled))) if not f.brought}
    assert troop.document == untouched


@given(seeds, st.integers(1, 6))
def test_rolling_one_figure_leaves_the_others(seed, number):
    rolls = roll_figure(host([1, 2, 3, 4, 5, 6]), 1, number, seed)["units"][1]["rolls"]
    assert rolls.pop(number - 1) in range(1, 7)
    assert rolls == [face for face in range(1, 7) if face != number]


def test_a_typed_die_is_stored_and_can_be_cleared():
    typed = set_roll(host(), 1, 2, " 5 ")
    assert typed["units"][1]["rolls"] == [None, 5, None, None, None, None]
    assert "rolls" not in set_roll(check(host().game, typed), 1, 2, "")["units"][1]


def test_an_unknown_unit_keeps_its_rolls():
    troop = army("runes-of-war", {"unit": "Dragon", "rolls": [4]})
    assert roll_army(troop, 3)["units"] == [{"unit": "Dragon", "rolls": [4]}]
    with pytest.raises(BadInput, match="Dragon is not a unit"):
        roll_figure(troop, 0, 1)


@pytest.mark.parametrize(
    ("at", "number", "roll", "message"),
    [
        (1, 1, 7, '"7" cannot be rolled on D6. Give a number from 1 to 6.'),
        (1, 1, 0, '"0" cannot be rolled'),
        (1, 1, "six", '"six" cannot be rolled'),
        (1, 7, 1, "has no figure 7"),
        (0, 1, 1, "Sumarol has no table to roll on"),
        (2, 1, 1, "no line at index 2"),
        (-1, 1, 1, "no line at index -1"),
    ],
)
def test_a_bad_typed_die_is_refused(at, number, roll, message):
    with pytest.raises(BadInput, match=message):
        set_roll(host(), at, number, roll)


@pytest.mark.parametrize("seed", [-1, LARGEST_SEED + 1])
def test_a_seed_out_of_range_is_refused(seed):
    with pytest.raises(BadInput, match="A seed is a whole number"):
        roll_army(host(), seed)


def test_a_game_without_rolls_says_so(border_wars):
    assert roll_label(border_wars) is None
    with pytest.raises(BadInput, match="Figures do not roll in Border Wars"):
        roll_army(check(border_wars, {"units": ["Knights"]}))


@pytest.mark.parametrize(
    ("rolls", "message"),
    [
        ({"from": "Veterans", "table": "reslts"}, "Did you mean results?"),
        ({"from": "Veterns"}, "Did you mean Veterans?"),
        ({"table": "pace"}, "Pace is a number field"),
        ({"table": "pace.results"}, "Before the dot comes a unit's link"),
        ({"from": "Veterans", "except": "Robt"}, "Did you mean Robot?"),
        ({"from": "Veterans", "name": "Aim"}, 'Units already have a field "Aim"'),
    ],
)
def test_lint_finds_a_faulty_declaration(tmp_path, rolls, message):
    variant = dust_patrol_with(tmp_path, rolls={"name": "Quirk", "table": "results", **rolls})
    assert message in " ".join(complaints(lint, variant))
    with pytest.raises(BadInput, match=r"variant\.yaml, line \d+"):
        roll_label(variant)


def test_lint_warns_of_a_result_that_would_change_others(tmp_path):
    quirk = {"name": "Leader", "changes": [{"field": "aim", "add": 1, "of": "trooper"}]}
    variant = dust_patrol_with(tmp_path, entries={"quirk": [quirk], "chart": [{"name": "Veterans"}]})
    assert complaints(lint, variant) == [
        "Leader: a rolled result changes only its own figure's fields, so this has no effect."
    ]


def test_rolling_leaves_each_line_in_its_own_force():
    base = imported.game(imported.unit("Spear"), imported.unit("Ogre")).pack
    moods = {
        "name": "Moods",
        "kinds": [{"name": "Chart", "fields": [{"label": "Moods", "dice": "d6"}]}],
        "entries": {"chart": [{"name": "Shared", "fields": {"moods": {"1-6": "Calm"}}}]},
        "rolls": {"name": "Mood", "from": "Shared", "table": "moods"},
    }
    moody = Game(Pack([(Source("moods"), moods)], [base]))
    rolled = check(moody, roll_army(imported.army(moody, "Spear", forces=[{"units": ["Ogre"]}])))
    assert [(one.line.force.path, one.name, one.status) for one in figures(rolled)] == [
        ("", "Spear", "rolled"),
        ("forces/0", "Ogre", "rolled"),
    ]


def test_a_game_is_not_kept_alive_by_having_been_played():
    played = sound_game(open_pack(DUST_PATROL))
    assert roll_label(played)
    played = weakref.ref(played)
    gc.collect()
    assert played() is None
