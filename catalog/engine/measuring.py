"""Works out quantities and predicates. Each count is made when first asked for, and only once."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property

from catalog.engine import queries
from catalog.engine.functions import as_number
from catalog.engine.matching import kindred, matches, outermost
from catalog.engine.nodes import Placed
from catalog.engine.numbers import Number, Unknown
from catalog.engine.queries import ANCESTORS, AnyOf, Between, Is, Not, Predicate, Quantity, Query, Stat
from catalog.engine.values import Stats, Value


class Measuring(ABC):
    def __init__(self, root: Placed) -> None:
        self.root = root
        self.placed = [root]
        # Every tag that a node of the roster has, or may be given. Most queries ask about some other.
        self.present: set[str] = set()
        self._measured: dict[tuple[Query, Placed], Number] = {}

    @abstractmethod
    def spent(self, placed: Placed, currency: str) -> Number: ...

    @abstractmethod
    def stats(self, placed: Placed) -> Stats: ...

    @abstractmethod
    def budget(self, currency: str, *, agreed: bool = False) -> Number | None: ...

    def measure(self, quantity: Quantity, owner: Placed) -> Number:
        if isinstance(quantity, Query):
            return self.count(quantity, owner)
        match quantity:
            case int() | Fraction():
                return quantity
            case queries.Scaled():
                amount = self.measure(quantity.quantity, owner)
                if quantity.per is not None:
                    per = quantity.per
                    amount = 0 if not per else -(-amount // per) if quantity.round_up else amount // per
                return amount * quantity.times
            case queries.Budget():
                if (budget := self.budget(quantity.currency, agreed=quantity.agreed)) is not None:
                    return budget
                if quantity.otherwise is None:
                    raise Unknown(f"the army has no {quantity.name} limit. Set one")
                return quantity.otherwise
            case Stat():
                return as_number(self._read(quantity, owner))
            case queries.Total():
                return sum(self.measure(inner, owner) for inner in quantity.quantities)
            case queries.Ratio():
                whole = self.measure(quantity.whole, owner)
                return Fraction(self.measure(quantity.part, owner), whole) if whole else 0
            case queries.Passing():
                return self._passing(quantity, owner)
            case queries.Holding():
                return sum(self.holds(inner, owner) for inner in quantity.predicates)
            case queries.Unreadable():
                raise Unknown(quantity.reason)

    def holds(self, predicate: Predicate, owner: Placed) -> bool:
        if isinstance(predicate, Between):
            amount, least, most = self.measure(predicate.quantity, owner), predicate.least, predicate.most
            return (least is None or amount >= (least if type(least) is int else self.measure(least, owner))) and (
                most is None or amount <= (most if type(most) is int else self.measure(most, owner))
            )
        if isinstance(predicate, Stat):
            return bool(self._read(predicate, owner))
        if isinstance(predicate, Is):
            return _is(predicate, owner)
        if isinstance(predicate, Not):
            return not self.holds(predicate.predicate, owner)
        decisive = isinstance(predicate, AnyOf)
        for inner in predicate.predicates:
            if self.holds(inner, owner) is decisive:
                return decisive
        return not decisive

    def total(self, query: Query, scope: Placed, found: Sequence[Placed]) -> Number:
        """For a cost, none of `found` may be inside another."""
        total: Number = 0
        for placed in found:
            total += placed.number if query.currency is None else self.spent(placed, query.currency)
        if not query.each or scope.number <= 1:
            return total
        return Fraction(total, scope.number) if total % scope.number else total // scope.number

    def count(self, query: Query, owner: Placed) -> Number:
        absent = query.tags and self.present.isdisjoint(query.tags)
        if (absent and not query.inclusive) or (scope := owner.scope(query.scope)) is None:
            return 0
        if absent and query.tags.isdisjoint(scope.tags):
            return 0
        if (total := self._measured.get((query, scope))) is None:
            found = matches(query, scope) if query.currency is None else outermost(query, scope)
            if query.kin:
                return self.total(query, scope, kindred(query, owner, found))
            total = self._measured[query, scope] = self.total(query, scope, found) if found else 0
        return total

    def _passing(self, passing: queries.Passing, owner: Placed) -> Number:
        scope = owner.scope(passing.query.scope)
        found = matches(passing.query, scope) if scope else []
        if passing.earlier:
            found = [placed for placed in found if self._order[placed] < self._order.get(owner, math.inf)]
        return sum(placed.number for placed in found if self.holds(passing.test, placed))

    @cached_property
    def _order(self) -> dict[Placed, int]:
        return {placed: at for at, placed in enumerate(self.placed)}

    def _read(self, stat: Stat, owner: Placed) -> Value:
        if (scope := owner.scope(stat.scope)) is None:
            return stat.formula({})
        stats = self.stats(scope)
        if scope.answers is None:
            return stat.formula(stats)
        if stat.formula not in scope.answers:
            scope.answers[stat.formula] = stat.formula(stats)
        return scope.answers[stat.formula]


def _is(test: Is, owner: Placed) -> bool:
    if test.scope == ANCESTORS:
        scope = owner.parent
        while scope is not None and test.tags.isdisjoint(scope.tags):
            scope = scope.parent
        return scope is not None
    scope = owner.scope(test.scope)
    return scope is not None and not test.tags.isdisjoint(scope.offer.tags if test.as_defined else scope.tags)
