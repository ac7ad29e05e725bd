"""Entries and armies as the rows of a spreadsheet."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from catalog.engine.nodes import Placed
from catalog.engine.numbers import Number, show_number
from catalog.engine.values import Value
from catalog.exchange.cells import cell_text, key_text, written
from catalog.exchange.columns import Target, targets
from catalog.exchange.sheets.delimited import delimited_bytes
from catalog.exchange.sheets.workbooks import workbook_bytes
from catalog.packs.armies import Army, Line
from catalog.packs.display import shown
from catalog.packs.games import Game
from catalog.packs.model import Entry, Field, Kind
from catalog.packs.words import capitalised

Rows = list[list[str | Number]]


_SEPARATORS = {".csv": ",", ".tsv": "\t"}


def pack_sheets(game: Game, kinds: Sequence[Kind], extension: str) -> bytes:
    plurals = [kind.plural for kind in kinds]
    return _file({k.plural if plurals.count(k.plural) == 1 else k.id: _entry_rows(game, k) for k in kinds}, extension)


def army_sheet(army: Army, extension: str) -> bytes:
    return _file({"Army": _army_rows(army)}, extension)


def _file(sheets: Mapping[str, Rows], extension: str) -> bytes:
    if extension not in _SEPARATORS:
        return workbook_bytes(sheets)
    (rows,) = sheets.values()
    texts = ([cell if isinstance(cell, str) else show_number(cell) for cell in row] for row in rows)
    return delimited_bytes(texts, _SEPARATORS[extension])


def _entry_rows(game: Game, kind: Kind) -> Rows:
    """Headings, then each entry as it is written: before changes, and without what is worked out."""
    entries = game.by_kind[kind.id]
    columns = dict(sorted(targets(game, kind).items(), key=lambda pair: pair[1].key not in ("id", "name", "")))
    parted = {target.field for target in columns.values() if target.part}
    columns = {
        heading: target
        for heading, target in columns.items()
        if target.part or target.field not in parted
        if target.key in ("id", "name", "") or any(key_text(entry, target.key) for entry in entries)
    }
    return [[*columns], *([_cell(game, entry, target) for target in columns.values()] for entry in entries)]


def _army_rows(army: Army) -> Rows:
    """A row for each line, with its stats as its options leave them, then the totals and the findings."""
    game = army.game
    kinds = dict.fromkeys(line.entry.kind for line in army.lines if line.entry)
    stats = {
        f.id: f for kind in kinds for f in kind.fields.values() if not f.hidden and f.type not in ("cost", "limit")
    }
    currencies = {key: capitalised(currency.name) for key, currency in game.currencies.items()}
    rows: Rows = [
        ["Army", "Unit", "Name", "Count", "Options", *currencies.values(), *(f.label for f in stats.values())]
    ]
    for line in army.lines:
        values = army.state.stats(line.placed) if line.placed else {}
        costs = [line.costs.get(key, "") for key in currencies]
        unit = line.entry.name if line.entry else line.document["unit"]
        rows.append([army.name, unit, line.document.get("name", ""), line.count, _line_options(line), *costs])
        rows[-1] += [_stat(values.get(id), field) for id, field in stats.items()]
    if chosen := [placed for placed in army.force.children if placed.node.key.startswith("options/")]:
        costs = [sum(army.state.spent(placed, key) for placed in chosen) for key in currencies]
        rows.append([army.name, "For the whole army", "", "", _options(chosen), *costs])
    rows.append([army.name, "Total", "", sum(line.count for line in army.lines), "", *army.totals.values()])
    rows.append([army.name, "Verdict", army.verdict.value])
    rows += [[army.name, capitalised(finding.severity.value), finding.message] for finding in army.findings]
    return [row + [""] * (len(rows[0]) - len(row)) for row in rows]


def _cell(game: Game, entry: Entry, target: Target) -> str | Number:
    if target.key:
        return key_text(entry, target.key)
    field, value = entry.kind.fields[target.field], entry.stats[target.field]
    if target.part:
        value = value.get(target.part) if isinstance(value, dict) else None
    return cell_text(field, written(game, field, value)) if (number := _number(value)) is None else number


def _number(value: Value) -> Number | None:
    return value if isinstance(value, int | Fraction) and not isinstance(value, bool) else None


def _stat(value: Value, field: Field) -> str | Number:
    return shown(value, field) if (number := _number(value)) is None else number


def _line_options(line: Line) -> str:
    return _options(line.placed.children) if line.placed else ""


def _options(chosen: list[Placed]) -> str:
    def named(placed: Placed) -> str:
        amount = f"{placed.node.amount} × " if placed.node.amount > 1 else ""
        return amount + placed.definition.name + (f" ({_options(placed.children)})" if placed.children else "")

    return ", ".join(map(named, chosen))
