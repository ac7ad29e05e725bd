"""The exact odds of one attack with how they came about, and a heat map of many."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from catalog.engine.numbers import Unknown, show_number
from catalog.engine.values import Stats, Value
from catalog.packs.display import BLANK, as_json, shown
from catalog.packs.games import Game
from catalog.packs.problems import BadInput
from catalog.play.attacks import Outcome, resolve
from catalog.play.combat import COMBAT, Combat, Measure, combat_of
from catalog.play.fighters import Fighter
from catalog.play.inputs import Input, settled

MOST_CELLS = 62_500


@dataclass(frozen=True, slots=True)
class Odds:
    """`steps` are the labels and values worth showing. `explanation` has them and the dice as lines to print."""

    attacker: Fighter
    defender: Fighter
    measure: Measure
    inputs: Stats
    outcome: Outcome
    steps: tuple[tuple[str, Value], ...]
    explanation: tuple[str, ...]

    @property
    def summary(self) -> str:
        attacker, defender, value = self.attacker.label, self.defender.label, self.outcome.value
        if value is None:
            return f"{attacker} cannot attack {defender} this way: {self.outcome.reason.rstrip('.')}."
        if self.measure == "damage":
            return f"{attacker} against {defender}: {self.outcome.text} damage."
        return f"{attacker} against {defender}: {self.outcome.text} to hit ({Fraction(value)})."


@dataclass(frozen=True, slots=True)
class Cell:
    """`heat` runs from 0 to 1: the chance itself, or a share of the map's greatest damage. None is no attack."""

    outcome: Outcome
    text: str
    heat: Fraction | None


@dataclass(frozen=True, slots=True)
class HeatMap:
    """`cells` has a row for each attacker."""

    attackers: tuple[Fighter, ...]
    defenders: tuple[Fighter, ...]
    measure: Measure
    inputs: Stats
    cells: tuple[tuple[Cell, ...], ...]


def has_odds(game: Game) -> bool:
    return COMBAT.of(game) is not None


def inputs_of(game: Game) -> tuple[Input, ...]:
    return combat_of(game).inputs


def odds(game: Game, attacker: Fighter, defender: Fighter, inputs: Mapping[str, object] | None = None) -> Odds:
    combat = combat_of(game)
    values = settled(combat.inputs, inputs or {})
    outcomes, columns = resolve(combat, [attacker], [defender], values)
    (outcome,) = outcomes.values
    worked = ((step, columns[step.id].values[0]) for step in combat.steps if step.show != "never")
    steps = tuple(
        (step.label, value)
        for step, value in worked
        if not isinstance(value, Unknown) and (value or step.show == "always")
    )
    return Odds(attacker, defender, combat.measure, values, outcome, steps, tuple(_explained(combat, steps, outcome)))


def heat_map(
    game: Game, attackers: Sequence[Fighter], defenders: Sequence[Fighter], inputs: Mapping[str, object] | None = None
) -> HeatMap:
    combat, width = combat_of(game), len(defenders)
    if len(attackers) * width > MOST_CELLS:
        raise BadInput(
            f"A heat map of {len(attackers):,} by {width:,} different figures has more than {MOST_CELLS:,} cells. "
            "Compare smaller armies."
        )
    values = settled(combat.inputs, inputs or {})
    outcomes, _ = resolve(combat, attackers, defenders, values)
    hottest = 1 if combat.dice else max((outcome.value or 0 for outcome in outcomes.values), default=0)
    distinct = [
        Cell(one, one.text, None if one.value is None else Fraction(max(one.value, 0), hottest or 1))
        for one in outcomes.values
    ]
    cells = [distinct[code] for code in outcomes.codes]
    rows = tuple(tuple(cells[at * width : (at + 1) * width]) for at in range(len(attackers)))
    return HeatMap(tuple(attackers), tuple(defenders), combat.measure, values, rows)


def odds_json(found: Odds) -> dict[str, Any]:
    """What `odds --json` prints."""
    return {
        "attacker": found.attacker.label,
        "defender": found.defender.label,
        "inputs": as_json(found.inputs),
        found.measure: as_json(found.outcome.value),
        "can_attack": found.outcome.value is not None,
        "reason": found.outcome.reason,
        "summary": found.summary,
        "steps": [{"label": label, "value": as_json(value)} for label, value in found.steps],
        "explanation": list(found.explanation),
    }


def heat_map_json(heat: HeatMap) -> dict[str, Any]:
    def heads(fighters: Sequence[Fighter]) -> list[dict[str, Any]]:
        return [{"label": one.label, "unit": one.entry.name, "count": one.count} for one in fighters]

    distinct = {id(cell): cell for row in heat.cells for cell in row}
    texts = {key: as_json(cell.outcome.value) for key, cell in distinct.items()}
    return {
        "measure": heat.measure,
        "inputs": as_json(heat.inputs),
        "attackers": heads(heat.attackers),
        "defenders": heads(heat.defenders),
        "cells": [[texts[id(cell)] for cell in row] for row in heat.cells],
    }


def lint(game: Game) -> None:
    COMBAT.lint(game)


def _explained(combat: Combat, steps: Sequence[tuple[str, Value]], outcome: Outcome) -> Iterator[str]:
    if outcome.value is None:
        return
    yield from (f"{label}: {shown(value) or BLANK}" for label, value in steps)
    if combat.dice is None:
        yield f"Damage: {show_number(outcome.value)}"
        return
    yield f"Rolls of {combat.dice.name} that hit: {outcome.hits} of {outcome.rolls}"
    labels = ("Misses that the attacker rerolls", "Hits that the defender has rerolled")
    yield from (f"{label}: {count}" for label, count in zip(labels, outcome.rerolls, strict=True) if count)
