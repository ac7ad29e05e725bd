"""Has the engine judge plans, and counts the work, so that a search ends at the same place on any machine."""

import time
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from catalog.engine.evaluation import Breach
from catalog.engine.findings import Severity, Verdict
from catalog.engine.numbers import Number
from catalog.packs.armies import Army, check
from catalog.suggestions.plans import Plan, Writer

# How many of each unit the player has models for, by ref. None puts no bound on what is added.
Owned = Mapping[str, int] | None

# One unit of work is about what it takes to place one choice or look at one offer.
WORK = 80_000
# With an answer in hand, a search gives up after this much work, or this many checks if more, without a better one.
PATIENCE, PATIENT_CHECKS = 1_200, 5
# Only a backstop. It is processor time, so that a busy machine still gives the same answer.
LONGEST_SECONDS = 3
_EACH_CHECK, _EACH_CHOICE, _WATCHES_EACH = 12, 3, 6
_UNOWNED = 1e6


class OutOfWork(Exception):
    pass


@dataclass(frozen=True, slots=True, eq=False)
class Judged:
    """`distance` guesses how many edits away a legal army is. `places` has the line of each row.

    An army that has gained a figure with no model to stand for it does not count as `legal`.
    """

    plan: Plan
    army: Army
    places: list[int]
    legal: bool
    distance: float

    @property
    def breaches(self) -> list[Breach]:
        return [breach for breach in self.army.evaluation.breaches if breach.finding.is_fault]

    @property
    def warnings(self) -> int:
        return sum(finding.severity is Severity.WARNING for finding in self.army.findings)


class Judge:
    def __init__(self, army: Army, owned: Owned = None) -> None:
        self.army, self.writer, self.owned = army, Writer(army), owned
        self.limits = {key: limit for key in army.game.currencies if (limit := army.state.budget(key)) is not None}
        self.checks = 0
        self._work, self._allowed = 0, WORK
        self._ends = time.thread_time() + LONGEST_SECONDS
        self._known: dict[object, Judged] = {}
        offers = self.writer.menu.offers.values()
        self._dearest = {
            key: max((offer.definition.costs.get(key, 0) for offer in offers if not offer.definition.hidden), default=0)
            for key in army.game.currencies
        }
        self.start = self._judged(self.writer.start, army, list(range(self.writer.start.own)))
        self.nearest = self.start

    def spend(self, work: int) -> None:
        self._work += work
        if self._work > self._allowed or time.thread_time() > self._ends:
            raise OutOfWork

    def encourage(self, answer: Judged, hope: int) -> None:
        """Starts the search's patience afresh, `hope` times over: the more room for a better answer, the longer."""
        self._allowed = min(WORK, self._work + hope * max(PATIENCE, PATIENT_CHECKS * _work_of(answer.army)))

    def __call__(self, plan: Plan, new: int = 1) -> Judged:
        """The last `new` rows may not have been judged before. What comes back may have its added rows reordered."""
        self.spend(1 + len(plan.rows) // 4)
        if (judged := self._known.get(key := plan.key)) is None:
            document, places = self.writer.document(plan)
            army = check(self.army.game, document)
            plan = plan.as_resolved(army, places, new)
            self.writer.note_started(plan, army, places)
            judged = self._known[key] = self._known.setdefault(plan.key, self._judged(plan, army, places))
            self.checks += 1
            self.nearest = judged if judged.distance < self.nearest.distance else self.nearest
            self._work += _work_of(army)
        return judged

    def has_model(self, plan: Plan, ref: str) -> bool:
        return self.owned is None or plan.figures(ref) < self.owned.get(ref, 0)

    def fullness(self, judged: Judged) -> Number:
        """The shares of the limits that are spent, added up."""
        return sum(Fraction(judged.army.totals[key], limit) for key, limit in self.limits.items() if limit > 0)

    def _judged(self, plan: Plan, army: Army, places: list[int]) -> Judged:
        measured = {breach.finding: breach for breach in army.evaluation.breaches if breach.gap}
        distance = 0.0
        for finding in army.faults:
            if breach := measured.get(finding):
                currency = breach.limit.query.currency if breach.limit.query else None
                distance += 0.25 + float(breach.gap) / float(max(self._dearest.get(currency or "", 1), 1))
            else:
                lines = [army.line_at(where) for where in finding.where if "options/" not in where]
                distance += 0.25 + (sum(line.count for line in lines if line) or 1)
        owned = self.owned
        short = owned is not None and any(plan.figures(r.ref) > owned.get(r.ref, 0) for r in plan.rows[plan.own :])
        legal = army.verdict is Verdict.LEGAL and not short
        return Judged(plan, army, places, legal, distance + _UNOWNED * short)


def _work_of(army: Army) -> int:
    state = army.state
    watched = sum(len(state.definitions.menu(placed.definition).watched) for placed in state.placed)
    return _EACH_CHECK + _EACH_CHOICE * (len(state.placed) + len(army.findings)) + watched // _WATCHES_EACH
