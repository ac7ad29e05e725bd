"""The edits that are worth trying on an army, read from the engine's menus and breaches.

What is read here only saves the search from trying hopeless edits. It never decides that an army is legal.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from catalog.engine.definitions import Definition, Role
from catalog.engine.evaluation import Breach
from catalog.engine.findings import Severity
from catalog.engine.links import Menu, Offer
from catalog.engine.nodes import Placed
from catalog.engine.numbers import Number, Unknown
from catalog.engine.queries import PARENT, SELF, Query, Scaled, Stat
from catalog.engine.state import State
from catalog.packs.compiler import PART
from catalog.packs.problems import closest
from catalog.packs.resolving import resolve
from catalog.packs.rosters import MOST_IN_A_LINE
from catalog.suggestions.judging import Judge, Judged
from catalog.suggestions.plans import ARMY, NEW, Move, Pick, fresh, row_of


class Addition(NamedTuple):
    """A move that takes something, with what it is likely to cost."""

    move: Move
    price: Mapping[str, Number]


Offered = dict[object, list[Addition]]


class _Host(NamedTuple):
    """The army, a unit or an option: anything that options can be taken under.

    Rows that are alike share a line, so `number` may be only some of `placed.number`.
    """

    row: int
    path: tuple[str, ...]
    placed: Placed
    number: int = 1


def removals(judged: Judged) -> Iterator[Move]:
    """Figures, then options. First come the lines at fault, and the cheapest figure that covers any overspending."""
    plan, army, breaches = judged.plan, judged.army, judged.breaches
    blamed = {line.path for fault in judged.army.faults for where in fault.where if (line := army.line_at(where))}
    excesses = ((b.limit.query.currency, b.gap) for b in breaches if b.limit.query and b.limit.bound == "most")
    currency, over = next(((key, gap) for key, gap in excesses if key), ("", 0))

    def promise(at: int) -> tuple[bool, bool, float]:
        line = army.lines[judged.places[at]]
        spare = float(line.costs.get(currency, 0) / line.count - over)
        return line.path not in blamed, spare < 0, abs(spare)

    yield from (
        Move(at, figures=-1) for at in sorted((at for at in range(plan.own) if plan.rows[at].amount), key=promise)
    )
    for at, picks in [(ARMY, plan.options), *((at, row.picks) for at, row in enumerate(plan.rows) if row.amount)]:
        yield from (Move(at, path, drop=pick.ref) for path, pick in _every(picks, ()) if not pick.ref.startswith(PART))


def corrections(judge: Judge, judged: Judged) -> Iterator[Move]:
    """Puts the nearest name in the place of one that is not known."""
    army, writer = judged.army, judge.writer
    for at, row in enumerate(judged.plan.rows):
        stray = row.amount and writer.menu_of(at) is writer.menu and row.ref not in writer.menu.offers
        if stray and (ref := _nearest(judge, writer.menu, row.ref, True)):
            unit = {**army.lines[judged.places[at]].document, "unit": ref}
            yield Move(at, take=row_of(resolve(army.game, {**army.document, "units": [unit]}).document["units"][0]))
    for host in _hosts(judged) if army.state.unresolved else ():
        menu = writer.definitions.menu(host.placed.definition)
        for node in host.placed.node.children:
            unknown = node.entry not in menu.offers and "options/" in node.key
            if unknown and (ref := _nearest(judge, menu, node.entry, False)):
                yield Move(host.row, host.path, fresh(writer.definitions, menu.offers[ref]), node.entry)


def additions(
    judge: Judge, judged: Judged, wanted: Sequence[Breach] | None = None, offered: Offered | None = None
) -> list[Addition]:
    """All that has room or, with `wanted`, only what counts towards one of those breaches.

    `offered` remembers each line's own, and answers for as long as that line and the army's options stay as they are.
    """
    plan, found = judged.plan, list[Addition]()
    for host in _hosts(judged):
        if offered is None or wanted is not None or host.row == ARMY:
            found += _under(judge, judged, host, wanted)
            continue
        own = tuple((child.definition, child.node.amount) for child in host.placed.children)
        key = (plan.options, plan.rows[host.row].ref, host.row, host.path, host.number, own)
        if key not in offered:
            offered[key] = list(_under(judge, judged, host, None))
        found += offered[key]
    return found + list(_reinforcements(judge, judged, wanted))


def lacking(judged: Judged) -> list[Breach]:
    """Open picks come first, as what else is needed may depend on them."""
    found = (breach for breach in judged.breaches if breach.limit.bound == "least" and breach.limit.query)
    return sorted(found, key=lambda breach: not is_pick(breach))


def is_pick(breach: Breach) -> bool:
    """Whether it is about one unit's, or the army's, own options."""
    return breach.limit.query is not None and breach.limit.query.scope in (PARENT, SELF)


def curable_by_adding(breach: Breach) -> bool:
    """Something is missing, or an excess is measured against something else in the army."""
    limit = breach.limit
    allowed = limit.value.quantity if isinstance(limit.value, Scaled) else limit.value
    return limit.bound == "least" or limit.when is not None or isinstance(allowed, Query)


def _under(judge: Judge, judged: Judged, host: _Host, wanted: Sequence[Breach] | None) -> Iterator[Addition]:
    """An option in a group that is full takes the place of another."""
    state = judged.army.state
    offers = state.definitions.menu(host.placed.definition).offers.values()
    judge.spend(1 + len(offers) // 16)
    full: dict[Definition, bool] = {}
    for offer in _helpful(offers, host, wanted):
        if offer.definition.role is not Role.ENTRY or offer.definition.hidden:
            continue
        judge.spend(2)
        imagined = state.imagine(offer, host.placed)
        if state.hidden(imagined) or _at_most(state, imagined):
            continue
        pick, price = fresh(state.definitions, offer), _price(state, imagined, host.number)
        if host.row == ARMY and judge.army.game.is_unit(pick.ref):
            if judge.has_model(judged.plan, pick.ref):
                yield Addition(Move(NEW, take=pick), price)
        elif group := _full_group(state, offer, host.placed, full):
            for rival in host.placed.children:
                if group.id in rival.offer.tags and rival.offer is not offer:
                    refund = _price(state, rival, host.number)
                    extra = {key: price.get(key, 0) - refund.get(key, 0) for key in {*price, *refund}}
                    yield Addition(Move(host.row, host.path, pick, rival.definition.id), extra)
        else:
            yield Addition(Move(host.row, host.path, pick), price)


def _reinforcements(judge: Judge, judged: Judged, wanted: Sequence[Breach] | None) -> Iterator[Addition]:
    """One more figure in a row that has other options than a new one would."""
    army = judged.army
    for at, row in enumerate(judged.plan.rows):
        if (
            not 0 < row.amount < MOST_IN_A_LINE
            or not judge.writer.shares(at)
            or not judge.has_model(judged.plan, row.ref)
        ):
            continue
        line = army.lines[judged.places[at]]
        if line.placed is None or row.picks == fresh(army.state.definitions, line.placed.offer).picks:
            continue
        offers = [placed.offer for placed in (line.placed, *line.placed.descendants())]
        if _helpful(offers, _Host(ARMY, (), army.force), wanted) and not _at_most(army.state, line.placed):
            price = {key: cost // line.count for key, cost in line.costs.items()}
            yield Addition(Move(NEW, take=Pick(row.ref, 1, row.picks)), price)


def _every(picks: tuple[Pick, ...], path: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], Pick]]:
    for pick in picks:
        yield path, pick
        yield from _every(pick.picks, (*path, pick.ref))


def _hosts(judged: Judged) -> Iterator[_Host]:
    def within(host: _Host) -> Iterator[_Host]:
        yield host
        for child in host.placed.children:
            if child.definition.children and "options/" in child.node.key:
                yield from within(
                    _Host(host.row, (*host.path, child.definition.id), child, host.number * child.node.amount)
                )

    yield from within(_Host(ARMY, (), judged.army.force))
    for at, place in enumerate(judged.places):
        if place >= 0 and (placed := judged.army.lines[place].placed) and placed.definition.children:
            yield from within(_Host(at, (), placed, judged.plan.rows[at].amount))


def _nearest(judge: Judge, menu: Menu, word: str, unit: bool) -> str | None:
    judge.spend(10 + len(menu.offers) // 4)
    offers = (offer.definition for ref, offer in menu.offers.items() if judge.army.game.is_unit(ref) == unit)
    names = {definition.name: definition.id for definition in offers if not definition.hidden}
    return names.get(closest(word, names) or "")


def _helpful(offers: Collection[Offer], host: _Host, wanted: Sequence[Breach] | None) -> Collection[Offer]:
    if wanted is None:
        return offers
    key = host.placed.node.key

    def is_here(breach: Breach) -> bool:
        places = breach.finding.where or ("",)
        return key in places or any(
            key == at.rpartition("options/")[0].rstrip("/") for at in places if "options/" in at
        )

    queries = [b.limit.query for b in wanted if b.limit.query and (not is_pick(b) or is_here(b))]
    if not all(query.tags for query in queries):
        return offers
    tags = frozenset[str]().union(*(query.tags for query in queries))
    return [offer for offer in offers if not tags.isdisjoint(offer.tags)] if tags else ()


def _price(state: State, placed: Placed, number: int) -> Mapping[str, Number]:
    try:
        return {key: cost * number for key, cost in state.costs(placed).items()}
    except Unknown:
        return {}


def _full_group(state: State, offer: Offer, parent: Placed, full: dict[Definition, bool]) -> Definition | None:
    for depth, group in reversed(list(enumerate(offer.groups))):
        if group not in full:
            tags = group.tags | {group.id}
            full[group] = _at_most(state, state.imagine(Offer(group, offer.groups[:depth], tags), parent))
        if full[group]:
            return group
    return None


def _at_most(state: State, placed: Placed) -> bool:
    """Whether one of its own limits leaves no room for another of it."""
    for limit in placed.definition.limits:
        query = limit.query
        plain = limit.bound == "most" and limit.severity is Severity.ERROR and not (limit.when or limit.separately)
        fixed = isinstance(limit.value, int | Stat)
        if plain and fixed and query and query.currency is None and not query.tags.isdisjoint(placed.tags):
            try:
                if state.measure(query, placed) >= state.allowance(limit, placed):
                    return True
            except Unknown:
                continue
    return False
