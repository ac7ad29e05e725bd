import pytest

from tests.battlescribe.steps import (
    army,
    catalogue,
    change,
    deep,
    entry,
    game,
    game_of,
    limit,
    link,
    named,
    option,
    points,
    query,
    said,
    system,
    taking,
    unit,
)

CHIEF, RAIDER = unit("Chief", 30, tags=["leader"]), unit("Raider", 10, tags=["troops"])


def slots(*links, **more):
    return game(CHIEF, RAIDER, forceEntries=[named("Warband", categoryLinks=list(links), **more)])


def test_a_slot_has_a_minimum_and_a_maximum():
    fens = slots(link("leader", constraints=[limit("min", 1), limit("max", 2)]), link("troops"))
    assert said(army(fens, "Raider")) == ["Leader: 0 taken, at least 1 needed. Add 1."]
    assert said(army(fens, "Chief", "Chief")) == []
    assert said(army(fens, *["Chief"] * 3)) == ["Leader: 3 taken, at most 2 allowed. Remove 1."]


def test_each_force_fills_its_own_slots():
    fens = slots(link("leader", constraints=[limit("min", 1), limit("max", 1)]))
    assert said(army(fens, "Chief", forces=[{"units": ["Chief"]}])) == []
    assert [finding.where for finding in army(fens, "Chief", forces=[{}]).findings] == [("forces/0",)]


def test_a_slot_grows_with_other_choices():
    more = change("increment", "max-parent", 1, repeats=[query("", 2, "force", "troops", repeats=1)])
    fens = slots(link("leader", constraints=[limit("max", 1)], modifiers=[more]), link("troops"))
    assert army(fens, "Chief", "Chief", "Raider").verdict == "illegal"
    assert army(fens, "Chief", "Chief", "Raider", "Raider").verdict == "legal"


def test_a_slot_may_be_a_share_of_the_limit():
    fens = slots(link("leader", constraints=[limit("max", 25, "roster", field="limit::pts", percentValue=True)]))
    assert army(fens, "Chief", limits={"pts": 120}).verdict == "legal"
    assert army(fens, "Chief", limits={"pts": 119}).verdict == "illegal"


def test_a_limit_on_a_category_counts_every_force_and_is_reported_once():
    fens = game(CHIEF, categoryEntries=[named("Leader", constraints=[limit("max", 1, "roster")])])
    assert said(army(fens, "Chief", forces=[{"units": ["Chief"]}])) == [
        "Leader: 2 taken, at most 1 allowed in the army. Remove 1."
    ]


def test_a_category_that_a_modifier_gives_counts_towards_its_limit():
    horse = change("add", "category", "mounted", query("atLeast", 1, "self", "horse"))
    fens = game(
        unit("Rider", 5, entry("Horse"), modifiers=[horse]),
        categoryEntries=[named("Mounted", constraints=[limit("max", 1, "force")])],
    )
    assert army(fens, "Rider", taking("Rider", "Horse")).verdict == "legal"
    assert army(fens, taking("Rider", "Horse", count=2)).verdict == "illegal"


def test_a_force_entry_limits_how_many_there_are_and_what_each_spends():
    fens = slots(constraints=[limit("max", 2, "roster", field="forces"), limit("max", 40, "force", field="pts")])
    assert said(army(fens, "Chief", forces=[{"units": ["Chief"]}])) == []
    assert [finding.rule for finding in army(fens, forces=[{}, {}]).findings] == ["max-roster"]
    assert [finding.rule for finding in army(fens, "Chief", "Chief").findings] == ["max-force"]


@pytest.mark.parametrize("scope", ["crew", "troops"])
def test_an_id_scope_is_the_nearest_entry_or_category_of_that_id(scope):
    axe = entry("Axe", constraints=[limit("max", 2, scope, includeChildSelections=True)])
    fens = game(unit("Crew", 0, entry("Rower", 1, axe, type="model"), tags=["troops"]))
    two, three = (taking("Crew", option("Rower", count, "Axe")) for count in (2, 3))
    assert said(army(fens, two, two)) == []
    assert said(army(fens, three)) == ["Crew, Axe: 3 taken, at most 2 allowed. Remove 1."]


