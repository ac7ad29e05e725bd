"""Spends what is left of an army's limits, by adding to it and never taking away.

It dives from one legal army to a larger one, in a seeded order, then dives again from somewhere that it has been. No
army is visited twice, so a small game is searched to the end.
"""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from itertools import chain
from random import Random

from catalog.engine.definitions import Limit
from catalog.engine.numbers import Number
from catalog.suggestions import moves
from catalog.suggestions.differences import differences
from catalog.suggestions.judging import Judge, Judged, OutOfWork
from catalog.suggestions.moves import Addition
from catalog.suggestions.plans import ARMY, NEW, Move, Plan

_TRIES_FOR_EACH_NEED = 6
_HOPE_OF_OTHERS, _HOPE_OF_FULLER = 5, 15
_SHORTEST_LEAP = 4
_LONGEST_TABLE = 20_000
# Options are many, and would crowd out units if they had the same chance.
_OPTIONS_FROM, _OPTIONS_TO = 0.35, 3.0


@dataclass(frozen=True, slots=True, eq=False)
class _Stop:
    judged: Judged
    depth: int
    onward: Iterator[Judged]


class Filler:
    """With `figures`, an army is full at that many figures: for games in which nothing else says when to stop."""

    def __init__(self, judge: Judge, random: Random, wanted: int, figures: int | None = None) -> None:
        self.judge, self.random, self.wanted, self.figures = judge, random, wanted, figures
        self.found: dict[Judged, Number] = {}
        self._best: list[tuple[Number, bool]] = []
        self._offered: moves.Offered = {}
        self._seen: set[Judged] = set()
        self._prices: dict[Move, Mapping[str, Number]] = {}

    def search(self, *, flourish: bool = False) -> list[Judged]:
        """The fullest armies. With `flourish`, they may start with free options for the whole army."""
        with suppress(OutOfWork):
            self._explore(self._flourished() if flourish else self.judge.start)
        kept: list[Judged] = []
        least = self._worth(self.judge.start) if self.judge.start.legal else -1
        gains = (judged for judged, worth in self.found.items() if worth > least)
        ranked = sorted(gains, key=lambda judged: (-self.found[judged], judged.warnings))
        for judged in ranked[:200]:
            start = self.judge.start.plan
            if not any(differences(start, judged.plan) <= differences(start, other.plan) for other in kept):
                kept.append(judged)
            if len(kept) == self.wanted:
                break
        return kept

    def _explore(self, start: Judged) -> None:
        root = _Stop(start, 0, self._onward(start))
        stops: dict[int, list[_Stop]] = {0: [root]}
        stop, full = root, 0
        while stops and full < self.wanted:
            if (after := next(stop.onward, None)) is None:
                stops[stop.depth].remove(stop)
                if not stops[stop.depth]:
                    del stops[stop.depth]
            else:
                if after.legal:
                    self._record(after)
                if not (after.legal and self._is_full(after)):
                    stop = _Stop(after, stop.depth + 1, self._onward(after))
                    stops.setdefault(stop.depth, []).append(stop)
                    continue
                full += 1
                if 0 in stops:
                    stop = root
                    continue
            if stops:
                stop = self.random.choice(stops[self.random.choice(list(stops))])

    def _record(self, judged: Judged) -> None:
        self.found[judged] = worth = self._worth(judged)
        best = sorted([*self._best, (worth, self._is_full(judged))], reverse=True)[: self.wanted]
        if best != self._best:
            self._best = best
            self.judge.encourage(judged, _HOPE_OF_OTHERS if best[0][1] else _HOPE_OF_FULLER)

    def _onward(self, before: Judged) -> Iterator[Judged]:
        """Larger armies: those that are legal or nearer to it, then any that another addition may yet mend."""
        doubtful = []
        # What a line was offered before is far cheaper than asking again, and seldom out of date.
        likely = self._ordered(before, self._offered)
        yield from self._leap(before, likely)
        for added in chain.from_iterable(self._ordered(before, None) if again else likely for again in (False, True)):
            after = self.judge(before.plan.after(added.move))
            if self._unpriced(added):
                self._prices[added.move] = {
                    key: spent - before.army.totals[key] for key, spent in after.army.totals.items()
                }
            if after in self._seen:
                continue
            self._seen.add(after)
            settled = self._settled(after)
            nearer = settled.distance < before.distance and not _overfull(settled)
            if (settled.legal or nearer) and (settled is after or settled not in self._seen):
                self._seen.add(settled)
                yield settled
            if not (after.legal or (nearer and settled is after) or _overfull(after)):
                doubtful.append(after)
        yield from doubtful

    def _leap(self, before: Judged, likely: list[Addition]) -> Iterator[Judged]:
        """While far from full, adds many units for one check, up to half of what is left."""
        room = {key: Fraction(left, 2) for key, left in self._left(before).items()}
        units = []
        for move, price in likely if before.legal and self.figures is None else ():
            if move.row == NEW and any(price.get(key, 0) > 0 for key in room):
                room = {key: left - price.get(key, 0) for key, left in room.items()}
                if min(room.values()) < 0:
                    break
                units.append(move)
        while len(units) >= _SHORTEST_LEAP:
            after = self._settled(self.judge(reduce(Plan.after, units, before.plan), len(units)))
            if after.legal and after not in self._seen:
                self._seen.add(after)
                yield after
                return
            del units[len(units) // 2 :]

    def _settled(self, now: Judged) -> Judged:
        """Adds what the army now lacks, such as a new unit's weapon."""
        while (lacking := moves.lacking(now)) and not _overfull(now):
            needs = list(self._allowed(now, moves.additions(self.judge, now, lacking[:1])))
            self.random.shuffle(needs)
            limit = lacking[0].limit
            tried = (self.judge(now.plan.after(added.move)) for added in needs[:_TRIES_FOR_EACH_NEED])
            nearer = (after for after in tried if _gap(after, limit) < _gap(now, limit) and not _overfull(after))
            if (after := next(nearer, None)) is None:
                break
            now = after
        return now

    def _flourished(self) -> Judged:
        start = self.judge.start
        options = [added.move for added in moves.additions(self.judge, start) if added.move.row == ARMY]
        if not options:
            return start
        after = self._settled(self.judge(start.plan.after(self.random.choice(options))))
        return after if after.legal else start

    def _ordered(self, before: Judged, offered: moves.Offered | None) -> list[Addition]:
        lacking = moves.lacking(before)
        picks = [breach for breach in lacking if moves.is_pick(breach)]
        needed = {added.move for added in moves.additions(self.judge, before, lacking)} if lacking else set()
        possible = moves.additions(self.judge, before, picks[:1] or None, offered)
        priced = (Addition(a.move, self._prices[a.move]) if a.move in self._prices else a for a in possible)
        useful = [a for a in self._allowed(before, priced) if self._spends(a) or a.move in needed]
        draws = [
            self.random.random() if added.move.row == NEW else self.random.uniform(_OPTIONS_FROM, _OPTIONS_TO)
            for added in useful
        ]
        wastes = self._wastes(before, useful)
        order = sorted(range(len(useful)), key=lambda at: (useful[at].move not in needed, wastes[at], draws[at]))
        return [useful[at] for at in order]

    def _wastes(self, before: Judged, useful: list[Addition]) -> list[Number]:
        """For each addition, the least that would be left of the first limit if any number of the others followed."""
        currency, left = next(iter(self._left(before).items()), ("", 0))
        prices = [added.price.get(currency, 0) for added in useful]
        if not (isinstance(left, int) and 0 < left <= _LONGEST_TABLE and all(p.denominator == 1 for p in prices)):
            return [0] * len(useful)
        # Bit n is set if some of the prices add up to n.
        sums, mask = 1, (2 << left) - 1
        for price in {int(price) for price in prices if price > 0}:
            for doubling in range((left // price).bit_length()):
                sums = (sums | sums << (price << doubling)) & mask
        rests = (min(left - int(price), left) for price in prices)
        return [rest + 1 - (sums & ((2 << rest) - 1)).bit_length() for rest in rests]

    def _left(self, judged: Judged) -> Mapping[str, Number]:
        return {key: (judged.army.state.budget(key) or 0) - judged.army.totals[key] for key in self.judge.limits}

    def _allowed(self, before: Judged, additions: Iterable[Addition]) -> Iterator[Addition]:
        """Those that can be paid for, and that take nothing away from what the player chose."""
        start, left = self.judge.start.plan, self._left(before).items()
        for added in additions:
            move, price = added
            if move.drop and (0 <= move.row < start.own or (move.row == ARMY and start.options)):
                continue
            if all(price.get(key, 0) <= rest for key, rest in left):
                yield added

    def _spends(self, added: Addition) -> bool:
        if self.figures is not None:
            return added.move.row == NEW
        return self._unpriced(added) or any(added.price.get(key, 0) > 0 for key in self.judge.limits)

    def _unpriced(self, added: Addition) -> bool:
        """Whether it is a unit whose whole price may be in its options, as in many imported games."""
        if added.move.row != NEW or added.move.take is None or any(added.price.values()):
            return False
        return bool(self.judge.writer.menu.offers[added.move.take.ref].definition.children)

    def _worth(self, judged: Judged) -> Number:
        return self.judge.fullness(judged) if self.figures is None else sum(row.amount for row in judged.plan.rows)

    def _is_full(self, judged: Judged) -> bool:
        return not any(self._left(judged).values()) if self.figures is None else self._worth(judged) >= self.figures


def _gap(judged: Judged, limit: Limit) -> Number:
    return sum(breach.gap for breach in judged.breaches if breach.limit is limit)


def _overfull(judged: Judged) -> bool:
    """Whether it has a fault that adding more is unlikely to mend."""
    curable = [breach for breach in judged.breaches if moves.curable_by_adding(breach)]
    return len(judged.army.faults) > len({breach.finding for breach in curable})
