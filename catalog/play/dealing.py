"""Works through a format's steps, and draws what each puts on the table."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from random import Random

from catalog.engine.dice import below
from catalog.engine.values import Value
from catalog.packs.display import shown
from catalog.packs.games import Game
from catalog.packs.model import Entry, Format, Switch
from catalog.packs.problems import BadInput
from catalog.packs.spots import Fault
from catalog.packs.words import field_id, joined
from catalog.play.draws import Draw, Note, Setting, read_sum


@dataclass(frozen=True, slots=True)
class Pick:
    """`player` counts from 1, and is None for what belongs to the whole table."""

    entry: Entry
    copies: int
    player: int | None
    kept: bool


@dataclass(frozen=True, slots=True)
class Drawn:
    draw: Draw
    picks: tuple[Pick, ...]

    @property
    def random(self) -> bool:
        """Only a random draw is worth keeping or rolling again."""
        return bool(self.draw.shares)

    @property
    def entries(self) -> list[Entry]:
        return [pick.entry for pick in self.picks]


@dataclass(frozen=True, slots=True)
class Amount:
    setting: Setting
    value: int
    default: int


@dataclass(frozen=True, slots=True)
class Setup:
    """`draws` and `numbers` are by id, without the steps that were skipped. `notes` are Markdown."""

    game: Game
    format: Format
    players: int
    switches: tuple[Switch, ...]
    seed: int
    draws: dict[str, Drawn] = field(default_factory=dict)
    numbers: dict[str, Amount] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)


class Shortage(Fault):
    """The pack is sound, but has too few entries for a draw."""


def lay_out(
    table: Setup, steps: Sequence[Draw | Setting | Note], kept: Mapping[str, list[Entry]], given: Mapping[str, int]
) -> None:
    names: dict[str, Value] = {field_id(switch.id): switch in table.switches for switch in table.format.switches}
    names["players"] = table.players
    for step in steps:
        if step.when and not step.when.value(names):
            if isinstance(step, Draw) and kept.get(step.id):
                table.notes.append(f"{step.name}: not in this setup, so not kept.")
        elif isinstance(step, Note):
            table.notes.append(step.text)
        elif isinstance(step, Setting):
            default = step.default.whole(names)
            names[field_id(step.id)] = value = given.get(step.id, default)
            if value not in step.allowed:
                raise Fault(step.spot, _outside(step, value)) if value == default else BadInput(_outside(step, value))
            table.numbers[step.id] = Amount(step, value, default)
        else:
            table.draws[step.id] = drawn = _drawn(table, step, kept.get(step.id, []), names)
            if step.if_missing and not drawn.picks and not drawn.random:
                table.notes.append(f"{step.name}: {step.if_missing}")


def _drawn(table: Setup, draw: Draw, kept: list[Entry], names: dict[str, Value]) -> Drawn:
    game = table.game
    entries = [entry for entry in _pool(table, draw) if draw.filter.admits(game, entry, names)]
    if stray := [entry.name for entry in kept if entry not in entries]:
        raise BadInput(f"{draw.name}: {joined(stray)} cannot be kept, as this setup draws from {_sort(draw)}.")
    if draw.shares:
        entries = _at_random(table, draw, entries, kept, names)
    seats = {pick.entry: pick.player for pick in _picks(table, draw.among)}
    if draw.linked_to and not draw.shares:
        seats = {entry: _owner(table, draw.linked_to, entry) for entry in entries}
    if draw.per_player:
        seats = {entry: at * table.players // len(entries) + 1 for at, entry in enumerate(entries)}
    if draw.sort_by:
        entries.sort(key=lambda entry: (seats.get(entry) or 0, _rank(game.profile(entry).get(draw.sort_by)), entry.ref))

    def copies(entry: Entry) -> int:
        return draw.copies.whole({**names, **game.profile(entry)}, 1) if draw.copies else set_size(game, entry)

    return Drawn(draw, tuple(Pick(entry, copies(entry), seats.get(entry), entry in kept) for entry in entries))


def _pool(table: Setup, draw: Draw) -> list[Entry]:
    pool = [pick.entry for pick in _picks(table, draw.among)] if draw.among else list(draw.pool)
    if draw.linked_to:
        links = {entry: table.game.named_by(entry) for entry in pool}
        owners = (pick.entry for pick in _picks(table, draw.linked_to))
        pool = list(dict.fromkeys(entry for owner in owners for entry in pool if owner in links[entry]))
    gone = {pick.entry for pick in _picks(table, draw.not_in)}
    return [entry for entry in pool if entry not in gone]


def _owner(table: Setup, draw: Draw, entry: Entry) -> int | None:
    links = table.game.named_by(entry)
    players = {pick.player for pick in _picks(table, draw) if pick.entry in links}
    return players.pop() if len(players) == 1 else None


def _picks(table: Setup, draw: Draw | None) -> tuple[Pick, ...]:
    return table.draws[draw.id].picks if draw and draw.id in table.draws else ()


def _at_random(table: Setup, draw: Draw, pool: list[Entry], kept: list[Entry], names: dict[str, Value]) -> list[Entry]:
    """Goes down a shuffled pool, the kept ones first, and takes each entry for which a share has room."""
    wanted = [share.count.whole(names) * (table.players if draw.per_player else 1) for share in draw.shares]
    fits = [{entry for entry in pool if share.filter.admits(table.game, entry, names)} for share in draw.shares]
    held: list[list[Entry]] = [[] for _ in wanted]

    def place(entry: Entry, tried: set[int]) -> bool:
        # An entry that suits two shares moves over, so a draw fails only when no choice at all would do.
        for at, members in enumerate(held):
            if at not in tried and entry in fits[at]:
                tried.add(at)
                if len(members) == wanted[at]:
                    if (moved := next((other for other in members if place(other, tried)), None)) is None:
                        continue
                    members.remove(moved)
                members.append(entry)
                return True
        return False

    if spare := [entry.name for entry in kept if not place(entry, set())]:
        room = joined(f"{n} from {_sort(draw, s.filter.words)}" for n, s in zip(wanted, draw.shares, strict=True))
        raise BadInput(f"{draw.name}: there is no room to keep {joined(spare)}, as this setup takes {room}.")
    # Each draw has a stream of its own, so that a switch or a kept draw leaves the others as they were.
    source = Random(f"{table.seed}/{draw.id}")
    rest, taken = sorted(set(pool) - set(kept), key=lambda entry: entry.ref), list(kept)
    while rest and len(taken) < sum(wanted):
        if place(entry := rest.pop(below(len(rest), source)), set()):
            taken.append(entry)
    if short := [
        f"{_sort(draw, share.filter.words)}: {need} needed, {len(members)} available."
        for share, need, members in zip(draw.shares, wanted, held, strict=True)
        if len(members) < need
    ]:
        advice = draw.if_missing or f"Add what is missing to {table.game.pack.name}, or change the setup."
        raise Shortage(draw.spot, f"{draw.name} cannot be drawn. {' '.join(short)} {advice}")
    return taken


def set_size(game: Game, entry: Entry) -> int:
    spot = entry.item.at("card").at("copies") or entry.kind.item.at("card").at("copies")
    if not spot:
        return 1
    return game.kept(("set size", entry), lambda: read_sum(spot, list(entry.kind.fields)).whole(game.profile(entry), 1))


def _rank(value: Value) -> tuple[int, int | Fraction, str]:
    """Numbers, then words, then blanks."""
    return (0, value, "") if isinstance(value, int | Fraction) else (1 if shown(value) else 2, 0, shown(value))


def _sort(draw: Draw, more: Sequence[str] = ()) -> str:
    sources = (("linked to", draw.linked_to), ("not in", draw.not_in))
    words = [*more, *draw.filter.words, *(f"{how} {source.name}" for how, source in sources if source)]
    return f"{draw.what} ({', '.join(words)})" if words else draw.what


def span(allowed: range) -> str:
    least, most = allowed.start, allowed.stop - 1
    return str(least) if least == most else f"{least} to {most:,}"


def _outside(setting: Setting, value: int) -> str:
    return f"{setting.name} can be {span(setting.allowed)}, not {value}."
