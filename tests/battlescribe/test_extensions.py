import pytest

from catalog.exchange.battlescribe.importing import described
from tests.battlescribe.steps import (
    army,
    cells,
    change,
    deep,
    entry,
    game,
    limit,
    link,
    named,
    option,
    points,
    profile,
    query,
    said,
    taking,
    titles,
    unit,
)


@pytest.mark.parametrize(("scope", "axes"), [("root-entry", 7), ("unit", 3), ("model", 1), ("model-or-unit", 1)])
def test_a_scope_may_be_the_top_entry_or_the_nearest_of_a_type(scope, axes):
    flag = entry("Flag", modifiers=[change("increment", "pts", 1, repeats=[deep("", 1, scope, "axe")])])
    shared = [entry("Axe")]
    mate = entry("Mate", 0, flag, type="model", entryLinks=[link("axe")])
    ship = unit("Ship", 0, unit("Crew", 0, mate, entryLinks=[link("axe")]), entryLinks=[link("axe")])
    crew = option("Crew", 1, option("Axe", 2), option("Mate", 1, "Axe", "Flag"))
    assert points(game(ship, sharedSelectionEntries=shared), taking("Ship", option("Axe", 4), crew)) == axes


@pytest.mark.parametrize(
    ("field", "severity", "verdict"),
    [("error", "error", "illegal"), ("warning", "warning", "legal"), ("info", "note", "legal")],
)
def test_a_message_is_raised_while_its_conditions_hold(field, severity, verdict):
    alone = change("add", field, "{this} needs a chief.", query("lessThan", 1, "force", "chief"))
    fens = game(unit("Guard", modifiers=[alone]), unit("Chief"))
    assert said(army(fens)) == said(army(fens, "Guard", "Chief")) == []
    guard = army(fens, "Guard")
    assert [(found.severity, found.message) for found in guard.findings] == [(severity, "Guard needs a chief.")]
    assert guard.verdict == verdict


def test_a_constraint_may_have_its_own_message():
    fens = game(unit("Chief", constraints=[limit("max", 1, message="Only one {this}.")]))
    assert said(army(fens, "Chief", "Chief")) == ["Only one Chief."]


@pytest.mark.parametrize(
    ("type", "value", "price"),
    [("multiply", 1.5, 15), ("divide", 4, 2.5), ("floor", 12, 12), ("floor", 8, 10), ("ceil", 8, 8), ("ceil", 12, 10)],
)
def test_arithmetic_on_a_cost(type, value, price):
    assert points(game(unit("Guard", 10, modifiers=[change(type, "pts", value)])), "Guard") == price


@pytest.mark.parametrize(
    ("modifier", "text"),
    [
        (change("prepend", "Hits", "Up to"), "Up to 2D6+1"),
        (change("append", "Hits", "twice", join=", "), "2D6+1, twice"),
        (change("replace", "Hits", "D3", arg="D6"), "2D3+1"),
        (change("replace", "Hits", "", arg="+1"), "2D6"),
        (change("increment", "Hits", 1, position=1), "3D6+1"),
        (change("increment", "Hits", 2, position=-1), "2D6+3"),
        (change("increment", "Hits", 1), "2D6+1"),
    ],
)
def test_changes_to_the_text_of_a_profile(modifier, text):
    axe = profile("Axe", "Weapon", Hits="2D6+1") | {"modifiers": [modifier]}
    assert cells(army(game(unit("Guard", profiles=[axe])), "Guard")) == {"Axe": [text]}


def test_an_annotation_stands_beside_the_name():
    assert titles(army(game(unit("Guard", modifiers=[change("set", "annotation", "old")])), "Guard")) == ["Guard (old)"]


def test_a_default_amount_is_the_starting_count():
    assert points(game(unit("Crew", 0, entry("Rower", 2, defaultAmount="4"))), "Crew") == 8


