"""Applies one effect to a value."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from catalog.engine.definitions import Effect
from catalog.engine.formulas import Formula
from catalog.engine.functions import calculate
from catalog.engine.numbers import MOST_MULTIPLICATIONS, Number, Unknown, exact, power
from catalog.engine.texts import spliced
from catalog.engine.values import Ref, Stats, Value, comparable, listed

MOST_ITEMS = 200
# What a formula calls a row's position, from 1.
ROW = "row"


def changed(effect: Effect, current: Value, names: Stats, times: int = 1) -> Value:
    """`names` are what the effect's formulas can read."""
    if times > 1 and _reads_itself(effect):
        if times > MOST_MULTIPLICATIONS:
            raise Unknown(f"it builds on itself more than {MOST_MULTIPLICATIONS} times over")
        for _ in range(times):
            current = changed(effect, current, {**names, effect.key: current})
        return current
    if effect.column is not None:
        return tuple(
            {**row, effect.column: operate(effect, row.get(effect.column), _worked_out(effect.value, cells), times)}
            if picked
            else row
            for row, cells, picked in _rows(effect, current, names)
        )
    if effect.rows is not None and isinstance(effect.value, Mapping):
        copies = tuple({**row, **effect.value} for row, _, picked in _rows(effect, current, names) if picked)
        return _extended(listed(current), copies[:1], times)
    return operate(effect, current, _worked_out(effect.value, names), times)


def operate(effect: Effect, current: Value, value: Value, times: int) -> Value:
    if effect.operation == "set":
        return value
    if effect.splice is not None:
        return spliced(effect, effect.splice, str(current or ""), value, times)
    if effect.operation in ("at_least", "at_most"):
        return calculate(max if effect.operation == "at_least" else min, current, value)
    if effect.operation == "remove":
        gone = [comparable(item) for item in listed(value)]
        return tuple(item for item in listed(current) if comparable(item) not in gone)
    if effect.operation == "multiply":
        return calculate(lambda number, factor: _within(effect, number, number * power(factor, times)), current, value)
    if isinstance(value, tuple):
        return _extended(listed(current), value, times)
    if isinstance(value, str):
        return f"{current} {value}" if current else value
    if isinstance(value, dict) and isinstance(current, dict):
        value = {key: value.get(key) or 0 for key in current}
    return calculate(lambda number, step: _within(effect, number, number + step * times), current, value)


def _reads_itself(effect: Effect) -> bool:
    """Then each time works on what the time before has left."""
    paths = effect.value.paths if isinstance(effect.value, Formula) else ()
    return effect.aspect == "stat" and not effect.relayed and any(p[0] in (effect.key, effect.column) for p in paths)


def _within(effect: Effect, before: Number, after: Number) -> Number:
    if effect.least is not None:
        after = max(after, min(before, effect.least))
    return after if effect.most is None else min(after, max(before, effect.most))


def _worked_out(value: Value | Formula, names: Stats) -> Value:
    return value(names) if isinstance(value, Formula) else value


def _rows(effect: Effect, current: Value, names: Stats) -> Iterator[tuple[Stats, Stats, bool]]:
    """Each row, what a formula can read there, and whether the effect is for it."""
    for number, row in enumerate(listed(current), 1):
        if isinstance(row, Mapping):
            cells = {**names, ROW: number, **row}
            yield row, cells, effect.rows is None or bool(effect.rows(cells))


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
