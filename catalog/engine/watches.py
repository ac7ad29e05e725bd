"""The limits that a parent checks for what it offers, and which of them a roster gives no cause to check."""

from collections.abc import Iterable, Sequence, Set
from typing import NamedTuple

from catalog.engine.definitions import Definition, Effect, Limit, Role
from catalog.engine.queries import SELF, AllOf, AnyOf, Between, Not, Predicate, Quantity, Query, Scaled
lazy from catalog.engine.links import Offer

# Tags of which a roster must have one for something to matter. None when it may matter in any roster.
_Needs = frozenset[str] | None


class Watch(NamedTuple):
    """A chosen entry checks its own limits, but a group never has a node."""

    offer: Offer
    if_chosen: tuple[Limit, ...]
    otherwise: tuple[Limit, ...]


class Wakers:
    """Real data offers a unit hundreds of groups and of minimums of 0, and an army touches few of them."""

    def __init__(self, watches: Sequence[Watch]) -> None:
        self._watches = watches
        self._always: list[int] = []
        self._by_tag: dict[str, list[int]] = {}
        for at, watch in enumerate(watches):
            if (needs := _wakes(watch)) is None:
                self._always.append(at)
            for tag in needs or ():
                self._by_tag.setdefault(tag, []).append(at)

    def awake(self, present: Set[str]) -> Sequence[Watch]:
        """Those that matter in a roster with these tags, provided that no node changes another's limits."""
        woken = (at for tag in self._by_tag.keys() & present for at in self._by_tag[tag])
        return [self._watches[at] for at in sorted({*self._always, *woken})]


def watch_of(offer: Offer) -> Watch | None:
    definition = offer.definition
    if definition.optional or not (limits := tuple(limit for limit in definition.limits if limit.unchosen)):
        return None
    if_chosen = limits if definition.role in (Role.GROUP, Role.QUOTA) else ()
    return Watch(offer, if_chosen, tuple(limit for limit in limits if limit.bound == "least"))


def _wakes(watch: Watch) -> _Needs:
    definition = watch.offer.definition
    chosen = watch.offer.tags if definition.role is Role.QUOTA else frozenset({definition.id})
    raised = _either(_raised(definition, least) for least in watch.otherwise)
    # An offer is not in the roster, but a query can still match the offer itself.
    if raised is None or not raised.isdisjoint(watch.offer.tags) or not raised.isdisjoint(definition.grants):
        return None
    return raised | chosen if watch.if_chosen else raised


def _raised(owner: Definition, least: Limit) -> _Needs:
    """A minimum of 0 is met until an effect raises it, unless it sums the costs of others, which can be negative."""
    if least.value != 0 or (query := least.query) is None or (query.currency and query.scope != SELF):
        return None
    return _either(_applied(effect) for effect, _, _ in owner.inward.get("limit", ()) if effect.key == least.id)


def _applied(effect: Effect) -> _Needs:
    return _counted(effect.repeat) or _held(effect.when)


def _held(test: Predicate | None) -> _Needs:
    match test:
        case Between(least=int(least)) if least > 0:
            return _counted(test.quantity)
        case Not(predicate=Between(least=None, most=int(most)) as at_most) if most >= 0:
            return _counted(at_most.quantity)
        case AllOf():
            return next(filter(None, map(_held, test.predicates)), None)
        case AnyOf():
            return _either(map(_held, test.predicates))
    return None


def _counted(quantity: Quantity | None) -> _Needs:
    """Without one of these tags it is 0."""
    if isinstance(quantity, Scaled):
        return _counted(quantity.quantity)
    return quantity.tags if isinstance(quantity, Query) and quantity.tags else None


def _either(needs: Iterable[_Needs]) -> _Needs:
    found: frozenset[str] = frozenset()
    for tags in needs:
        if tags is None:
            return None
        found |= tags
    return found
