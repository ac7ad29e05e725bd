from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from catalog.exchange.battlescribe.reading import read_roster, saved_roster
from catalog.exchange.battlescribe.writing import ros, rosz
from catalog.packs.armies import check
from catalog.packs.problems import BadInput
from tests.battlescribe.marsh import FILES, checked
from tests.battlescribe.steps import army, game_of, option, said, taking
from tests.exchange.test_commands import run

FENS = game_of(*FILES)
TYPED = """
name: Night raid
faction: Reavers
format: Warband
limits: {pts: 100}
units:
  - Chief
  - {unit: Crew, name: The Eels, options: [{option: Rower, count: 3, options: [Axe]}]}
subforces:
  - {format: Scouts, units: [{unit: Chief, options: [Axe]}]}
forces:
  - {format: Patrol, faction: Wardens, units: [Warden]}
"""


def loaded(content):
    return check(FENS, read_roster(FENS, "saved.ros", saved_roster("saved.ros", content)))


@pytest.mark.usefixtures("folder")
@pytest.mark.parametrize("name", ["raid.ros", "raid.rosz"])
def test_a_typed_roster_has_several_forces_and_is_the_same_when_saved(name):
    result = checked(TYPED, status=1)
    assert (result["totals"], [finding["message"][:28] for finding in result["findings"]]) == (
        {"pts": "103"},
        ["Pts: 103 spent, at most 100 "],
    )
    run(f"export army.yaml --pack data -o {name}")
    run(f"export {name} --pack data -o again.yaml")
    assert checked(Path("again.yaml").read_text(), status=1)["totals"] == {"pts": "103"}
    assert [force.name for force in loaded(Path(name).read_bytes()).forces] == ["Warband", "Scouts", "Patrol"]


def test_a_further_force_of_an_unknown_faction_is_unverified_and_not_illegal():
    assert army(FENS, "Chief", forces=[{"faction": "Wardns", "units": ["Warden"]}]).verdict == "unverified"


def test_a_further_force_takes_the_faction_of_its_units():
    assert said(army(FENS, "Chief", forces=[{"units": ["Warden"]}])) == []


def test_a_roster_with_all_of_its_forces_under_forces_is_told_where_the_first_goes():
    with pytest.raises(BadInput, match="top of a roster is its first force"):
        check(FENS, {"forces": [{"units": ["Chief"]}]})


def test_a_file_has_the_path_ids_profiles_and_rules_that_other_tools_read():
    (force,) = saved_roster("a.ros", ros(army(FENS, taking("Chief", "Axe")))).all("forces")
    (chief,) = force.all("selections")
    (axe,) = chief.all("selections")
    assert (axe["entryId"], axe["entryGroupId"]) == ("to-weapon::to-axe::axe", "to-weapon::weapon")
    assert [cell["$text"] for cell in axe.all("profiles")[0].all("characteristics")] == ["2"]
    assert chief.all("rules")[0]["description"] == "Strikes first & <hard>."


def test_the_costs_in_a_file_are_ignored():
    assert loaded(ros(army(FENS, "Chief")).replace(b'value="30"', b'value="3"')).totals == {"pts": 31}


@pytest.mark.parametrize("write", [ros, rosz])
@pytest.mark.parametrize("id", ["to-weapon::to-axe::axe", "chief", "warband", "reavers"])
def test_a_choice_that_does_not_resolve_is_kept(write, id):
    saved = ros(army(FENS, taking("Chief", "Axe"))).replace(f'Id="{id}"'.encode(), b'Id="gone"')
    first = loaded(saved)
    assert first.verdict == "unverified"
    assert b'Id="gone"' in ros(first) and b'name="Axe"' in ros(first)
    assert ros(loaded(write(first))) == ros(first)


def test_a_roster_for_another_game_is_refused():
    with pytest.raises(BadInput, match="This roster is for Fens"):
        loaded(ros(army(FENS)).replace(b'gameSystemId="fens"', b'gameSystemId="dunes"'))


NAMES = st.text(st.characters(categories=["L", "N", "P", "S"]), min_size=1, max_size=8)
ROWERS = st.builds(option, st.just("Rower"), st.integers(1, 9), st.builds(option, st.just("Axe"), st.integers(0, 3)))
UNITS = st.lists(
    st.builds(taking, st.just("Crew"), ROWERS, name=NAMES, count=st.integers(1, 3))
    | st.builds(taking, st.just("Chief"), st.sampled_from(["Axe", "Club", "Harpoon"])),
    max_size=4,
)


@given(UNITS, UNITS, NAMES)
def test_reading_what_was_written_gives_the_same_army(units, scouts, name):
    built = army(FENS, *units, name=name, subforces=[{"format": "Scouts", "units": scouts}])
    again = loaded(rosz(built))
    assert (again.totals, again.verdict, ros(again)) == (built.totals, built.verdict, ros(built))
