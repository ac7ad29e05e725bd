"""The first step of an import: from a file's bytes, or pasted text, to listings."""

from dataclasses import replace
from pathlib import PurePath

from catalog.exchange.blocks import looks_like_blocks
from catalog.exchange.delimited import read_delimited
from catalog.exchange.headings import squeezed
from catalog.exchange.listings import Listing, Remark
from catalog.exchange.posts import read_post
from catalog.exchange.tables import listing_of
from catalog.exchange.workbooks import is_workbook, read_workbook
from catalog.packs.games import Game
from catalog.packs.model import Field
from catalog.packs.problems import BadInput, Problem
from catalog.packs.reading import LARGEST_FILE
from catalog.packs.sources import DOCUMENTS

EXTENSIONS = (".csv", ".tsv", ".xlsx", ".ods", ".txt")
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]


def read(game: Game, name: str, content: bytes | str, encoding: str = "") -> list[Listing]:
    """One listing for each sheet. Pasted text is a `str`. What cannot be opened at all raises `BadInput`."""
    suffix = PurePath(name).suffix.lower()
    if len(content) > LARGEST_FILE:
        raise BadInput(Problem(f"The file is larger than {LARGEST_FILE // 2**20} MB.", name))
    if suffix in (*DOCUMENTS, ".zip"):
        raise BadInput(Problem(f"Packs and rosters need no importing. Import takes {', '.join(EXTENSIONS)}.", name))
    labels = _labels(game)
    if isinstance(content, bytes) and is_workbook(content):
        grids, hidden = read_workbook(name, content)
        if not grids:
            raise BadInput(Problem("There is nothing in it.", name))
        first, *rest = (listing_of(grid, labels, several=len(grids) > 1) for grid in grids)
        unread = tuple(Remark(f"The sheet {title} is hidden, and was not read.", name) for title in hidden)
        return [replace(first, unread=unread + first.unread), *rest]
    text, notes = (content, ()) if isinstance(content, str) else _decoded(name, content, encoding)
    if "\0" in text:
        raise BadInput(Problem("This is neither a spreadsheet nor text. Save it as xlsx, or as CSV in UTF-8.", name))
    text = text.encode(errors="replace").decode().removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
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
    from charset_normalizer import from_bytes

    # Old code pages cannot be told apart by a few names, so only the usual one is tried, and the preview says so.
    matches = from_bytes(content, cp_isolation=[encoding] if encoding else _ENCODINGS, threshold=100)
    match = min(matches, key=lambda match: not (match.bom or match.encoding == "utf_8"), default=None)
    if match is None:
        raise BadInput(Problem(f"This is not text in {encoding or 'a known encoding'}. Save it as UTF-8.", name))
    note = "It is not UTF-8, and was read as Windows-1252. If letters look wrong, save it as UTF-8."
    return str(match), (Remark(note, name),) if match.encoding == "cp1252" and not encoding else ()
