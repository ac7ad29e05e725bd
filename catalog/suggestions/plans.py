"""An army as the search handles it: small, unchanging and hashable, with the moves that lead from one to the next."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from catalog.engine.links import Definitions, Menu, Offer
from catalog.packs.armies import Army
from catalog.packs.rosters import Document

# In place of a row's index: the army's own options, and a row that is not there yet.
ARMY, NEW = -1, -2


class Pick(NamedTuple):
    """A unit or an option, with its own options in sorted order. `ref` is as typed if it does not resolve.

    `kept` has whatever else the roster says of an option.
    """

    ref: str
    amount: int = 1
    picks: tuple[Pick, ...] = ()
    kept: tuple[tuple[str, str], ...] = ()


class Move(NamedTuple):
    """One edit. With `figures`, it changes a row's count. With no `path`, `take` becomes the row.

    Otherwise it drops one option, takes one, or does both, under the options that `path` names.
    """

    row: int
    path: tuple[str, ...] | None = None
    take: Pick | None = None
    drop: str = ""
    figures: int = 0


class Plan(NamedTuple):
    """The first `own` rows are the lines of the army's first force. A row keeps its index even with no figures left."""

    rows: tuple[Pick, ...]
    options: tuple[Pick, ...]
    own: int

    @property
    def key(self) -> object:
        """The same for two plans that differ only in the order of their moves."""
        added: dict[tuple[str, tuple[Pick, ...]], int] = {}
        for ref, amount, picks, _ in self.rows[self.own :]:
            if amount:
                added[ref, picks] = added.get((ref, picks), 0) + amount
        return (
            tuple(row if row.amount else None for row in self.rows[: self.own]),
            frozenset(added.items()),
            self.options,
        )

    def after(self, move: Move) -> Plan:
        if move.row == ARMY:
            return Plan(self.rows, _edited(self.options, move.path or (), move), self.own)
        if move.row == NEW and move.take:
            return Plan((*self.rows, move.take), self.options, self.own)
        ref, amount, picks, _ = self.rows[move.row]
        if move.path is not None:
            row = Pick(ref, amount, _edited(picks, move.path, move))
        else:
            row = move.take or Pick(ref, max(0, amount + move.figures), picks)
        return Plan((*self.rows[: move.row], row, *self.rows[move.row + 1 :]), self.options, self.own)

    def as_resolved(self, army: Army, places: list[int]) -> Plan:
        """With any options that the game itself gave to the newest row."""
        if len(self.rows) == self.own or places[-1] < 0:
            return self
        newest = self.rows[-1]._replace(picks=_picks(army.document["units"][places[-1]]))
        return Plan((*self.rows[:-1], newest), self.options, self.own)

    def figures(self, ref: str) -> int:
        return sum(row.amount for row in self.rows if row.ref == ref)


def plan_of(army: Army) -> Plan:
    rows = tuple(map(row_of, army.document["units"]))
    return Plan(rows, _picks(army.document), len(rows))


def row_of(unit: Document) -> Pick:
    return Pick(unit["unit"], unit.get("count", 1), _picks(unit))


def fresh(definitions: Definitions, offer: Offer, amount: int = 1) -> Pick:
    """An offer as it starts out, with its defaults."""
    defaults = definitions.menu(offer.definition).defaults
    picks = (fresh(definitions, default, default.definition.default) for default in defaults)
    return Pick(offer.definition.id, amount, tuple(sorted(picks)))


def flattened(picks: tuple[Pick, ...], path: tuple[str, ...] = ()) -> Counter[tuple[str, ...]]:
    """How many there are of each option, by the refs that lead to it."""
    found: Counter[tuple[str, ...]] = Counter()
    for pick in picks:
        found[*path, pick.ref] += pick.amount
        found += flattened(pick.picks, (*path, pick.ref))
    return found


