"""A game system or catalogue, and the form in which a pack holds it."""

import base64
import zlib
from collections.abc import Mapping
from functools import cached_property
from weakref import WeakValueDictionary

from catalog.packs.imported.elements import Element, number, parse
from catalog.packs.problems import BadInput, Problem
from catalog.packs.reading import LARGEST_FILE

SYSTEM, CATALOGUE = "gameSystem", "catalogue"
ENTRIES = ("selectionEntries", "selectionEntryGroups", "entryLinks")
FORCES = ("forceEntries", "forceEntryLinks")
# What a reference can lead to. An id need only be unique within its family.
FAMILIES = {
    **dict.fromkeys(("selectionEntry", "selectionEntryGroup", "entryLink"), "entry"),
    **dict.fromkeys(("profile", "rule", "infoGroup", "infoLink"), "info"),
    **dict.fromkeys(("forceEntry", "forceEntryLink"), "force"),
    "categoryEntry": "category",
    "publication": "publication",
}

# Files that are already read, so that a game that was just imported, or a second release, does not read them again.
_open: WeakValueDictionary[str, DataFile] = WeakValueDictionary()


class DataFile:
    def __init__(self, name: str, content: bytes) -> None:
        self.name = name
        self.elements = parse(name, content)
        self.root = self.elements[0]
        self.id = self.root["id"]
        if self.root.tag not in (SYSTEM, CATALOGUE):
            raise BadInput(Problem("This is neither a BattleScribe game system nor a catalogue.", name))
        refuse_old(self.root, name)

    @cached_property
    def index(self) -> Mapping[tuple[str, str], Element]:
        return {(FAMILIES[e.tag], e["id"]): e for e in reversed(self.elements) if e.tag in FAMILIES}

    @cached_property
    def modified(self) -> frozenset[str]:
        """The fields that its modifiers change."""
        return frozenset(element["field"] for element in self.elements if element.tag == "modifier")

    @cached_property
    def reads_order(self) -> bool:
        """Whether it asks which of two selections comes first."""
        return any(element["type"] == "before" for element in self.elements if element.tag == "condition")

    def packed(self, content: bytes) -> str:
        text = base64.b64encode(zlib.compress(content, 3)).decode()
        _open[text] = self
        return text


def unpacked(name: str, text: str) -> DataFile:
    if (file := _open.get(text)) is None:
        try:
            content = zlib.decompressobj().decompress(base64.b64decode(text), LARGEST_FILE + 1)
        except zlib.error, ValueError:
            raise BadInput(Problem("The pack's copy of this file is damaged. Import the game again.", name)) from None
        _open[text] = file = DataFile(name, content)
    return file


def refuse_old(root: Element, name: str) -> None:
    version = root["battleScribeVersion"]
    if (number(version.rstrip("b")) or 2) < 2:
        message = f"This is BattleScribe version {version[:20]}, and only 2.00 to 2.03 can be read."
        raise BadInput(Problem(f"{message} Open and save it in BattleScribe 2 to convert it.", name))
