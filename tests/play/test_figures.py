import pytest

from catalog.packs.armies import check
from catalog.packs.problems import BadInput
from catalog.play.figures import figure_json, figures
from tests.play.games import DUST_PATROL, army, dust_patrol_with


def test_each_figure_has_its_own_roll_and_stats():
    found = figures(army("runes-of-war", {"unit": "Blade Kindred", "count": 3, "rolls": [5, 1]}, "Commander"))
    assert [(f.at, f.number, f.status, f.result and f.result.name, f.stats["movement"]) for f in found] == [
        (0, 1, "rolled", "Fleet-Footed", 20),
        (0, 2, "rolled", "Agility", 10),
        (0, 3, "unrolled", None, 10),
        (1, 1, "no-roll", None, 10),
    ]


def test_like_figures_share_a_profile():
    first, second, third = figures(army("runes-of-war", {"unit": "Strider", "count": 3, "rolls": [2, 3, 2]}))
    assert first.profile is third.profile is not second.profile


def test_a_result_sets_before_an_option_adds_and_formulas_come_last():
    (scout,) = figures(army(DUST_PATROL, {"unit": "Scout", "options": ["Jet pack"], "rolls": [3]}))
    assert (scout.result.name, scout.stats["pace"], scout.stats["sprint"]) == ("Limping", 5, 10)
    assert scout.stats["base"]["pace"] == 6


def test_a_results_condition_sees_the_figures_options():
    units = [{"unit": "Scout", "options": options, "rolls": [7]} for options in (["Scope"], [])]
    assert [figure.stats["aim"] for figure in figures(army(DUST_PATROL, *units))] == [3, 1]


def test_a_result_reaches_every_part():
    options = [{"option": "Team 2", "options": ["Jet pack"]}]
    (team,) = figures(army(DUST_PATROL, {"unit": "Fire team", "options": options, "rolls": [2]}))
    assert [(part.name, part.stats["pace"]) for part in team.profile.parts] == [("Team 1", 2), ("Team 2", 5)]
    assert figure_json(team)["parts"][1]["fields"]["sprint"] == "10"


def test_brought_figures_follow_their_line_and_take_the_armys_changes():
    found = figures(army(DUST_PATROL, {"unit": "Handler", "name": "Kennel", "count": 2}, **{"with": "Sandstorm"}))
    assert [(f.name, f.brought) for f in found] == [("Kennel", False)] * 2 + [("Drone", True)] * 4
    assert (found[-1].number, found[-1].count, found[-1].status, found[-1].stats["sprint"]) == (4, 4, "no-roll", 14)


def test_a_game_without_rolls_has_figures_and_an_unknown_unit_has_none(border_wars):
    units = ["Spearmn", {"unit": "Spearmen", "count": 2, "options": ["Tower shield"]}]
    found = figures(check(border_wars, {"units": units}))
    assert [(f.at, f.status, f.stats["armour"]) for f in found] == [(1, "no-roll", 2)] * 2


def test_a_roll_that_cannot_be_used_is_noted():
    elf, hero = figures(army("runes-of-war", {"unit": "Strider", "rolls": [7]}, {"unit": "Arbest", "rolls": [1]}))
    assert (elf.status, elf.note) == ("unrolled", "The roll of 7 is not used, as D6 cannot roll that.")
    assert (hero.roll, hero.note) == (None, "The roll of 1 is not used, as this figure does not roll.")


def test_a_unit_may_hold_its_own_table_of_plain_text(tmp_path):
    variant = dust_patrol_with(
        tmp_path,
        kinds=[{"name": "Beast", "role": "unit", "fields": [{"label": "Moods", "dice": "d3"}]}],
        formats=[],
        entries={"beast": [{"name": "Camel", "fields": {"moods": {"1-2": "Calm", "3": "Spits"}}}, {"name": "Mule"}]},
        rolls={"name": "Mood", "table": "moods"},
    )
    camel, mule = figures(check(variant, {"units": [{"unit": "Camel", "rolls": [3]}, "Mule"]}))
    assert (camel.result.name, camel.result.entry, mule.status) == ("Spits", None, "no-roll")


def test_an_absurd_army_is_refused_counting_what_it_brings():
    with pytest.raises(BadInput, match="8,000 figures, and the most is 5,000"):
        figures(army("runes-of-war", *[{"unit": "Sumarol", "count": 1000}] * 2))
