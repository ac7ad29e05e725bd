"""All that one catalogue can see: itself, the catalogues that it links to, and the game system."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

from catalog.engine.links import DEEPEST
from catalog.packs.imported.elements import Element
from catalog.packs.imported.files import ENTRIES, FORCES, DataFile
from catalog.packs.problems import BadInput, Problem

LINKS = {"entryLink": "entry", "infoLink": "info", "forceEntryLink": "force", "categoryLink": "category"}
GROUP = "selectionEntryGroup"


class Codex:
    """Without a catalogue, it sees only the system."""

    def __init__(self, system: DataFile, catalogue: DataFile | None, file: Callable[[str], DataFile | None]) -> None:
        self.system = system
        self.catalogue = catalogue or system
        self._file = file
        self.files = [*self._linked(importing=False), system]
        self._found: dict[tuple[str, str], Element | None] = {}

    def find(self, family: str, id: str) -> Element | None:
        key = family, id
        if key not in self._found:
            self._found[key] = next((file.index[key] for file in self.files if key in file.index), None)
        return self._found[key]

    def target(self, link: Element) -> Element | None:
        return self.find(LINKS[link.tag], link["targetId"])

    def chain(self, element: Element) -> tuple[Element, ...]:
        """What a link stands for, then the links that lead there. It is empty if they lead nowhere."""
        found: tuple[Element, ...] = (element,)
        while found[0].tag in LINKS:
            if (target := self.target(found[0])) is None:
                return ()
            if len(found) > DEEPEST:
                raise BadInput(Problem(f'The link "{element.name}" leads back to itself.', self.catalogue.name))
            found = (target, *found)
        return found

    def roots(self) -> Iterator[tuple[DataFile, Element]]:
        """The entries, groups and links that a force is offered."""
        for file in (*self._linked(importing=True), self.system):
            for element in file.root.all(*ENTRIES):
                if (file is self.catalogue or element.flag("import", True)) and self.chain(element):
                    yield file, element

    @property
    def new_recruit(self) -> bool:
        """Only New Recruit gives a file a type, and it reads a few things its own way."""
        return bool(self.catalogue.root["type"])

    @cached_property
    def forces(self) -> Sequence[Element]:
        files = (self.system, *self.files[:-1])
        return [element for file in files for element in file.root.all(*FORCES) if self.chain(element)]

    @cached_property
    def categories(self) -> Sequence[Element]:
        by_id = {category["id"]: category for file in self.files[::-1] for category in file.root.all("categoryEntries")}
        return list(by_id.values())

    def category_name(self, id: str) -> str:
        return category.name if (category := self.find("category", id)) else ""

    def _linked(self, *, importing: bool) -> list[DataFile]:
        found = [] if self.catalogue is self.system else [self.catalogue]
        for file in found:
            for link in file.root.all("catalogueLinks"):
                wanted = not importing or link.flag("importRootEntries")
                if wanted and (other := self._file(link["targetId"])) and other not in (*found, self.system):
                    found.append(other)
        return found


def gathered(origin: Sequence[Element], *wrappers: str) -> list[Element]:
    """What a target and its links hold between them."""
    return [child for element in origin for child in element.all(*wrappers)]


def primary(origin: Sequence[Element]) -> str:
    """The id of the category that an entry is filed under. A link's choice comes before its target's."""
    return next((link["targetId"] for link in gathered(origin[::-1], "categoryLinks") if link.flag("primary")), "")
