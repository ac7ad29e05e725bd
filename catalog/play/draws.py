"""Reads the steps that set a format's table: its draws, the numbers that players may change, and its notes."""

from collections.abc import Sequence
from dataclasses import dataclass

from catalog.engine.formulas import Formula
from catalog.engine.numbers import Unknown
from catalog.engine.values import Stats, Value
from catalog.packs.display import shown
from catalog.packs.fields import field_named, read_formula
from catalog.packs.games import Game
from catalog.packs.model import Entry, Format
from catalog.packs.problems import suggestion
from catalog.packs.spots import Fault, Spot
from catalog.packs.words import field_id, joined, slug

MOST = 1000

_SIZES = ("count", "per_player", "mix")
_DRAW_KEYS = ("from", "among", "linked_to", "not_in", "only", "except", "where", "sort_by", "copies", "if_missing")
_KEYS = {
    "note": {"note", "when"},
    "number": {"id", "name", "text", "when", "number", "at_least", "at_most"},
    "draw": {"id", "name", "text", "when", *_DRAW_KEYS, *_SIZES},
}


@dataclass(frozen=True, slots=True)
class Sum:
    """A formula with its place in the pack, so that a failure is the author's fault at that line."""

    formula: Formula
    spot: Spot

    def value(self, names: Stats) -> Value:
        try:
            return self.formula(names)
        except Unknown as reason:
            raise Fault(self.spot, f"This cannot be worked out: {reason}.") from None

    def whole(self, names: Stats, blank: int | None = None) -> int:
        value = blank if (worked_out := self.value(names)) is None else worked_out
        if not isinstance(value, int) or not 0 <= value <= MOST:
            gives = shown(value) or "a blank"
            raise Fault(self.spot, f'"{self.formula.text}" gives {gives}, not a whole number from 0 to {MOST:,}.')
        return int(value)


@dataclass(frozen=True, slots=True)
class Filter:
    only: frozenset[str]
    without: frozenset[str]
    where: Sum | None
    words: tuple[str, ...]

    def admits(self, game: Game, entry: Entry, names: Stats) -> bool:
        if (self.only and self.only.isdisjoint(entry.tags)) or self.without & entry.tags:
            return False
        return self.where is None or bool(self.where.value({**names, **game.profile(entry)}))


@dataclass(frozen=True, slots=True)
class Share:
    """So many of a draw's results, all of one sort."""

    count: Sum
    filter: Filter


@dataclass(frozen=True, slots=True)
class Note:
    when: Sum | None
    text: str


@dataclass(frozen=True, slots=True)
class Step:
    id: str
    name: str
    text: str
    when: Sum | None
    spot: Spot


@dataclass(frozen=True, slots=True)
class Setting(Step):
    """A number that the players may change."""

    default: Sum
    allowed: range


@dataclass(frozen=True, slots=True)
class Draw(Step):
    """`pool` has all that it could ever give, and `what` names that. With no `shares`, all that fit are taken."""

    pool: tuple[Entry, ...]
    what: str
    among: Draw | None
    linked_to: Draw | None
    not_in: Draw | None
    filter: Filter
    shares: tuple[Share, ...]
    per_player: bool
    sort_by: str
    copies: Sum | None
    if_missing: str


def player_range(format: Format) -> range:
    return players_at(format.item.at("players"))


def players_at(spot: Spot, faults: list[Fault] | None = None) -> range:
    if not (allowed := _range(spot, 1)) and faults is not None:
        faults.append(Fault(spot, "No number of players fits: at_least is above at_most."))
    return allowed


def has_setup(format: Format) -> bool:
    return bool(format.item.get("draws"))


def read_steps(game: Game, format: Format) -> tuple[list[Draw | Setting | Note], list[Fault]]:
    """The steps that can be read, and the fault in each of the others."""
    steps: list[Draw | Setting | Note] = []
    faults: list[Fault] = []
    players_at(format.item.at("players"), faults)
    for spot in (spot for group in format.item.at("draws").each() for spot in group.each()):
        try:
            steps.append(_step(game, format, spot, [step for step in steps if not isinstance(step, Note)]))
        except Fault as fault:
            faults.append(fault)
    return steps, faults