def test_an_id_scope_may_be_a_force_entry_and_finds_nothing_outside_it():
    cheaper = change("decrement", "pts", 4, deep("atLeast", 1, "warband", "chief"))
    fens = game(CHIEF, unit("Guard", 10, modifiers=[cheaper]), forceEntries=[named("Warband"), named("Patrol")])
    assert points(fens, "Chief", "Guard") == 36
    assert points(fens, "Chief", "Guard", format="Patrol") == 40


@pytest.mark.parametrize(("scope", "child"), [("primary-catalogue", "reavers"), ("force", "warband")])
def test_a_force_is_an_instance_of_its_entry_and_its_catalogue(scope, child):
    guide = unit("Guide", 10, modifiers=[change("set", "pts", 1, query("instanceOf", 0, scope, child))])
    rules = system(selectionEntries=[guide], forceEntries=[named("Warband"), named("Patrol")])
    fens = game_of(rules, catalogue(), catalogue(name="Wardens"))
    assert points(fens, "Guide") == 1
    assert points(fens, "Guide", faction="Wardens", format="Patrol") == 10


@pytest.mark.parametrize(
    "raising",
    [
        change("set", "min-parent", 1, deep("atLeast", 1, "force", "leader")),
        change("set", "min-parent", 1, deep("greaterThan", 0, "force", "chief")),
        change("set", "min-parent", 1, deep("lessThan", 1, "force", "raider")),
        change("increment", "min-parent", 1, repeats=[deep("", 1, "force", "chief", repeats=1)]),
    ],
)
def test_a_minimum_of_0_is_asked_for_once_a_modifier_raises_it(raising):
    fens = game(CHIEF, RAIDER, unit("Crew", 0, entry("Flag", constraints=[limit("min", 0)], modifiers=[raising])))
    crew = taking("Crew", exact=True)
    assert said(army(fens, crew, "Raider")) == []
    assert said(army(fens, crew, "Chief")) == ["Crew, Flag: 0 taken, at least 1 needed. Add 1."]


def test_a_minimum_of_0_can_be_raised_by_another_selection():
    order = change("set", "min-parent", 1, scope="force", affects="entries.recursive.flag")
    flag = entry("Flag", constraints=[limit("min", 0)])
    fens = game(unit("Chief", modifiers=[order]), unit("Crew", 0, flag))
    crew = taking("Crew", exact=True)
    assert [army(fens, *units).verdict for units in ([crew], [crew, "Chief"])] == ["legal", "illegal"]


def test_nothing_is_asked_for_inside_a_hidden_group():
    flag = entry("Flag", constraints=[limit("min", 1)])
    hide = change("set", "hidden", True, deep("atLeast", 1, "force", "chief"))
    fens = game(CHIEF, unit("Crew", selectionEntryGroups=[named("Colours", selectionEntries=[flag], modifiers=[hide])]))
    crew = taking("Crew", exact=True)
    assert [army(fens, *units).verdict for units in ([crew], [crew, "Chief"])] == ["illegal", "legal"]


def test_a_blank_limit_is_not_the_same_as_none():
    fens = game(CHIEF, costTypes=[{"id": "pts", "name": "pts", "defaultCostLimit": 20}])
    assert [army(fens, "Chief", limits={"pts": limit}).verdict for limit in (None, "none")] == ["illegal", "legal"]


def test_each_unknown_unit_of_a_further_force_is_pointed_at():
    found = army(game(CHIEF), forces=[{"units": ["Nobody", "Nobody"]}]).findings
    assert [finding.where for finding in found] == [("forces/0/units/0",), ("forces/0/units/1",)]


def test_a_limit_that_the_data_gives_twice_is_reported_once_and_a_name_is_not_repeated():
    twice = [limit("min", 1), limit("min", 1) | {"id": "again"}]
    banner = {"id": "kinds", "name": "Banner", "selectionEntries": [entry("Red"), entry("Blue")], "constraints": twice}
    found = army(game(unit("Banner", selectionEntryGroups=[banner])), "Banner").findings
    assert [finding.message for finding in found] == ["Banner: 0 taken, at least 1 needed. Add 1."]
