"""What a formula's signs and functions do. A blank stays blank, and a grid is worked out cell by cell."""

import math
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from typing import Any

from catalog.engine.numbers import Number, Unknown, exact
from catalog.engine.values import Ref, Value, comparable, is_blank, listed


def as_number(value: Value) -> Number:
    if isinstance(value, int | Fraction):
        return value
    if value is None:
        raise Unknown("a number that it needs is blank")
    shown = f'"{value}"' if isinstance(value, str) else "a name or list"
    raise Unknown(f"{shown} is not a number")


def calculate(operation: Callable[..., Any], *values: Value) -> Value:
    for value in values:
        if value is None:
            return None
        if isinstance(value, dict):
            return {
                key: calculate(operation, *[v.get(key) if isinstance(v, dict) else v for v in values]) for key in value
            }
    try:
        return exact(operation(*map(as_number, values)))
    except ZeroDivisionError:
        raise Unknown("it divides by zero") from None


def compare(operation: Callable[[Any, Any], bool], left: Value, right: Value) -> bool:
    return left is not None and right is not None and operation(as_number(left), as_number(right))


def contains(whole: Value, part: Value) -> bool:
    return comparable(part) in map(comparable, listed(whole))


def member(whole: Value, key: Value) -> Value:
    """A cell of a grid, a stat of a thing, or one column of a list of rows."""
    if isinstance(whole, tuple):
        return tuple(cell for row in whole for cell in listed(member(row, key)))
    if not isinstance(whole, Mapping):
        return None
    if isinstance(key, str) and key in whole:
        return whole[key]
    wanted = comparable(key)
    return next((value for name, value in whole.items() if name.casefold() == wanted), None)


def _numbers(values: tuple[Value, ...]) -> Iterator[Number]:
    for value in values:
        if isinstance(value, Mapping):
            yield from _numbers(tuple(value.values()))
        elif isinstance(value, tuple):
            yield from _numbers(value)
        elif value is not None:
            yield as_number(value)


def _rating(mentions: Value, name: Value) -> Value:
    wanted = comparable(name)
    return sum(ref.rating or 0 for ref in listed(mentions) if isinstance(ref, Ref) and comparable(ref) == wanted)


# Each function with the number of values that it takes; 0 is any number.
FUNCTIONS: Mapping[str, tuple[Callable[..., Value], int]] = {
    "min": (lambda *values: min(_numbers(values), default=None), 0),
    "max": (lambda *values: max(_numbers(values), default=None), 0),
    "sum": (lambda *values: exact(sum(_numbers(values))), 0),
    "count": (lambda value: len(listed(value)), 1),
    "floor": (lambda value: calculate(math.floor, value), 1),
    "ceil": (lambda value: calculate(math.ceil, value), 1),
    "round": (lambda value: calculate(lambda number: math.floor(number + Fraction(1, 2)), value), 1),
    "abs": (lambda value: calculate(abs, value), 1),
    "clamp": (lambda *values: calculate(lambda number, low, high: max(low, min(high, number)), *values), 3),
    "given": (lambda value: not is_blank(value), 1),
    "first": (lambda *values: next((value for value in values if not is_blank(value)), None), 0),
    "rating": (_rating, 2),
}
