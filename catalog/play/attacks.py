"""Resolves attacks exactly: the chance to hit after rerolls, or the damage."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Any

from catalog.engine.dice import Dice, outcomes
from catalog.engine.formulas import Formula
from catalog.engine.functions import as_number
from catalog.engine.numbers import Number, Unknown, show_number
from catalog.engine.values import Stats
from catalog.play.combat import ROLL, Combat
from catalog.play.fighters import Fighter
from catalog.play.pairings import Column, Pairings

MOST_REROLLS = 10


@dataclass(frozen=True, slots=True)
class Outcome:
    """`value` is the chance to hit or the damage. It is None where there is no attack, and `reason` then says why.

    With dice, `hits` of the `rolls` that they can make are hits, and `rerolls` are the attacker's and the defender's.
    """

    value: Number | None
    reason: str = ""
    hits: int = 0
    rolls: int = 0
    rerolls: tuple[int, int] = (0, 0)

    @property
    def text(self) -> str:
        """For a cell: a whole percentage, or the damage. Only a certainty shows as 0% or 100%."""
        if self.value is None or not self.rolls:
            return "" if self.value is None else show_number(self.value)
        percent = int(self.value * 100 + Fraction(1, 2))
        return f"{percent if self.value in (0, 1) else min(max(percent, 1), 99)}%"


def resolve(
    combat: Combat, attackers: Sequence[Fighter], defenders: Sequence[Fighter], inputs: Stats
) -> tuple[Column, dict[str, Column]]:
    """Each pair's outcome, and each step's values by its id."""
    pairs = Pairings([one.stats for one in attackers], [one.stats for one in defenders], inputs)

    def column(formula: Formula) -> Column:
        return pairs.work_out(formula, formula.paths)

    for step in combat.steps:
        pairs.columns[step.id] = column(step.formula)
    if dice := combat.dice:
        hits = pairs.work_out(lambda names: _hits(dice, combat.outcome, names), combat.outcome.paths)
        numbers = [hits, *map(column, combat.rerolls)]
    else:
        numbers = [column(combat.outcome)]
    bars = [column(formula) for formula, _ in combat.cannot]
    return pairs.combine(lambda *values: _outcome(combat, values), bars + numbers), pairs.columns


@lru_cache(maxsize=4096)
def after_rerolls(chance: Fraction, attacker: int, defender: int) -> Fraction:
    """The attacker rolls each miss again while able to, and the defender forces each hit to be rolled again."""
    on_hit = after_rerolls(chance, attacker, defender - 1) if defender else 1
    on_miss = after_rerolls(chance, attacker - 1, defender) if attacker else 0
    return chance * on_hit + (1 - chance) * on_miss


def _hits(dice: Dice, test: Formula, names: Stats) -> int:
    return sum(ways for roll, ways in outcomes(dice).items() if test({**names, ROLL: roll}))


def _outcome(combat: Combat, values: Sequence[Any]) -> Outcome:
    try:
        for (_, because), barred in zip(combat.cannot, values, strict=False):
            if _known(barred):
                return Outcome(None, because)
        number, *rerolls = map(_known, values[len(combat.cannot) :])
        if combat.dice is None:
            return Outcome(as_number(number))
        rolls, (attacker, defender) = sum(outcomes(combat.dice).values()), map(_rerolls, rerolls)
        return Outcome(
            after_rerolls(Fraction(number, rolls), attacker, defender), "", number, rolls, (attacker, defender)
        )
    except Unknown as reason:
        return Outcome(None, str(reason))


def _known(value: Any) -> Any:
    if isinstance(value, Unknown):
        raise value
    return value


def _rerolls(value: Any) -> int:
    count = max(0, int(as_number(value or 0)))
    if count > MOST_REROLLS:
        raise Unknown(f"a side has {count} rerolls, and at most {MOST_REROLLS} can be worked out")
    return count
