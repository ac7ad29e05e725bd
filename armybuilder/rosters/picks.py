"""What a unit or an army can pick, and the picking of it."""

from copy import deepcopy
from dataclasses import dataclass, field
from urllib.parse import quote, unquote

from armybuilder.rosters import choices
from catalog.describing import costs_text
from catalog.engine.definitions import Definition, Limit, Role
from catalog.engine.links import Offer
from catalog.engine.nodes import Placed
from catalog.engine.numbers import Number, Unknown, show_number
from catalog.packs.armies import Army
from catalog.packs.compiler import PART
from catalog.packs.forces import Force, part_at
from catalog.packs.model import Entry
from catalog.packs.options import PICKS
from catalog.packs.problems import BadInput
from catalog.packs.resolving import resolve
from catalog.packs.rosters import Document

# A path is the refs from a unit down to an option. It may end in a position instead, for what does not resolve.
# A ref may be followed by `*` and the place of one among its copies, from 0.
STEP, POSITION, COPY = " ", "#", "*"


@dataclass(slots=True)
class Option:
    """A `part` of a unit is always there and has only options. Each of an imported option's `copies` has its own."""

    path: str
    name: str
    entry: Entry | None
    count: int
    most: Number | None
    price: str
    barred: str
    inner: Group | None
    part: bool
    copies: list[Copy]


@dataclass(slots=True)
class Copy:
    path: str
    count: int
    inner: Group


@dataclass(slots=True)
class Group:
    """`strays` are the paths and names of options that were picked but are not on offer."""

    path: str
    name: str = ""
    least: Number | None = None
    most: Number | None = None
    options: list[Option] = field(default_factory=list)
    groups: list[Group] = field(default_factory=list)
    strays: list[tuple[str, str]] = field(default_factory=list)

    @property
    def picked(self) -> list[Option]:
        return [option for option in self.options if option.count] + [o for group in self.groups for o in group.picked]

    @property
    def allowance(self) -> str:
        least, most = (show_number(bound) if bound else "" for bound in (self.least, self.most))
        if least and most:
            return f"pick {least}" if least == most else f"pick {least} to {most}"
        return f"pick at least {least}" if least else f"pick up to {most}" if most else "pick any"

    def __bool__(self) -> bool:
        return bool(self.options or self.groups or self.strays)


def on_offer(army: Army, placed: Placed, document: Document, path: str = "") -> Group:
    """A group that cannot be picked from is left out, unless something in it has been. So is an imported option."""
    state, offers = army.state, _options(army, placed)
    given = _given(document)
    strays = [(f"{path}{POSITION}{at}", o["option"]) for at, o in enumerate(given) if o["option"] not in offers]
    groups: dict[tuple[Definition, ...], Group] = {(): Group(path, strays=strays)}

    def group_of(chain: tuple[Definition, ...]) -> Group:
        if chain not in groups:
            least, most = _bounds(army, _imagined_group(army, chain, placed))
            groups[chain] = Group(f"{path}{chain[-1].id}", chain[-1].name, least, most)
            group_of(chain[:-1]).groups.append(groups[chain])
        return groups[chain]

    closed = {
        chain: state.hidden(_imagined_group(army, chain, placed))
        for chain in {o.groups for o in offers.values()}
        if chain
    }
    for ref, offer in offers.items():
        taken = [child for child in placed.children if child.offer is offer]
        if closed.get(offer.groups) and not taken:
            continue
        node = taken[0] if taken else state.imagine(offer, placed)
        barred, own = state.hidden(node), path + _step(ref)
        if barred and army.game.imported and not taken:
            continue
        copies = [
            Copy(at, child.node.amount, on_offer(army, child, given[_position(child)], at + STEP))
            for number, child in enumerate(taken if offer.definition.children else ())
            if (at := f"{own}{COPY}{number}" if army.game.imported else own)
        ]
        group_of(offer.groups).options.append(
            Option(
                path=own,
                name=army.title(node),
                entry=army.game.entries.get(ref),
                count=sum(child.node.amount for child in taken),
                most=_bounds(army, node)[1],
                price=costs_text(army.game, state.costs(node)),
                barred=barred,
                inner=copies[0].inner if copies and not army.game.imported else None,
                part=ref.startswith(PART),
                copies=[copy for copy in copies if copy.inner] if army.game.imported else [],
            )
        )
    return groups[()]


