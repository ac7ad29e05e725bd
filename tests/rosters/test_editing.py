import re
from io import BytesIO

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from PIL import Image

from armybuilder.accounts.visitors import Visitor
from armybuilder.rosters import operations
from armybuilder.rosters.edits import Edit
from armybuilder.rosters.forecasts import addable, forecast
from armybuilder.rosters.models import Roster
from armybuilder.rosters.picks import on_offer
from catalog.library.releases import publish
from catalog.packs.problems import BadInput
from catalog.packs.sources import bundled_pack


def stored(release, *units, **terms):
    return operations.create(Visitor(), release, {"units": list(units), **terms})


def edit(roster, *step):
    operations.edit(roster, Edit(*step), based_on=roster.revision)
    return operations.army_of(Roster.objects.get(pk=roster.pk))


def listed(army):
    return [(line.name, line.count) for line in army.lines]


def picked(army, at=0):
    return [option.name for option in on_offer(army, army.lines[at].placed, army.lines[at].document).picked]


def test_adding_a_unit_again_joins_its_line_unless_that_has_something_of_its_own(release):
    roster = stored(release, "Spearmen")
    assert listed(edit(roster, "add", None, "spearmen")) == [("Spearmen", 2)]
    edit(roster, "option", 1, "gear/tower-shield", "1")
    assert listed(edit(roster, "add", None, "spearmen")) == [("Spearmen", 2), ("Spearmen", 1)]


def test_a_broken_rule_never_blocks_an_edit(release):
    army = edit(stored(release, "Giant"), "step", 1, "", "1")
    assert (listed(army), army.verdict) == ([("Giant", 2)], "illegal")


def test_lines_can_be_duplicated_moved_renamed_split_and_removed(release):
    roster = stored(release, {"unit": "Archers", "count": 3}, "Giant")
    edit(roster, "duplicate", 2)
    edit(roster, "rename", 3, "", " Big Tom ")
    edit(roster, "move", 3, "", "-5")
    edit(roster, "split", 1)
    assert listed(edit(roster, "remove", 2)) == [("Big Tom", 1), ("Archers", 2), ("Archers", 1)]
    assert listed(edit(roster, "rename", 3, "", ""))[0] == ("Giant", 1)


def test_a_pick_from_a_group_of_one_replaces_the_last(release):
    roster = stored(release, "Knights")
    assert picked(operations.army_of(roster)) == ["Lance"]
    army = edit(roster, "option", 1, "gear/morning-star", "1")
    assert (picked(army), army.totals["gold"], army.verdict) == (["Morning star"], 100, "legal")


def test_a_default_that_is_taken_off_stays_off_and_is_reported(release):
    army = edit(stored(release, "Knights"), "option", 1, "gear/lance", "0")
    assert (picked(army), army.verdict) == ([], "illegal")


def test_an_option_with_a_count_steps_up_and_down(release):
    roster = stored(release, "Catapult")
    totals = [edit(roster, "option-step", 1, "gear/fire-pot", step).totals["gold"] for step in ("1", "1", "-1", "-1")]
    assert totals == [102, 104, 102, 100]


def test_what_does_not_resolve_is_kept_through_edits_until_it_is_mended(release):
    roster = stored(release, "Spearmn", {"unit": "Archers", "options": ["Longbow"]})
    army = edit(roster, "add", None, "Giant")
    assert (listed(army)[0], army.verdict) == (("Spearmn", 1), "unverified")
    edit(roster, "replace", 1, "Spearmen")
    assert edit(roster, "option", 2, "#0", "0").verdict == "legal"


def test_each_part_of_a_unit_takes_its_own_options(db):
    roster = stored(publish(bundled_pack("riftway")), "Conscripts", format="standard")
    army = edit(roster, "option", 1, "part/2 wargear/speed-enhancers", "1")
    first, second = (army.state.stats(part)["move"] for part in army.lines[0].placed.children)
    assert second == first + 1


