"""What can be chosen, and the limits and effects that come with it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import Enum
from typing import Any, Literal

from catalog.engine.findings import Severity
from catalog.engine.formulas import Formula
from catalog.engine.numbers import Number
from catalog.engine.queries import SELF, Predicate, Quantity, Query
from catalog.engine.values import Stats, Value

Aspect = Literal["tag", "cost", "stat", "limit", "budget", "hidden", "label", "detail"]
Operation = Literal["set", "add", "multiply", "remove", "at_least", "at_most", "append", "prepend", "replace"]

# Starts the tag that says where a node is filed. A node has at most one such tag.
HEADING = "@heading/"


class Role(Enum):
    FORCE = "force"
    ENTRY = "entry"
    GROUP = "group"
    # Is never chosen. It holds limits on all that has its tag, and its parent always checks them.
    QUOTA = "quota"
    # Stands for its target's children, so that they need not be compiled until the parent is opened.
    CONTENTS = "contents"


@dataclass(frozen=True, slots=True, eq=False)
class Wording:
    """The parts of a finding's sentence: `{subject}: 4 {unit} taken, at most 3 allowed{reason}. Remove 1{way_out}.`"""

    subject: str
    unit: str = ""
    reason: str = ""
    way_out: str = ""


@dataclass(frozen=True, slots=True, eq=False)
class Limit:
    """A least or most on what a query measures. Without a query it is a plain message, raised while `when` holds."""

    id: str
    wording: Wording
    query: Query | None = None
    bound: Literal["least", "most"] = "most"
    value: Quantity = 0
    when: Predicate | None = None
    severity: Severity = Severity.ERROR
    message: str = ""
    # Applies to each entry among the matches on its own.
    separately: bool = False
    # Is checked even while its owner is only on offer.
    unchosen: bool = False
    # Is about the army as a whole, so that no one choice is at fault.
    overall: bool = False
    # Does not apply while its owner is hidden, or while its value is -1.
    waivable: bool = False
    # Makes the value a percentage of this.
    percent_of: Quantity | None = None


@dataclass(frozen=True, slots=True)
class Splice:
    """How an effect edits text. `position` picks a match from 1, or from the end if negative; 0 is every match."""

    separator: str = " "
    find: str = ""
    # None changes a number only if it is the whole text.
    position: int | None = None


@dataclass(frozen=True, slots=True, eq=False)
class Effect:
    """Changes one thing about the node in `scope` or, with `reach`, about each match of that query.

    `key` is the tag, currency, stat or limit id. Conditions and formulas are read from the node that changes
    or, for a "budget", from the node that has the effect.
    A "hidden" effect sets the reason why something cannot be chosen. Setting a tag files the node under it.
    "label" and "detail" effects change only what is shown, and are applied by whoever shows it.
    """

    aspect: Aspect
    key: str
    operation: Operation
    value: Value | Formula = None
    quantity: Quantity | None = None
    when: Predicate | None = None
    repeat: Quantity | None = None
    scope: str = SELF
    reach: Query | None = None
    # For a stat that holds rows: the column that changes, and which rows. With no column, the first of those rows
    # is copied, and `value` has the cells that differ.
    column: str | None = None
    rows: Formula | None = None
    order: int = 0
    # Adding and multiplying stop at these. A number that was already beyond one goes no further.
    least: Number | None = None
    most: Number | None = None
    # Is read from the node that has it, and applies once however many of that node there are.
    relayed: bool = False
    splice: Splice | None = None
    # Further tags that a removal takes away.
    also: frozenset[str] = frozenset()

    @property
    def reads_army(self) -> bool:
        return self.relayed or not (self.when is None and self.repeat is None and self.quantity is None)


@dataclass(frozen=True, slots=True, eq=False)
class Definition:
    """A force, an entry or a group of options. With a `target` it is a link: that definition plus its own content."""

    id: str
    name: str = ""
    role: Role = Role.ENTRY
    target: str | None = None
    tags: frozenset[str] = frozenset()
    costs: Mapping[str, Number] = field(default_factory=dict)
    stats: Stats = field(default_factory=dict)
    children: tuple[Definition, ...] = ()
    limits: tuple[Limit, ...] = ()
    effects: tuple[Effect, ...] = ()
    # Why it cannot be chosen; empty when it can.
    hidden: str = ""
    # How many a new parent starts with.
    default: int = 0
    # The tag that it is filed under.
    heading: str = ""
    # While it is not chosen, its limits are not checked.
    optional: bool = False
    # The ids of the links that were followed to make it, outermost first.
    route: tuple[str, ...] = ()
    # What it was compiled from, the target's first. The engine only carries this.
    origin: tuple[Any, ...] = ()
    # Its effects, sorted once: those on itself by aspect, and those on anything else.
    inward: Mapping[Aspect, list[tuple[Effect, int, None]]] = field(init=False)
    outward: tuple[Effect, ...] = field(init=False)
    # The tags that its effects can give.
    grants: frozenset[str] = field(init=False)

    def __post_init__(self) -> None:
        inward: dict[Aspect, list[tuple[Effect, int, None]]] = {}
        outward = []
        grants: set[str] = set()
        for effect in self.effects and sorted(self.effects, key=lambda effect: effect.order):
            if effect.scope == SELF and effect.reach is None and effect.aspect != "budget":
                inward.setdefault(effect.aspect, []).append((effect, 1, None))
            else:
                outward.append(effect)
            if effect.aspect == "tag":
                grants.update((effect.key, HEADING + effect.key))
        object.__setattr__(self, "inward", inward)
        object.__setattr__(self, "outward", tuple(outward))
        object.__setattr__(self, "grants", frozenset(grants))

    def targets(self) -> Iterator[str]:
        """What its children link to, through any groups."""
        for child in self.children:
            yield from [child.target] if child.target else child.targets()
