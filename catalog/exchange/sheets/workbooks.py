"""Reads and writes spreadsheet programs' own files."""

import io
import json
import re
import subprocess
import sys
import time
import zipfile
from collections.abc import Mapping, Sequence
from contextlib import suppress
from decimal import Decimal
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

lazy import psutil
lazy from xlsxwriter import Workbook

from catalog.engine.numbers import Number, show_number
from catalog.exchange.listings import MOST_CELLS, SHEET_LIMITS, Cell, Grid, check_size, tidy
from catalog.packs.problems import BadInput, Problem

LARGEST_UNPACKED = 64 * 2**20
MOST_SHEETS = 100
LONGEST_SECONDS = 20
MOST_MEMORY = 512 * 2**20

_LONGEST_CELL = 32_767
_UNPACKING = Path(__file__).with_name("unpacking.py")


def is_workbook(content: bytes) -> bool:
    return content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def read_workbook(file: str, content: bytes) -> tuple[list[Grid], list[str]]:
    """The sheets that have something in them, and the names of the hidden ones."""
    sheets = _unpacked(file, content)
    shown = [sheet for sheet in sheets if "rows" in sheet]
    grids, height = [], 0
    for sheet in shown:
        check_size(file, height := height + len(sheet["rows"]), 0)
        check_size(file, 0, len(sheet["rows"][0]))
        rows = [[_cell(value, at) for value in row] for at, row in enumerate(sheet["rows"], 1)]
        for (top, left), (bottom, _) in sheet["merges"]:
            _fill_down(rows[top : bottom + 1], left)
        grids.append(Grid(file if len(shown) == 1 else f"{file}, sheet {sheet['name']}", rows, sheet["name"]))
    return grids, [sheet["name"] for sheet in sheets if "rows" not in sheet]


def workbook_bytes(sheets: Mapping[str, Sequence[Sequence[str | Number]]]) -> bytes:
    """Each sheet's first row is its headings. Text is marked as text, so that editing it does not retype it."""
    buffer = io.BytesIO()
    with Workbook(buffer, {"in_memory": True}) as book:
        plain = book.add_format({"num_format": "@", "valign": "top", "text_wrap": True})
        figure, bold = book.add_format({"valign": "top"}), book.add_format({"bold": True, "bottom": 1})
        for title, rows in sheets.items():
            sheet = book.add_worksheet(_sheet_name(title, [other.name for other in book.worksheets()]))
            sheet.freeze_panes(1, 0)
            for across, column in enumerate(zip(*rows, strict=True)):
                style = plain if all(isinstance(value, str) for value in column) else figure
                sheet.set_column(across, across, min(60, max(len(str(value)) for value in column) + 2), style)
                for down, value in enumerate(column):
                    text = value if isinstance(value, str) else show_number(value)
                    if len(text) > _LONGEST_CELL:
                        raise BadInput(f"{title}, row {down + 1}: a cell is too long for xlsx. Export CSV instead.")
                    if not isinstance(value, str) and "/" not in text and len(text) <= 15:
                        sheet.write_number(down, across, float(value), figure)
                    elif text:
                        sheet.write_string(down, across, text, plain if down else bold)
    return buffer.getvalue()


def _unpacked(file: str, content: bytes) -> list[dict[str, Any]]:
    command = [sys.executable, "-P", str(_UNPACKING), str(MOST_CELLS), str(MOST_SHEETS)]
    size = f"{MOST_SHEETS} sheets and {LARGEST_UNPACKED // 2**20} MB once unpacked, with {SHEET_LIMITS} in all"
    too_large = Problem(f"This is damaged or too large. A workbook may have {size}. Delete any stray cells.", file)
    with suppress(zipfile.BadZipFile, NotImplementedError, ValueError), zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(member.file_size for member in archive.infolist()) > LARGEST_UNPACKED:
            raise BadInput(too_large)
    if (output := _within_limits(command, content)) is None or len(output) > LARGEST_UNPACKED:
        raise BadInput(too_large)
    if isinstance(answer := json.loads(output), str):
        advice = "Save it again as xlsx or CSV, with no password and no stray cells far from the table."
        raise BadInput(Problem(f"This cannot be opened as a spreadsheet ({answer}). {advice}", file))
    return list(answer)


def _within_limits(command: list[str], given: bytes) -> bytes | None:
    """What the command prints, unless it fails. Its memory is watched from here, as macOS enforces no cap on it."""
    deadline = time.monotonic() + LONGEST_SECONDS
    with TemporaryFile() as source, TemporaryFile() as printed:
        source.write(given)
        source.seek(0)
        with subprocess.Popen(command, stdin=source, stdout=printed, stderr=subprocess.DEVNULL) as child:
            while child.poll() is None:
                with suppress(psutil.NoSuchProcess):
                    if time.monotonic() > deadline or psutil.Process(child.pid).memory_info().rss > MOST_MEMORY:
                        child.kill()
                time.sleep(0.003)
        printed.seek(0)
        return None if child.returncode else printed.read(LARGEST_UNPACKED + 1)


def _cell(value: str | float | Mapping[str, str], row: int) -> Cell:
    if isinstance(value, str):
        return Cell(tidy(value), row)
    if isinstance(value, bool):
        return Cell("yes" if value else "no", row)
    if isinstance(value, int | float):
        # A spreadsheet shows 15 digits, and what lies beyond them is only the error of binary fractions.
        return Cell(format(Decimal(f"{value:.15g}"), "f"), row)
    if error := value.get("error"):
        return Cell(error, row, f"The cell's formula gives the error {error}. Mend it, or type the value.")
    date, advice = value.get("date", ""), "Format the column as text and type it again."
    return Cell(date, row, f"The spreadsheet has turned this into a date or time ({date}). {advice}")


def _fill_down(rows: list[list[Cell]], column: int) -> None:
    """A cell that is merged down several rows is meant for each of them."""
    for row in rows[1:]:
        if column < len(row):
            row[column] = Cell(rows[0][column].text, row[column].row, rows[0][column].fault)


def _sheet_name(title: str, taken: list[str]) -> str:
    name = " ".join(re.sub(r"[\[\]:*?/\\'\x00-\x1f]", " ", title).split())[:27] or "Sheet"
    return f"{name} {len(taken) + 1}" if name.lower() in map(str.lower, taken) else name
