"""The first step of an import: from the bytes of a file or a paste to listings."""

from dataclasses import replace
from pathlib import PurePath

lazy from charset_normalizer import from_bytes

from catalog.exchange.headings import squeezed
from catalog.exchange.listings import Listing, Remark
from catalog.exchange.sheets.delimited import read_delimited
from catalog.exchange.sheets.reading import listing_of
from catalog.exchange.sheets.workbooks import is_workbook, read_workbook
from catalog.exchange.statblocks.parsing import looks_like_blocks
from catalog.exchange.statblocks.reading import read_post
from catalog.packs.games import Game
from catalog.packs.model import Field
from catalog.packs.problems import BadInput, Problem
from catalog.packs.reading import expect_size
from catalog.packs.sources import DOCUMENTS

EXTENSIONS = (".csv", ".tsv", ".xlsx", ".ods", ".txt")
# Old code pages cannot be told apart by a few names, so only the usual one is offered, and the preview says so.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]


def read(game: Game, name: str, content: bytes, encoding: str = "") -> list[Listing]:
    """One listing for each sheet. What cannot be opened at all raises `BadInput`."""
    suffix = PurePath(name).suffix.lower()
    expect_size(name, len(content))
    if suffix in (*DOCUMENTS, ".zip"):
        raise BadInput(Problem(f"Packs and rosters need no importing. Import takes {', '.join(EXTENSIONS)}.", name))
    labels = _labels(game)
    if is_workbook(content):
        grids, hidden = read_workbook(name, content)
        if not grids:
            raise BadInput(Problem("There is nothing in it.", name))
        first, *rest = (listing_of(grid, labels, several=len(grids) > 1) for grid in grids)
        unread = tuple(Remark(f"The sheet {title} is hidden, and was not read.", name) for title in hidden)
        return [replace(first, unread=unread + first.unread), *rest]
    text, notes = _decoded(name, content, encoding)
    if "\0" in text:
        raise BadInput(Problem("This is neither a spreadsheet nor text. Save it as xlsx, or as CSV in UTF-8.", name))
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if suffix not in (".csv", ".tsv") and looks_like_blocks(text):
        listing = read_post(game, name, text, labels)
    else:
        listing = listing_of(read_delimited(name, text), labels)
    return [replace(listing, notes=notes + listing.notes)]


def _labels(game: Game) -> dict[str, Field]:
    kinds = sorted(game.kinds.values(), key=lambda kind: kind.role == "unit")
    fields = [field for kind in kinds for field in kind.fields.values()]
    return {squeezed(word): field for field in fields for word in (*field.aliases, field.short, field.id, field.label)}


def _decoded(name: str, content: bytes, encoding: str) -> tuple[str, tuple[Remark, ...]]:
    # With a sample of one byte, it takes the first encoding that fits the whole file. With more it judges the words,
    # and takes a short UTF-8 sheet with a tick or an umlaut for Windows-1252.
    offered = [encoding] if encoding else _ENCODINGS
    match = from_bytes(
        content, steps=1, chunk_size=1, threshold=100, cp_isolation=offered, preemptive_behaviour=False
    ).best()
    if match is None:
        raise BadInput(Problem(f"This is not text in {encoding or 'a known encoding'}. Save it as UTF-8.", name))
    note = "It is not UTF-8, and was read as Windows-1252. If letters look wrong, save it as UTF-8."
    return str(match), (Remark(note, name),) if match.encoding == "cp1252" and not encoding else ()
