"""Answers questions about one roster. Each answer is worked out when first asked for, and only once."""

import math
from collections.abc import Mapping, Sequence
from fractions import Fraction

from catalog.engine import queries
from catalog.engine.changes import changed, operate
from catalog.engine.definitions import Aspect, Definition, Effect, Limit
from catalog.engine.findings import Finding, Severity
from catalog.engine.formulas import Formula
from catalog.engine.functions import as_number
from catalog.engine.links import Definitions, Offer
from catalog.engine.matching import matches, outermost, reaches
from catalog.engine.nodes import Node, Placed, Roster
from catalog.engine.numbers import Number, Unknown
from catalog.engine.queries import SELF, Predicate, Quantity, Query
from catalog.engine.values import Stats, Value

_PENDING: Mapping[str, Number] = {}


class State:
    def __init__(self, definitions: Definitions, roster: Roster) -> None:
        self.definitions = definitions
        self.root = Placed(Node(roster.root.id), Offer(roster.root, (), roster.root.tags), None)
        self.placed = [self.root]
        self.unresolved: list[Node] = []
        self.doubts: list[Finding] = []
        self._agreed = roster.budgets
        self._budgets: dict[str, Number | None] = {}
        self._budget_changes: list[tuple[Effect, Placed]] = []
        self._measured: dict[tuple[Query, Placed], Number] = {}
        self._reasons: dict[tuple[tuple[Definition, ...], Placed], str] = {}
        self._aspects: set[Aspect] = set()
        self._hides_others = self._fallible_stats = False
        self._place(self.root, roster.forces)
        for placed in self.placed:
            for effect in placed.definition.effects:
                self._send(effect, placed)
        if "tag" in self._aspects:
            self._settle_tags()

    def imagine(self, offer: Offer, parent: Placed) -> Placed:
        """An offer as if it were under `parent`, without being counted: to price it, or to see if it is hidden."""
        placed = Placed(Node(offer.definition.id), offer, parent)
        for effect in offer.definition.effects:
            if effect.scope == SELF and effect.reach is None and effect.aspect != "budget":
                self._send(effect, placed)
        return placed

    def changes(self, aspect: Aspect) -> bool:
        """Whether anything in the roster has an effect on this."""
        return aspect in self._aspects

    def costs(self, placed: Placed) -> Mapping[str, Number]:
        """What one of it costs, without its children."""
        if placed.costs is None:
            if "cost" not in self._aspects:
                return placed.definition.costs
            placed.costs = _PENDING
            costs = placed.definition.costs
            for effect, times in self._effects(placed, "cost"):
                costs = {**costs, effect.key: self._number(effect, times, placed, costs.get(effect.key, 0)) or 0}
            placed.costs = costs
        elif placed.costs is _PENDING:
            raise Unknown("it depends on the very cost that it changes")
        return placed.costs

    def spent(self, placed: Placed, currency: str) -> Number:
        """What all of it costs, with its children."""
        costs = self.costs(placed) if "cost" in self._aspects else placed.definition.costs
        total = costs.get(currency, 0) * placed.number
        for child in placed.children:
            total += self.spent(child, currency)
        return total

    def stats(self, placed: Placed) -> Stats:
        """While its effects are being applied, this gives the stats as they stand so far."""
        if placed.stats is None:
            placed.stats = stats = {**placed.definition.stats, "base": placed.definition.stats}
            for effect, times in self._effects(placed, "stat"):
                stats[effect.key] = self._apply(effect, times, placed, stats.get(effect.key))
        return placed.stats

    def try_stats(self) -> None:
        """Stats are worked out only on demand, so this tries one node of each make-up, to find a change that fails."""
        if self._fallible_stats:
            makeups = {(placed.definition, *self._effects(placed, "stat")): placed for placed in reversed(self.placed)}
            for (_, *effects), placed in reversed(makeups.items()):
                if effects:
                    self.stats(placed)

    def hidden(self, placed: Placed) -> str:
        """Why it cannot be chosen, or nothing."""
        reason: Value = placed.definition.hidden
        if "hidden" in self._aspects:
            for effect, times in self._effects(placed, "hidden"):
                reason = self._apply(effect, times, placed, reason)
        if not reason and placed.offer.groups and placed.parent:
            return self._closed(placed.offer.groups, placed.parent)
        return str(reason or "")

    def _closed(self, groups: tuple[Definition, ...], parent: Placed) -> str:
        """Why the innermost of these groups cannot be picked from."""
        group, outer = groups[-1], groups[:-1]
        if not (group.hidden or group.effects or self._hides_others):
            return self._closed(outer, parent) if outer else ""
        if (reason := self._reasons.get((groups, parent))) is None:
            reason = self._reasons[groups, parent] = self.hidden(self.imagine(Offer(group, outer, group.tags), parent))
        return reason

    def budget(self, currency: str) -> Number | None:
        if currency not in self._budgets:
            self._budgets[currency] = self._agreed.get(currency)
            for effect, source in sorted(self._budget_changes, key=lambda sent: sent[0].order):
                if effect.key == currency:
                    self._budgets[currency] = self._number(effect, source.number, source, self._budgets[currency])
        return self._budgets[currency]

    def allowance(self, limit: Limit, owner: Placed) -> Number:
        value = limit.value if isinstance(limit.value, int) else self.measure(limit.value, owner)
        if "limit" in self._aspects:
            for effect, times in self._effects(owner, "limit"):
                if effect.key == limit.id:
                    value = self._number(effect, times, owner, value) or 0
        return value

    def measure(self, quantity: Quantity, owner: Placed) -> Number:
        match quantity:
            case Query():
                return self._query(quantity, owner)
            case int() | Fraction():
                return quantity
            case queries.Budget():
                budget = self._agreed.get(quantity.currency) if quantity.agreed else self.budget(quantity.currency)
                if budget is None:
                    raise Unknown(f"the army has no {quantity.name} limit. Set one")
                return budget
            case queries.Stat():
                return as_number(self._read(quantity, owner))
            case queries.Scaled():
                amount = self.measure(quantity.quantity, owner)
                if quantity.per is not None:
                    steps = Fraction(amount, quantity.per) if quantity.per else 0
                    amount = math.ceil(steps) if quantity.round_up else math.floor(steps)
                return amount * quantity.times
            case queries.Unreadable():
                raise Unknown(quantity.reason)

    def holds(self, predicate: Predicate, owner: Placed) -> bool:
        match predicate:
            case queries.Is():
                if (scope := owner.scope(predicate.scope)) is None:
                    return False
                return not predicate.tags.isdisjoint(scope.offer.tags if predicate.as_defined else scope.tags)
            case queries.Not():
                return not self.holds(predicate.predicate, owner)
            case queries.Between(quantity, least, most):
                amount = self.measure(quantity, owner)
                return (least is None or amount >= self.measure(least, owner)) and (
                    most is None or amount <= self.measure(most, owner)
                )
            case queries.Stat():
                return bool(self._read(predicate, owner))
            case queries.AllOf():
                return all(self.holds(inner, owner) for inner in predicate.predicates)
            case queries.AnyOf():
                return any(self.holds(inner, owner) for inner in predicate.predicates)

    def _place(self, parent: Placed, nodes: Sequence[Node]) -> None:
        offers = self.definitions.menu(parent.definition).offers
        for node in nodes:
            if (offer := offers.get(node.entry)) is None:
                self.unresolved.append(node)
                continue
            placed = Placed(node, offer, parent)
            parent.children.append(placed)
            self.placed.append(placed)
            if node.children:
                self._place(placed, node.children)

    def _send(self, effect: Effect, source: Placed) -> None:
        self._aspects.add(effect.aspect)
        if effect.aspect == "stat" and (effect.when or effect.rows or isinstance(effect.value, Formula)):
            self._fallible_stats = True
        if effect.aspect == "budget":
            self._budget_changes.append((effect, source))
        elif scope := source.scope(effect.reach.scope if effect.reach else effect.scope):
            times = source.number // scope.number if scope.number else 0
            if effect.reach:
                self._hides_others |= effect.aspect == "hidden"
                scope.broadcasts[effect] = scope.broadcasts.get(effect, 0) + times
            else:
                scope.received.append((effect, times))

    def _settle_tags(self) -> None:
        """Tags decide what every query counts, so they are settled first and all else starts afresh."""
        for placed in self.placed:
            for effect, times in self._effects(placed, "tag"):
                if self._times(effect, times, placed):
                    placed.tags = (
                        placed.tags | {effect.key} if effect.operation == "add" else placed.tags - {effect.key}
                    )
        for placed in self.placed:
            placed.effects = placed.index = placed.costs = placed.stats = None
        self._measured.clear()
        self._budgets.clear()

    def _effects(self, placed: Placed, aspect: Aspect) -> list[tuple[Effect, int]]:
        if placed.effects is None:
            placed.effects = found = list(placed.received)
            scope = placed.parent
            while scope is not None:
                for effect, times in scope.broadcasts.items():
                    if effect.reach and reaches(effect.reach, scope, placed):
                        found.append((effect, times))
                scope = scope.parent
            if len(found) > 1:
                found.sort(key=lambda sent: sent[0].order)
        return placed.effects and [sent for sent in placed.effects if sent[0].aspect == aspect]

    def _times(self, effect: Effect, times: int, placed: Placed) -> int:
        try:
            if effect.when is not None and not self.holds(effect.when, placed):
                return 0
            return times if effect.repeat is None else times * max(0, math.floor(self.measure(effect.repeat, placed)))
        except Unknown as reason:
            self._doubt(placed, reason)
            return 0

    def _apply(self, effect: Effect, times: int, placed: Placed, current: Value) -> Value:
        if not (times := self._times(effect, times, placed)):
            return current
        try:
            if effect.quantity is not None:
                return operate(effect, current, self.measure(effect.quantity, placed), times)
            needs_stats = effect.column or effect.rows or isinstance(effect.value, Formula)
            return changed(effect, current, self.stats(placed) if needs_stats else {}, times)
        except Unknown as reason:
            self._doubt(placed, reason)
            return current

    def _number(self, effect: Effect, times: int, placed: Placed, current: Number | None) -> Number | None:
        result = self._apply(effect, times, placed, current)
        if isinstance(result, int | Fraction):
            return result
        if current is not None:
            self._doubt(placed, Unknown("it does not give a number"))
        return current

    def _doubt(self, placed: Placed, reason: Unknown) -> None:
        message = f"{placed.definition.name}: a change cannot be worked out, because {reason}."
        self.doubts.append(Finding(Severity.UNVERIFIED, "change", message, placed.where()))

    def _read(self, stat: queries.Stat, owner: Placed) -> Value:
        scope = owner.scope(stat.scope)
        return stat.formula(self.stats(scope) if scope else {})

    def _query(self, query: Query, owner: Placed) -> Number:
        if (scope := owner.scope(query.scope)) is None:
            return 0
        if (total := self._measured.get((query, scope))) is None:
            found = matches(query, scope) if query.currency is None else outermost(query, scope)
            total = self._measured[query, scope] = self.total(query, scope, found)
        return total

    def total(self, query: Query, scope: Placed, found: Sequence[Placed]) -> Number:
        """For a cost, none of `found` may be inside another."""
        total: Number = 0
        for placed in found:
            total += placed.number if query.currency is None else self.spent(placed, query.currency)
        if not query.each or scope.number <= 1:
            return total
        return Fraction(total, scope.number) if total % scope.number else total // scope.number
