"""An entry's tables, for a card or a sheet."""

from collections.abc import Mapping, Sequence

from armybuilder.printing.compose.layouts import TableSpec
from armybuilder.printing.content import Cell, Row, Table
from catalog.engine.values import Stats, Value, is_blank, listed
from catalog.packs.display import BLANK, shown
from catalog.packs.games import Game
from catalog.packs.model import Field, are_stats


def cell(field: Field, value: Value, before: Value) -> Cell:
    return Cell(shown(value, field) or BLANK, value != before)


def table_of(game: Game, spec: TableSpec, stats: Stats, before: Stats) -> Table | None:
    """Cells that differ from `before`, the entry's stats outside any army, are marked. Blank rows are left out."""
    if (whole := spec.whole) and whole.type == "table":
        results = {roll: shown(result) for roll, result in _mapping(stats[whole.id]).items()}
        return dice_table(whole.label, whole.dice.name, results) if results and whole.dice else None
    if whole:
        return _rows(whole, listed(stats[whole.id]), listed(before[whole.id]), headed=game.imported)
    heads: Sequence[str] = spec.columns
    filled = []
    for label, fields in spec.rows:
        cells: list[Cell] = []
        names: list[str] = []
        for field in fields:
            if field.type == "grid":
                now, was = _mapping(stats[field.id]), _mapping(before[field.id])
                names += [entry.short for entry in game.by_kind[field.to]]
                cells += [cell(field, now.get(entry.name), was.get(entry.name)) for entry in game.by_kind[field.to]]
            else:
                names.append(field.short)
                cells.append(cell(field, stats[field.id], before[field.id]))
        heads = heads or names
        if any(each.text != BLANK for each in cells):
            filled.append(Row(tuple(cells), label))
    return Table(tuple(heads), tuple(filled), spec.title) if filled else None


def dice_table(heading: str, die: str, results: Mapping[str, str]) -> Table:
    return Table((heading,), tuple(Row((result,), roll) for roll, result in results.items()), die=die)


def _mapping(value: Value) -> Stats:
    return value if isinstance(value, Mapping) else {}


def _holds_numbers(column: Field, rows: Sequence[Value]) -> bool:
    """An imported column that is prose in a few profiles may be a number in these."""
    return are_stats([shown(_mapping(row).get(column.id)).strip("-– ") for row in rows])


def _rows(field: Field, rows: Sequence[Value], before: Sequence[Value], *, headed: bool) -> Table | None:
    """A first column of text labels each row, and prose and lists of names run under it, `headed` if several."""
    columns = [
        c for c in field.columns.values() if not c.hidden and any(not is_blank(_mapping(r).get(c.id)) for r in rows)
    ]
    label = columns.pop(0) if columns and columns[0].type == "text" else None
    notes = [column for column in columns if column.type in ("prose", "flag") or column.many]
    notes = [column for column in notes if not (headed and _holds_numbers(column, rows))]
    columns = [column for column in columns if column not in notes]
    made = []
    for at, row in enumerate(map(_mapping, rows)):
        was = _mapping(before[at] if at < len(before) else None)
        said = (n.label * bool(row.get(n.id)) if n.type == "flag" else shown(row.get(n.id), n) for n in notes)
        note = ", ".join(filter(None, said))
        if headed:
            texts = [(n.short, text) for n in notes if (text := shown(row.get(n.id), n)).strip("-– ")]
            note = " ".join(f"{head}: {text}" if len(notes) > 1 else text for head, text in texts)
        made.append(
            Row(
                cells=tuple(cell(column, row.get(column.id), was.get(column.id)) for column in columns),
                label=shown(row.get(label.id)) if label else "",
                note=note,
                note_changed=any(row.get(note.id) != was.get(note.id) for note in notes),
            )
        )
    return Table(tuple(column.short for column in columns), tuple(made), field.short if label else "") if made else None
