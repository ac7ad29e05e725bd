import json
import re
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from catalog.lint import sound_game
from catalog.packs.games import Game
from catalog.packs.problems import BadInput
from catalog.packs.sources import open_pack
from catalog.play import setups
from catalog.play.setups import faction_cards, from_query, report, setup, setup_cards, to_query

MANUAL = Path(__file__).parents[2] / "docs" / "setups.md"
HARBOUR = re.search(r"```yaml\n(.*?)```", MANUAL.read_text(), re.DOTALL)[1]
LAST_STEP = '{note: "Alone, you are your own admiral.", when: players == 1}'
# Not a fixture: Hypothesis prints a failing test's arguments, and a whole game takes minutes to print.
STARTER = sound_game(open_pack("rune-age-starter"))
seeds = st.integers(0, 2**53 - 1)


@pytest.fixture
def harbour(tmp_path):
    """The manual's example, with some of its text replaced."""

    def game(old="", new=""):
        assert old in HARBOUR
        (path := tmp_path / "harbour.yaml").write_text(HARBOUR.replace(old, new))
        return Game(open_pack(str(path)))

    return game


def names(table, draw):
    return [entry.name for entry in table.draws[draw].entries]


def faults(game):
    setups.lint(game)
    return sorted(set(game.layers.problems), key=str)


def test_a_seed_gives_the_same_table_in_every_release():
    table = setup(STARTER, "overlord", 3, ["mercenaries"], seed=1)
    assert names(table, "races") == ["Waiqar the Undying", "Uthuk Y'llan", "Dwarves of Dunwarr"]
    assert names(table, "overlord") == ["Waiqar the Undying"]


def test_a_table_without_a_seed_gets_one_that_repeats_it():
    table = setup(STARTER)
    assert (table.format.id, table.players) == ("dragonlords", 2)
    assert report(setup(STARTER, seed=table.seed)) == report(table)


@given(seeds)
def test_a_switch_leaves_the_other_draws_alone(seed):
    off, on = (report(setup(STARTER, "quest-for-power", 3, with_, seed))["draws"] for with_ in ([], ["Mercenaries"]))
    assert len(on.pop("mercenaries")) == 3
    assert on == off


@given(seeds, seeds, st.sets(st.sampled_from(["races", "landmarks", "mercenaries"])))
def test_kept_draws_stay_and_the_others_follow_the_new_seed(first, second, held):
    choices = (STARTER, "quest-for-power", 3, ["mercenaries"])
    before, fresh = setup(*choices, first), setup(*choices, second)
    after = setup(*choices, second, {draw: names(before, draw) for draw in held})
    for draw in ("races", "landmarks", "mercenaries"):
        assert names(after, draw) == names(before if draw in held else fresh, draw)


@given(seeds)
def test_a_chosen_overlord_is_given_a_seat(seed):
    table = setup(STARTER, "overlord", 3, seed=seed, keep={"races": ["Latari Elves"], "Overlord": ["orcs"]})
    assert names(table, "races")[:2] == ["Latari Elves", "Orcs of the Broken Plains"]
    assert [(pick.entry.id, pick.player) for pick in table.draws["overlord"].picks] == [("orcs", 2)]


@given(seeds, st.integers(1, 5), st.sampled_from([{}, {"races": ["orcs"]}, {"mercenaries": ["Tamed Wyvern"]}]))
def test_the_query_holds_the_whole_state(seed, pile, keep):
    table = setup(STARTER, "quest-for-power", 4, ["mercenaries"], seed, keep, {"Pile size": pile})
    assert report(from_query(STARTER, to_query(table))) == report(table)
    assert len(to_query(table)) < 130


def test_a_form_may_leave_values_blank_and_send_others():
    table = from_query(STARTER, "format=overlord&players=&seed=&keep.races=&set.pile-size=&page=2")
    assert (table.players, table.numbers["pile-size"].value) == (3, 4)


def test_keeping_a_draw_that_is_switched_off_says_so():
    table = setup(STARTER, keep={"mercenaries": ["Hedge Scouts"]})
    assert table.notes == ["Mercenaries: not in this setup, so not kept."]


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("format=overlrod", 'There is no format "overlrod". Did you mean overlord?'),
        ("format=overlord&players=2", "Ascent of the Overlord is for 3 to 4 players, not 2."),
        ("players=two", '"players" should be a whole number, not "two".'),
        ("seed=9007199254740992", "A seed is a whole number from 0 to 9,007,199,254,740,991"),
        ("with=mercs", 'has no switch "mercs".'),
        ("set.pile-size=6", "Pile size can be 1 to 5, not 6."),
        ("set.pile=3", 'has no number "pile". Did you mean pile-size?'),
        ("keep.overlord=orcs", 'This setup has no draw "overlord".'),
        ("keep.races=dwarfs", '"dwarfs" is not one of the Races. Did you mean Dwarves of Dunwarr?'),
        ("keep.races=orcs&keep.races=Orcs", "can be drawn only once"),
        ("players=1&keep.races=orcs&keep.races=daqan", "no room to keep Daqan Lords, as this setup takes 1 from Races"),
        (
            "format=cataclysm&with=mercenaries&keep.mercenaries=ladder-gang",
            "Ladder Gang cannot be kept, as this setup draws from Mercenaries (not Siege).",
        ),
    ],
)
def test_a_bad_request_is_refused_with_the_reason(query, message):
    with pytest.raises(BadInput, match=re.escape(message)):
        from_query(STARTER, query)