class Writer:
    """Writes plans as roster documents, keeping the names, pictures and rolls of the player's own lines."""

    def __init__(self, army: Army) -> None:
        self.army, self.start = army, plan_of(army)
        self.definitions = army.state.definitions
        self.menu = self.definitions.menu(army.force.definition)
        self._written: dict[tuple[Menu | None, tuple[Pick, ...]], list[Document]] = {}

    def document(self, plan: Plan) -> tuple[Document, list[int]]:
        """The roster, and for each row the index of its line. A new row joins a like line that has no name."""
        units: list[Document] = []
        places: list[int] = []
        plain: dict[tuple[str, tuple[Pick, ...]], int] = {}
        for at, row in enumerate(plan.rows):
            if not row.amount:
                places.append(-1)
            elif at >= plan.own and (place := plain.get((row.ref, row.picks))) is not None:
                units[place] = {**units[place], "count": units[place].get("count", 1) + row.amount}
                places.append(place)
            else:
                places.append(len(units))
                if not self.personal(at):
                    plain[row.ref, row.picks] = len(units)
                units.append(self._unit(at, row))
        document = {**self.army.document, "units": units}
        if plan.options != self.start.options:
            document["options"] = self._options(self.menu, plan.options)
        return document, places

    def personal(self, at: int) -> bool:
        """Whether a row has a name or picture of its own, which more figures should not share."""
        return at < self.start.own and bool(self.army.lines[at].document.keys() & {"name", "picture"})

    def inside(self, menu: Menu | None, ref: str) -> Menu | None:
        return self.definitions.menu(menu.offers[ref].definition) if menu and ref in menu.offers else None

    def _unit(self, at: int, row: Pick) -> Document:
        before: Document = self.army.lines[at].document if at < self.start.own else {}
        if before and row == self.start.rows[at]:
            return before
        unit = {**before, "unit": row.ref, "count": row.amount}
        if not before or row.picks != self.start.rows[at].picks:
            unit["options"] = self._options(self.inside(self.menu, row.ref), row.picks)
        if "rolls" in unit:
            unit["rolls"] = unit["rolls"][: row.amount]
        return unit

    def _options(self, menu: Menu | None, picks: tuple[Pick, ...]) -> list[Document]:
        if (menu, picks) not in self._written:
            self._written[menu, picks] = [
                {"option": ref, **{key: json.loads(value) for key, value in kept}}
                | ({"count": amount} if amount != 1 else {})
                | ({"options": inner} if (inner := self._options(self.inside(menu, ref), own)) else {})
                for ref, amount, own, kept in picks
            ] + [{"option": ref, "count": 0} for ref in _declined(menu, picks)]
        return self._written[menu, picks]


def _declined(menu: Menu | None, picks: tuple[Pick, ...]) -> Iterator[str]:
    """The defaults that would come back unless the roster said that they were taken off."""
    if menu is None:
        return
    taken = [menu.offers[pick.ref] for pick in picks if pick.ref in menu.offers]
    for offer in menu.defaults:
        if offer not in taken and not any(set(offer.groups[-1:]) & set(other.groups) for other in taken):
            yield offer.definition.id


def _picks(parent: Document) -> tuple[Pick, ...]:
    given: list[Document] = [{"option": o} if isinstance(o, str) else o for o in parent.get("options", ())]
    return tuple(sorted(Pick(o["option"], o.get("count", 1), _picks(o), _kept(o)) for o in given if o.get("count", 1)))


def _kept(option: Document) -> tuple[tuple[str, str], ...]:
    return tuple((key, json.dumps(value)) for key, value in option.items() if key not in ("option", "count", "options"))


def _edited(picks: tuple[Pick, ...], path: tuple[str, ...], move: Move) -> tuple[Pick, ...]:
    edited = list(picks)

    def change(ref: str, by: int = 0) -> bool:
        for at, pick in enumerate(edited):
            if pick.ref == ref:
                edited[at] = pick._replace(
                    amount=pick.amount + by, picks=pick.picks if by else _edited(pick.picks, path[1:], move)
                )
                return True
        return False

    if path:
        change(path[0])
    else:
        change(move.drop, -1)
        if move.take and not change(move.take.ref, move.take.amount):
            edited.append(move.take)
    return tuple(sorted(pick for pick in edited if pick.amount > 0))
