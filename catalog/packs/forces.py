"""The forces of a roster document, and the tree of choices that the engine is given for them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count

from catalog.engine.definitions import Definition
from catalog.engine.nodes import Node
from catalog.packs.model import Entry
from catalog.packs.rosters import Document


@dataclass(eq=False, slots=True)
class Force:
    """The first force's `document` is the roster itself, and its `path` is empty.

    `definition` is None for a force that the game does not have.
    """

    path: str
    document: Document
    definition: Definition | None
    faction: Entry | None
    depth: int = 0
    subforces: list[Force] = field(default_factory=list)
    # Its rules can tell one copy of a unit from the next.
    ordered: bool = False

    @property
    def prefix(self) -> str:
        return f"{self.path}/" if self.path else ""

    @property
    def name(self) -> str:
        return str(self.document.get("title") or (self.definition.name if self.definition else self.document["format"]))


def flattened(forces: Sequence[Force]) -> Iterator[Force]:
    for force in forces:
        yield force
        yield from flattened(force.subforces)


def part_at(document: Document, path: str) -> Document:
    """The force, unit or option that a path such as `forces/0/units/2` leads to."""
    steps = path.split("/") if path else []
    for key, at in zip(steps[::2], steps[1::2], strict=True):
        document = document[key][int(at)]
    return document


def units_of(document: Document) -> Iterator[Document]:
    """The units of every force of a roster that is written in full."""
    yield from document.get("units", ())
    for force in (*document.get("subforces", ()), *document.get("forces", ())):
        yield from units_of(force)


def number_lines(units: Sequence[Document]) -> None:
    """Gives a key of its own to each unit that has none, or has an earlier one's."""
    unused = count(max((unit.get("key") or 0 for unit in units), default=0) + 1)
    seen = set()
    for unit in units:
        if "key" not in unit or unit["key"] in seen:
            unit["key"] = next(unused)
        seen.add(unit["key"])


def force_node(force: Force, apart: bool) -> Node:
    """With `apart`, each copy of a unit that has options is a node of its own, so that its rules count it alone."""
    if force.definition is None:
        return Node("", key=force.path)
    children = []
    for at, unit in enumerate(force.document["units"]):
        node = _node(unit, "unit", f"{force.prefix}units/{at}")
        distinct = force.ordered or (apart and node.children)
        divisible = distinct and node.amount > 1 and not any(child.in_all for child in node.children)
        children += [node._replace(amount=1)] * node.amount if divisible else [node]
    children += _options(force.document, force.prefix)
    children += (force_node(inner, apart) for inner in force.subforces)
    return Node(force.definition.id, 1, children, force.path, definition=force.definition)


def _node(choice: Document, key: str, path: str) -> Node:
    children = _options(choice, f"{path}/") if "options" in choice else ()
    return Node(choice[key], choice.get("count", 1), children, path, choice.get("in_all", False))


def _options(parent: Document, path: str) -> list[Node]:
    """A count of 0 records that a default was taken off."""
    nodes = []
    for at, typed in enumerate(parent.get("options", ())):
        option = {"option": typed} if isinstance(typed, str) else typed
        if option.get("count", 1):
            nodes.append(_node(option, "option", f"{path}options/{at}"))
    return nodes
