"""Reads an army from a list in plain text, Markdown or BBCode, whether copied from here or typed by hand.

A line that is not understood becomes a unit or option that does not resolve, so that checking the army reports it.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path as FilePath

from catalog.engine.links import Menu
from catalog.exchange.list_lines import LONGEST_NAME, Choice, LineReader
from catalog.exchange.list_markup import Row, rows, unescaped, unquoted
from catalog.packs.games import Game
from catalog.packs.problems import BadInput, Problem
from catalog.packs.reading import Path, Source, decode
from catalog.packs.resolving import DEEPEST, MOST_CHOICES, resolve
from catalog.packs.rosters import Document, RosterFile, roster_from
from catalog.packs.sources import read_file
from catalog.packs.words import slug

LONGEST_LIST = 200_000
MOST_UNITS = 1000
MOST_UNKNOWN = 200
DIGEST_SHOWN = 8
EXTENSIONS = (".txt", ".md", ".bbcode")

_KEYS = {
    **dict.fromkeys(("name", "army", "list", "title"), "name"),
    **dict.fromkeys(("game", "pack"), "pack"),
    **dict.fromkeys(("limit", "limits"), "limits"),
    **dict.fromkeys(("note", "notes"), "notes"),
    **dict.fromkeys(("total", "totals", "verdict"), "total"),
    **dict.fromkeys(("roll", "rolls"), "rolls"),
    **{key: key for key in ("format", "faction", "with", "seed", "army options")},
}
_DETAIL = re.compile(rf"({'|'.join(_KEYS)}) ?: *(.*)", re.IGNORECASE)
_NUMBER = r"\d{1,3}(?:,\d{3})+(?!\d)|\d[\d./]*"
_ALIKE = 80


@dataclass(frozen=True)
class ListSource(Source):
    """`lines` has the line of each place in the document."""

    lines: Mapping[Path, int] = field(default_factory=dict)

    def line(self, path: Path) -> int | None:
        return next((self.lines[path[:end]] for end in range(len(path), 0, -1) if path[:end] in self.lines), None)


@dataclass(frozen=True, slots=True, eq=False)
class _Open:
    """A choice that the next lines may give options to."""

    deep: int
    document: Document
    path: Path
    menu: Menu | None


def is_list(name: str) -> bool:
    return FilePath(name).suffix.lower() in EXTENSIONS


def read_list(game: Game, text: str) -> Document:
    return parse_list(game, Source("", text)).document


def named_game(source: Source) -> tuple[str, str]:
    """The pack that a list says it is for, and the start of its release's digest. Either may be empty."""
    named = next((value for key, value in map(_detail, _rows(source)) if key == "pack"), "")[-2 * LONGEST_NAME :]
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
    reading = _Reading(game, source.name)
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


def _detail(row: Row) -> tuple[str, str]:
    found = _DETAIL.fullmatch(row.text)
    return (_KEYS.get(found[1].lower(), ""), found[2]) if found else ("", "")


