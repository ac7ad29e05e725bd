"""Column widths for stats and tables, worked out here because fixed tables are far faster to lay out."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from armybuilder.printing.content import Cell, Row, Stat, Table
from armybuilder.printing.fonts import SMALLEST_POINTS, text_width

_STAT_POINTS, _CELL_POINTS = 12, 10
_ROOMY_STAT = 10.5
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
    """Widths are percentages. Labels with no width take a line above their row. `corner` heads the labels."""

    title: str
    corner: str
    columns: list[tuple[str, str]]
    rows: list[GridRow]
    label_width: str
    classes: str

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


def are_tight(stats: Sequence[Stat], room: float) -> bool:
    """Many stats are set smaller, to stay in one row."""
    return len(stats) * _ROOMY_STAT > room


def icon_room(tight: bool) -> float:
    return 3.2 if tight else 4.0


def value_width(stat: Stat, font: str, tight: bool) -> float:
    return text_width(stat.value, font, _CELL_POINTS if tight or is_wordy(stat.value) else _STAT_POINTS)


def stat_rows(stats: Sequence[Stat], font: str, room: float) -> list[list[tuple[Stat, float]]]:
    tight = are_tight(stats, room)

    def need(stat: Stat) -> float:
        value = value_width(stat, font, tight) + icon_room(tight) * bool(stat.icon)
        label = text_width(stat.label, font, SMALLEST_POINTS) * 0.96
        return min(max(value + (1.4 if tight else 1.8), label + 1.1, 7.5), room)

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


def _beside(table: Table, font: str, spare: float) -> float:
    """The width of the labels' column, or 0 if what the cells leave is too little even for labels that wrap."""
    labels = [row.label for row in table.rows]
    widest = max(text_width(label, font, SMALLEST_POINTS) for label in (table.die, *labels))
    if widest <= spare - 0.6:
        return widest and min(widest + 2.5, spare)
    wrapped = max(widest * 0.6, *(_longest_word(label, font, SMALLEST_POINTS) for label in labels))
    return spare - 3 if wrapped < spare - 4 else 0


def grids(table: Table, font: str, room: float) -> Iterator[Grid]:
    """A table too wide for the card is cut into several, one under the other."""
    heads = column_heads(table)
    cells = [grid_cells(row, len(heads)) for row in table.rows]

    def need(column: int) -> float:
        own = (row[column] for row in cells)
        texts = [_longest_word(c.text, font, SMALLEST_POINTS if c.wordy else _CELL_POINTS) for c in own]
        return min(max([_longest_word(heads[column], font, SMALLEST_POINTS) * 0.96, 3, *texts]) + _GUTTER, room)

    needs = [need(column) for column in range(len(heads))]
    labelled = any(row.label for row in table.rows)
    runs = _runs(needs, room)
    for run in runs:
        own = [needs[column] for column in run]
        spare = room - sum(own)
        beside = _beside(table, font, spare) if labelled else 0
        title, corner = table.title if run is runs[0] else "", table.die
        # A title above the labels saves a line, if it does not crowd the cells.
        title_width = text_width(title, font, SMALLEST_POINTS) + 0.6
        if beside and any(heads) and not corner and title_width <= max(beside, spare - 1.5 * len(own)):
            title, corner, beside = "", title, max(beside, title_width)
        widths = [f"{100 * width / room:.2f}" for width in _share_out(own, room - beside)]
        columns = list(zip(heads[run.start : run.stop], widths, strict=True))
        classes = " ab-crowded" * (spare - beside < len(own)) + " ab-dice" * bool(table.die)
        striped = bool(beside or not labelled)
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
        yield Grid(title, corner, columns, rows, f"{100 * beside / room:.2f}" if beside else "", classes)


def sheet_widths(table: Table, font: str, room: float) -> list[str]:
    """Each column's percentage on a sheet, where the labels take what the cells leave."""
    heads = column_heads(table)
    cells = [grid_cells(row, len(heads)) for row in table.rows]

    def need(column: int) -> float:
        texts = (text_width(row[column].text, font, _CELL_POINTS) for row in cells)
        return min(max(7, _longest_word(heads[column], font, 8), *texts), 60) + 3

    needs = [need(column) for column in range(len(heads))]
    labelled = any(row.label or row.owner or row.note for row in table.rows)
    roomy = sum(needs) + (0 if any(row.note for row in table.rows) else 5 * len(needs))
    widths = _share_out(needs, min(roomy, room * 0.72) if labelled else room)
    return [f"{100 * width / room:.2f}" for width in widths]
