"""Reads one row's cells, and says how they differ from what its entry has."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from catalog.engine.values import Value, is_blank
from catalog.exchange.cells import (
    DATE,
    TICKS,
    Unreadable,
    cell_text,
    from_cell,
    key_text,
    names_in,
    number_text,
    written,
)
from catalog.exchange.columns import Column
from catalog.exchange.imports.identities import Row
from catalog.exchange.imports.model import Edit
from catalog.exchange.listings import Cell, Remark, tidy
from catalog.packs import schemas
from catalog.packs.differences import Difference
from catalog.packs.display import shown
from catalog.packs.games import Game
from catalog.packs.model import Entry, Field
from catalog.packs.problems import Problem, quoted
from catalog.packs.reading import Source
from catalog.packs.spots import Fault, Origin, Spot
from catalog.packs.validation import checked
from catalog.packs.values import read_value
from catalog.packs.words import capitalised, slug

# A source with no text would add a path to each message.
_CELL = Source("", " ")
_UNSAID = {"unique": False, "buyable": True, "text": "", "tags": [], "aliases": [], "icon": ""}
_LONGEST_VALUE = 100_000

# A field's new value as a pack holds it, and in words.
_Change = tuple[Any, Difference]
_Cells = list[tuple[Column, Cell]]


def filled_in(game: Game, rows: Sequence[Row], faults: list[Remark], notes: list[Remark]) -> list[Edit]:
    """`game` already has every row's entry under its new name, so that rows can link to each other."""
    known: dict[object, _Change | None] = {}
    return [edit for row in rows if (edit := _edit(game, row, known, faults, notes))]


def _edit(
    game: Game, row: Row, known: dict[object, _Change | None], faults: list[Remark], notes: list[Remark]
) -> Edit | None:
    sheet, listing = row.sheet, row.sheet.listing
    kind = game.kinds[sheet.kind.id]
    entry = game.entries.get(row.edit.ref) if row.edit else None
    keys, fields, differences = dict(row.edit.keys if row.edit else {}), {}, []
    by_field: dict[str, _Cells] = {}
    for column in sheet.columns:
        if column.target is None or (cell := row.record.cells.get(column.index)) is None:
            continue
        if cell.fault:
            faults.append(listing.remark(cell.fault, cell.row, column.heading))
        elif column.target.field:
            by_field.setdefault(column.target.field, []).append((column, cell))
        else:
            try:
                for key, old, new in _key_change(game, row, entry, column.target.key, cell.text):
                    keys[key] = new
                    differences.append(Difference(key, capitalised(key), old, cell_text(None, new)))
            except Unreadable as error:
                faults.append(listing.remark(str(error), cell.row, column.heading))
    for id, cells in by_field.items():
        field, (column, cell) = kind.fields[id], cells[0]
        before = entry.stats[id] if entry else field.default
        # New entries' columns hold the same few values again and again.
        usual = (field, cell.text, listing.decimal_commas) if before is field.default and _is_whole(cells) else None
        if usual in known:
            change = known[usual]
        else:
            count = len(faults)
            change = _field_change(game, field, before, row, cells, faults)
            if usual and len(faults) == count:
                known[usual] = change
        if change:
            fields[id] = change[0]
            differences.append(change[1])
            if field.type == "text" and DATE.fullmatch(cell.text):
                message = f"{quoted(cell.text)} looks like a date. If the spreadsheet made it one, type it again."
                notes.append(listing.remark(message, cell.row, column.heading))
    return row.edit and replace(row.edit, kind=kind, keys=keys, fields=fields, differences=tuple(differences))


def _is_whole(cells: _Cells) -> bool:
    return len(cells) == 1 and not (cells[0][0].target and cells[0][0].target.part)


def _field_change(
    game: Game, field: Field, before: Value, row: Row, cells: _Cells, faults: list[Remark]
) -> _Change | None:
    (column, cell), held, count = cells[0], written(game, field, before), len(faults)
    same = _is_whole(cells) and cell.text == tidy(cell_text(field, held))
    value = before if same else _value(game, field, held, row, cells, faults)
    after = field.default if value is None else value
    if len(faults) > count:
        return None
    if field.required and is_blank(after):
        faults.append(row.sheet.listing.remark(f"{field.label} is needed, and is blank.", cell.row, column.heading))
    elif after is not before and written(game, field, after) != held:
        return written(game, field, value), Difference(field.id, field.label, shown(before, field), shown(after, field))
    return None


def _key_change(game: Game, row: Row, entry: Entry | None, key: str, text: str) -> Iterator[tuple[str, str, Any]]:
    if row.edit is None or entry is None:
        return
    was = row.edit.entry
    if key == "id":
        if was is None and row.edit.id != slug(row.edit.name):
            _checked(key, row.edit.id)
    elif key == "name":
        if "name" in row.edit.keys:
            # Checking costs more than all else in a row, and only its length can be wrong with a name.
            yield key, was.name if was else "", _checked(key, text) if len(text) > 100 else row.edit.name
    elif text != tidy(old := key_text(entry, key)):
        unsaid = _UNSAID.get(key)
        data: Any = names_in(text) if isinstance(unsaid, list) else text
        data = TICKS.get(text.lower(), text) if isinstance(unsaid, bool) else data
        new = _checked(key, data) if text not in ("", "-") else unsaid
        if cell_text(None, new) != cell_text(None, entry.item.get(key, unsaid)):
            if new is None and entry.pack.id != game.pack.id:
                raise Unreadable(f"The {key} of an entry from {entry.pack.name} can be replaced, but not cleared.")
            yield key, old, new


def _checked(key: str, value: Any) -> Any:
    problems: list[Problem] = []
    data = checked({"entries": {"kind": [{"name": "entry", key: value}]}}, schemas.PACK, _CELL, problems)
    if problems:
        raise Unreadable(problems[0].message)
    return data["entries"]["kind"][0][key]


def _value(game: Game, field: Field, held: Any, row: Row, cells: _Cells, faults: list[Remark]) -> Value:
    """Columns for a grid's cells change only those cells; columns for a table's rows are the whole table."""
    listing = row.sheet.listing
    data = dict(held or {}) if field.type == "grid" else {}
    count = len(faults)
    for column, cell in cells:
        part = column.target.part if column.target else ""
        try:
            if len(cell.text) > _LONGEST_VALUE:
                raise Unreadable(f"A value may have at most {_LONGEST_VALUE:,} characters.")
            if not part:
                return _read(game, field, from_cell(game, field, cell.text, listing.decimal_commas))
            if field.type == "grid":
                data[part] = number_text(game, field, cell.text, listing.decimal_commas)
                _read(game, field, {part: data[part]})
            elif cell.text:
                data[part] = cell.text
            if column is cells[-1][0] and len(faults) == count and any(data.values()):
                return _read(game, field, data)
        except Unreadable as error:
            faults.append(listing.remark(str(error), cell.row, column.heading))
    return None


def _read(game: Game, field: Field, data: Any) -> Value:
    origin = Origin(_CELL, game.pack.id, frozenset(layer.id for layer in game.pack.layers))
    try:
        value = read_value(game, field, Spot(data[0] if data in (["-"], [""]) else data, origin))
    except Fault as fault:
        raise Unreadable(str(fault).removeprefix(f"{field.label}: ")) from None
    if origin.problems:
        raise Unreadable(" ".join(problem.message for problem in origin.problems))
    return value
