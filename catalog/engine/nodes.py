"""A roster as the engine sees it: a tree of choices."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from catalog.engine.definitions import Definition, Effect, Role
from catalog.engine.links import Offer
from catalog.engine.numbers import Number
from catalog.engine.queries import FORCE, PARENT, ROSTER, SELF
from catalog.engine.values import Stats


class Node(NamedTuple):
    """A choice. `amount` is for each of its parent; `key` is the caller's name for it, and comes back in findings."""

    entry: str
    amount: int = 1
    children: Sequence[Node] = ()
    key: str = ""


@dataclass(frozen=True, slots=True)
class Roster:
    """`root` offers the forces. A currency that is absent from `budgets` has no limit."""

    root: Definition
    forces: Sequence[Node]
    budgets: Mapping[str, Number] = field(default_factory=dict)


class Placed:
    """A node in its place during one evaluation, with what has been worked out about it so far."""

    __slots__ = (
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
        "stats",
        "tags",
    )

    def __init__(self, node: Node, offer: Offer, parent: Placed | None) -> None:
        self.node = node
        self.offer = offer
        self.definition = offer.definition
        self.parent = parent
        self.number: int = node.amount * parent.number if parent else 1
        self.tags = offer.tags
        self.children: list[Placed] = []
        # Effects, each with how many times it applies: those aimed at this node, and those for matches inside it.
        self.received: list[tuple[Effect, int]] = []
        self.broadcasts: dict[Effect, int] = {}
        self.effects: list[tuple[Effect, int]] | None = None
        self.index: dict[str, list[Placed]] | None = None
        self.costs: Mapping[str, Number] | None = None
        self.stats: Stats | None = None

    def scope(self, name: str) -> Placed | None:
        if name == SELF:
            return self
        if name == PARENT:
            return self.parent
        placed = self
        while placed.parent is not None:
            if placed.definition.role is Role.FORCE if name == FORCE else name in placed.tags:
                return placed
            placed = placed.parent
        return placed if name == ROSTER or name in placed.tags else None

    def descendants(self) -> list[Placed]:
        found = []
        for child in self.children:
            found.append(child)
            if child.children:
                found += child.descendants()
        return found

    def where(self) -> tuple[str, ...]:
        """The key of this node or, for one that has none, of the nearest node around it."""
        if self.node.key:
            return (self.node.key,)
        return self.parent.where() if self.parent else ()
