"""What a stat can hold."""

from collections.abc import Mapping
from dataclasses import dataclass

from catalog.engine.numbers import Number


@dataclass(frozen=True, slots=True)
class Ref:
    """A stat's mention of another entry, perhaps with a rating: `Fearless 2`."""

    id: str
    name: str
    rating: Number | None = None


type Value = Number | str | bool | Ref | tuple[Value, ...] | Mapping[str, Value] | None
type Stats = Mapping[str, Value]


def is_blank(value: Value) -> bool:
    """Blank is not zero: a blank attack cannot be made, and an attack of 0 can."""
    return value is None or value in ("", ())


def listed(value: Value) -> tuple[Value, ...]:
    if isinstance(value, tuple):
        return value
    return () if value is None else (value,)


def comparable(value: Value) -> Value:
    """Names compare in any letter case, whether they are text or mentions."""
    if isinstance(value, Ref):
        return value.name.casefold()
    return value.casefold() if isinstance(value, str) else value
