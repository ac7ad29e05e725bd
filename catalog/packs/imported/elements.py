"""Reads BattleScribe's XML, and the JSON form of it, as one kind of tree."""

import json
import re
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import Any
from xml.parsers import expat

from catalog.engine.numbers import Number, exact
from catalog.packs.problems import BadInput, Problem
from catalog.packs.reading import decode, expect_size

DEEPEST = 64
MOST_ELEMENTS = 400_000
_TEXTS = frozenset({"description", "comment", "readme", "alias", "customNotes"})
_CONFLICT = re.compile(rb"^(?:<{7}|>{7})(?: |\r?$)", re.MULTILINE)
_NUMBER = re.compile(r"[+-]?(?:\d{1,12}(?:\.\d{0,30})?|\.\d{1,30})(?:[eE](?:-\d\d?|\+?\d))?", re.ASCII)
_UNWRITABLE = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class Element:
    """`lists` has its children by the name of their wrapper. Its text is the attribute `$text`."""

    __slots__ = ("attributes", "lists", "tag")

    def __init__(self, tag: str, attributes: dict[str, str]) -> None:
        self.tag = tag
        self.attributes = attributes
        self.lists: dict[str, list[Element]] = {}

    def __getitem__(self, name: str) -> str:
        return self.attributes.get(name, "")

    def flag(self, name: str, default: bool = False) -> bool:
        return self.attributes[name] in ("true", "True", "1") if name in self.attributes else default

    def all(self, *wrappers: str) -> Sequence[Element]:
        if len(wrappers) == 1:
            return self.lists.get(wrappers[0], ())
        return [child for wrapper in wrappers for child in self.lists.get(wrapper, ())]

    @property
    def name(self) -> str:
        return " ".join(self["name"].split())


@lru_cache(4096)
def number(text: str) -> Number | None:
    """What was a binary float in the editor, such as 0.30000000000000004, is rounded to what was meant."""
    if not _NUMBER.fullmatch(text.strip()) or abs(value := Decimal(text)) >= 10**12:
        return None
    return exact(round(Fraction(value), 6))


def writable(text: str) -> str:
    return _UNWRITABLE.sub("", text)


def parse(name: str, content: bytes) -> list[Element]:
    """Every element of a file, the root first."""
    expect_size(name, len(content))
    try:
        if content[:200].lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"{"):
            return from_json(name, json.loads(decode(name, content).text, parse_int=str, parse_float=str))
        return _from_xml(name, content)
    except RecursionError:
        raise _too_deep(name) from None
    except (expat.ExpatError, ValueError, LookupError) as error:
        if marker := _CONFLICT.search(content):
            message = "This has the markers of an unfinished merge (<<<<<<<). Resolve the conflict, and save it."
            raise BadInput(Problem(message, name, content.count(b"\n", 0, marker.start()) + 1)) from None
        kind = "JSON" if isinstance(error, json.JSONDecodeError) else "XML"
        cause = str(error).partition(": line")[0]
        raise BadInput(Problem(f"This is not valid {kind} ({cause}).", name, getattr(error, "lineno", None))) from None


def from_json(name: str, data: dict[str, Any]) -> list[Element]:
    found: list[Element] = []

    def visit(tag: str, mapping: dict[str, Any], depth: int) -> Element:
        if depth > DEEPEST:
            raise _too_deep(name)
        found.append(element := Element(tag, {}))
        if len(found) > MOST_ELEMENTS:
            raise _too_many(name)
        for key, value in mapping.items():
            if isinstance(value, list):
                inner = _singular(key)
                element.lists[key] = [visit(inner, item, depth + 2) for item in value if isinstance(item, dict)]
            elif isinstance(value, bool):
                element.attributes[key] = "true" if value else "false"
            elif isinstance(value, str):
                element.attributes[key] = value if value.isprintable() else writable(value)
        return element

    roots = [(tag, value) for tag, value in data.items() if isinstance(value, dict)]
    visit(*(roots[0] if len(roots) == 1 else ("", {})), 1)
    return found


@lru_cache(256)
def _singular(wrapper: str) -> str:
    plain = re.sub("^shared(.)", lambda match: match[1].lower(), wrapper)
    return plain.removesuffix("ies") + "y" if plain.endswith("ies") else plain.removesuffix("s")


def _from_xml(name: str, content: bytes) -> list[Element]:
    """Elements and their wrappers alternate, so the depth tells which is which."""
    found: list[Element] = []
    opened: list[Element] = []
    wrappers: list[list[Element]] = [[]]
    text: list[str] = []
    parser = expat.ParserCreate()
    parser.buffer_text = True
    tags = 0

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal tags
        tags += 1
        if tags > MOST_ELEMENTS:
            raise _too_many(name)
        if ":" in tag:
            tag = tag.rpartition(":")[2]
        if len(wrappers) > len(opened):
            if len(opened) * 2 >= DEEPEST:
                raise _too_deep(name)
            element = Element(tag, attributes)
            found.append(element)
            opened.append(element)
            wrappers[-1].append(element)
            if tag != "characteristic":
                return
        elif tag in _TEXTS:
            wrappers.append([])
        else:
            wrappers.append(opened[-1].lists.setdefault(tag, []))
            return
        text.clear()
        parser.CharacterDataHandler = text.append

    def end(tag: str) -> None:
        is_wrapper = len(wrappers) > len(opened)
        if parser.CharacterDataHandler is not None:
            parser.CharacterDataHandler = None
            opened[-1].attributes[tag.rpartition(":")[2] if is_wrapper else "$text"] = "".join(text)
        if is_wrapper:
            wrappers.pop()
        else:
            opened.pop()

    def refuse(*declaration: object) -> None:
        message = "This declares a DOCTYPE or XML entities, which BattleScribe files never do. Remove the declaration."
        raise BadInput(Problem(message, name, parser.CurrentLineNumber))

    parser.StartElementHandler, parser.EndElementHandler, parser.StartDoctypeDeclHandler = start, end, refuse
    parser.Parse(content.lstrip(), True)
    return found


def _too_deep(name: str) -> BadInput:
    return BadInput(Problem(f"Its elements nest more than {DEEPEST} deep.", name))


def _too_many(name: str) -> BadInput:
    return BadInput(Problem(f"A file may hold at most {MOST_ELEMENTS:,} elements.", name))
