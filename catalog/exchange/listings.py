"""What a spreadsheet or a run of stat blocks says, before it is matched to a game."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from catalog.packs.problems import BadInput, Problem

MOST_ROWS = 20_000
MOST_COLUMNS = 500
MOST_CELLS = 1_000_000
SHEET_LIMITS = f"{MOST_ROWS:,} rows, {MOST_COLUMNS} columns and {MOST_CELLS:,} cells"


@dataclass(frozen=True, slots=True)
class Remark:
    """A fault or a note, with its place. Rows and lines count from 1, as the user's own program shows them."""

    message: str
    file: str = ""
    row: int | None = None
    column: str = ""
    counted_in: Literal["row", "line"] = "row"

    def __str__(self) -> str:
        column = self.column and (f"column {self.column}" if self.counted_in == "row" else self.column)
        place = ", ".join(part for part in (self.file, self.row and f"{self.counted_in} {self.row}", column) if part)
        return f"{place}: {self.message}" if place else self.message


@dataclass(frozen=True, slots=True)
class Introduction:
    """An entry that stat blocks bring in on the way: by a heading, or by a list item that describes it."""

    name: str
    row: int
    text: str = ""
    number: str = ""


@dataclass(frozen=True, slots=True)
class Cell:
    """`fault` says why its text is not what was typed."""

    text: str
    row: int
    fault: str = ""
    introduces: tuple[Introduction, ...] = ()


@dataclass(frozen=True, slots=True)
class Record:
    """One row or stat block, by the index of each heading. An absent cell changes nothing; a blank one clears."""

    row: int
    cells: Mapping[int, Cell]


@dataclass(frozen=True, slots=True)
class Grid:
    """A sheet's cells as they lie. `separator` is empty for a workbook."""

    file: str
    rows: list[list[Cell]]
    title: str = ""
    separator: str = ""


@dataclass(frozen=True, slots=True)
class Listing:
    """`title` is the sheet's name, in a workbook that has several. `unread` has all that is in no record."""

    file: str
    headings: tuple[str, ...] = ()
    records: tuple[Record, ...] = ()
    title: str = ""
    counted_in: Literal["row", "line"] = "row"
    decimal_commas: bool = False
    faults: tuple[Remark, ...] = ()
    unread: tuple[Remark, ...] = ()
    notes: tuple[Remark, ...] = ()

    def remark(self, message: str, row: int | None = None, column: str = "") -> Remark:
        return Remark(message, self.file, row, column, self.counted_in)

    def texts(self, index: int) -> list[str]:
        """What is filled in under one heading."""
        return [cell.text for record in self.records if (cell := record.cells.get(index)) and cell.text]


def tidy(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "").strip().strip("\ufeff\u200b").strip()


def check_size(file: str, rows: int, columns: int) -> None:
    # Title rows and headings come on top of the entries.
    if rows > MOST_ROWS + 100 or columns > MOST_COLUMNS or rows * columns > MOST_CELLS:
        raise BadInput(Problem(f"A sheet may have at most {SHEET_LIMITS}. Split it, or delete stray cells.", file))
