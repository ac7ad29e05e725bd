"""Searches for the fewest edits that make an army legal.

An edit adds or removes one figure, or takes, drops or swaps one option of a line. A greedy descent finds some answer
soon. Beams of growing width then look for smaller ones, until one is so wide that it leaves nothing out.
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import accumulate

from catalog.engine.evaluation import Breach
from catalog.packs.rosters import MOST_IN_A_LINE
from catalog.suggestions import moves
from catalog.suggestions.differences import differences
from catalog.suggestions.judging import Judge, Judged, OutOfWork
from catalog.suggestions.plans import NEW, Move

# An answer is still worth showing with this many edits more than the best.
_SLACK = 2
_DEEPEST = 12
_WIDENS = 4
_RANKED = 10


class Mender:
    def __init__(self, judge: Judge, wanted: int) -> None:
        self.judge, self.wanted = judge, wanted
        self.found: dict[Judged, int] = {}
        self.best: list[tuple[Judged, int]] = []
        self._needed = max((_removals_for(judge.start, breach) for breach in judge.start.breaches), default=0)

    def search(self) -> list[tuple[Judged, int]]:
        """The best answers, each with its number of edits."""
        with suppress(OutOfWork):
            self._descend()
            self._widen(everything=False)
        # An unlikely edit, such as an option that raises a limit, gets a turn of its own.
        self._encourage()
        with suppress(OutOfWork):
            self._widen(everything=True)
        return self.best

    def _widen(self, everything: bool) -> None:
        width = 1
        while not self._beam(width, everything):
            if not everything and not self.best:
                self._beam(width, True)
            width *= _WIDENS

    def _best(self) -> list[tuple[Judged, int]]:
        """Among equals, the army that keeps the most comes first. One that is another plus more edits is left out."""
        judge, kept = self.judge, list[tuple[Judged, int]]()
        most = min(self.found.values(), default=0) + _SLACK
        ranked = sorted(
            ((judged, edits) for judged, edits in self.found.items() if edits <= most),
            key=lambda found: (found[1], -judge.fullness(found[0]), found[0].warnings),
        )
        seen: list[Counter[object]] = []
        for judged, edits in ranked:
            changed = differences(judge.start.plan, judged.plan)
            if len(kept) < self.wanted and not any(other <= changed for other in seen):
                kept.append((judged, edits))
                seen.append(changed)
            if len(kept) == self.wanted:
                break
        return kept

    def _bound(self) -> int:
        best = self.best
        if not best:
            return _DEEPEST
        return best[-1][1] if len(best) == self.wanted else best[0][1] + _SLACK

    def _record(self, judged: Judged, edits: int) -> None:
        if edits < self.found.get(judged, edits + 1):
            self.found[judged] = edits
            before, self.best = self.best, self._best()
            if [edits for _, edits in before] != [edits for _, edits in self.best]:
                self._encourage()

    def _encourage(self) -> None:
        for judged, edits in self.best[:1]:
            self.judge.encourage(judged, hope=edits if edits <= self._needed else max(edits, edits * edits // 2))

    def _moves(self, judged: Judged, everything: bool) -> Iterator[Move]:
        yield from moves.corrections(self.judge, judged)
        lacking = moves.lacking(judged)
        if everything or lacking:
            yield from (added.move for added in moves.additions(self.judge, judged, None if everything else lacking))
        yield from moves.removals(judged)

    def _beam(self, width: int, everything: bool) -> bool:
        """Whether it was wide enough to leave nothing out."""
        judge, whole = self.judge, True
        level, seen, edits = [judge.start], {judge.start}, 0
        while level and (edits := edits + 1) <= self._bound():
            whole &= len(level) <= width
            reached = []
            for before in sorted(level, key=lambda judged: (judged.distance, -judge.fullness(judged)))[:width]:
                for move in self._moves(before, everything):
                    if (after := judge(before.plan.after(move))) not in seen:
                        seen.add(after)
                        if after.legal:
                            self._record(after, edits)
                        else:
                            reached.append(after)
            level = reached
        return whole

    def _descend(self) -> None:
        """Ranks the likeliest moves, and makes all that still help before ranking again, to be quick on a long list."""
        judge, now, edits = self.judge, self.judge.start, 0
        while not now.legal:
            tried = ((judge(now.plan.after(move)), move) for move in self._moves(now, False))
            helpful = []
            for after, move in tried:
                if after.legal:
                    self._record(after, edits + 1)
                    return
                if after.distance < now.distance:
                    helpful.append((after.distance, move))
                # One of many picks that are needed is as good as another.
                if len(helpful) >= (self.wanted if move.take else _RANKED):
                    break
            if not helpful:
                return
            rows = now.plan.rows
            for _, move in sorted(helpful, key=lambda pair: pair[0]):
                moved = move.row >= now.plan.own and now.plan.rows[: len(rows)] != rows
                if not now.legal and not moved:
                    now, steps = self._repeat(now, move)
                    edits += steps
        self._record(now, edits)
        self._restore(now, edits)

    def _restore(self, now: Judged, edits: int) -> None:
        """Puts back the figures that a descent need not have removed."""
        for at, row in enumerate(self.judge.start.plan.rows):
            while (
                now.plan.rows[at].amount < row.amount
                and (after := self.judge(now.plan.after(Move(at, figures=1)))).legal
            ):
                now, edits = after, edits - 1
                self._record(now, edits)

    def _repeat(self, now: Judged, move: Move) -> tuple[Judged, int]:
        """Makes a move if it helps. Figures come or go in growing strides, while each helps as much as the first."""
        first = self.judge(now.plan.after(move))
        if (gain := now.distance - first.distance) <= 0:
            return now, 0
        now, steps, stride = first, 1, 1
        while stride and not now.legal and (strode := self._strode(now, move, stride)):
            after = self.judge(now.plan.after(strode))
            if now.distance - after.distance >= gain * stride - 1e-9 and (stride == 1 or not after.legal):
                now, steps, stride = after, steps + stride, stride * 2
            else:
                stride //= 2
        return now, steps

    def _strode(self, now: Judged, move: Move, stride: int) -> Move | None:
        if move.row == NEW and move.take:
            room = now.plan.figures(move.take.ref) + stride <= MOST_IN_A_LINE
            return move._replace(take=move.take._replace(amount=stride)) if room else None
        return move._replace(figures=-stride) if move.figures and now.plan.rows[move.row].amount else None


def _removals_for(judged: Judged, breach: Breach) -> int:
    """How many figures must go, the dearest first, to mend a plain excess. Fewer edits will seldom do."""
    if moves.curable_by_adding(breach) or not breach.limit.query:
        return 0
    if (currency := breach.limit.query.currency) is None:
        return int(breach.gap)
    prices = (line.costs.get(currency, 0) / line.count for line in judged.army.lines for _ in range(line.count))
    return 1 + sum(saved < breach.gap for saved in accumulate(sorted(prices, reverse=True)))
