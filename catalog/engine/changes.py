"""Applies one effect to a value."""

import operator
from collections.abc import Mapping
from dataclasses import replace

from catalog.engine.definitions import Effect
from catalog.engine.formulas import Formula
from catalog.engine.functions import calculate
from catalog.engine.numbers import Unknown, exact
from catalog.engine.values import Ref, Stats, Value, comparable, listed

MOST_MULTIPLICATIONS = 64
MOST_ITEMS = 200


def changed(effect: Effect, current: Value, names: Stats, times: int = 1) -> Value:
    """`names` are what the effect's formulas can read."""
    if effect.column is not None:
        return tuple(_changed_row(effect, effect.column, row, names, times) for row in listed(current))
    return operate(effect, current, _worked_out(effect.value, names), times)


def operate(effect: Effect, current: Value, value: Value, times: int) -> Value:
    if effect.operation == "set":
        return value
    if effect.operation == "remove":
        gone = [comparable(item) for item in listed(value)]
        return tuple(item for item in listed(current) if comparable(item) not in gone)
    if effect.operation == "multiply":
        if times > MOST_MULTIPLICATIONS:
            raise Unknown(f"it multiplies more than {MOST_MULTIPLICATIONS} times over")
        return calculate(lambda number, factor: number * factor**times, current, value)
    if isinstance(value, tuple):
        return _extended(listed(current), value, times)
    if isinstance(value, str):
        return f"{current} {value}" if current else value
    if isinstance(value, dict) and isinstance(current, dict):
        value = {key: value.get(key) or 0 for key in current}
    return calculate(operator.add, current, calculate(operator.mul, value, times))


def _worked_out(value: Value | Formula, names: Stats) -> Value:
    return value(names) if isinstance(value, Formula) else value


def _changed_row(effect: Effect, column: str, row: Value, names: Stats, times: int) -> Value:
    if not isinstance(row, Mapping):
        return row
    names = {**names, **row}
    if effect.rows and not effect.rows(names):
        return row
    return {**row, column: operate(effect, row.get(column), _worked_out(effect.value, names), times)}


def _extended(items: tuple[Value, ...], extra: tuple[Value, ...], times: int) -> tuple[Value, ...]:
    """Adds rows, and names that are not there yet. Ratings add up: Fearless 1 and Fearless 1 make Fearless 2."""
    result = list(items)
    for item in extra:
        names = [comparable(other) for other in result]
        if isinstance(item, Ref) and item.rating is not None:
            item = replace(item, rating=exact(item.rating * times))
        if isinstance(item, Mapping) or comparable(item) not in names:
            result.append(item)
        elif isinstance(item, Ref) and item.rating is not None:
            at = names.index(comparable(item))
            had = old.rating if isinstance(old := result[at], Ref) else None
            result[at] = replace(item, rating=item.rating + (had or 0))
    if len(result) > MOST_ITEMS:
        raise Unknown(f"it makes a list of more than {MOST_ITEMS}")
    return tuple(result)
