"""What a new force or selection starts with, and whether a second one of it joins the first."""

import math
from collections.abc import Iterator

from catalog.engine.definitions import Role
from catalog.engine.links import DEEPEST, Definitions, Menu, Offer
from catalog.engine.nodes import Placed
from catalog.engine.numbers import Unknown
from catalog.engine.state import State
from catalog.packs.imported.details import labels
from catalog.packs.imported.elements import number

MOST_AT_ONCE = 1000


def stacks(definitions: Definitions, offer: Offer) -> bool:
    """Copies share one node if everything below them is collective, and so is the same for each."""
    level = {definitions.menu(offer.definition)}
    for _ in range(DEEPEST):
        below = [inner.definition for menu in level for inner in menu.offers.values()]
        if not all(any(element.flag("collective") for element in inner.origin) for inner in below):
            return False
        if not (level := {definitions.menu(inner) for inner in below if inner.children}):
            break
    return True


def starters(state: State, parent: Placed, given: set[str]) -> Iterator[tuple[str, int]]:
    """The key and amount of each node to add. Nothing is added of the offers that are `given` already."""
    menu = state.definitions.menu(parent.definition)
    keys = {offer: key for key, offer in menu.offers.items() if key not in given}
    added: dict[Offer, list[int]] = {}
    for offer in keys:
        if (amounts := _preset(state, parent, offer)) and not state.hidden(state.imagine(offer, parent)):
            added[offer] = amounts
    # Entries come before groups, and inner groups before outer, since each counts towards the next.
    minimums = [watch for watch in state.watched(parent) if watch.otherwise]
    for watch in sorted(minimums, key=lambda w: (w.offer.definition.role is Role.GROUP, -len(w.offer.groups))):
        member = _member(menu, watch.offer)
        if member is not None and member in keys:
            id = watch.offer.definition.id
            coming = sum(sum(amounts) for offer, amounts in added.items() if id in offer.tags)
            short = min(_shortfall(state, state.imagine(watch.offer, parent)) - coming, MOST_AT_ONCE)
            if short > 0 and not state.hidden(state.imagine(member, parent)):
                amounts = added.setdefault(member, [])
                if parent.definition.role is Role.FORCE or not stacks(state.definitions, member):
                    amounts += [1] * short
                else:
                    amounts[-1:] = [sum(amounts[-1:]) + short]
    for offer, key in keys.items():
        yield from ((key, amount) for amount in added.get(offer, ()))


def _member(menu: Menu, offer: Offer) -> Offer | None:
    """The entry that meets a minimum: the offer itself, or a group's default."""
    definition = offer.definition
    if definition.role is not Role.GROUP:
        return offer if definition.role is Role.ENTRY else None
    defaults = (element["defaultSelectionEntryId"] for element in reversed(definition.origin))
    if not (default := next(filter(None, defaults), "").rpartition("::")[2]):
        return None
    chain = (*offer.groups, definition)
    members = [other for other in menu.offers.values() if other.groups[: len(chain)] == chain]
    named = (member for member in members if member.definition.id == default)
    return next(named, None) or next((m for m in members if default in m.definition.tags), None)


def _shortfall(state: State, owner: Placed) -> int:
    gaps = [0]
    for limit in owner.definition.limits:
        query = limit.query
        counts = query and query.currency is None and not query.forces and limit.percent_of is None
        if query and counts and limit.bound == "least" and limit.unchosen and owner.scope(query.scope):
            try:
                gaps.append(math.ceil(state.allowance(limit, owner) - state.measure(query, owner)))
            except Unknown:
                continue
    return max(gaps)


def _preset(state: State, parent: Placed, offer: Offer) -> list[int]:
    """A list of amounts makes one node for each or, under a parent that was made so, has one for each parent."""
    definition = offer.definition
    changed = "label" in definition.inward and any(s[0].key == "defaultAmount" for s in definition.inward["label"])
    if not changed and not any(element["defaultAmount"] for element in definition.origin):
        return []
    if offer.groups and any(child.offer.groups[-1:] == offer.groups[-1:] for child in parent.children):
        return []
    amounts = _amounts(state, state.imagine(offer, parent))
    if len(amounts) > 1 and parent.parent and len(_amounts(state, parent)) > 1:
        at = [twin for twin in parent.parent.children if twin.offer is parent.offer].index(parent)
        amounts = amounts[at : at + 1]
    return [amount for amount in amounts if amount > 0]


def _amounts(state: State, placed: Placed) -> list[int]:
    words = labels(state, placed)["defaultAmount"].split(",")[:MOST_AT_ONCE]
    return [min(int(number(word) or 0), MOST_AT_ONCE) for word in words if word]