def test_rolls_are_stored_typed_in_and_follow_their_figure(db):
    roster = stored(publish(bundled_pack("runes-of-war")), {"unit": "High Elf Blade Kindred", "count": 3})
    seeded = edit(roster, "roll", None, "", "7").document["units"][0]["rolls"]
    assert edit(roster, "roll", None, "", "7").document["units"][0]["rolls"] == seeded
    edit(roster, "die", 1, "3", "5")
    assert [unit["rolls"] for unit in edit(roster, "split", 1).document["units"]] == [seeded[:2], [5]]
    with pytest.raises(BadInput, match="cannot be rolled on D6"):
        edit(roster, "die", 1, "1", "7")


@pytest.mark.parametrize(
    ("step", "message"),
    [
        (("add", None, "Spearmn"), "Did you mean Spearmen"),
        (("count", 1, "", "many"), "not a whole number"),
        (("count", 1, "", "1000000000"), "1,000"),
        (("count", 1, "", "-2"), "from 1"),
        (("remove", 9), "no longer in the army"),
        (("option", 1, "gear/lance", "1"), "not an option"),
        (("undo",), "nothing to undo"),
        (("ad",), "Did you mean add"),
    ],
)
def test_an_edit_that_cannot_be_made_says_why_and_changes_nothing(release, step, message):
    roster = stored(release, "Archers")
    with pytest.raises(BadInput, match=message):
        edit(roster, *step)
    assert Roster.objects.get().revision == 1


def test_a_stale_write_is_a_conflict_and_overwrites_nothing(release):
    phone = stored(release)
    laptop = Roster.objects.get()
    edit(phone, "add", None, "Giant")
    with pytest.raises(operations.Conflict):
        edit(laptop, "add", None, "Archers")
    assert listed(operations.army_of(Roster.objects.get())) == [("Giant", 1)]


@settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.sampled_from(["Giant", "Archers", "undo", "redo"]), max_size=12))
def test_undo_and_redo_behave_as_in_any_editor(release, steps):
    roster, past, future = stored(release), [], []
    for step in steps:
        now = roster.document
        if step not in ("undo", "redo"):
            edit(roster, "add", None, step)
            past, future = [*past, now], []
        elif source := past if step == "undo" else future:
            edit(roster, step)
            assert roster.document == source.pop()
            (future if step == "undo" else past).append(now)
        assert (roster.undo_to is not None, roster.redo_to is not None) == (bool(past), bool(future))


def test_a_unit_says_what_it_would_break_before_it_is_added(release, border_wars):
    army = operations.army_of(stored(release, {"unit": "Archers", "count": 3}, "Giant", "Catapult"))
    warnings = {unit.name: forecast(army, unit, army.forces[0]).warnings for unit in addable(army)}
    assert warnings["Spearmen"] == warnings["Knights"] == []
    assert warnings["Archers"] == ["Archers: would be 1 too many"]
    assert warnings["Giant"] == ["Giant: would be 1 too many", "Gold: would be 50 over"]
    assert "Raiders" not in warnings


def test_a_picture_belongs_to_its_roster_and_to_copies_of_it(release):
    mine, other = stored(release, "Giant"), stored(release, "Giant")
    Image.new("RGB", (40, 30), "red").save(upload := BytesIO(), "PNG")
    operations.set_picture(mine, 1, upload.getvalue(), based_on=1)
    digest = mine.document["units"][0]["picture"]
    assert operations.picture(operations.copy(Visitor(), mine).pk, digest).startswith(b"\xff\xd8")
    assert operations.picture(other.pk, digest) is None


def test_a_unit_that_a_switch_allows_says_so(db):
    army = operations.army_of(stored(publish(bundled_pack("rune-age-starter"))))
    mercenary = next(unit for unit in addable(army) if unit.kind.id == "mercenary")
    assert "Mercenaries: none allowed when Mercenaries is off" in forecast(army, mercenary, army.forces[0]).warnings


def test_a_large_army_is_warned_only_of_the_units_in_view(client, release):
    units = f"/armies/{stored(release, 'Giant', *['Knights'] * 100).edit_key}/units/"
    menu = re.search(r'name="menu" value="(\d+)"', client.get(units).text)[1]
    hints = client.get(units, {"hints": "", "menu": menu, "seen": "unit/giant"}).text
    assert "Giant: would be 1 too many" in hints
    assert "Knights" not in hints
    assert "Knights: would be" in client.get(f"/armies/{stored(release, *['Knights'] * 2).edit_key}/units/").text
