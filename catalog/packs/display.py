"""A value as a player reads it."""

from collections.abc import Mapping
from fractions import Fraction

from catalog.engine.numbers import Number, show_number
from catalog.engine.values import Ref, Value
from catalog.packs.model import Field

BLANK = "–"


def shown(value: Value, field: Field | None = None) -> str:
    """Blank gives empty text; whoever draws a cell puts `BLANK` there."""
    if value is None or isinstance(value, str):
        return value or ""
    if isinstance(value, bool):
        return "Yes" if value else "No"
    if isinstance(value, int | Fraction):
        return _measure(value, field)
    if isinstance(value, Ref):
        return value.name if value.rating is None else f"{value.name} {value.rating}"
    if isinstance(value, Mapping):
        columns = field.columns if field else {}
        cells = (
            (columns[key].label if key in columns else key, shown(cell, columns.get(key, field)))
            for key, cell in value.items()
        )
        return ", ".join(f"{label}: {cell}" for label, cell in cells if cell)
    return ("; " if field and field.type == "rows" else ", ").join(shown(item, field) for item in value)


def as_json(value: Value) -> object:
    """Exact numbers become text, and mentions their names."""
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, Mapping):
        return {key: as_json(item) for key, item in value.items()}
    return [as_json(item) for item in value] if isinstance(value, tuple) else shown(value)


def _measure(number: Number, field: Field | None) -> str:
    if field is None:
        return show_number(number)
    gap = "\u00a0" if field.unit[:1].isalpha() else ""
    return f"{field.prefix}{show_number(number)}{gap}{field.unit}"
