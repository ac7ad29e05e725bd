from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from catalog.engine.definitions import Definition, Effect, Limit, Role, Wording
from catalog.engine.evaluation import evaluate
from catalog.engine.links import Definitions, LinkError
from catalog.engine.nodes import Node, Roster
from catalog.engine.queries import FORCE, PARENT, ROSTER, SELF, Between, Is, Query, Scaled


def of(*tags, **more):
    return Query(frozenset(tags), **more)


def most(value, query, id="most"):
    return Limit(id, Wording(id), query, "most", value)


def link(target, id="", **own):
    return Definition(id or target, target=target, **own)


RIFLE = Definition("rifle", "Rifle", costs={"points": 2, "fuel": 1})
SQUAD = Definition("squad", "Squad", tags=frozenset({"troops"}), costs={"points": 10}, children=(link("rifle"),))
WING = Definition("wing", "Wing", Role.FORCE, children=(link("squad"),))
HOST = Definition("host", "Host", Role.FORCE, children=(link("squad"), link("wing")))


def judge(forces, *replaced, limits=()):
    known = {definition.id: definition for definition in (RIFLE, SQUAD, WING, HOST, *replaced)}
    root = Definition("roster", role=Role.FORCE, children=(link("host"),), limits=limits)
    return evaluate(Definitions(known.get), Roster(root, forces))


def host(*children, key=""):
    return Node("host", 1, children, key)


def wing(*children):
    return Node("wing", 1, children)


def squad(count=1, *children, key=""):
    return Node("squad", count, children, key)


def spent(evaluation, currency="points"):
    return evaluation.state.spent(evaluation.state.root, currency)


@given(st.lists(st.tuples(st.integers(1, 9), st.integers(0, 9)), max_size=6))
def test_amounts_multiply_down_the_tree(squads):
    evaluation = judge([host(*(squad(count, Node("rifle", rifles)) for count, rifles in squads))])
    expected = sum(count * (10 + 2 * rifles) for count, rifles in squads)
    assert spent(evaluation) == evaluation.state.measure(Query(currency="points"), evaluation.state.root) == expected


def test_a_cost_inside_another_match_is_counted_once():
    state = judge([host(squad(1, Node("rifle")))]).state
    assert state.measure(of("squad", "rifle", currency="points"), state.root) == 12


def test_each_force_is_limited_on_its_own():
    strict = replace(HOST, limits=(most(2, of("troops", scope=FORCE)),))
    assert judge([host(squad(2)), host(squad(2))], strict).verdict == "legal"
    (finding,) = judge([host(squad(2, key="a")), host(squad(3, key="b"))], strict).findings
    assert finding.where == ("b",)


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        (of("troops", scope=SELF), 3),
        (of("troops", scope=SELF, deep=False), 1),
        (of("troops", scope=ROSTER), 7),
        (of("troops", scope=ROSTER, deep=False), 5),
        (of(scope=ROSTER, forces=True), 3),
        (of(scope=ROSTER, forces=True, deep=False), 2),
        (of(scope=SELF, currency="points"), 30),
        (of("troops", scope="no-such-node"), 0),
    ],
)
def test_a_query_sees_child_forces_only_when_it_is_deep(query, expected):
    state = judge([host(squad(1), wing(squad(2))), host(squad(4))]).state
    assert state.measure(query, state.root.children[0]) == expected


def test_the_number_of_forces_can_be_limited():
    assert judge([host(), host()], limits=(most(1, of("host", forces=True)),)).verdict == "illegal"


def test_a_link_replaces_one_cost_and_keeps_the_others():
    cheap = replace(SQUAD, children=(link("rifle", "issue", costs={"points": 0}),))
    evaluation = judge([host(squad(1, Node("issue")))], cheap)
    assert (spent(evaluation), spent(evaluation, "fuel")) == (10, 1)


def test_the_limits_of_a_link_and_of_its_target_both_apply():
    rifle = replace(RIFLE, limits=(most(3, of("rifle"), "shared"),))
    links = (link("rifle", "left", limits=(most(1, of("left"), "own"),)), link("rifle", "right"))
    evaluation = judge([host(squad(1, Node("left", 2), Node("right", 2)))], rifle, replace(SQUAD, children=links))
    assert [finding.rule for finding in evaluation.findings] == ["shared", "own"]


def test_a_linked_groups_limit_counts_its_members_for_each_parent():
    one = replace(most(1, of("arms", scope=PARENT, deep=False, each=True)), unchosen=True)
    arms = Definition("arms", "Arms", Role.GROUP, children=(link("rifle"),), limits=(one,))
    armed = replace(SQUAD, children=(link("arms"),))
    assert judge([host(squad(5, Node("rifle")))], arms, armed).verdict == "legal"
    assert judge([host(squad(5, Node("rifle", 2)))], arms, armed).verdict == "illegal"


def test_choosing_from_a_hidden_group_is_an_error_and_still_costs():
    inner = Definition("inner", "Inner", Role.GROUP, children=(link("rifle"),))
    locked = replace(SQUAD, children=(Definition("outer", "Outer", Role.GROUP, children=(inner,), hidden="locked"),))
    evaluation = judge([host(squad(1, Node("rifle")))], locked)
    assert [finding.message for finding in evaluation.findings] == ["Squad, Rifle: locked. Remove it."]
    assert spent(evaluation) == 12


def test_an_entry_may_offer_itself_as_links_are_followed_only_when_chosen():
    assert spent(judge([host(squad(1, squad(2, squad(1))))], replace(SQUAD, children=(link("squad"),)))) == 50


@pytest.mark.parametrize(
    ("rifle", "message"),
    [
        (link("rifle"), "leads back to itself"),
        (link("musket", "rifle"), "does not exist"),
        (Definition("rifle", "Rifle", Role.GROUP, children=(link("rifle"),)), "contains itself"),
    ],
)
def test_a_link_that_leads_nowhere_is_refused(rifle, message):
    with pytest.raises(LinkError, match=message):
        judge([host(squad())], rifle)


def test_a_node_that_nothing_offers_is_unverified():
    evaluation = judge([host(Node("rifle", key="stray"))])
    assert (evaluation.verdict, evaluation.findings[0].where) == ("unverified", ("stray",))


def test_an_effect_raises_a_limit_for_each_owner_on_its_own():
    more = Effect("limit", "most", "add", 1, repeat=Scaled(of("rifle", scope=SELF), per=2))
    capped = replace(SQUAD, limits=(most(1, of("squad")),), effects=(more,))
    armed = squad(1, Node("rifle", 2))
    assert judge([host(armed, armed)], capped).verdict == "legal"
    assert judge([host(armed, squad())], capped).verdict == "illegal"


def test_tags_are_settled_before_costs_and_limits():
    elite = Effect("tag", "elite", "add", when=Between(of("rifle", scope=SELF), 1))
    dearer = Effect("cost", "points", "add", 5, when=Is(frozenset({"elite"})))
    squads = replace(SQUAD, effects=(dearer, elite))
    evaluation = judge([host(squad(), squad(1, Node("rifle")))], squads, limits=(most(0, of("elite")),))
    assert (spent(evaluation), evaluation.verdict) == (27, "illegal")
