"""A value as the text of one cell, and back. The pack layer reads the values; this only spells and splits them."""

import re
from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from catalog.engine.numbers import show_number
from catalog.engine.values import Ref, Value
from catalog.exchange.columns import AGAINST
from catalog.packs.games import Game
from catalog.packs.model import Entry, Field
from catalog.packs.problems import quoted
from catalog.packs.values import rolls_of
from catalog.packs.words import slug

NUMERIC = ("number", "cost", "limit")
DATE = re.compile(
    r"\d{1,2}[-. ](?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\b.{0,6}|\d{1,4}([-./])\d\d?\1(?:19|20)\d\d"
    r"|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)-\d\d|(?:19|20)\d\d-\d\d-\d\d",
    re.IGNORECASE,
)
TICKS = {"x": "yes", "✓": "yes", "✔": "yes", "1": "yes", "0": "no"}

_FIGURES = re.compile(r"\d(?:[\d.,]|[ '’\u00a0\u202f](?=\d{3}\b))*\d")
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:([^\d])\d{3})(?:\1\d{3})*(?:(?!\1)[.,](\d+))?")
_SCIENTIFIC = re.compile(r"-?\d(?:[.,]\d+)?[eE][+-]\d\d")
_PAIR = re.compile(r"([^:=]+)[:=](.*)", re.DOTALL)
_ESCAPES = {"\\": "\\\\", "|": "\\|", "\n": "\\n"}


class Unreadable(Exception):
    """A cell's text has no clear meaning. The message says why."""


def written(game: Game, field: Field, value: Value) -> Any:
    """A value as a pack document holds it. Anything blank is None."""
    if isinstance(value, Ref):
        sole = [term.tag for term in game.vocabulary.meanings(value.name) if term.group == field.to] == [value.id]
        name = value.name if sole else value.id
        return name if value.rating is None else f"{name} {value.rating}"
    if isinstance(value, tuple):
        items = [written(game, field, item) for item in value]
        return items[0] if len(items) == 1 and field.many else items or None
    if isinstance(value, Mapping):
        cells = {key: written(game, field.columns.get(key, field), item) for key, item in value.items()}
        return {key: cell for key, cell in cells.items() if cell is not None} or ({} if field.columns else None)
    if isinstance(value, bool):
        return "yes" if value else "no"
    return value or None if value is None or isinstance(value, str) else show_number(value)


def cell_text(field: Field | None, data: Any) -> str:
    """`data` is as `written` gives it."""
    if isinstance(data, bool):
        return "yes" if data else "no"
    if data is None or isinstance(data, str):
        return data or ""
    if field and field.type == "rows":
        return "\n".join(" | ".join(_row_cells(field, row)) or "|" for row in data)
    if isinstance(data, dict):
        return "\n".join(f"{key}: {_escaped(item)}" for key, item in data.items())
    return ("\n" if any(re.search("[,;]", item) for item in data) else ", ").join(data)


def key_text(entry: Entry, key: str) -> str:
    return entry.id if key == "id" else cell_text(None, entry.item.get(key))


def from_cell(game: Game, field: Field, text: str, decimal_commas: bool = False) -> Any:
    """A cell's text in the shape that a pack document would give it."""
    if len(text) <= 1 and not text.isalnum() and text not in TICKS:
        return text
    match field.type:
        case "number" | "cost" | "limit":
            return number_text(game, field, text, decimal_commas)
        case "flag":
            return TICKS.get(text.lower(), text)
        case "choice" | "link":
            return _items(text)
        case "grid":
            return _grid(game, field, text, decimal_commas)
        case "table":
            return _table(text)
        case "rows":
            return [_row(game, field, line, decimal_commas) for line in _items(text)]
    return text


def names_in(text: str) -> list[str]:
    items = _items(text)
    return (
        items if len(items) > 1 else [word.strip() for item in items for word in re.split("[,;]", item) if word.strip()]
    )


def number_text(game: Game, field: Field, text: str, decimal_commas: bool) -> str:
    if text.isdecimal() and len(text) <= 15:
        return str(int(text))
    if DATE.fullmatch(text):
        raise Unreadable(f"{quoted(text)} has become a date. Format the column as text and type it again.")
    currency = game.currencies.get(field.currency)
    for word in (f"{field.unit}s",) if field.unit else (currency.name, currency.short) if currency else ():
        if text.lower().endswith(word.lower()):
            text = text[: -len(word)].strip()
    return plain_figures(text, decimal_commas)


