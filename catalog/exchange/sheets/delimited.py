"""Reads and writes CSV and TSV."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice

from catalog.engine.numbers import parse_number
from catalog.exchange.headings import usual_meaning
from catalog.exchange.listings import Cell, Grid, check_size, tidy
from catalog.packs.problems import BadInput, Problem

_SEPARATORS = "\t;,|"
_DECLARED = re.compile(r'"?sep=([^\w\s"]|\t)"?[\t;,]*\n', re.IGNORECASE)
# A spreadsheet would run such a cell. An apostrophe before it keeps it text, and is taken off on the way back.
_FORMULA = re.compile(r"'*[=+\-@].", re.DOTALL)
_SAMPLED = 40


def read_delimited(file: str, text: str) -> Grid:
    separator = separator_of(text)
    if declared := _DECLARED.match(text):
        text = text[declared.end() :]
    rows: list[list[Cell]] = []
    width = 0
    try:
        for row in csv.reader(io.StringIO(_well_quoted(text, separator)), delimiter=separator, strict=True):
            while row and not row[-1].strip():
                row.pop()
            width = max(width, len(row))
            check_size(file, len(rows) if row else len(rows) // 100, width if row else 0)
            rows.append([Cell(_unguarded(tidy(cell)), len(rows) + 1) for cell in row])
    except csv.Error:
        message = f'Row {len(rows) + 1} has a quotation mark (") that is not closed, or a cell that is far too long.'
        raise BadInput(Problem(f'{message} Inside a quoted cell, write "" for each one.', file)) from None
    return Grid(file, rows, separator=separator)


def separator_of(text: str) -> str:
    """The one that sets a name heading apart, or else that splits the most rows alike."""
    if declared := _DECLARED.match(text):
        return declared[1]

    def merit(separator: str) -> tuple[bool, bool, int]:
        rows = list(islice(csv.reader(io.StringIO(text[:50_000]), delimiter=separator), _SAMPLED))
        widths = Counter(len(row) for row in rows if any(row))
        for row in rows:
            if any(usual_meaning(cell) == "name" for cell in row):
                return True, len(row) > 1, widths[len(row)]
        return False, False, max((count * width for width, count in widths.items() if width > 1), default=0)

    return max(_SEPARATORS, key=merit)


def delimited_bytes(rows: Iterable[Sequence[str]], separator: str) -> bytes:
    """With a byte-order mark, without which Excel misreads UTF-8."""
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([_guarded(cell) for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _well_quoted(text: str, separator: str) -> str:
    """Drops spaces around quoted cells. Pasted cells come unquoted even if they start with a quotation."""
    gap = re.escape(separator)
    pasted = r'|("[^"\t\n]*+"[^\t\n]*+)' if separator == "\t" else ""
    cell = rf'(?:^|(?<={gap})) *+(?:("(?:[^"]++|"")*+") *+(?={gap}|$){pasted})'
    return re.sub(cell, lambda match: match[1] or '"' + match[2].replace('"', '""') + '"', text, flags=re.MULTILINE)


def _guarded(text: str) -> str:
    negative = text.startswith("-") and parse_number(text) is not None
    return f"'{text}" if _FORMULA.match(text) and not negative else text


def _unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text
