"""Compiles conditions and repeats to the engine's predicates and quantities."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from catalog.engine import queries
from catalog.engine.definitions import HEADING
from catalog.engine.numbers import Number
from catalog.engine.queries import AllOf, AnyOf, Between, Is, Not, Predicate, Quantity, Query, Scaled, Unreadable
from catalog.packs.imported.codex import GROUP, Codex
from catalog.packs.imported.elements import Element, number
from catalog.packs.imported.support import reason, unsupported

# Tags: on a link, followed by its target's id; on a force, followed by its catalogue's id; on every entry and force.
VIA, CATALOGUE, ANYTHING = "@via/", "@catalogue/", "@any"
ALWAYS, NEVER = AllOf(()), AnyOf(())
LIMIT = "limit::"
_SCOPES = {
    "self": queries.SELF,
    "parent": queries.PARENT,
    "ancestor": queries.PARENT,
    "force": queries.FORCE,
    "primary-catalogue": queries.FORCE,
    "primary-category": queries.FORCE,
    "roster": queries.ROSTER,
    "root-entry": queries.TOP,
    **{type: queries.ABOVE + type for type in ("unit", "model", "upgrade", "model-or-unit")},
}


class Conditions:
    """`owner` is always the tag of the element that a condition is read from, links followed."""

    def __init__(self, codex: Codex, currencies: Mapping[str, str], names: Mapping[str, str]) -> None:
        self.codex = codex
        # The id and the name of each cost type's currency.
        self.currencies = currencies
        self.names = names
        self._queries: dict[tuple[object, ...], Query] = {}

    def when(self, holder: Element, owner: str) -> list[Predicate]:
        """All that is listed on a modifier or in a group."""
        return [
            *(self._condition(condition, owner) for condition in holder.all("conditions")),
            *(self._group(group, owner) for group in holder.all("conditionGroups")),
            *(self._local(group, owner) for group in holder.all("localConditionGroups")),
        ]

    def repeat(self, holder: Element, owner: str) -> Quantity | None:
        repeats = tuple(self._repeat(repeat, owner) for repeat in holder.all("repeats"))
        return None if not repeats else repeats[0] if len(repeats) == 1 else queries.Total(repeats)

    def scope(self, word: str, owner: str) -> str:
        """A group or a category has no node of its own, so what it holds is found in its parent."""
        if word in ("", "self"):
            return queries.PARENT if owner in (GROUP, "categoryEntry") else queries.SELF
        if word in _SCOPES:
            return _SCOPES[word]
        named = self.codex.find("entry", word)
        chain = self.codex.chain(named) if named else ()
        return queries.HOLDER + word if chain and chain[0].tag == GROUP else word

    def query(self, element: Element, owner: str, tag: str, **more: Any) -> Query:
        """Equal queries are one object, so that the engine counts each once. No tag matches everything."""
        field, inner = element["field"].removeprefix(LIMIT), element.flag("includeChildForces")
        forces = more.pop("forces", False) or field == "forces"
        if forces and element["scope"] == "roster" and self.codex.new_recruit:
            inner = element.flag("includeChildForces", True)
        currency = None if field in ("", "selections", "forces") else self.currencies.get(field, field)
        parts = {
            "tags": frozenset({tag} if tag else ()),
            "scope": self.scope(element["scope"], owner),
            "currency": currency,
            "deep": inner if forces else element.flag("includeChildSelections"),
            "forces": forces,
            "inner_forces": inner,
            "inclusive": currency is not None and element["scope"] == "self" and owner != GROUP,
            "kin": "heading" if element["scope"] == "primary-category" else "",
            **more,
        }
        if (query := self._queries.get(key := tuple(parts.items()))) is None:
            query = self._queries[key] = Query(**parts)
        return query

    def whole(self, element: Element, part: Query) -> Quantity:
        """What a percentage is of."""
        if element["field"].startswith(LIMIT):
            return queries.Budget(part.currency or "", part.currency or "")
        return replace(part, tags=frozenset(), without=frozenset(), kin="")

    def _measure(self, element: Element, owner: str) -> Quantity:
        child = "" if element["childId"] == "any" else element["childId"]
        more: dict[str, Any] = {} if element.flag("shared", True) else {"without": frozenset({VIA + child})}
        if child and self.codex.find("force", child):
            more["forces"] = True
        query = self.query(element, owner, child, **more)
        if element.flag("percentValue"):
            return Scaled(queries.Ratio(query, self.whole(element, query)), 100)
        if element["field"].startswith(LIMIT):
            return queries.Budget(query.currency or "", query.currency or "", otherwise=-1)
        return query

    def _condition(self, condition: Element, owner: str) -> Predicate:
        type = condition["type"]
        if what := unsupported(condition) or ('"before" outside a local condition group' if type == "before" else ""):
            return Between(Unreadable(reason(what)))
        if type in ("instanceOf", "notInstanceOf"):
            test = self._instance(condition["scope"], condition["childId"], owner)
            return test if type == "instanceOf" else Not(test)
        if not condition["childId"] and type != "always" and not condition["field"].startswith(LIMIT):
            return NEVER
        return _compared(self._measure(condition, owner), type, number(condition["value"]) or 0)

    def _instance(self, scope: str, child: str, owner: str) -> Predicate:
        if scope == "roster" or not child:
            return NEVER
        if scope == "primary-category":
            return Is(frozenset({HEADING + child}), queries.TOP)
        tags = frozenset({ANYTHING} if child == "any" else {child, CATALOGUE + child})
        if scope == "ancestor":
            return Is(tags, queries.ANCESTORS)
        return Is(tags, queries.SELF if scope in ("", "self") else self.scope(scope, owner))

    def _group(self, group: Element, owner: str) -> Predicate:
        if what := unsupported(group):
            return Between(Unreadable(reason(what)))
        members = tuple(self.when(group, owner))
        if group["type"] == "count":
            most = number(group["max"])
            return Between(queries.Holding(members), number(group["min"]), None if most == -1 else most)
        if group["type"] == "not":
            return Not(AnyOf(members))
        if len(members) == 1:
            return members[0]
        return AnyOf(members) if group["type"] == "or" and members else AllOf(members)

    def _local(self, group: Element, owner: str) -> Predicate:
        if what := unsupported(group):
            return Between(Unreadable(reason(what)))
        rest = Element(group.tag, group.attributes)
        rest.lists = group.lists | {"conditions": [c for c in group.all("conditions") if c["type"] != "before"]}
        earlier = len(rest.all("conditions")) < len(group.all("conditions"))
        test = AllOf(tuple(self.when(rest, "selectionEntry")))
        passing = queries.Passing(self.query(group, owner, ""), test, earlier)
        return _compared(passing, group["type"], number(group["value"]) or 0)

    def _repeat(self, repeat: Element, owner: str) -> Quantity:
        if what := unsupported(repeat):
            return Unreadable(reason(what))
        if not repeat["childId"] and not repeat["field"].startswith(LIMIT):
            return 0
        times, per = (number(repeat[key] or "1") or 0 for key in ("repeats", "value"))
        return Scaled(self._measure(repeat, owner), times, per, repeat.flag("roundUp"))


def _compared(quantity: Quantity, type: str, value: Number) -> Predicate:
    match type:
        case "atLeast":
            return Between(quantity, least=value)
        case "atMost":
            return Between(quantity, most=value)
        case "greaterThan":
            return Not(Between(quantity, most=value))
        case "lessThan":
            return Not(Between(quantity, least=value))
        case "equalTo":
            return Between(quantity, value, value)
        case "notEqualTo":
            return Not(Between(quantity, value, value))
    return ALWAYS if type == "always" else NEVER