def read_sum(spot: Spot, names: Sequence[str]) -> Sum:
    return Sum(read_formula(spot, names), spot)


def _step(game: Game, format: Format, spot: Spot, earlier: Sequence[Step]) -> Draw | Setting | Note:
    sort = next((key for key in ("note", "number") if spot.at(key)), "draw")
    for key, value in spot.items():
        if key not in _KEYS[sort]:
            raise Fault(value, f'"{key}" does not belong in a {sort}. Remove it, or give it a step of its own.')
    numbers = [step.id for step in earlier if isinstance(step, Setting)]
    names = ["players", *(field_id(name) for name in (*(switch.id for switch in format.switches), *numbers))]
    when = _optional(spot.at("when"), names)
    if sort == "note":
        return Note(when, spot.get("note"))
    if not spot.at("name"):
        raise Fault(spot, f'A {sort} needs a "name".')
    id = slug(spot.get("id", spot.get("name")))
    if any(step.id == id for step in earlier) or (sort == "number" and field_id(id) in names):
        raise Fault(spot, f'"{id}" already means something in this setup. Give this {sort} another id.')
    step = Step(id, spot.get("name"), spot.get("text", ""), when, spot)
    if sort == "number":
        return Setting(id, step.name, step.text, when, spot, read_sum(spot.at("number"), names), _range(spot, 0))
    return _draw(game, step, {draw.id: draw for draw in earlier if isinstance(draw, Draw)}, names)


def _draw(game: Game, step: Step, earlier: dict[str, Draw], names: list[str]) -> Draw:
    spot = step.spot
    among, linked_to, not_in = (_earlier(spot.at(key), earlier) for key in ("among", "linked_to", "not_in"))
    if bool(spot.at("from")) == bool(among):
        raise Fault(spot, 'Say what is drawn, with one of "from" and "among".')
    if len(sizes := [key for key in _SIZES if spot.at(key)]) > 1:
        raise Fault(spot, f"Give only one of {joined(sizes)}.")
    tags, sorts = game.vocabulary.tags(spot.at("from"))
    pool = among.pool if among else tuple(entry for entry in game.entries.values() if tags & entry.tags)
    kinds = {entry.kind for entry in pool} or game.kinds.values()
    fields = {key: field for kind in game.kinds.values() if kind in kinds for key, field in kind.fields.items()}
    readable = [*names, *fields]
    shares = [Share(read_sum(p.at("count"), names), _filter(game, p, readable)) for p in spot.at("mix").each()]
    if size := spot.at("count") or spot.at("per_player"):
        shares = [Share(read_sum(size, names), Filter(frozenset(), frozenset(), None, ()))]
    order = spot.at("sort_by")
    return Draw(
        *(step.id, step.name, step.text, step.when, spot),
        pool=pool,
        what=among.name if among else joined(sorts, "or"),
        among=among,
        linked_to=linked_to,
        not_in=not_in,
        filter=_filter(game, spot, readable),
        shares=tuple(shares),
        per_player=bool(spot.at("per_player")),
        sort_by=field_named(fields, order.value, order).id if order else "",
        copies=_optional(spot.at("copies"), readable),
        if_missing=spot.get("if_missing", ""),
    )


def _filter(game: Game, spot: Spot, names: Sequence[str]) -> Filter:
    only, _ = game.vocabulary.tags(spot.at("only"))
    without, excepted = game.vocabulary.tags(spot.at("except"))
    where = _optional(spot.at("where"), names)
    words = (
        joined((word.replace("/", " ") for word in spot.at("only").texts()), "or"),
        f"not {joined(excepted, 'or')}" if excepted else "",
        where.formula.text if where else "",
    )
    return Filter(only, without, where, tuple(filter(None, words)))


def _earlier(spot: Spot, draws: dict[str, Draw]) -> Draw | None:
    if not spot:
        return None
    if slug(spot.value) not in draws:
        raise Fault(spot, f'There is no draw "{spot.value}" above this one.{suggestion(spot.value, draws)}')
    return draws[slug(spot.value)]


def _optional(spot: Spot, names: Sequence[str]) -> Sum | None:
    return read_sum(spot, names) if spot else None


def _range(spot: Spot, lowest: int) -> range:
    return range(spot.get("at_least", lowest), spot.get("at_most", MOST) + 1)
