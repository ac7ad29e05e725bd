"""Answers questions about one roster. Each answer is worked out when first asked for, and only once."""

import math
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction

from catalog.engine.changes import changed, operate
from catalog.engine.definitions import HEADING, Aspect, Definition, Effect, Limit
from catalog.engine.findings import Finding, Severity
from catalog.engine.formulas import Formula
from catalog.engine.links import Definitions, Menu, Offer, offer_of
from catalog.engine.matching import gathered
from catalog.engine.measuring import Measuring
from catalog.engine.nodes import Node, Placed, Roster, Sent
from catalog.engine.numbers import Number, Unknown
from catalog.engine.values import Stats, Value
from catalog.engine.watches import Watch

_LOOP = "it depends on the very cost that it changes"
MOST_REMEMBERED = 10_000


class State(Measuring):
    def __init__(self, definitions: Definitions, roster: Roster) -> None:
        super().__init__(Placed(Node(roster.root.id), Offer(roster.root, (), roster.root.tags), None))
        self.definitions = definitions
        self.unresolved: list[Node] = []
        self.doubts: list[Finding] = []
        self._agreed = roster.budgets
        self._budgets: dict[str, Number | None] = {}
        self._spent: dict[tuple[Placed, str], Number] = {}
        self._budget_changes: list[Sent] = []
        self._reasons: dict[tuple[tuple[Definition, ...], Placed], str] = {}
        # The aspects that some node changes about all that a query matches.
        self._broadcast: set[Aspect] = set()
        self._watched: dict[Menu, Sequence[Watch]] = {}
        self._fallible_stats = False
        # The costs that are being worked out, outermost first, and those of them that have led back to themselves.
        self._pricing: list[tuple[Placed, str]] = []
        self._looping: set[tuple[Placed, str]] = set()
        self._place(self.root, roster.forces)
        for offer in {placed.offer for placed in self.placed}:
            self.present.update(offer.tags, offer.definition.grants)
        for placed in self.placed:
            for effect in placed.definition.outward:
                self._send(effect, placed)
        self._settle_tags(roster.passes)

    def imagine(self, offer: Offer, parent: Placed) -> Placed:
        """An offer as if it were under `parent`, without being counted: to price it, or to see if it is hidden."""
        placed = Placed(Node(offer.definition.id), offer, parent)
        if "tag" in offer.definition.inward:
            self._retag(placed, offer.definition.inward["tag"])
        return placed

    def watched(self, parent: Placed) -> Sequence[Watch]:
        """The offers of a node whose limits need checking."""
        menu = self.definitions.menu(parent.definition)
        if menu not in self._watched:
            self._watched[menu] = menu.watched if "limit" in self._broadcast else menu.wakers.awake(self.present)
        return self._watched[menu]

    def effects(self, placed: Placed, aspect: Aspect) -> Sequence[Sent]:
        """All that may change one thing about a node, in order."""
        if aspect not in self._broadcast and not placed.received:
            return placed.definition.inward.get(aspect, ())
        if placed.effects is None:
            placed.effects = gathered(placed)
        return placed.effects.get(aspect, ())

    def cost(self, placed: Placed, currency: str) -> Number:
        """What one of it costs, without its children."""
        price = placed.definition.costs.get(currency, 0)
        if not (effects := [sent for sent in self.effects(placed, "cost") if sent[0].key == currency]):
            return price
        if placed.costs is None:
            placed.costs = {}
        if currency in placed.costs:
            if (known := placed.costs[currency]) is None:
                self._looping.update(self._pricing[self._pricing.index((placed, currency)) :])
                raise Unknown(_LOOP)
            return known
        placed.costs[currency] = None
        self._pricing.append(key := (placed, currency))
        for sent in effects:
            result = self._number(sent, placed, price) or 0
            if key in self._looping:
                self._looping.remove(key)
                self._doubt(placed, Unknown(_LOOP))
            else:
                price = result
        self._pricing.pop()
        placed.costs[currency] = price
        return price

    def costs(self, placed: Placed) -> Mapping[str, Number]:
        if not (effects := self.effects(placed, "cost")):
            return placed.definition.costs
        return {**placed.definition.costs, **{sent[0].key: self.cost(placed, sent[0].key) for sent in effects}}

    def spent(self, placed: Placed, currency: str) -> Number:
        """What all of it costs, with its children."""
        if placed.children and (known := self._spent.get((placed, currency))) is not None:
            return known
        if placed.costs is None or (price := placed.costs.get(currency)) is None:
            definition = placed.definition
            varies = "cost" in definition.inward or "cost" in self._broadcast or placed.received
            price = self.cost(placed, currency) if varies else definition.costs.get(currency, 0)
        total = price * placed.number
        for child in placed.children:
            total += self.spent(child, currency)
        if placed.children:
            self._spent[placed, currency] = total
        return total

    def stats(self, placed: Placed) -> Stats:
        """While its effects are being applied, this gives the stats as they stand so far."""
        if placed.stats is not None:
            return placed.stats
        effects, settled = self.effects(placed, "stat"), self.definitions.settled
        if known := settled.get(makeup := (placed.definition, *effects)):
            placed.stats, placed.answers = known
            return known[0]
        placed.stats = stats = {**placed.definition.stats, "base": placed.definition.stats}
        doubts = len(self.doubts)
        self.alter(stats, effects, placed)
        if doubts == len(self.doubts) and all(not sent[0].reads_army for sent in effects):
            if len(settled) >= MOST_REMEMBERED:
                settled.clear()
            settled[makeup] = stats, {}
        return stats

    def try_stats(self) -> None:
        """Stats are worked out only on demand, so this tries one node of each make-up, to find a change that fails."""
        if self._fallible_stats or any("stat" in placed.definition.inward for placed in self.placed):
            tried = set()
            for placed in self.placed:
                if (effects := self.effects(placed, "stat")) and (makeup := (placed.definition, *effects)) not in tried:
                    tried.add(makeup)
                    self.stats(placed)

    def alter(self, values: dict[str, Value], effects: Iterable[Sent], placed: Placed) -> None:
        """Applies effects to values that belong to a node."""
        for sent in effects:
            values[sent[0].key] = self._apply(sent, placed, values.get(sent[0].key))

    def hidden(self, placed: Placed) -> str:
        """Why it cannot be chosen, or nothing."""
        reason: Value = placed.definition.hidden
        for sent in self.effects(placed, "hidden"):
            reason = self._apply(sent, placed, reason)
        if not reason and placed.offer.groups and placed.parent:
            return self.closed(placed.offer.groups, placed.parent)
        return str(reason or "")

    def budget(self, currency: str, *, agreed: bool = False) -> Number | None:
        if agreed:
            return self._agreed.get(currency)
        if currency not in self._budgets:
            self._budgets[currency] = self._agreed.get(currency)
            for sent in sorted(self._budget_changes, key=lambda sent: sent[0].order):
                if sent[0].key == currency:
                    self._budgets[currency] = self._number(sent, self.root, self._budgets[currency])
        return self._budgets[currency]

    def allowance(self, limit: Limit, owner: Placed) -> Number:
        value = limit.value if isinstance(limit.value, int) else self.measure(limit.value, owner)
        for sent in self.effects(owner, "limit"):
            if sent[0].key == limit.id:
                value = self._number(sent, owner, value) or 0
        if limit.percent_of is None or value == -1:
            return value
        return Fraction(value * self.measure(limit.percent_of, owner), 100)

    def closed(self, groups: tuple[Definition, ...], parent: Placed) -> str:
        """Why the innermost of these groups cannot be picked from."""
        group = groups[-1]
        if not (group.hidden or "hidden" in group.inward or "hidden" in self._broadcast):
            return self.closed(groups[:-1], parent) if len(groups) > 1 else ""
        if (reason := self._reasons.get((groups, parent))) is None:
            offer = Offer(group, groups[:-1], group.tags | {group.id})
            reason = self._reasons[groups, parent] = self.hidden(self.imagine(offer, parent))
        return reason

    def _place(self, parent: Placed, nodes: Sequence[Node]) -> None:
        offers = self.definitions.menu(parent.definition).offers
        for node in nodes:
            if (offer := offer_of(node.definition) if node.definition else offers.get(node.entry)) is None:
                self.unresolved.append(node)
                continue
            placed = Placed(node, offer, parent)
            parent.children.append(placed)
            self.placed.append(placed)
            if node.children:
                self._place(placed, node.children)

    def _send(self, effect: Effect, source: Placed) -> None:
        if effect.reach:
            self._broadcast.add(effect.aspect)
        if effect.aspect == "stat" and (effect.when or effect.rows or isinstance(effect.value, Formula)):
            self._fallible_stats = True
        if effect.aspect == "budget":
            self._budget_changes.append((effect, source.number, source))
        elif scope := source.scope(effect.reach.scope if effect.reach else effect.scope):
            times = source.number // scope.number if scope.number else 0
            if not effect.reach:
                scope.received.append((effect, 1, source) if effect.relayed else (effect, times, None))
            elif effect.relayed:
                scope.relays += ((effect, 1, source),)
            else:
                scope.broadcasts[effect] = scope.broadcasts.get(effect, 0) + times

    def _settle_tags(self, passes: int) -> None:
        """Tags decide what every query counts, so they are settled first and all else starts afresh."""
        everywhere = "tag" in self._broadcast
        changing = [p for p in self.placed if everywhere or p.received or "tag" in p.definition.inward]
        for _ in range(passes):
            moved: set[str] = set()
            for placed in changing:
                before = placed.tags
                if effects := self.effects(placed, "tag"):
                    self._retag(placed, effects)
                    moved |= before ^ placed.tags
            if not moved:
                return
            stale = any(not moved.isdisjoint(query.tags) for query, _ in self._measured)
            for placed in self.placed:
                placed.effects = placed.index = placed.costs = placed.stats = placed.answers = None
            self._measured.clear()
            self._spent.clear()
            self._budgets.clear()
            if not stale:
                return

    def _retag(self, placed: Placed, effects: Sequence[Sent]) -> None:
        placed.tags = placed.offer.tags
        for sent in effects:
            if self._times(sent, placed):
                key, operation = sent[0].key, sent[0].operation
                if operation == "set":
                    placed.tags = placed.tags - {HEADING + placed.heading} | {key, HEADING + key}
                elif operation == "add":
                    placed.tags = placed.tags | {key}
                else:
                    placed.tags = placed.tags - {key, HEADING + key} - sent[0].also

    def _times(self, sent: Sent, placed: Placed) -> int:
        effect, times, source = sent
        try:
            if effect.when is not None and not self.holds(effect.when, source or placed):
                return 0
            if effect.repeat is None:
                return times
            return times * max(0, math.floor(self.measure(effect.repeat, source or placed)))
        except Unknown as reason:
            self._doubt(source or placed, reason)
            return 0

    def _apply(self, sent: Sent, placed: Placed, current: Value) -> Value:
        if not (times := self._times(sent, placed)):
            return current
        effect, placed = sent[0], sent[2] or placed
        try:
            if effect.quantity is not None:
                return operate(effect, current, self.measure(effect.quantity, placed), times)
            if isinstance(effect.value, Formula) or (effect.splice is None and (effect.column or effect.rows)):
                return changed(effect, current, self.stats(placed), times)
            return operate(effect, current, effect.value, times)
        except Unknown as reason:
            self._doubt(placed, reason)
            return current

    def _number(self, sent: Sent, placed: Placed, current: Number | None) -> Number | None:
        result = self._apply(sent, placed, current)
        if isinstance(result, int | Fraction):
            return result
        if current is not None:
            self._doubt(sent[2] or placed, Unknown("it does not give a number"))
        return current

    def _doubt(self, placed: Placed, reason: Unknown) -> None:
        message = f"{placed.definition.name}: a change cannot be worked out, because {reason}."
        self.doubts.append(Finding(Severity.UNVERIFIED, "change", message, placed.where()))
