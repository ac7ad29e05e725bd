"""Reads one line of a list: `4x Spearmen "The Wall" (180 gold)`, `Archers x3`, `Knights with Lance and Barding`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from catalog.engine.links import Menu
from catalog.exchange.lists.markup import QUOTED, unescaped, unquoted
from catalog.packs.compiler import PART
from catalog.packs.games import Game
from catalog.packs.rosters import MOST_IN_A_LINE
from catalog.packs.words import slug

LONGEST_NAME = 300
LONGEST_LINE = 4000

_COUNT, _REST = r"(?P<count>\d{1,9})", r"(?P<rest>.+?)"
_LEADING, _TRAILING, *_OTHERS = (
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"{_COUNT} ?(?:x |[×*]){_REST}",
        rf"{_REST}(?: |(?=[×(]))[(\[]?[x×*] ?{_COUNT}[)\]]?",
        rf"{_REST} [(\[]?{_COUNT} ?[x×][)\]]?",
        rf"[x×]?{_COUNT} {_REST}",
        rf"{_COUNT}x{_REST}",
    )
)
_NAMED = re.compile(rf'({QUOTED}|(?:\\.|[^"“\\])+) (?:({QUOTED})|“([^”]*)”)')
_PINNED = re.compile(r"(?:\\.|[^{\\])*\{(.+)\}")
_WITH = re.compile(r" (?:with|w/|\+|[-–—]) |: | ?[(\[]", re.IGNORECASE)
_AND = re.compile(r"[,;] *(?:and )?| (?:and|&|\+) ", re.IGNORECASE)
_MOST_SPLITS = 8


@dataclass(frozen=True, slots=True)
class Choice:
    """`word` is a ref if `known`, and otherwise what was typed. `count` is None if the line gives none."""

    word: str
    known: bool
    count: int | None = None
    name: str = ""
    options: tuple[Choice, ...] = ()


@dataclass(frozen=True)
class LineReader:
    game: Game

    @cached_property
    def amount(self) -> str:
        """A pattern for `180 gold` or `2 TC, 3 RP`."""
        words = {word for currency in self.game.currencies.values() for word in (currency.name, currency.short)}
        names = "|".join(map(re.escape, sorted({*words, "points", "point", "pts", "pt"}, key=len, reverse=True)))
        one = rf"[+-]?\d[\d.,/]{{0,30}} ?(?:{names})\.?(?: each)?"
        return rf"{one}(?:, {one}){{0,20}}"

    @cached_property
    def _price(self) -> re.Pattern[str]:
        return re.compile(rf" ?[(\[]{self.amount}[)\]]$|(?: [-–—=@]|[:,])? {self.amount}$", re.IGNORECASE)

    def inside(self, menu: Menu | None, choice: Choice) -> Menu | None:
        if menu is None or not choice.known:
            return None
        return self.game.compiler.definitions.menu(menu.offers[choice.word].definition)

    def for_parts(self, menu: Menu | None) -> Menu | None:
        """An option that is given to a unit of several parts goes to each of them."""
        first = Choice(f"{PART}1", True)
        return self.inside(menu, first) if menu and first.word in menu.offers else menu

    def choices(self, menu: Menu | None, text: str) -> list[Choice]:
        """A line is one choice, unless it makes sense only as several."""
        whole = self.choice(menu, text)
        if whole.known and all(option.known for option in whole.options):
            return [whole]
        pieces = _pieces(text) if len(text) <= LONGEST_NAME and not re.search(r'["(]', text) else []
        several: list[Choice] = []
        for piece in pieces if len(pieces) > 1 else ():
            choice = self.choice(menu, piece)
            inner = self.for_parts(self.inside(menu, several[-1])) if several and not choice.known else None
            if inner and (option := self.choice(inner, piece)).known:
                several[-1] = replace(several[-1], options=(*several[-1].options, option))
            else:
                several.append(choice)
        return several if sum(choice.known for choice in several) > whole.known else [whole]

    def choice(self, menu: Menu | None, text: str, *, options: bool = True) -> Choice:
        if len(text) > LONGEST_LINE:
            return Choice(text[:LONGEST_NAME], False)
        unpriced = self._price.sub("", text).strip() or text
        readings = [reading for typed in dict.fromkeys((text, unpriced)) for reading in _readings(typed)]
        for reading in readings:
            if not re.search(r'(?<!\\)["“{]', reading.word) and (ref := self._meant(menu, reading.word)):
                return replace(reading, word=ref, known=True)
            if menu and (pinned := _PINNED.fullmatch(reading.word)) and unescaped(pinned[1]) in menu.offers:
                return replace(reading, word=unescaped(pinned[1]), known=True)
        for reading in readings:
            if not re.fullmatch(QUOTED, reading.word) and (ref := self._meant(menu, reading.word)):
                return replace(reading, word=ref, known=True)
        last = max(_readings(unpriced), key=lambda reading: (reading.count is not None, bool(reading.name)))
        loose = options and len(text) <= LONGEST_NAME and not re.fullmatch(QUOTED, last.word)
        if loose and menu and (equipped := self._equipped(menu, unpriced)):
            return equipped
        return replace(last, word=unquoted(last.word)[:LONGEST_NAME] or text[:LONGEST_NAME])

    def _meant(self, menu: Menu | None, typed: str) -> str | None:
        if menu is None:
            return None
        word = unescaped(typed)
        plain = slug(word)
        for form in (word, f"{plain}s", plain.removesuffix("s"), re.sub(r"man$", "men", plain)):
            found = self.game.on_menu(menu, form)
            found = [ref for ref in found if not menu.offers[ref].definition.hidden] or found
            if found:
                return found[0] if len(found) == 1 else None
        return None

    def _equipped(self, menu: Menu, text: str) -> Choice | None:
        for split in reversed(list(_WITH.finditer(text))[:_MOST_SPLITS]):
            head = self.choice(menu, text[: split.start()], options=False)
            if not head.known:
                continue
            rest, inner = text[split.end() :], self.for_parts(self.inside(menu, head))
            if head.count is None and (counted := _TRAILING.fullmatch(rest)) and split[0].strip() in ("(", "["):
                head, rest = replace(head, count=int(counted["count"])), counted["rest"]
            rest = rest.rstrip(")] ")
            if rest.isdecimal() and head.count is not None:
                return head  # What is left is a price without its currency.
            if not re.search(r"[^\W\d]", rest):
                return None
            whole = self.choice(inner, rest, options=False)
            several = (self.choice(inner, piece, options=False) for piece in _pieces(rest))
            return replace(head, options=(whole,) if whole.known else tuple(several))
        return None


def _pieces(text: str) -> list[str]:
    return [piece.strip() for piece in _AND.split(text) if piece.strip()]


def _readings(text: str) -> Iterator[Choice]:
    """The surest first: a name may itself start or end with a number."""
    counted: list[tuple[int | None, str]] = [(None, text)]
    for pattern in (_LEADING, _TRAILING, *_OTHERS):
        if (found := pattern.fullmatch(text)) and int(found["count"]) <= MOST_IN_A_LINE:
            counted.insert(0 if pattern is _LEADING else len(counted), (int(found["count"]), found["rest"].strip()))
    for number, rest in counted:
        if named := _NAMED.fullmatch(rest):
            yield Choice(named[1].strip(), False, number, unquoted(named[2] or named[3])[:LONGEST_NAME])
        yield Choice(rest, False, number)
