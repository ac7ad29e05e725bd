"""Compiles constraints to the engine's limits."""

from collections.abc import Iterator
from typing import Any, Literal

from catalog.engine.definitions import Limit, Wording
from catalog.engine.numbers import show_number
from catalog.engine.queries import FORCE, PARENT, ROSTER, SELF, TOP, Query
from catalog.packs.imported.conditions import LIMIT, Conditions
from catalog.packs.imported.elements import Element, number
from catalog.packs.imported.support import unchecked, unsupported

_BOUNDS: dict[str, tuple[Literal["least", "most"], ...]] = {
    "min": ("least",),
    "max": ("most",),
    "exactly": ("least", "most"),
}
_PLACES = {ROSTER: " in the army", FORCE: " in this force", TOP: " in this unit"}


def limits(conditions: Conditions, holder: Element, subject: Element, name: str) -> Iterator[Limit]:
    """`subject` is the entry, group, category or force entry that `holder` is or links to."""
    for element in holder.all("constraints", "associations"):
        if what := unsupported(element) or ("" if element.tag == "constraint" else f"a <{element.tag[:40]}> element"):
            yield unchecked(name, what, subject.tag)
            continue
        query = _query(conditions, element, subject)
        value, share = number(element["value"]) or 0, element.flag("percentValue")
        why = f" ({show_number(value)}%)" if share else ""
        # A limit on a force's own selections is on its contents, and so means nothing until the force is there.
        unchosen = subject.tag != "forceEntry" or query.forces
        for bound in _BOUNDS[element["type"]]:
            yield Limit(
                id=element["id"],
                wording=Wording(name, _unit(conditions, element), _PLACES.get(query.scope, "") + why),
                query=query,
                bound=bound,
                value=value,
                message=element["message"].replace("{this}", name),
                unchosen=unchosen and (bound == "most" or value > 0 or _may_change(conditions, element)),
                waivable=True,
                percent_of=conditions.whole(element, query) if share else None,
            )


def _may_change(conditions: Conditions, constraint: Element) -> bool:
    """Most minimums are 0 and stay so, and those need no watching."""
    return any(constraint["id"] in file.modified for file in conditions.codex.files)


def _unit(conditions: Conditions, element: Element) -> str:
    return conditions.names.get(element["field"].removeprefix(LIMIT), "")


def _query(conditions: Conditions, element: Element, subject: Element) -> Query:
    scope, counts_forces = element["scope"], element["field"] == "forces"
    more: dict[str, Any] = {}
    if subject.tag == "forceEntry":
        if not counts_forces and scope in ("self", "force", subject["id"]):
            return conditions.query(element, subject.tag, "", scope=SELF)
        outside = {"scope": PARENT} if scope in ("self", "force") else {}
        return conditions.query(element, subject.tag, subject["id"], forces=True, **outside)
    if not element.flag("shared", True) and subject.tag != "categoryEntry":
        more["kin"] = "route"
    if scope == subject["id"] and subject.tag == "selectionEntry":
        more["inclusive"] = True
    elif scope == subject["id"]:
        more["scope"] = PARENT
    if more.get("scope", conditions.scope(scope, subject.tag)) == PARENT:
        more["each"] = True
    return conditions.query(element, subject.tag, subject["id"], **more)
