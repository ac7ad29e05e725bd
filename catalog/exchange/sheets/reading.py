"""Finds the table in a sheet: its headings and its rows, among titles, section headings and totals."""

import re
from collections.abc import Container
from statistics import median

from catalog.engine.numbers import parse_number
from catalog.exchange.headings import squeezed, usual_meaning
from catalog.exchange.listings import Cell, Grid, Listing, Record, Remark
from catalog.packs.problems import quoted

_SEARCHED = 30
_WIDE = 4
_NO_VALUE = re.compile(r"[-–—=:]+|\(.*\)|\[.*\]")


def listing_of(grid: Grid, labels: Container[str], several: bool = False) -> Listing:
    """`labels` are the game's own headings, squeezed."""
    rows = [row for row in grid.rows if _filled(row)]
    top = _heading_row(rows[:_SEARCHED], labels)
    if top is None:
        message = "There is no row of headings. Put Name above the names, and a heading above each other column."
        remarks = (Remark(message if rows else "There is nothing in it.", grid.file),)
        return Listing(grid.file, unread=remarks) if several else Listing(grid.file, faults=remarks)
    given = [" ".join(cell.text.split()) for cell in rows[top]]
    width = max(map(len, rows[top:]))
    headings = tuple(heading or _letters(at) for at, heading in enumerate(given + [""] * (width - len(given))))
    body = rows[top + 1 :]
    wide = sum(map(bool, given)) >= _WIDE and median([len(_filled(row)) for row in body] or [0]) >= _WIDE - 1
    unread = [_skipped(grid, row, "is above the headings") for row in rows[:top]]
    records, faults = [], []
    for row in body:
        number = row[0].row
        if reason := _aside(row, rows[top], wide, row is body[-1]):
            unread.append(_skipped(grid, row, reason))
        elif grid.separator not in "\t" and len(row) > len(given):
            message = f"The row has {len(row)} cells under {len(given)} headings."
            faults.append(Remark(f'{message} Put quotes around any cell with "{grid.separator}".', grid.file, number))
        else:
            records.append(Record(number, dict(enumerate(row + [Cell("", number)] * (width - len(row))))))
    return Listing(
        grid.file,
        headings,
        tuple(records),
        title=grid.title if several else "",
        decimal_commas=grid.separator == ";",
        faults=tuple(faults),
        unread=tuple(unread),
    )


def _filled(row: list[Cell]) -> list[str]:
    return [cell.text for cell in row if cell.text]


def _heading_row(rows: list[list[Cell]], labels: Container[str]) -> int | None:
    texts = [_filled(row) for row in rows]
    widest = max(map(len, texts), default=0)
    merits = []
    for at, row in enumerate(texts):
        known = sum(squeezed(text) in labels or usual_meaning(text) not in ("", "total") for text in row)
        wide = len(row) * 2 > widest
        figures = any(parse_number(text) is not None for text in row)
        named = any(usual_meaning(text) == "name" for text in row)
        if known > 1 or (wide and (named or not figures)) or (named and at == 0):
            merits.append((known if known > 1 else 0, named and wide, wide, -at))
        elif wide and figures and not merits:
            # Figures with no headings above them: a later row of plain words is not the headings either.
            merits.append((0, False, True, 1))
    return None if not merits or max(merits)[-1] > 0 else -max(merits)[-1]


def _aside(row: list[Cell], headings: list[Cell], wide: bool, last: bool) -> str:
    """Why a row is not an entry, if it is not."""
    texts = _filled(row)
    if squeezed(texts[0]) == squeezed(_filled(headings)[0]) and len(texts) > 1:
        return "repeats the headings" if [*map(squeezed, texts)] == [*map(squeezed, _filled(headings))] else ""
    if len(texts) == 1 and (wide or texts[0].startswith("# ")):
        return "is alone in its row, so it is taken for a title or a comment"
    if len(texts) > 1 and all(_NO_VALUE.fullmatch(text) for text in texts):
        return "has only dashes or remarks in brackets"
    if usual_meaning(texts[0]) == "total" and (last or all(parse_number(text) is not None for text in texts[1:])):
        return "is taken for a total"
    return ""


def _skipped(grid: Grid, row: list[Cell], reason: str) -> Remark:
    return Remark(f"{quoted(', '.join(_filled(row)))} {reason}, and was not read.", grid.file, row[0].row)


def _letters(index: int) -> str:
    """A column with no heading goes by its letter."""
    return (_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)