def test_a_game_without_draws_has_no_setup(border_wars):
    with pytest.raises(BadInput, match="nothing to set up"):
        setup(border_wars)


def test_the_report_is_json_with_numbers_as_text():
    table = setup(STARTER, "runewars", 2, ["mercenaries"], 5, {"mercenaries": ["Iron Ram Company"]})
    printed = json.loads(json.dumps(report(table)))
    ram = printed["draws"]["mercenaries"][-1]
    assert (printed["seed"], ram["name"], ram["copies"], ram["kept"]) == (5, "Iron Ram Company", 3, True)
    assert ram["fields"].items() >= {"category": "II", "siege": True, "cost": "6"}.items()


def test_the_manuals_game_is_sound(harbour):
    assert faults(harbour()) == []


def test_an_entry_that_suits_two_shares_goes_where_it_is_needed(harbour):
    game = harbour()
    assert {tuple(names(setup(game, seed=seed), "route")) for seed in range(40)} == {("Teeth", "Haven")}


def test_a_later_draw_reads_a_number_and_avoids_an_earlier_draw(harbour):
    table = setup(harbour(), switches=["storms"], numbers={"detours": 2})
    assert sorted(names(table, "wrecks")) == ["Gull Rock", "Long Sand"]


def test_an_impossible_draw_says_what_is_missing(harbour):
    with pytest.raises(BadInput) as refusal:
        setup(harbour(), switches=["storms"], numbers={"detours": 3})
    assert str(refusal.value) == (
        "Wrecks cannot be drawn. Islands (size < 4, not in Route): 3 needed, 2 available. "
        "Add what is missing to Harbour Lights, or change the setup."
    )


def test_steps_follow_the_number_of_players(harbour):
    alone, together = setup(harbour(), players=1), setup(harbour(), players=3)
    assert ("admiral" in alone.draws, alone.notes) == (False, ["Alone, you are your own admiral."])
    assert ("admiral" in together.draws, together.notes) == (True, [])


def test_each_player_is_dealt_a_hand(harbour):
    table = setup(harbour(LAST_STEP, "{name: Hands, from: island, per_player: 2}"), players=2)
    assert Counter(pick.player for pick in table.draws["hands"].picks) == {1: 2, 2: 2}
    assert len(set(names(table, "hands"))) == 4


def test_what_links_to_a_players_result_is_that_players(harbour):
    table = setup(harbour(), players=2, keep={"captains": ["Blue", "Red"]})
    assert [(pick.entry.name, pick.player) for pick in table.draws["ships"].picks] == [("Tide", 1), ("Ember", 2)]


def test_only_real_cards_are_printed_each_with_its_copies(harbour):
    table = setup(harbour(), players=2, keep={"captains": ["Blue", "Red"]})
    assert {entry.name: n for entry, n in setup_cards(table)} == {"Tide": 1, "Ember": 1, "Teeth": 2, "Haven": 4}


def test_a_factions_cards_include_what_they_bring(harbour):
    game = harbour("  - name: Ship\n", "  - name: Ship\n    role: unit\n")
    ember, tide = game.entries["ship/ember"], game.entries["ship/tide"]
    ember.brings = ((tide, 3),)
    assert faction_cards(game, game.entries["captain/red"]) == [(ember, 1), (tide, 3)]


@pytest.mark.parametrize(
    ("step", "message"),
    [
        ("{name: X, from: iland}", "Did you mean Islands?"),
        ("{name: X}", 'one of "from" and "among"'),
        ("{from: island}", 'A draw needs a "name".'),
        ("{name: Route, from: island}", '"route" already means something'),
        ("{name: Players, number: 2}", '"players" already means something'),
        ("{name: X, among: later}", 'There is no draw "later" above this one.'),
        ("{name: X, from: island, count: 1, per_player: 1}", "Give only one of count and per_player."),
        ("{name: X, from: island, count: playrs}", "Did you mean players?"),
        ("{name: X, from: island, count: 1/2}", '"1/2" gives 0.5, not a whole number'),
        ("{name: X, from: island, where: 1 / (size - size)}", "divides by zero"),
        ("{name: X, from: island, sort_by: sise}", 'There is no field "sise".'),
        ("{name: X, number: 9, at_most: 3}", "X can be 0 to 3, not 9."),
        ("{note: Hello, count: 2}", '"count" does not belong in a note.'),
    ],
)
def test_a_faulty_step_is_reported_at_its_line_and_stops_a_setup(harbour, step, message):
    game = harbour(LAST_STEP, step)
    (fault,) = faults(game)
    assert message in fault.message
    assert fault.line == HARBOUR[: HARBOUR.index(LAST_STEP)].count("\n") + 1
    with pytest.raises(BadInput, match=re.escape(message)):
        setup(game)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [("at_least: 1", "at_least: 4", "No number of players fits"), ("copies: size", "copies: sise", 'reads "sise"')],
)
def test_lint_checks_players_and_copies(harbour, old, new, message):
    assert [message in fault.message for fault in faults(harbour(old, new))] == [True]


def test_lint_warns_of_a_draw_that_the_most_players_cannot_fill(harbour):
    (warning,) = faults(harbour("at_most: 3", "at_most: 4"))
    assert (warning.severity, "4 needed, 3 available" in warning.message) == ("warning", True)
