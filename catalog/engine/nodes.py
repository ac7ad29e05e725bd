"""A roster as the engine sees it: a tree of choices."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from catalog.engine.definitions import HEADING, Aspect, Definition, Effect, Role
from catalog.engine.formulas import Formula
from catalog.engine.links import Offer
from catalog.engine.numbers import Number
from catalog.engine.queries import ABOVE, FORCE, HOLDER, PARENT, ROSTER, SELF, TOP
from catalog.engine.values import Stats, Value

_FORCE = Role.FORCE

# An effect on a node: how many times it applies and, if it is relayed, the node that it is read from.
type Sent = tuple[Effect, int, Placed | None]


class Node(NamedTuple):
    """A choice. `amount` is for each of its parent; `key` is the caller's name for it, and comes back in findings."""

    entry: str
    amount: int = 1
    children: Sequence[Node] = ()
    key: str = ""
    # The amount is for all of the parent together.
    in_all: bool = False
    # For a node that the caller has looked up, and that its parent need not offer.
    definition: Definition | None = None


@dataclass(frozen=True, slots=True)
class Roster:
    """`root` offers the forces. A currency that is absent from `budgets` has no limit."""

    root: Definition
    forces: Sequence[Node]
    budgets: Mapping[str, Number] = field(default_factory=dict)
    # How often tags may be worked out again, where effects that give them count what others have given.
    passes: int = 1


class Placed:
    """A node in its place during one evaluation, with what has been worked out about it so far."""

    __slots__ = (
        "answers",
        "below",
        "broadcasts",
        "children",
        "costs",
        "definition",
        "effects",
        "index",
        "node",
        "number",
        "offer",
        "parent",
        "received",
        "relays",
        "stats",
        "tags",
    )

    def __init__(self, node: Node, offer: Offer, parent: Placed | None) -> None:
        self.node = node
        self.offer = offer
        self.definition = offer.definition
        self.parent = parent
        self.number: int = 1 if parent is None else node.amount if node.in_all else node.amount * parent.number
        self.tags = offer.tags
        self.children: list[Placed] = []
        # Effects from other nodes: those aimed at this node, and those for matches inside it.
        self.received: list[Sent] = []
        self.relays: tuple[Sent, ...] = ()
        self.broadcasts: dict[Effect, int] = {}
        self.effects: dict[Aspect, list[Sent]] | None = None
        self.index: dict[str, list[Placed]] | None = None
        self.costs: dict[str, Number | None] | None = None
        self.stats: Stats | None = None
        # What formulas give on its stats, if those are the same in every roster.
        self.answers: dict[Formula, Value] | None = None
        self.below: list[Placed] | None = None

    def scope(self, name: str) -> Placed | None:
        if name == SELF:
            return self
        if name == PARENT:
            return self.parent
        placed = self
        if name == ROSTER:
            while placed.parent is not None:
                placed = placed.parent
            return placed
        if name == FORCE:
            while placed.parent is not None and placed.definition.role is not _FORCE:
                placed = placed.parent
            return placed if placed.parent else None
        if name == TOP:
            while placed.parent is not None and placed.parent.definition.role is not _FORCE:
                placed = placed.parent
            return placed
        if name[:1] == ":":
            return self._relative(name)
        while name not in placed.tags:
            if placed.parent is None:
                return None
            placed = placed.parent
        return placed

    def _relative(self, name: str) -> Placed | None:
        if name.startswith(HOLDER):
            return found.parent if (found := self.scope(name.removeprefix(HOLDER))) else None
        tag = name.removeprefix(ABOVE)
        if tag == name:
            return None
        return (self.parent and self.parent.scope(tag)) or (self if tag in self.tags else None)

    @property
    def heading(self) -> str:
        return next((tag.removeprefix(HEADING) for tag in self.tags if tag.startswith(HEADING)), "")

    @property
    def route(self) -> tuple[str, ...]:
        """The links that lead to it from its force."""
        if self.parent is None or self.definition.role is _FORCE:
            return ()
        return self.parent.route + self.offer.route

    def descendants(self) -> Sequence[Placed]:
        if self.below is None:
            found = []
            for child in self.children:
                found.append(child)
                if child.children:
                    found += child.descendants()
            self.below = found
        return self.below

    def where(self) -> tuple[str, ...]:
        """The key of this node or, for one that has none, of the nearest node around it."""
        if self.node.key:
            return (self.node.key,)
        return self.parent.where() if self.parent else ()
