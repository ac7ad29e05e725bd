"""What can be chosen, and the limits and effects that come with it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum
from typing import Literal

from catalog.engine.findings import Severity
from catalog.engine.formulas import Formula
from catalog.engine.numbers import Number
from catalog.engine.queries import SELF, Predicate, Quantity, Query
from catalog.engine.values import Stats, Value

Aspect = Literal["tag", "cost", "stat", "limit", "budget", "hidden"]
Operation = Literal["set", "add", "multiply", "remove"]


class Role(Enum):
    FORCE = "force"
    ENTRY = "entry"
    GROUP = "group"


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


@dataclass(frozen=True, slots=True, eq=False)
class Effect:
    """Changes one thing about the node in `scope` or, with `reach`, about each match of that query.

    `key` is the tag, currency, stat or limit id. Conditions and formulas are read from the node that changes
    or, for a "budget", from the node that has the effect.
    A "hidden" effect sets the reason why something cannot be chosen.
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
