"""What a unit or an army can pick, and the picking of it."""

from __future__ import annotations

from dataclasses import dataclass, field

from catalog.describing import costs_text
from catalog.engine.definitions import Definition
from catalog.engine.links import Offer
from catalog.engine.nodes import Placed
from catalog.engine.numbers import Number, Unknown, show_number
from catalog.packs.armies import Army
from catalog.packs.compiler import PART
from catalog.packs.model import Entry
from catalog.packs.options import PICKS
from catalog.packs.problems import BadInput
from catalog.packs.resolving import resolve
from catalog.packs.rosters import Document

# A path is the refs from a unit down to an option. It may end in a position instead, for what does not resolve.
STEP, POSITION = " ", "#"


@dataclass(slots=True)
class Option:
    """`entry` is None for a part of a unit, which is always there and has only options."""

    path: str
    name: str
    entry: Entry | None
    count: int
    most: Number | None
    price: str
    barred: str
    inner: Group | None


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
    """A group that cannot be picked from is left out, unless something in it has been."""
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
        taken = [child for child in placed.children if child.definition.id == ref]
        if closed.get(offer.groups) and not taken:
            continue
        node = taken[0] if taken else state.imagine(offer, placed)
        inner = None
        if taken and offer.definition.children:
            inner = on_offer(army, node, next(o for o in given if o["option"] == ref), f"{path}{ref}{STEP}")
        group_of(offer.groups).options.append(
            Option(
                path=path + ref,
                name=offer.definition.name,
                entry=army.game.entries.get(ref),
                count=sum(child.node.amount for child in taken),
                most=_bounds(army, node)[1],
                price=costs_text(army.game, state.costs(node)),
                barred=state.hidden(node),
                inner=inner,
            )
        )
    return groups[()]


def pick(army: Army, placed: Placed, document: Document, path: str, count: int, *, relative: bool) -> str:
    """Sets how many of an option `document` has. In a group that allows one, the pick takes the place of the last."""
    *outer, ref = path.split(STEP)
    for step in outer:
        inner = next((child for child in placed.children if child.definition.id == step), None)
        if inner is None:
            raise BadInput("That option is no longer in the army.")
        placed, document = inner, next(option for option in _given(document) if option["option"] == step)
    document["options"] = given = _given(document)
    if ref in (positions := [f"{POSITION}{at}" for at in range(len(given))]):
        return f"Removed {given.pop(positions.index(ref))['option']}"
    offers = _options(army, placed)
    if (offer := offers.get(ref)) is None or ref.startswith(PART):
        raise BadInput(f'"{ref}" is not an option here.')
    if relative:
        count = max(0, count + sum(option.get("count", 1) for option in given if option["option"] == ref))
    chains = [offer.groups[: depth + 1] for depth in range(len(offer.groups))]
    single = {chain[-1] for chain in chains if count and _bounds(army, _imagined_group(army, chain, placed))[1] == 1}
    ousted = {other for other, rival in offers.items() if other == ref or single.intersection(rival.groups)}
    before = next((option for option in given if option["option"] == ref), {})
    given[:] = [option for option in given if option["option"] not in ousted]
    if count or offer.definition.default:
        given.append({**(before if count else {}), "option": ref, "count": count})
    return f"{'Picked' if count else 'Dropped'} {offer.definition.name}"


def newcomer(army: Army, word: str) -> Document:
    """A unit as it starts out, with its default options."""
    resolved = resolve(army.game, {**army.document, "units": [word], "options": []})
    for finding in resolved.findings:
        if finding.where == ("units/0",):
            raise BadInput(finding.message)
    unit: Document = resolved.document["units"][0]
    return unit


def _given(document: Document) -> list[Document]:
    return [{"option": option} if isinstance(option, str) else option for option in document.get("options", ())]


def _options(army: Army, placed: Placed) -> dict[str, Offer]:
    offers, entries = army.state.definitions.menu(placed.definition).offers, army.game.entries
    return {ref: offer for ref, offer in offers.items() if ref not in entries or entries[ref].kind.role == "option"}


def _imagined_group(army: Army, chain: tuple[Definition, ...], parent: Placed) -> Placed:
    return army.state.imagine(Offer(chain[-1], chain[:-1], chain[-1].tags), parent)


def _bounds(army: Army, placed: Placed) -> tuple[Number | None, Number | None]:
    try:
        found = {
            limit.bound: army.state.allowance(limit, placed) for limit in placed.definition.limits if limit.id == PICKS
        }
    except Unknown:
        return None, None
    return found.get("least"), found.get("most")
