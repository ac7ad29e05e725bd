"""Reads an army from a list in plain text, Markdown or BBCode, whether copied from here or typed by hand.

A line that is not understood becomes a unit or option that does not resolve, so that checking the army reports it.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path as FilePath

from catalog.exchange.lists.building import Reading, detail_of
from catalog.exchange.lists.lines import LONGEST_NAME
from catalog.exchange.lists.markup import Row, rows, unescaped, unquoted
from catalog.packs.games import Game
from catalog.packs.problems import BadInput, Problem
from catalog.packs.reading import Path, Source, decode
from catalog.packs.resolving import MOST_CHOICES
from catalog.packs.rosters import Document, RosterFile, roster_from
from catalog.packs.sources import read_file

LONGEST_LIST = 200_000
DIGEST_SHOWN = 8
EXTENSIONS = (".txt", ".md", ".bbcode")


@dataclass(frozen=True)
class ListSource(Source):
    """`lines` has the line of each place in the document."""

    lines: Mapping[Path, int] = field(default_factory=dict)

    def line(self, path: Path) -> int | None:
        return next((self.lines[path[:end]] for end in range(len(path), 0, -1) if path[:end] in self.lines), None)


def is_list(name: str) -> bool:
    return FilePath(name).suffix.lower() in EXTENSIONS


def read_list(game: Game, text: str) -> Document:
    return parse_list(game, Source("", text)).document


def named_game(source: Source) -> tuple[str, str]:
    """The pack that a list says it is for, and the start of its release's digest. Either may be empty."""
    named = next((value for key, value in map(detail_of, _rows(source)) if key == "pack"), "")[-2 * LONGEST_NAME :]
    if found := re.fullmatch(rf".*\(([^()]+?)(?: ([0-9a-f]{{{DIGEST_SHOWN}}}))?\)", named):
        return unescaped(found[1]), found[2] or ""
    return unescaped(named), ""


def open_list(path: FilePath, pack: str | None, open_game: Callable[[str, FilePath], Game]) -> RosterFile:
    """A list on disk, for `pack` or else for the pack that it names."""
    source = decode(str(path), read_file(path))
    if not (named := pack or named_game(source)[0]):
        raise BadInput(Problem('The list needs a line such as "Game: PACK", or give --pack.', source.name))
    file = parse_list(open_game(named, FilePath() if pack else path.parent), source)
    return RosterFile({**file.document, "pack": named}, file.source)


def parse_list(game: Game, source: Source) -> RosterFile:
    found = _rows(source)
    reading = Reading(game, source.name)
    body = [row for row in found if not reading.detail(row)]
    reading.start()
    if body and body[0] is found[0] and "name" not in reading.document and reading.is_title(found):
        reading.document["name"] = unquoted(body.pop(0).text)[:LONGEST_NAME]
    for row in body:
        reading.row(row)
    if not found:
        raise BadInput(Problem("The list is empty. Write one unit on each line, with its number first.", source.name))
    try:
        document = roster_from(reading.document)
    except BadInput as error:
        raise BadInput(*(replace(problem, file=source.name) for problem in error.problems)) from None
    return RosterFile(document, ListSource(source.name, source.text, reading.lines))


def _rows(source: Source) -> list[Row]:
    if len(source.text) > LONGEST_LIST or source.text.count("\n") > MOST_CHOICES:
        raise BadInput(Problem(f"A list may have {LONGEST_LIST:,} characters and {MOST_CHOICES:,} lines.", source.name))
    if "\0" in source.text:
        raise BadInput(Problem("This is not a text file. Save the list as plain text.", source.name))
    return rows(source.text)
