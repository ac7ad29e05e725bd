"""Follows links and opens groups, one level at a time and only when asked."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from catalog.engine.definitions import Definition, Limit, Role

DEEPEST = 40


class LinkError(Exception):
    pass


@dataclass(frozen=True, slots=True, eq=False)
class Offer:
    """An entry, force or group as one parent offers it, with the groups that enclose it there."""

    definition: Definition
    groups: tuple[Definition, ...]
    tags: frozenset[str]


class Watch(NamedTuple):
    """The limits that a parent checks for an offer. A chosen entry checks its own, but a group never has a node."""

    offer: Offer
    if_chosen: tuple[Limit, ...]
    otherwise: tuple[Limit, ...]


@dataclass(frozen=True, slots=True, eq=False)
class Menu:
    """All that one definition offers. `watched` has limits that apply whether or not it is chosen."""

    offers: Mapping[str, Offer]
    watched: tuple[Watch, ...]
    defaults: tuple[Offer, ...]


_NOTHING = Menu({}, (), ())


def _watch(offer: Offer) -> Watch | None:
    if not (limits := tuple(limit for limit in offer.definition.limits if limit.unchosen)):
        return None
    if_chosen = limits if offer.definition.role is Role.GROUP else ()
    return Watch(offer, if_chosen, tuple(limit for limit in limits if limit.bound == "least"))


class Definitions:
    def __init__(self, find: Callable[[str], Definition | None]) -> None:
        self._find = find
        self._menus: dict[tuple[Definition, ...], Menu] = {}

    def menu(self, definition: Definition) -> Menu:
        if not definition.children:
            return _NOTHING
        # Every link to a target has the target's children, so they all share one menu.
        if (menu := self._menus.get(definition.children)) is None:
            menu = self._menus[definition.children] = self._build(definition)
        return menu

    def _build(self, definition: Definition) -> Menu:
        found = self._open(definition, ())
        offers = {offer.definition.id: offer for offer in found if offer.definition.role is not Role.GROUP}
        return Menu(
            offers,
            tuple(filter(None, map(_watch, found))),
            tuple(offer for offer in offers.values() if offer.definition.default),
        )

    def _open(self, parent: Definition, groups: tuple[Definition, ...]) -> list[Offer]:
        if len(groups) > DEEPEST:
            raise LinkError(f"The group {parent.name} contains itself, or groups nest more than {DEEPEST} deep.")
        inherited = frozenset(tag for group in groups for tag in (group.id, *group.tags))
        found = []
        for child in parent.children:
            definition = self._follow(child)
            found.append(Offer(definition, groups, definition.tags | inherited | {definition.id}))
            if definition.role is Role.GROUP:
                found += self._open(definition, (*groups, definition))
        return found

    def _follow(self, link: Definition, depth: int = 0) -> Definition:
        if link.target is None:
            return link
        if depth > DEEPEST:
            raise LinkError(f"The link to {link.target} leads back to itself.")
        if (found := self._find(link.target)) is None:
            raise LinkError(f"The link {link.id} leads to {link.target}, which does not exist.")
        target = self._follow(found, depth + 1)
        return Definition(
            id=link.id,
            name=target.name,
            role=target.role,
            tags=target.tags | link.tags | {target.id},
            costs={**target.costs, **link.costs},
            stats=target.stats,
            children=target.children + link.children,
            limits=target.limits + link.limits,
            effects=target.effects + link.effects,
            hidden=target.hidden or link.hidden,
            default=link.default or target.default,
        )