class _Reading:
    def __init__(self, game: Game, file: str) -> None:
        self.game, self.file, self.reader = game, file, LineReader(game)
        self.document: Document = {"pack": game.pack.id, "units": []}
        self.lines: dict[Path, int] = {}
        self.open: list[_Open] = []
        self.unknown = 0

    def start(self) -> None:
        """What is on offer depends on the format and faction."""
        given: Document = {key: self.document[key] for key in ("format", "faction") if key in self.document}
        self.menu = self.game.compiler.definitions.menu(resolve(self.game, given).force)

    def detail(self, row: Row) -> bool:
        """Takes in a line about the army as a whole. A second name, format or faction is not one."""
        key, value = _detail(row)
        document = self.document
        if key in ("name", "format", "faction", "seed") and key not in document:
            if value:
                document[key] = unquoted(value)[:LONGEST_NAME]
        elif key == "with":
            document.setdefault(key, []).append(unquoted(value))
        elif key == "notes":
            document[key] = "\n".join((document[key], unescaped(value))) if key in document else unescaped(value)
        elif key == "limits":
            return self._limits(value, row)
        elif key not in ("pack", "total"):
            return False
        self.lines[key,] = row.number
        return True

    def _limits(self, text: str, row: Row) -> bool:
        limits = {}
        for piece in re.split(r"[,;] ", text[: LONGEST_NAME * 20]):
            if not (found := re.fullmatch(rf"({_NUMBER}) ?(.*)", piece.strip())):
                return False
            word, currencies = unescaped(found[2]), self.game.currencies
            generic = slug(word) in ("", "pts", "points") and not self.game.named("currency", word)
            short = (key for key, currency in currencies.items() if slug(currency.short) == slug(word))
            limits[next(iter(currencies) if generic else short, word)] = found[1].replace(",", "")
        self.document.setdefault("limits", {}).update(limits)
        self.lines["limits",] = row.number
        return True

    def is_title(self, found: list[Row]) -> bool:
        """A first line that stands apart. One that looks like a unit is never taken for a title, and so lost."""
        from rapidfuzz import fuzz

        first, after = found[0], found[1:2]
        if _detail(first)[0]:
            return False
        if after and _detail(after[0])[0] == "pack":
            return True
        choices = self.reader.choices(self.menu, first.text)
        if any(choice.known or choice.count is not None for choice in choices) or self._faction(first):
            return False
        apart = any(row.number > first.number + 1 or _detail(row)[0] not in ("", "rolls") for row in after)
        names = (slug(offer.definition.name) for offer in self.menu.offers.values())
        return first.heading or (apart and all(fuzz.ratio(slug(choices[0].word), name) < _ALIKE for name in names))

    def row(self, row: Row) -> None:
        key, value = _detail(row)
        if key == "rolls" and self._rolls(value):
            return
        if key == "army options":
            self.open = [_Open(row.deep, self.document, (), self.menu)]
            for choice in self.reader.choices(self.menu, value) if value else ():
                self._add(self.open[0], "option", choice, row)
            return
        parent = self._parent(row)
        text = row.text.removesuffix(":").rstrip(",;") or row.text
        choices = self.reader.choices(parent.menu if parent else self.menu, text)
        if parent and not choices[0].known and len(self.open) == 1:
            # An indented unit is still a unit.
            outer = self.reader.choices(self.menu, text)
            if outer[0].known and self._role(outer[0]) == "unit":
                parent, choices = None, outer
        if parent is None and not choices[0].known:
            if self._aside(row):
                return
            # A copy of a rendered list has lost its indents.
            last = self.open[0] if self.open else None
            if last and all(choice.known for choice in self.reader.choices(self.reader.for_parts(last.menu), text)):
                parent, choices = last, self.reader.choices(self.reader.for_parts(last.menu), text)
        del self.open[self.open.index(parent) + 1 if parent else 0 :]
        for choice in choices:
            role = "option" if parent else self._role(choice)
            if role == "unit" and choice.count == 0:
                choice = Choice(text[:LONGEST_NAME], False)
            added = self._add(parent or _Open(0, self.document, (), self.menu), role, choice, row)
        if len(self.open) <= DEEPEST:
            self.open.append(added)

    def _parent(self, row: Row) -> _Open | None:
        parent = next((outer for outer in reversed(self.open) if outer.deep < row.deep), None)
        if parent:
            del self.open[self.open.index(parent) + 1 :]
        return parent

    def _role(self, choice: Choice) -> str:
        entry = self.game.entries.get(choice.word) if choice.known else None
        return entry.kind.role if entry else "unit"

    def _add(self, parent: _Open, role: str, choice: Choice, row: Row) -> _Open:
        document: Document = {role: choice.word}
        if choice.count not in (None, 1):
            document["count"] = choice.count
        if choice.name and role == "unit":
            document["name"] = choice.name
        self.unknown += not choice.known
        if self.unknown > MOST_UNKNOWN:
            message = f"More than {MOST_UNKNOWN} things here are not in {self.game.pack.name}. Check the game."
            raise BadInput(Problem(message, self.file, row.number))
        siblings = parent.document.setdefault(f"{role}s", [])
        if len(siblings) >= MOST_UNITS:
            raise BadInput(Problem(f"A list may have at most {MOST_UNITS:,} {role}s.", self.file, row.number))
        added = _Open(
            row.deep, document, (*parent.path, f"{role}s", len(siblings)), self.reader.inside(parent.menu, choice)
        )
        siblings.append(document)
        self.lines[added.path] = row.number
        for option in choice.options:
            self._add(replace(added, menu=self.reader.for_parts(added.menu)), "option", option, row)
        return added

    def _rolls(self, text: str) -> bool:
        rolls = text.replace(",", " ").split()
        readable = all(re.fullmatch(r"[-–]|[0-9]{1,4}", roll) for roll in rolls)
        if not (readable and self.open and "unit" in self.open[0].document):
            return False
        self.open[0].document["rolls"] = [int(roll) if roll.isdecimal() else None for roll in rolls]
        return True

    def _faction(self, row: Row) -> str | None:
        terms = self.game.vocabulary.meanings(row.text)
        entries = (self.game.entries[term.tag] for term in terms if term.tag in self.game.entries)
        return next((entry.ref for entry in entries if entry.kind.role == "faction"), None)

    def _aside(self, row: Row) -> bool:
        """Takes in a line that is no unit: the faction, a sum, or a heading such as "Heroes:"."""
        if (faction := self._faction(row)) and "faction" not in self.document:
            self.document["faction"] = faction
            self.start()
        elif re.fullmatch(self.reader.amount, row.text, re.IGNORECASE):
            return bool(self.document["units"]) or self._limits(row.text, row)
        else:
            terms = self.game.vocabulary.meanings(row.text.removesuffix(":"))
            labelled = row.heading or row.text.endswith(":")
            if not (labelled and terms and all(term.tag not in self.game.entries for term in terms)):
                return False
        self.open = []
        return True
