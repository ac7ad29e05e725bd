"""Compiles one catalogue's entries, groups, links and forces, each when it is first offered."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial

from catalog.engine.definitions import Definition, Effect, Limit, Role
from catalog.packs.imported import constraints, modifiers
from catalog.packs.imported.codex import GROUP, LINKS, gathered, primary
from catalog.packs.imported.conditions import ANYTHING, CATALOGUE, VIA, Conditions
from catalog.packs.imported.elements import Element, number
from catalog.packs.imported.files import ENTRIES, FORCES

Later = dict[str, Callable[[], Definition]]
_ROLES = {GROUP: Role.GROUP, "forceEntry": Role.FORCE, "categoryEntry": Role.QUOTA}


class Compiled:
    """`later` is shared by all catalogues: it makes the definition that a link's target names."""

    def __init__(self, conditions: Conditions, later: Later) -> None:
        self.conditions = conditions
        self.codex = conditions.codex
        self._later = later
        self.definition = cache(self._definition)
        self.details = cache(partial(modifiers.for_details, conditions))

    def key(self, element: Element) -> str:
        return self._deferred(f"{id(element)}", partial(self.definition, element))

    def force_tags(self) -> frozenset[str]:
        return frozenset({CATALOGUE + self.codex.catalogue.id})

    def quotas(self, origin: Sequence[Element]) -> list[Definition]:
        """The limits on categories in a force: those of its own links, and those that categories have anywhere."""
        links = [link for link in gathered(origin, "categoryLinks") if self.codex.chain(link)]
        linked = {link["targetId"] for link in links}
        others = [category for category in self.codex.categories if category["id"] not in linked]
        return [
            self.definition(element)
            for element in (*links, *others)
            if gathered(self.codex.chain(element), "constraints", "modifiers", "modifierGroups")
        ]

    def _deferred(self, name: str, make: Callable[[], Definition]) -> str:
        self._later.setdefault(key := f"{id(self)} {name}", make)
        return key

    def _definition(self, element: Element) -> Definition:
        subject = self.codex.chain(element)[0]
        target = self.codex.target(element) if element.tag in LINKS else None
        role = _ROLES.get(subject.tag, Role.ENTRY)
        name = subject.name or element.name or "Unnamed"
        effects, limits = self._rules(element, subject, name)
        tags = {link["targetId"] for link in element.all("categoryLinks")} if role is not Role.FORCE else set()
        if target:
            tags.add(VIA + target["id"])
        elif role is Role.ENTRY:
            type = element["type"] or "upgrade"
            tags |= {ANYTHING, type, *(["model-or-unit"] if type in ("model", "unit") else ())}
        elif role is Role.FORCE:
            tags.add(ANYTHING)
        currencies = self.conditions.currencies
        costs = ((cost["typeId"] or cost["costTypeId"], cost["value"]) for cost in element.all("costs"))
        return Definition(
            id=element["id"],
            name="" if target else name,
            role=role,
            target=self.key(target) if target else None,
            tags=frozenset(tags),
            costs={currencies[type]: number(value) or 0 for type, value in costs if type in currencies},
            children=self._contents(element, FORCES if role is Role.FORCE else ENTRIES),
            limits=tuple(limits),
            # Hiding a category keeps it off the screen, and does not lift its limits.
            effects=tuple(e for e in effects if role is not Role.QUOTA or e.aspect != "hidden"),
            hidden=modifiers.HIDDEN if element.flag("hidden") and role is not Role.QUOTA else "",
            heading=primary((element,)) if role is not Role.FORCE else "",
            origin=(element,),
        )

    def _rules(self, element: Element, subject: Element, name: str) -> tuple[list[Effect], list[Limit]]:
        effects, limits = modifiers.compiled(self.conditions, element, subject.tag, name)
        limits += constraints.limits(self.conditions, element, subject, name)
        for link in element.all("categoryLinks") if subject.tag != "forceEntry" else ():
            if link.lists and (category := self.codex.target(link)):
                own = constraints.limits(self.conditions, link, category, category.name)
                limits += (replace(limit, unchosen=False) for limit in own)
                changes = modifiers.compiled(self.conditions, link, subject.tag, name)[0]
                effects += (effect for effect in changes if effect.aspect in ("limit", "tag"))
        return effects, limits

    def _contents(self, element: Element, wrappers: Sequence[str]) -> tuple[Definition, ...]:
        if not (members := element.all(*wrappers)):
            return ()

        def make() -> Definition:
            ordered = sorted(members, key=lambda member: number(member["sortIndex"]) or len(members))
            return Definition("", children=tuple(self.definition(m) for m in ordered if self.codex.chain(m)))

        return (Definition("", role=Role.CONTENTS, target=self._deferred(f"{id(element)} contents", make)),)
