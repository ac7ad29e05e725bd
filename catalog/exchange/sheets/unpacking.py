"""A program that turns the workbook on its standard input into JSON. `workbooks.read_workbook` runs it.

Calamine sets memory aside for every cell up to the farthest, and copies a shared or repeated text into each cell that
has it. So a few kilobytes can ask for gigabytes, and when they are not there it aborts its whole process. To start
quickly, this imports nothing of ours.
"""

import io
import json
import resource
import sys

from python_calamine import CalamineError, CalamineWorkbook, CellError, MergedCellsNotSupported, SheetVisibleEnum


def sheets(content: bytes, most_cells: int, most_sheets: int) -> list[dict[str, object]]:
    """One that is hidden has only its `name`, and one that is empty is left out."""
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    found: list[dict[str, object]] = []
    if len(book.sheet_names) > most_sheets:
        raise MemoryError
    for about in book.sheets_metadata:
        if about.visible != SheetVisibleEnum.Visible:
            found.append({"name": about.name})
            continue
        try:
            sheet = book.get_sheet_by_name(about.name, load_merged_cells=True)
            merges = sheet.merged_cell_ranges
        except MergedCellsNotSupported:
            sheet, merges = book.get_sheet_by_name(about.name, load_merged_cells=False), []
        if sheet.end is not None:
            if (most_cells := most_cells - (sheet.end[0] + 1) * (sheet.end[1] + 1)) < 0:
                raise MemoryError
            rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
            found.append({"name": about.name, "rows": rows, "merges": merges})
    return found


def _not_plain(value: object) -> dict[str, str]:
    return {"error": value.value} if isinstance(value, CellError) else {"date": str(value)}


if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    try:
        answer: object = sheets(sys.stdin.buffer.read(), *map(int, sys.argv[1:]))
    except (CalamineError, OSError, OverflowError, ValueError) as error:
        answer = str(error)
    sys.stdout.write(json.dumps(answer, default=_not_plain))
