"""Builds a roster from the rows of a list, one after another."""

import re
from dataclasses import dataclass, replace

lazy from rapidfuzz import fuzz

from catalog.engine.links import Menu
from catalog.exchange.lists.lines import LONGEST_NAME, Choice, LineReader
from catalog.exchange.lists.markup import Row, unescaped, unquoted
from catalog.packs.armies import Army, check
from catalog.packs.games import Game
from catalog.packs.problems import BadInput, Problem
from catalog.packs.reading import Path
from catalog.packs.resolving import DEEPEST, MOST_FORCES
from catalog.packs.rosters import Document
from catalog.packs.words import slug

MOST_UNITS = 1000
MOST_UNKNOWN = 200
# Follows an option whose count is for all the figures of its line together.
IN_ALL = " (in all)"
_KEYS = {
    **dict.fromkeys(("name", "army", "list", "title"), "name"),
    **dict.fromkeys(("game", "pack"), "pack"),
    **dict.fromkeys(("limit", "limits"), "limits"),
    **dict.fromkeys(("note", "notes"), "notes"),
    **dict.fromkeys(("total", "totals", "verdict"), "total"),
    **dict.fromkeys(("roll", "rolls"), "rolls"),
    **{key: key for key in ("format", "faction", "with", "seed", "exact", "army options")},
}
_DETAIL = re.compile(rf"({'|'.join(_KEYS)}) ?: *(.*)", re.IGNORECASE)
_FORCE = re.compile(r"((?:sub){0,9})force: *(.+)", re.IGNORECASE)
_NUMBER = r"\d{1,3}(?:,\d{3})+(?!\d)|\d[\d./]*"
_ALIKE = 80


@dataclass(frozen=True, slots=True, eq=False)
class _Open:
    """A choice that the next lines may give options to."""

    deep: int
    document: Document
    path: Path
    menu: Menu | None


def detail_of(row: Row) -> tuple[str, str]:
    found = _DETAIL.fullmatch(row.text)
    return (_KEYS.get(found[1].lower(), ""), found[2]) if found else ("", "")


def force_menu(army: Army, path: str) -> Menu:
    """What the force at a path of the roster offers. One that the game does not have offers nothing."""
    force = army.placed_at(path)
    return army.state.definitions.menu(force.definition) if force else Menu({}, (), ())


def _bare(force: Document) -> Document:
    inner: Document = {key: list(map(_bare, force[key])) for key in ("forces", "subforces") if key in force}
    return {**inner, **{key: force[key] for key in ("format", "faction") if key in force}}


class Reading:
    def __init__(self, game: Game, file: str) -> None:
        self.game, self.file, self.reader = game, file, LineReader(game)
        self.document: Document = {"pack": game.pack.id, "units": []}
        self.lines: dict[Path, int] = {}
        self.open: list[_Open] = []
        self.unknown = self.forces = 0

    def start(self) -> None:
        """What is on offer depends on the format and faction."""
        given: Document = {key: self.document[key] for key in ("format", "faction") if key in self.document}
        self.menu = force_menu(check(self.game, given), "")
        # The force being read, after those around it.
        self.within = [_Open(0, self.document, (), self.menu)]

    def detail(self, row: Row) -> bool:
        """Takes in a line about the army as a whole. A second name, format or faction is not one."""
        key, value = detail_of(row)
        document = self.document
        if key in ("name", "format", "faction", "seed") and key not in document:
            if value:
                document[key] = unquoted(value)[:LONGEST_NAME]
        elif key == "exact":
            document[key] = True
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
            if not (found := re.fullmatch(rf"({_NUMBER}|none\b) ?(.*)", piece.strip())):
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
        first, after = found[0], found[1:2]
        if detail_of(first)[0]:
            return False
        if after and detail_of(after[0])[0] == "pack":
            return True
        choices = self.reader.choices(self.menu, first.text)
        if any(choice.known or choice.count is not None for choice in choices) or self._faction(first):
            return False
        apart = any(row.number > first.number + 1 or detail_of(row)[0] not in ("", "rolls") for row in after)
        names = (slug(offer.definition.name) for offer in self.menu.offers.values())
        return first.heading or (apart and all(fuzz.ratio(slug(choices[0].word), name) < _ALIKE for name in names))

    def row(self, row: Row) -> None:
        key, value = detail_of(row)
        if key == "rolls" and self._rolls(value):
            return
        if force := _FORCE.fullmatch(row.text):
            self._force(len(force[1]) // len("sub"), force[2], row)
            return
        if key == "army options":
            self.open = [replace(self.within[-1], deep=row.deep)]
            for choice in self.reader.choices(self.menu, value) if value else ():
                self._add(self.open[0], "option", choice, row)
            return
        parent = self._parent(row)
        text = row.text.removesuffix(IN_ALL).removesuffix(":").rstrip(",;") or row.text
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
            added = self._add(parent or self.within[-1], role, choice, row)
        if role == "option" and row.text.endswith(IN_ALL):
            added.document["in_all"] = True
        if len(self.open) <= DEEPEST:
            self.open.append(added)

    def _force(self, depth: int, text: str, row: Row) -> None:
        """Starts another force of an imported game: its kind, faction and title, with semicolons between them."""
        self.forces += 1
        if self.forces > MOST_FORCES or depth > len(self.within):
            message = f"A list may have {MOST_FORCES} forces, and a subforce must follow the force that holds it."
            raise BadInput(Problem(message, self.file, row.number))
        given = zip(("format", "faction", "title"), re.findall(r"(?:\\.|[^;\\])+", text), strict=False)
        force: Document = {key: unescaped(word.strip()) for key, word in given if word.strip()} | self._exactness
        outer, key = (self.within[depth - 1], "subforces") if depth else (_Open(0, self.document, (), None), "forces")
        path = (*outer.path, key, len(siblings := outer.document.setdefault(key, [])))
        siblings.append(force)
        self.lines[path], self.open = row.number, []
        self.menu = force_menu(check(self.game, _bare(self.document)), "/".join(map(str, path)))
        self.within[depth:] = [_Open(0, force, path, self.menu)]

    @property
    def _exactness(self) -> Document:
        """A list that was copied has every choice, so an imported game must add no starting ones."""
        return {"exact": True} if "exact" in self.document else {}

    def _parent(self, row: Row) -> _Open | None:
        parent = next((outer for outer in reversed(self.open) if outer.deep < row.deep), None)
        if parent:
            del self.open[self.open.index(parent) + 1 :]
        return parent

    def _role(self, choice: Choice) -> str:
        entry = self.game.entries.get(choice.word) if choice.known else None
        return entry.kind.role if entry else "unit"

    def _add(self, parent: _Open, role: str, choice: Choice, row: Row) -> _Open:
        document: Document = {role: choice.word} | (self._exactness if role == "unit" else {})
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
        if (faction := self._faction(row)) and "faction" not in self.document and not self.forces:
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