def plain_figures(text: str, decimal_commas: bool = False) -> str:
    """`12,5` and `1.234,5` with a decimal point and no grouping."""

    def respelt(match: re.Match[str]) -> str:
        if not (grouped := _GROUPED.fullmatch(figures := match[0])):
            return figures.replace(",", ".") if re.fullmatch(r"\d+,\d+", figures) else figures
        mark, fraction = grouped[1], grouped[2]
        whole = (figures[: grouped.start(2) - 1] if fraction else figures).replace(mark, "")
        if fraction or mark not in ".," or figures.count(mark) > 1:
            return f"{whole}.{fraction}" if fraction else whole
        if mark == "." and not decimal_commas:
            return figures
        decimal = figures.rstrip("0").rstrip(".,")
        decimal += "0" if decimal == figures else ""
        raise Unreadable(f"{quoted(figures)} could be thousands or a decimal. Write {whole} or {decimal}.")

    if _SCIENTIFIC.fullmatch(text):
        return format(Decimal(text.replace(",", ".")).normalize(), "f")
    return _FIGURES.sub(respelt, text)


def _items(text: str) -> list[str]:
    return [re.sub(r"^[-*•>]\s+", "", line.strip()) for line in text.split("\n") if line.strip()]


def _escaped(text: str) -> str:
    return text.translate(str.maketrans(_ESCAPES))


def _unescaped(text: str) -> str:
    return re.sub(r"\\([\\|n])", lambda match: "\n" if match[1] == "n" else match[1], text).strip()


def _by_key(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    seen = set()
    for key, _ in pairs:
        if slug(key) in seen:
            raise Unreadable(f"{quoted(key)} is given twice. Keep one.")
        seen.add(slug(key))
    return dict(pairs)


def _grid(game: Game, field: Field, text: str, decimal_commas: bool) -> Any:
    items = _items(text)
    if len(items) == 1 and not re.search("[:=]", text):
        items = re.split(r"\s*[;/]\s*|,\s+|\s+" if re.search(r"[;/\s]", items[0]) else ",", items[0])
    elif len(items) == 1 and len(re.findall("[:=]", text)) > 1:
        items = re.split(r"\s*;\s*|,\s+", items[0])
    if not re.search("[:=]", text):
        return [number_text(game, field, item, decimal_commas) for item in items]
    pairs = []
    for item in items:
        if not (pair := re.fullmatch(r"(.+)[:=](.*)", item)):
            raise Unreadable(f"{quoted(item)} needs a name, a colon and a number, like the others.")
        key = pair[1].strip()
        if (against := AGAINST.match(key)) and not game.named(field.to, key):
            key = key[against.end() :]
        known = game.named(field.to, key)
        pairs.append(
            (f"{field.to}/{known}" if known else key, number_text(game, field, pair[2].strip(), decimal_commas))
        )
    return _by_key(pairs)


def _table(text: str) -> Any:
    items = _items(text)
    if len(items) == 1:
        items = re.split(r"[,;]\s*(?=\d+(?:\s*[-–]\s*\d+)?\s*[:=])" if _PAIR.match(text) else r"\s*[,;]\s*", items[0])
    pairs = [pair for item in items if (pair := _PAIR.fullmatch(item)) and rolls_of(pair[1])]
    if pairs and len(pairs) < len(items):
        raise Unreadable("Start every line with its roll, as in 1-3: ..., or none of them.")
    return _by_key([(pair[1].strip(), _unescaped(pair[2])) for pair in pairs]) or [*map(_unescaped, items)]


def _row_cells(field: Field, row: Mapping[str, Any]) -> list[str]:
    labels = [slug(column.label) for column in field.columns.values()]
    return [
        f"{column.label if labels.count(slug(column.label)) == 1 and ':' not in column.label else key}: "
        + _escaped(cell_text(column, row[key]))
        for key, column in field.columns.items()
        if key in row and not column.formula
    ]


def _row(game: Game, field: Field, line: str, decimal_commas: bool) -> dict[str, Any]:
    """Cells are split by `|`, and each goes by its label or else by its place."""
    columns = [column for column in field.columns.values() if not column.formula]
    named = {slug(word): c for c in columns for word in (*c.aliases, c.short, c.label, c.id)}
    pairs = []
    for at, cell in enumerate(re.findall(r"(?:^|\|)((?:\\.?|[^\\|])*)", line if line[0] != "|" else f" {line}")):
        label, colon, text = cell.partition(":")
        if not (colon and (column := named.get(slug(label)))):
            if not cell.strip():
                continue
            if at >= len(columns):
                raise Unreadable(f"{quoted(line)} has more than the {len(columns)} cells of a row.")
            column, text = columns[at], cell
        pairs.append((column.id, from_cell(game, column, _unescaped(text), decimal_commas)))
    return _by_key(pairs)
