"""The questions that a rule can ask of a roster: quantities, and predicates over them."""

from dataclasses import dataclass
from typing import Literal

from catalog.engine.formulas import Formula
from catalog.engine.numbers import Number

# Any other scope is a tag, and means the nearest node that has it, starting with the owner.
SELF = ":self"
PARENT = ":parent"
FORCE = ":force"
ROSTER = ":roster"
# The choice that stands directly in a force, at or above the owner.
TOP = ":top"
# Every node above the owner. Only `Is` can ask about this.
ANCESTORS = ":ancestors"
# These are followed by a tag: the nearest node with it above the owner, else the owner; and the nearest one's parent.
ABOVE = ":above/"
HOLDER = ":holder/"


@dataclass(frozen=True, slots=True, eq=False)
class Query:
    """Counts the choices inside a scope that have any of `tags`, or sums their cost. No tags means every choice."""

    tags: frozenset[str] = frozenset()
    scope: str = ROSTER
    currency: str | None = None
    without: frozenset[str] = frozenset()
    deep: bool = True
    forces: bool = False
    # Divides by the scope's own number: three spearmen with a shield each measure 1.
    each: bool = False
    # Whether it looks inside the forces within a force. By default it does when it is deep.
    inner_forces: bool | None = None
    # The scope itself can match.
    inclusive: bool = False
    # Counts only what was reached by the same links as the owner, or is filed under the same heading.
    kin: Literal["", "route", "heading"] = ""


@dataclass(frozen=True, slots=True, eq=False)
class Budget:
    """The roster's limit in a currency, after effects or, with `agreed`, before them."""

    currency: str
    name: str
    agreed: bool = False
    otherwise: Number | None = None


@dataclass(frozen=True, slots=True, eq=False)
class Stat:
    """A formula over the stats of the scope. `base` names those stats before any effect."""

    formula: Formula
    scope: str = SELF


@dataclass(frozen=True, slots=True, eq=False)
class Scaled:
    """`times` a quantity or, with `per`, `times` for each whole `per` of it."""

    quantity: Quantity
    times: Number = 1
    per: Number | None = None
    round_up: bool = False


@dataclass(frozen=True, slots=True, eq=False)
class Unreadable:
    """Stands for a rule that could not be compiled, so that it is reported and not skipped."""

    reason: str


@dataclass(frozen=True, slots=True, eq=False)
class Total:
    quantities: tuple[Quantity, ...]


@dataclass(frozen=True, slots=True, eq=False)
class Ratio:
    """A share of nothing is 0."""

    part: Quantity
    whole: Quantity


@dataclass(frozen=True, slots=True, eq=False)
class Passing:
    """Counts the matches of which `test` holds; with `earlier`, only those that come before the owner."""

    query: Query
    test: Predicate
    earlier: bool = False


@dataclass(frozen=True, slots=True, eq=False)
class Holding:
    """How many of the predicates hold."""

    predicates: tuple[Predicate, ...]


Quantity = Number | Query | Budget | Stat | Scaled | Unreadable | Total | Ratio | Passing | Holding


@dataclass(frozen=True, slots=True, eq=False)
class Between:
    quantity: Quantity
    least: Quantity | None = None
    most: Quantity | None = None


@dataclass(frozen=True, slots=True, eq=False)
class Is:
    """Whether the scope itself has any of the tags; with `as_defined`, before any effect."""

    tags: frozenset[str]
    scope: str = SELF
    as_defined: bool = False


@dataclass(frozen=True, slots=True, eq=False)
class Not:
    predicate: Predicate


@dataclass(frozen=True, slots=True, eq=False)
class AllOf:
    predicates: tuple[Predicate, ...]


@dataclass(frozen=True, slots=True, eq=False)
class AnyOf:
    predicates: tuple[Predicate, ...]


Predicate = Between | Is | Stat | Not | AllOf | AnyOf
