"""Compiles what a unit or an army may add: options, and groups to pick from."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from catalog.engine.definitions import Definition, Effect, Limit, Role, Wording
from catalog.engine.numbers import show_number
from catalog.engine.queries import PARENT, Not, Query
from catalog.packs.conditions import amount, army_amount, condition, refuse_unit_tests
from catalog.packs.model import Content, Entry
from catalog.packs.rules import bounds
from catalog.packs.spots import Fault, Spot, recorded
from catalog.packs.values import read_number
from catalog.packs.words import slug

# The id of the limits that say how many of an option, or from a group, may be picked.
PICKS = "options"
MOST_DEFAULT = 1000


def offered(content: Content, spots: Iterable[Spot]) -> tuple[Definition, ...]:
    found: list[Definition] = []
    seen: set[str] = set()
    for spot in spots:
        with recorded():
            found += _item(content, spot, seen)
    return tuple(found)


def availability(content: Content, spot: Spot) -> tuple[Effect, ...]:
    """Hides its owner unless the condition holds."""
    if not spot:
        return ()
    when = condition(content, spot)
    return (Effect("hidden", "", "set", f"allowed only when {when.says}", when=Not(when.predicate)),)


def check_army_options(content: Content, spots: Iterable[Spot]) -> None:
    """What the army takes has no unit around it, so a test of that unit or a change to it would do nothing."""
    for spot in spots:
        check_army_options(content, spot.at("from").each())
        with recorded():
            refuse_unit_tests(spot.at("when"))
            for _, given in bounds(spot):
                army_amount(content, given)
            for entry in _options(content, spot.main("option")) if spot.main("option") else ():
                for change in entry.item.each("changes"):
                    if not change.at("of") and (change.at("field") or change.at("tag")):
                        change.complain(f'The army takes {entry.name}, so this needs "of" to say which units change.')


def _item(content: Content, spot: Spot, seen: set[str]) -> list[Definition]:
    if isinstance(spot.value, dict) and bool(spot.at("option")) == bool(spot.at("group") or spot.at("from")):
        raise Fault(spot, 'Give either "option", or "group" with "from".')
    if spot.at("when"):
        spot.refuse(("default",), 'cannot be given with "when", as it would be taken even where it is not allowed.')
    if spot.at("group") or spot.at("from"):
        return [_group(content, spot, seen)]
    links = []
    for entry in _options(content, spot.main("option")):
        if entry.ref in seen:
            raise Fault(spot, f"{entry.name} is offered twice here. Keep one, and give it at_most.")
        seen.add(entry.ref)
        links.append(_link(content, spot, entry))
    return links


def _options(content: Content, spot: Spot) -> list[Entry]:
    kinds, by_tag = content.kinds_with("option"), content.options_by_tag
    named = any(term.group in kinds for term in content.vocabulary.meanings(str(spot.value)))
    term = content.vocabulary.find(spot, *(kinds if named else ()), what="option", likely=by_tag)
    if term.tag in by_tag:
        return by_tag[term.tag]
    kind = content.kinds.get(term.id if term.group == "kind" else term.group)
    if kind and kind.role != "option":
        raise Fault(
            spot, f"{term.name} cannot be offered: the role of the kind {kind.name} is {kind.role}, not option."
        )
    # A base may leave a kind for other packs to fill, and they may remove what it offers.
    if not kind and spot.origin.pack == content.pack.id:
        spot.complain(f"No option counts as {term.name}, so this offers nothing.", "warning")
    return []


def _link(content: Content, spot: Spot, entry: Entry) -> Definition:
    picks = _picks(content, spot, entry.ref, entry.name)
    if not picks:
        picks = (Limit(PICKS, Wording(entry.name), _chosen(entry.ref), "most", 1),)
    least = [limit.value for limit in picks if limit.bound == "least" and isinstance(limit.value, int)]
    most = [limit.value for limit in picks if limit.bound == "most" and isinstance(limit.value, int)]
    default = read_number(spot.at("default")) if spot.at("default") else max(least, default=0)
    top = min([*most, MOST_DEFAULT])
    if not isinstance(default, int) or not 0 <= default <= top:
        raise Fault(spot, f"A unit can start with 0 to {top} of {entry.name}, not {show_number(default)}.")
    return Definition(
        id=entry.ref,
        target=entry.ref,
        costs={
            content.vocabulary.find(cost, "currency", word=word).id: read_number(cost)
            for word, cost in spot.at("cost").items()
        },
        limits=picks,
        effects=availability(content, spot.at("when")),
        default=0 if spot.at("when") else default,
    )


def _group(content: Content, spot: Spot, seen: set[str]) -> Definition:
    if not spot.at("group") or not spot.at("from") or spot.at("cost"):
        raise Fault(spot, 'A group needs its heading in "group" and its options in "from", and has no cost of its own.')
    name = spot.get("group")
    tag = f"@group/{slug(name)}"
    if tag in seen:
        raise Fault(spot, f"There are two groups called {name} here. Rename one.")
    seen.add(tag)
    members = [member for inner in spot.at("from").each() for member in _item(content, inner, seen)]
    return Definition(
        id=tag,
        name=name,
        role=Role.GROUP,
        children=_undefaulted(members)
        if spot.at("when")
        else tuple(_with_defaults(content, spot.at("default"), members)),
        limits=_picks(content, spot, tag, name),
        effects=availability(content, spot.at("when")),
    )


def _with_defaults(content: Content, spot: Spot, members: list[Definition]) -> Iterator[Definition]:
    defaults = [entry.ref for word in spot.each() for entry in _options(content, word)]
    if stray := set(defaults) - {member.id for member in members}:
        raise Fault(spot, f"The default {content.entries[stray.pop()].name} is not in this group.")
    return (replace(member, default=defaults.count(member.id) or member.default) for member in members)


def _undefaulted(members: Iterable[Definition]) -> tuple[Definition, ...]:
    return tuple(replace(member, default=0, children=_undefaulted(member.children)) for member in members)


def _chosen(tag: str) -> Query:
    return Query(frozenset({tag}), PARENT, deep=False, each=True)


def _picks(content: Content, spot: Spot, tag: str, name: str) -> tuple[Limit, ...]:
    return tuple(
        Limit(
            PICKS,
            Wording(name),
            _chosen(tag),
            bound,
            amount(content, given),
            unchosen=bound == "least" or tag[0] == "@",
        )
        for bound, given in bounds(spot)
    )


def exactly_one(tag: str, name: str) -> tuple[Limit, ...]:
    most = Limit(PICKS, Wording(name), _chosen(tag), "most", 1)
    return most, replace(most, bound="least", unchosen=True)
