from random import Random

import pytest

from catalog.packs.armies import check
from catalog.packs.games import Game
from catalog.packs.problems import BadInput
from catalog.packs.rosters import roster_from
from catalog.packs.sources import bundled_ids, bundled_pack
from catalog.suggestions.advice import advice_json, advise
from catalog.suggestions.stock import figures_by_unit
from tests.battlescribe import steps as imported
from tests.suggestions import exhaustive

FULL = [{"unit": "Spearmen", "count": 4}, {"unit": "Archers", "count": 3}, "Knights", "Catapult"]


@pytest.fixture(scope="module")
def riftway():
    return Game(bundled_pack("riftway"))


def ask(game, goal, units=(), seed=1, owned=None, **settings):
    advice = advise(check(game, roster_from({"units": list(units), **settings})), goal, seed, owned)
    for found in advice.suggestions:
        assert check(game, roster_from(found.army.document)).verdict == "legal"
    return advice


def texts(advice):
    return [[change.text for change in found.changes] for found in advice.suggestions]


def test_the_smallest_set_of_edits_comes_first_and_none_contains_another(border_wars):
    advice = ask(border_wars, "legal", [*FULL, "Giant"])
    assert [found.edits for found in advice.suggestions] == [1, 2, 2]
    assert texts(advice)[:2] == [["Remove Giant"], ["Remove 1 of 3 Archers", "Remove Catapult"]]


def test_an_option_goes_before_a_figure_if_that_is_enough(border_wars):
    units = [{"unit": "Spearmen", "count": 4, "options": ["Tower shield"]}, *FULL[1:]]
    assert texts(ask(border_wars, "legal", units))[0] == ["Spearmen: drop Tower shield"]


def test_a_misspelt_name_is_corrected_and_the_line_keeps_its_own_name(border_wars):
    [line] = ask(border_wars, "legal", [{"unit": "Spearmn", "count": 2, "name": "Wall"}]).suggestions[0].army.lines
    assert (line.entry.name, line.count, line.name) == ("Spearmen", 2, "Wall")


def test_a_huge_excess_is_removed_exactly(border_wars):
    assert ask(border_wars, "legal", [{"unit": "Archers", "count": 1000}]).suggestions[0].edits == 997


def test_required_picks_and_army_options_are_added(riftway):
    advice = ask(riftway, "legal", ["Warrior Poet"], options=["Cruel", "Wise", "Terror", "Great Aim", "Angelic"])
    assert advice.suggestions[0].edits <= 2
    assert any(text.startswith("Army options: take") for text in texts(advice)[0])


def test_a_legal_army_needs_no_mending_and_a_full_one_no_filling(border_wars):
    assert [ask(border_wars, goal, FULL).outcome for goal in ("legal", "fill")] == ["not-needed", "not-needed"]


def test_only_what_has_been_shown_is_called_impossible(border_wars):
    assert ask(border_wars, "legal", ["Giant"], format="Siege").outcome == "impossible"
    advice = ask(border_wars, "fill", [*FULL, "Giant"])
    assert (advice.outcome, advice.message[:10]) == ("none-found", "None found")
    assert "150 over" in advice.obstacles[0]


def test_filling_keeps_what_the_player_chose(border_wars):
    mine = {"unit": "Knights", "name": "The Lances", "rolls": [3], "options": ["Lance"]}
    advice = ask(border_wars, "fill", [mine])
    assert [found.army.totals["gold"] for found in advice.suggestions] == [500, 500, 500]
    for found in advice.suggestions:
        assert found.army.document["units"][0] == check(border_wars, {"units": [mine]}).document["units"][0]


def test_filling_spends_each_currency_through_parts(riftway):
    army = ask(riftway, "fill", ["Conscripts", "Martyrs"]).suggestions[0].army
    assert all(meter.amount == meter.limit for meter in army.meters if meter.currency)


@pytest.mark.parametrize("goal", ["fill", "surprise"])
def test_suggestions_keep_within_the_models_owned(border_wars, goal):
    advice = ask(border_wars, goal, owned={"unit/archers": 2, "unit/giant": 5})
    assert figures_by_unit(advice.suggestions[0].army) == {"unit/archers": 2, "unit/giant": 1}


def test_a_seed_gives_the_same_surprise_and_another_seed_another(riftway):
    first, again, other = (advice_json(ask(riftway, "surprise", ["Ogres"], seed)) for seed in (4, 4, 5))
    assert first == again
    assert first["suggestions"] != other["suggestions"]


@pytest.mark.parametrize("pack", bundled_ids())
def test_every_format_of_every_bundled_game_has_a_surprise(pack):
    game = Game(bundled_pack(pack))
    for format in game.formats:
        found = ask(game, "surprise", format=format).suggestions
        assert bool(found and found[0].army.lines) == bool(game.with_role("unit")), format


def test_the_lines_of_every_force_can_be_changed_and_stay_in_their_force():
    game = imported.game(imported.unit("Spear", 10), imported.unit("Ogre", 50, imported.entry("Club", 30)))
    allies = [{"units": ["Spear", imported.taking("Ogre", "Club")]}]
    advice = ask(game, "legal", ["Spear"], faction="Reavers", limits={"pts": "75"}, forces=allies)
    assert texts(advice)[:2] == [["Ogre: drop Club"], ["Remove Ogre"]]
    assert [(line.force.path, line.name) for line in advice.suggestions[1].army.lines] == [
        ("", "Spear"),
        ("forces/0", "Spear"),
    ]


def test_a_search_with_an_answer_of_one_edit_ends_soon():
    advice = ask(Game(bundled_pack("hex-skirmish-starter")), "legal", ["Archers", "Grunts"], faction="Humans")
    assert (texts(advice), advice.checks < 100) == ([["Remove Grunts"]], True)


def test_a_long_list_is_mended_and_a_large_limit_is_filled():
    game = imported.game(*(imported.unit(f"U{price}", price) for price in range(10, 50)))
    units = [{"unit": f"U{10 + at % 40}", "name": f"Line {at}"} for at in range(240)]
    assert ask(game, "legal", units, faction="Reavers", limits={"pts": "6900"}).suggestions[0].edits == 4
    advice = ask(game, "surprise", faction="Reavers", limits={"pts": "9000"})
    assert advice.suggestions[0].army.totals["pts"] == 9000


def test_an_unknown_goal_or_a_bad_seed_is_refused(border_wars):
    for goal, seed in (("win", 1), ("fill", -1)):
        with pytest.raises(BadInput):
            ask(border_wars, goal, seed=seed)


@pytest.mark.parametrize("seed", range(3))
def test_the_search_does_as_well_as_trying_every_army(tmp_path, seed):
    game, random = exhaustive.small_game(tmp_path, seed), Random(seed)
    legal, large, small = exhaustive.legal_armies(game), *(exhaustive.random_lines(random, most) for most in (4, 1))
    mended = ask(game, "legal", exhaustive.roster(large)["units"]).suggestions
    filled = ask(game, "fill", exhaustive.roster(small)["units"]).suggestions
    assert (mended[0].edits if mended else 0) == exhaustive.fewest_edits(legal, large)
    assert (filled[0].army.totals["gold"] if filled else None) == exhaustive.fullest(legal, small)
