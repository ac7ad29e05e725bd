"""An army as the search handles it: small, unchanging and hashable, with the moves that lead from one to the next."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import accumulate
from typing import NamedTuple

from catalog.engine.links import Definitions, Menu, Offer
from catalog.packs.armies import Army
from catalog.packs.rosters import EXACT, Document

# In place of a row's index: the army's own options, and a row that is not there yet.
ARMY, NEW = -1, -2
_PERSONAL = {"name", "picture"}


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
    """The first `own` rows are the army's lines, and the rest join its first force. An emptied row keeps its index."""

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

    def as_resolved(self, army: Army, places: list[int], new: int) -> Plan:
        """With any options that the game itself gave to the `new` rows that were added last."""
        rows = list(self.rows)
        for at in range(max(self.own, len(rows) - new), len(rows)):
            if places[at] >= 0:
                rows[at] = rows[at]._replace(picks=_picks(army.lines[places[at]].document))
        return Plan(tuple(rows), self.options, self.own)

    def figures(self, ref: str) -> int:
        return sum(row.amount for row in self.rows if row.ref == ref)


def plan_of(army: Army) -> Plan:
    rows = tuple(row_of(line.document) for line in army.lines)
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
        self._menus = {
            force.path: self.definitions.menu(force.definition) if force.definition else None for force in army.forces
        }
        self._written: dict[tuple[Menu | None, tuple[Pick, ...]], list[Document]] = {}
        self._started: set[tuple[str, tuple[Pick, ...]]] = set()

    def note_started(self, plan: Plan, army: Army, places: list[int]) -> None:
        """An imported game gives a new unit its starting options, which is slow, and need be done only once."""
        for row, place in zip(plan.rows[plan.own :], places[plan.own :], strict=True):
            if place >= 0 and (row.ref, row.picks) not in self._started:
                unit = army.lines[place].document
                if unit.get(EXACT) and _picks(unit) == row.picks:
                    self._started.add((row.ref, row.picks))

    def document(self, plan: Plan) -> tuple[Document, list[int]]:
        """The roster, and for each row the index of its line. A new row joins a like line that has no name."""
        units: dict[str, list[Document]] = {path: [] for path in self._menus}
        first, plain = units[""], dict[tuple[str, tuple[Pick, ...]], int]()
        spots: list[tuple[str, int] | None] = []
        for at, row in enumerate(plan.rows):
            force = self._force_of(at)
            if not row.amount:
                spots.append(None)
            elif at >= plan.own and (place := plain.get((row.ref, row.picks))) is not None:
                first[place] = {**first[place], "count": first[place].get("count", 1) + row.amount}
                spots.append((force, place))
            else:
                spots.append((force, len(units[force])))
                if self.shares(at):
                    plain[row.ref, row.picks] = len(first)
                units[force].append(self._unit(at, row))
        document = _with_units(self.army.document, "", units)
        if plan.options != self.start.options:
            document["options"] = self._options(self.menu, plan.options)
        starts = dict(zip(units, accumulate(map(len, units.values()), initial=0), strict=False))
        return document, [starts[spot[0]] + spot[1] if spot else -1 for spot in spots]

    def menu_of(self, at: int) -> Menu | None:
        """What a row's force offers."""
        return self._menus[self._force_of(at)]

    def shares(self, at: int) -> bool:
        """Whether new figures may join a row: one of the first force, with no name or picture of its own."""
        return at >= self.start.own or not (self._force_of(at) or self.army.lines[at].document.keys() & _PERSONAL)

    def inside(self, menu: Menu | None, ref: str) -> Menu | None:
        return self.definitions.menu(menu.offers[ref].definition) if menu and ref in menu.offers else None

    def _force_of(self, at: int) -> str:
        return self.army.lines[at].force.path if at < self.start.own else ""

    def _unit(self, at: int, row: Pick) -> Document:
        before: Document = self.army.lines[at].document if at < self.start.own else {}
        if before and row == self.start.rows[at]:
            return before
        unit = {**before, "unit": row.ref, "count": row.amount}
        if not before or row.picks != self.start.rows[at].picks:
            unit["options"] = self._options(self.inside(self.menu_of(at), row.ref), row.picks)
        if not before and (row.ref, row.picks) in self._started:
            unit[EXACT] = True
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


def _with_units(force: Document, path: str, units: Mapping[str, list[Document]]) -> Document:
    written = {**force, "units": units[path]}
    for key in ("subforces", "forces"):
        if f"{path}/{key}/0".lstrip("/") in units:
            inner = enumerate(force[key])
            written[key] = [_with_units(each, f"{path}/{key}/{at}".lstrip("/"), units) for at, each in inner]
    return written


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