def pick(army: Army, placed: Placed, document: Document, path: str, count: int, *, relative: bool) -> str:
    """Sets how many of an option `document` has. In a group that allows one, the pick takes the place of the last."""
    *outer, last = path.split(STEP)
    for step in outer:
        placed = _copy(army, placed, step)
        document["options"] = _given(document)
        document = document["options"][_position(placed)]
    document["options"] = given = _given(document)
    if COPY in last:
        copy = _copy(army, placed, last)
        choices.set_count(given, given[_position(copy)], count + copy.node.amount * relative)
        return f"Changed {copy.definition.name}"
    ref = unquote(last)
    if ref in (positions := [f"{POSITION}{at}" for at in range(len(given))]):
        return f"Removed {given.pop(positions.index(ref))['option']}"
    offers = _options(army, placed)
    if (offer := offers.get(ref)) is None or ref.startswith(PART):
        raise BadInput(f'"{ref}" is not an option here.')
    had = sum(option.get("count", 1) for option in given if option["option"] == ref)
    if relative:
        count = max(0, count + had)
    chains = [offer.groups[: depth + 1] for depth in range(len(offer.groups))]
    single = {chain[-1] for chain in chains if count and _bounds(army, _imagined_group(army, chain, placed))[1] == 1}
    ousted = {other for other, rival in offers.items() if other == ref or single.intersection(rival.groups)}
    if army.game.imported and ref not in army.game.entries:
        given[:] = [option for option in given if option["option"] == ref or option["option"] not in ousted]
        choices.change(army, document, ref, offer, count - had)
    else:
        before = next((option for option in given if option["option"] == ref), {})
        given[:] = [option for option in given if option["option"] not in ousted]
        if count or offer.definition.default:
            given.append({**(before if count else {}), "option": ref, "count": count})
    return f"{'Picked' if count else 'Dropped'} {offer.definition.name}"


def newcomer(army: Army, word: str, force: Force) -> Document:
    """A unit with its default options. Those of an imported one depend on its army, so it gets them when saved."""
    if force.definition is None:
        raise BadInput(f"{force.name} is not a force of this game. Remove it.")
    document = deepcopy(army.document)
    part_at(document, force.path).update(units=[word], options=[])
    resolved = resolve(army.game, document)
    for finding in resolved.findings:
        if finding.where == (f"{force.prefix}units/0",):
            raise BadInput(finding.message)
    unit: Document = part_at(resolved.document, force.path)["units"][0]
    return {"unit": unit["unit"]} if army.game.imported else unit


def _step(ref: str) -> str:
    return ref if not set(ref) & {STEP, POSITION, COPY, "%"} else quote(ref)


def _position(option: Placed) -> int:
    return int(option.node.key.rpartition("/")[2])


def _copy(army: Army, parent: Placed, step: str) -> Placed:
    ref, _, number = step.partition(COPY)
    offer = _options(army, parent).get(unquote(ref))
    copies = {str(at): child for at, child in enumerate(c for c in parent.children if c.offer is offer)}
    if (found := copies.get(number or "0")) is None:
        raise BadInput("That option is no longer in the army.")
    return found


def _given(document: Document) -> list[Document]:
    return [{"option": option} if isinstance(option, str) else option for option in document.get("options", ())]


def _options(army: Army, placed: Placed) -> dict[str, Offer]:
    offers, entries = army.state.definitions.menu(placed.definition).offers, army.game.entries
    return {
        ref: offer
        for ref, offer in offers.items()
        if offer.definition.role is not Role.FORCE and (ref not in entries or entries[ref].kind.role == "option")
    }


def _imagined_group(army: Army, chain: tuple[Definition, ...], parent: Placed) -> Placed:
    return army.state.imagine(Offer(chain[-1], chain[:-1], chain[-1].tags), parent)


def _bounds(army: Army, placed: Placed) -> tuple[Number | None, Number | None]:
    limits = [limit for limit in placed.definition.limits if limit.id == PICKS or _counts_picks(limit, placed)]
    try:
        found = [(limit.bound, army.state.allowance(limit, placed)) for limit in limits]
    except Unknown:
        return None, None
    least, most = ([value for bound, value in found if bound == side and value >= 0] for side in ("least", "most"))
    return max(least, default=None), min(most, default=None)


def _counts_picks(limit: Limit, placed: Placed) -> bool:
    """Whether it is an imported limit on how many the parent has. A most for a wider scope holds there too."""
    query = limit.query
    if not (placed.definition.origin and query and limit.unchosen) or query.currency or limit.percent_of is not None:
        return False
    return limit.bound == "most" or placed.scope(query.scope) is placed.parent
