"""Sets units' costs against one stat, or against how well they attack, to show those that are priced oddly."""

import statistics
from dataclasses import dataclass
from fractions import Fraction

from catalog.engine.numbers import Number
from catalog.engine.values import Value
from catalog.packs.games import Game
from catalog.packs.model import Entry, Field
from catalog.packs.problems import BadInput
from catalog.play.fighters import fighter
from catalog.play.odds import has_odds, heat_map

ODDS = "@odds"
MOST_OPPONENTS = 16
# How many standard deviations from the trend make an outlier.
_UNUSUAL = 2


@dataclass(frozen=True, slots=True)
class Point:
    """`usual` is what the trend says that it should cost. Being an estimate, it is not exact."""

    entry: Entry
    measure: Number
    cost: Number
    usual: float
    outlier: bool


def costs_of(game: Game) -> dict[str, str]:
    return {field.id: field.label for field in _unit_fields(game) if field.type == "cost"}


def measures_of(game: Game) -> dict[str, str]:
    stats = {field.id: field.label for field in _unit_fields(game) if field.type == "number"}
    return stats | ({ODDS: "Average attack against other units"} if has_odds(game) else {})


def balance(game: Game, cost: str, measure: str) -> list[Point]:
    if cost not in costs_of(game) or measure not in measures_of(game):
        raise BadInput(
            f"Choose a cost from {', '.join(costs_of(game))} and a stat from {', '.join(measures_of(game))}."
        )
    units = [unit for unit in game.with_role("unit") if unit.buyable]
    measures = _attacks(game, units) if measure == ODDS else [game.profile(unit).get(measure) for unit in units]
    given = zip(units, map(_number, measures), (_number(game.profile(unit).get(cost)) for unit in units), strict=True)
    known = [(unit, across, up) for unit, across, up in given if across is not None and up is not None]
    if not known:
        return []
    xs, ys = [float(x) for _, x, _ in known], [float(y) for _, _, y in known]
    slope, start = statistics.linear_regression(xs, ys) if len(set(xs)) > 1 else (0, statistics.fmean(ys))
    gaps = [y - start - slope * x for x, y in zip(xs, ys, strict=True)]
    allowed = max(_UNUSUAL * statistics.pstdev(gaps), 1e-6)
    return [Point(*each, float(each[2]) - gap, abs(gap) > allowed) for each, gap in zip(known, gaps, strict=True)]


def _unit_fields(game: Game) -> list[Field]:
    return [field for kind in game.kinds.values() if kind.role == "unit" for field in kind.fields.values()]


def _number(value: Value) -> Number | None:
    return value if isinstance(value, int | Fraction) and not isinstance(value, bool) else None


def _attacks(game: Game, units: list[Entry]) -> list[Value]:
    fighters = [fighter(game, unit.ref) for unit in units]
    opponents = fighters[:: len(fighters) // MOST_OPPONENTS + 1]
    rows = heat_map(game, fighters, opponents).cells if fighters else ()
    return [round(Fraction(sum(cell.outcome.value or 0 for cell in row), len(row)), 2) for row in rows]