@pytest.mark.parametrize(
    ("affects", "changed"),
    [
        ("profiles.Weapon", {"Ram"}),
        ("entries.profiles.Weapon", {"Fist"}),
        ("self.entries.recursive.profiles.Weapon", {"Ram", "Fist", "Axe"}),
        ("self.entries.recursive.axe.profiles.Weapon", {"Axe"}),
        ("self.entries.recursive.profiles.Hull", {"Keel"}),
    ],
)
def test_affects_sends_a_change_to_other_profiles(affects, changed):
    ram, fist, axe = (profile(name, "Weapon", Hits="1") for name in ("Ram", "Fist", "Axe"))
    drum = entry("Drum", modifiers=[change("increment", "Hits", 1, scope="parent", affects=affects)])
    mate = entry("Mate", 0, entry("Axe", profiles=[axe]), profiles=[fist])
    fens = game(unit("Ship", 0, drum, mate, profiles=[ram, profile("Keel", "Hull", Hits="1")]))
    found = cells(army(fens, taking("Ship", "Drum", option("Mate", 1, "Axe"))))
    assert {name for name, texts in found.items() if texts == ["2"]} == changed


def test_affects_sends_a_change_to_the_selections_of_a_category_in_its_own_force():
    chief = unit("Chief", 30, modifiers=[change("decrement", "pts", 2, scope="force", affects="entries.troops")])
    fens = game(chief, unit("Raider", 10, tags=["troops"]))
    assert points(fens, "Raider", "Chief", "Raider") == 46
    assert points(fens, "Chief", forces=[{"units": ["Raider"]}]) == 40


def test_a_count_group_holds_when_enough_of_its_members_do():
    group = {"type": "count", "min": 1, "max": 2, "conditions": [query("atLeast", 1, "self", id) for id in "abc"]}
    fens = game(unit("Guard", 0, *map(entry, "ABC"), modifiers=[change("set", "pts", 5, conditionGroups=[group])]))
    assert [points(fens, taking("Guard", *"ABC"[:count])) for count in range(4)] == [0, 5, 5, 0]


def test_a_local_condition_group_prices_the_third_copy_and_those_after_it():
    tests = [query("before", 1, "self", "any"), query("instanceOf", 1, "self", "guard")]
    group = {"type": "and", "localConditionGroups": [query("atLeast", 2, "force", conditions=tests)]}
    fens = game(unit("Guard", 10, modifiers=[change("increment", "pts", 5, conditionGroups=[group])]), unit("Dog"))
    assert [line.costs["pts"] for line in army(fens, "Dog", *["Guard"] * 4).lines] == [0, 10, 10, 15, 15]
    assert points(fens, {"unit": "Guard", "count": 4}) == 50


def test_a_force_link_brings_its_target_and_its_own_limits():
    scouts = link("scouts", constraints=[limit("max", 1, field="forces")])
    fens = game(
        unit("Guard", 10),
        sharedForceEntries=[named("Scouts")],
        forceEntries=[named("Warband", forceEntryLinks=[scouts])],
    )
    inner = {"format": "Scouts", "units": ["Guard"]}
    assert points(fens, subforces=[inner]) == 10
    assert said(army(fens, subforces=[inner, inner])) == ["Scouts: 2 taken, at most 1 allowed. Remove 1."]


@pytest.mark.parametrize(
    ("odd", "word"),
    [
        ({"modifiers": [change("cumulative-power", "pts", 2)]}, "cumulative-power"),
        ({"modifiers": [change("set", "pts", 2, query("resembles", 1, "self", "any"))]}, "resembles"),
        ({"modifiers": [change("set", "hidden", True, conditionGroups=[{"type": "xor"}])]}, "xor"),
        ({"modifiers": [change("toggle", "hidden", True)]}, "toggle"),
        ({"modifiers": [change("swap", "category", "leader")]}, "swap"),
        ({"modifiers": [change("modulo", "max-parent", 2)], "constraints": [limit("max", 5)]}, "modulo"),
        ({"constraints": [limit("max", 1, negative=True)]}, "negative"),
        ({"associations": [named("Escort", min=1, max=1)]}, "association"),
    ],
)
def test_what_is_unsupported_is_listed_and_leaves_only_a_roster_that_it_touches_unverified(odd, word):
    fens = game(unit("Seer", 10, **odd), unit("Guard", 10))
    (listed,) = described(fens.pack)["unsupported"]
    assert "reavers.cat" in listed and word in listed
    assert army(fens, "Guard").verdict == "legal"
    seer = army(fens, "Guard", "Seer")
    assert seer.verdict == "unverified"
    assert word in said(seer)[0]
