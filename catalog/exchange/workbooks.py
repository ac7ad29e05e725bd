"""Reads and writes spreadsheet programs' own files."""

import io
import re
import zipfile
import zlib
from collections.abc import Mapping, Sequence
from decimal import Decimal

from catalog.engine.numbers import Number, show_number
from catalog.exchange.listings import Cell, Grid, check_size, tidy
from catalog.packs.problems import BadInput, Problem

LARGEST_UNPACKED = 64 * 2**20
MOST_SHEETS = 100

_LONGEST_CELL = 32_767
_FILLED_CELL = re.compile(rb"""<(?:\w+:)?c\s[^<>]*?\br=["']([A-Z]{1,9})(\d{1,12})["'][^<>]*+(?<!/)>""")
_ODS_PART = "content.xml"
_ODS_TAG = re.compile(rb"<table:(table|table-row|(?:covered-)?table-cell)(?=[\s/>])([^<>]*+)")
_REPEATED = re.compile(rb"""-repeated\s*=\s*["'](\d{1,12})""")


def is_workbook(content: bytes) -> bool:
    return content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def read_workbook(file: str, content: bytes) -> tuple[list[Grid], list[str]]:
    """The sheets that have something in them, and the names of the hidden ones."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        parts = _checked_parts(file, content) if content.startswith(b"PK") else []
        # The reader gives no merged cells for ods.
        merges = _ODS_PART not in parts
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        if len(book.sheet_names) > MOST_SHEETS:
            raise BadInput(Problem(f"A workbook may have at most {MOST_SHEETS} sheets.", file))
        hidden = [sheet.name for sheet in book.sheets_metadata if sheet.visible != SheetVisibleEnum.Visible]
        sheets: dict[str, list[list[Cell]]] = {}
        for name in (name for name in book.sheet_names if name not in hidden):
            sheet = book.get_sheet_by_name(name, load_merged_cells=merges)
            if sheet.end is None:
                continue
            check_size(file, sheet.end[0] + 1 + sum(map(len, sheets.values())), sheet.end[1] + 1)
            values: Sequence[Sequence[object]] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
            rows = sheets[name] = [[_cell(value, at) for value in row] for at, row in enumerate(values, 1)]
            for (top, left), (bottom, _) in sheet.merged_cell_ranges if merges else []:
                _fill_down(rows[top : bottom + 1], left)
    except (CalamineError, zipfile.BadZipFile, zlib.error, OSError, EOFError, RuntimeError, ValueError) as error:
        message = f"This cannot be opened as a spreadsheet ({error}). Save it again as xlsx or CSV, with no password."
        raise BadInput(Problem(message, file)) from None
    if len(sheets) == 1:
        return [Grid(file, rows, name) for name, rows in sheets.items()], hidden
    return [Grid(f"{file}, sheet {name}", rows, name) for name, rows in sheets.items()], hidden


def workbook_bytes(sheets: Mapping[str, Sequence[Sequence[str | Number]]]) -> bytes:
    """Each sheet's first row is its headings. Text is marked as text, so that editing it does not retype it."""
    from xlsxwriter import Workbook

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


def _checked_parts(file: str, content: bytes) -> list[str]:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(member.file_size for member in archive.infolist()) > LARGEST_UNPACKED:
            raise BadInput(Problem(f"A workbook may unpack to at most {LARGEST_UNPACKED // 2**20} MB.", file))
        # The reader sets memory aside for every cell up to the farthest, before it can be asked how far that is.
        for member in archive.infolist():
            measure = _ods_extent if member.filename == _ODS_PART else _xlsx_extent
            check_size(file, *measure(archive.read(member)))
        return archive.namelist()


def _xlsx_extent(part: bytes) -> tuple[int, int]:
    places = _FILLED_CELL.findall(part)
    letters = max({letters for letters, _ in places}, key=lambda letters: (len(letters), letters), default=b"")
    width = sum((letter - 64) * 26**power for power, letter in enumerate(reversed(letters)))
    return max((int(row) for _, row in places), default=0), width


def _ods_extent(part: bytes) -> tuple[int, int]:
    down = across = height = width = 0
    for tag in _ODS_TAG.finditer(part):
        times = int(repeated[1]) if (repeated := _REPEATED.search(tag[2])) else 1
        if tag[1] == b"table":
            down = 0
        elif tag[1] == b"table-row":
            down, across = down + times, 0
        else:
            across += times
            if b"value" in tag[2]:
                height, width = max(height, down), max(width, across)
    return height, width


def _cell(value: object, row: int) -> Cell:
    if isinstance(value, str):
        return Cell(tidy(value), row)
    if isinstance(value, bool):
        return Cell("yes" if value else "no", row)
    if isinstance(value, int | float):
        # A spreadsheet shows 15 digits, and what lies beyond them is only the error of binary fractions.
        return Cell(format(Decimal(f"{value:.15g}"), "f"), row)
    if error := getattr(value, "value", ""):
        return Cell(error, row, f"The cell's formula gives the error {error}. Mend it, or type the value.")
    advice = "Format the column as text and type it again."
    return Cell(str(value), row, f"The spreadsheet has turned this into a date or time ({value}). {advice}")


def _fill_down(rows: list[list[Cell]], column: int) -> None:
    """A cell that is merged down several rows is meant for each of them."""
    for row in rows[1:]:
        if column < len(row):
            row[column] = Cell(rows[0][column].text, row[column].row, rows[0][column].fault)


def _sheet_name(title: str, taken: list[str]) -> str:
    name = " ".join(re.sub(r"[\[\]:*?/\\'\x00-\x1f]", " ", title).split())[:27] or "Sheet"
    return f"{name} {len(taken) + 1}" if name.lower() in map(str.lower, taken) else name
