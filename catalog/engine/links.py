"""Follows links and opens groups, one level at a time and only when asked."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property

from catalog.engine.definitions import HEADING, Definition, Role
from catalog.engine.formulas import Formula
from catalog.engine.values import Stats, Value
from catalog.engine.watches import Wakers, Watch, watch_of

DEEPEST = 40
MOST_OFFERS = 50_000


class LinkError(Exception):
    pass


@dataclass(frozen=True, slots=True, eq=False)
class Offer:
    """An entry, force or group as one parent offers it, with the groups that enclose it there."""

    definition: Definition
    groups: tuple[Definition, ...]
    tags: frozenset[str]

    @property
    def route(self) -> tuple[str, ...]:
        """The links that lead to it from its parent."""
        return tuple(link for step in (*self.groups, self.definition) for link in step.route)


@dataclass(frozen=True, eq=False)
class Menu:
    """All that one definition offers. `watched` has limits that apply whether or not it is chosen.

    An offer's key is its id or, where two groups offer the same id, the groups' ids followed by it.
    """

    offers: Mapping[str, Offer]
    watched: tuple[Watch, ...]
    defaults: tuple[Offer, ...]

    @cached_property
    def wakers(self) -> Wakers:
        return Wakers(self.watched)


_NOTHING = Menu({}, (), ())


def offer_of(definition: Definition, groups: tuple[Definition, ...] = ()) -> Offer:
    tags = {definition.id, *definition.tags}
    heading = definition.heading
    for group in reversed(groups):
        tags.update((group.id,), group.tags)
        heading = heading or group.heading
    if heading:
        tags.add(HEADING + heading)
    return Offer(definition, groups, frozenset(tags))


class Definitions:
    """`common` builds the menus that are nothing but `CONTENTS`, for every game that has the same ones."""

    def __init__(self, find: Callable[[str], Definition | None], common: Definitions | None = None) -> None:
        self._find = find
        self._common = common
        self._menus: dict[Definition, Menu] = {}
        self._shared: dict[tuple[Definition, ...], Menu] = {}
        # The stats that a definition has under effects which read nothing of the army, and what formulas give on them.
        self.settled: dict[tuple[object, ...], tuple[Stats, dict[Formula, Value]]] = {}
        self._followed: dict[Definition, Definition] = {}

    def menu(self, definition: Definition) -> Menu:
        if not definition.children:
            return _NOTHING
        if (menu := self._menus.get(definition)) is None:
            common = all(child.role is Role.CONTENTS for child in definition.children) and self._common
            menu = self._menus[definition] = (common or self)._menu_of(definition)
        return menu

    def follow(self, link: Definition, depth: int = 0) -> Definition:
        if link.target is None:
            return link
        if (known := self._followed.get(link)) is not None:
            return known
        if depth > DEEPEST:
            raise LinkError(f"The link to {link.target} leads back to itself.")
        if (found := self._find(link.target)) is None:
            raise LinkError(f"The link {link.id} leads to {link.target}, which does not exist.")
        return self._followed.setdefault(link, _merged(link, self.follow(found, depth + 1)))

    def _menu_of(self, definition: Definition) -> Menu:
        """Every link to a target has the target's children, so they all share one menu."""
        known = self._shared.get(definition.children)
        return known or self._shared.setdefault(definition.children, self._build(definition))

    def _build(self, definition: Definition) -> Menu:
        found: list[Offer] = []
        self._open(definition, (), found)
        offers: dict[str, Offer] = {}
        for offer in found:
            if offer.definition.role in (Role.ENTRY, Role.FORCE):
                key = offer.definition.id
                offers["/".join((*(group.id for group in offer.groups), key)) if key in offers else key] = offer
        return Menu(
            offers,
            tuple(filter(None, map(watch_of, found))),
            tuple(offer for offer in offers.values() if offer.definition.default),
        )

    def _open(self, parent: Definition, groups: tuple[Definition, ...], found: list[Offer]) -> None:
        if len(groups) > DEEPEST:
            raise LinkError(f"The group {parent.name} contains itself, or groups nest more than {DEEPEST} deep.")
        for child in parent.children:
            definition = self.follow(child)
            if child.role is Role.CONTENTS:
                self._open(definition, groups, found)
                continue
            if len(found) == MOST_OFFERS:
                raise LinkError(
                    f"The links in {groups[0].name if groups else 'one entry'} offer over {MOST_OFFERS:,} options."
                )
            found.append(offer_of(definition, groups))
            if definition.role is Role.GROUP:
                self._open(definition, (*groups, definition), found)


def _merged(link: Definition, target: Definition) -> Definition:
    return Definition(
        id=link.id,
        name=link.name or target.name,
        role=target.role,
        tags=target.tags | link.tags | {target.id},
        costs={**target.costs, **link.costs},
        stats=link.stats or target.stats,
        children=target.children + link.children,
        limits=target.limits + link.limits,
        effects=target.effects + link.effects,
        hidden=target.hidden or link.hidden,
        default=link.default or target.default,
        heading=link.heading or target.heading,
        optional=link.optional or target.optional,
        route=(link.id, *target.route),
        origin=target.origin + link.origin,
    )
