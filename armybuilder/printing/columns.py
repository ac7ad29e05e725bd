"""Column widths for stats and tables, worked out here because fixed tables are far faster to lay out."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from armybuilder.printing.content import Cell, Row, Stat, Table
from armybuilder.printing.fonts import text_width

ICON_ROOM = 4.0
_STAT_POINTS, _CELL_POINTS, _WORDS_POINTS, _HEAD_POINTS = 12, 10, 7.5, 6.5
_GUTTER = 0.7


@dataclass(frozen=True)
class GridCell:
    text: str
    changed: bool
    wordy: bool

    @property
    def classes(self) -> str:
        return ("ab-changed " * self.changed + "ab-wordy" * self.wordy).strip()


@dataclass(frozen=True)
class GridRow:
    label: str
    cells: list[GridCell]
    note: str
    shaded: bool
    note_changed: bool


@dataclass(frozen=True)
class Grid:
    """Widths are percentages. Labels with no width take a line above their row."""

    title: str
    columns: list[tuple[str, str]]
    rows: list[GridRow]
    label_width: str
    crowded: bool

    @property
    def labels_beside(self) -> bool:
        return bool(self.label_width)

    @property
    def headed(self) -> bool:
        return any(head for head, _ in self.columns)

    @property
    def span(self) -> int:
        return len(self.columns) + self.labels_beside


def _longest_word(text: str, font: str, points: float) -> float:
    return max((text_width(word, font, points) for word in text.split()), default=0)


def _share_out(needs: Sequence[float], room: float) -> list[float]:
    """As equal as the needs allow."""
    if sum(needs) >= room:
        return [need * room / sum(needs) for need in needs]
    left = room
    for taken, need in enumerate(sorted(needs, reverse=True)):
        level = left / (len(needs) - taken)
        if need <= level:
            break
        left -= need
    return [max(need, level) for need in needs]


def _runs(needs: Sequence[float], room: float) -> list[range]:
    """The fewest runs of even length that each fit the room."""
    runs: list[range] = []
    for count in range(1, len(needs) + 1):
        length = math.ceil(len(needs) / count)
        runs = [range(start, min(start + length, len(needs))) for start in range(0, len(needs), length)]
        if all(sum(needs[index] for index in run) <= room for run in runs):
            break
    return runs


def is_wordy(text: str) -> bool:
    return len(text) > 7 or (len(text) > 3 and not any(character.isdigit() for character in text))


def value_width(stat: Stat, font: str) -> float:
    return text_width(stat.value, font, _CELL_POINTS if is_wordy(stat.value) else _STAT_POINTS)


def stat_rows(stats: Sequence[Stat], font: str, room: float) -> list[list[tuple[Stat, float]]]:
    def need(stat: Stat) -> float:
        value = value_width(stat, font) + ICON_ROOM * bool(stat.icon)
        label = text_width(stat.label, font, _HEAD_POINTS) * 0.96
        return min(max(value + 1.8, label + 1.2, 8.5), room)

    needs = [need(stat) for stat in stats]
    return [
        list(zip((stats[i] for i in run), _share_out([needs[i] for i in run], room), strict=True))
        for run in _runs(needs, room)
    ]


def grid_cells(row: Row, count: int) -> list[GridCell]:
    cells = [Cell(cell) if isinstance(cell, str) else cell for cell in row.cells]
    cells += [Cell("")] * (count - len(cells))
    return [GridCell(cell.text, cell.changed, is_wordy(cell.text)) for cell in cells]


def column_heads(table: Table) -> list[str]:
    count = max([len(table.columns), 1, *(len(row.cells) for row in table.rows)])
    return [*table.columns, *[""] * (count - len(table.columns))]


def grids(table: Table, font: str, room: float) -> Iterator[Grid]:
    """A table too wide for the card is cut into several, one under the other."""
    heads = column_heads(table)
    cells = [grid_cells(row, len(heads)) for row in table.rows]

    def need(column: int) -> float:
        own = (row[column] for row in cells)
        texts = [_longest_word(c.text, font, _WORDS_POINTS if c.wordy else _CELL_POINTS) for c in own]
        return min(max([_longest_word(heads[column], font, _HEAD_POINTS) * 0.96, 3, *texts]) + _GUTTER, room)

    needs = [need(column) for column in range(len(heads))]
    label = max((text_width(row.label, font, _WORDS_POINTS) for row in table.rows), default=0)
    runs = _runs(needs, room)
    for run in runs:
        own = [needs[column] for column in run]
        spare = room - sum(own)
        beside = min(label + 2.5, spare) if 0 < label <= spare - 0.6 else 0
        widths = [f"{100 * width / room:.2f}" for width in _share_out(own, room - beside)]
        columns = list(zip(heads[run.start : run.stop], widths, strict=True))
        crowded = spare - beside < len(own)
        striped = bool(beside or not label)
        rows = [
            GridRow(
                row.label,
                line[run.start : run.stop],
                row.note if run is runs[-1] else "",
                striped and index % 2 == 1,
                row.note_changed,
            )
            for index, (row, line) in enumerate(zip(table.rows, cells, strict=True))
        ]
        title = table.title if run is runs[0] else ""
        yield Grid(title, columns, rows, f"{100 * beside / room:.2f}" if beside else "", crowded)
