"""Sets a table from a seed, and lists the cards to print for it."""

import secrets
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from random import Random
from typing import Any
from urllib.parse import parse_qsl, urlencode

from catalog.engine.dice import below
from catalog.engine.values import Value
from catalog.packs.display import as_json, shown
from catalog.packs.games import Game
from catalog.packs.model import Entry, Format, Switch
from catalog.packs.problems import BadInput, suggestion
from catalog.packs.spots import Fault, recorded
from catalog.packs.words import field_id, joined, slug
from catalog.play.draws import MOST, Draw, Note, Setting, has_setup, player_range, read_steps, read_sum

SEEDS = range(2**53)
_SHORT_SEEDS = 10**6

Keep = Mapping[str, Sequence[str]]
Cards = list[tuple[Entry, int]]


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


class _Shortage(Fault):
    """The pack is sound, but has too few entries for a draw."""


def setup(
    game: Game,
    format: str | None = None,
    players: int | None = None,
    switches: Iterable[str] = (),
    seed: int | None = None,
    keep: Keep | None = None,
    numbers: Mapping[str, int] | None = None,
) -> Setup:
    """`keep` names, for any draw, some or all of its results. Names and ids both work throughout."""
    chosen = _format(game, format)
    steps, faults = read_steps(game, chosen)
    allowed = player_range(chosen)
    try:
        if faults:
            raise faults[0]
        players = min(max(2, allowed[0]), allowed[-1]) if players is None else players
        if players not in allowed:
            raise BadInput(f"{chosen.name} is for {_span(allowed)} players, not {players}.")
        if seed is not None and seed not in SEEDS:
            raise BadInput(f"A seed is a whole number from 0 to {SEEDS[-1]}, not {seed}.")
        on = {_named(chosen.switches, word, f"{chosen.name} has no switch") for word in switches}
        seed = secrets.randbelow(_SHORT_SEEDS) if seed is None else seed
        table = Setup(game, chosen, players, tuple(switch for switch in chosen.switches if switch.id in on), seed)
        settings = [step for step in steps if isinstance(step, Setting)]
        given = {_named(settings, word, f"{chosen.name} has no number"): n for word, n in (numbers or {}).items()}
        _lay_out(table, steps, _kept(game, [step for step in steps if isinstance(step, Draw)], keep or {}), given)
    except _Shortage as shortage:
        raise BadInput(str(shortage)) from None
    except Fault as fault:
        raise _unusable(fault) from None
    return table


def keeping(table: Setup, draws: Iterable[str]) -> Keep:
    """The `keep` that holds these draws as they are, along with the random ones that they depend on."""
    held = {_named([drawn.draw for drawn in table.draws.values()], word, "This setup has no draw") for word in draws}
    for draw in (drawn.draw for drawn in reversed(table.draws.values())):
        if draw.id in held:
            held.update(source.id for source in (draw.among, draw.linked_to, draw.not_in) if source)
    found = (drawn for key, drawn in table.draws.items() if key in held and drawn.random)
    return {drawn.draw.id: [_word(drawn.draw, entry) for entry in drawn.entries] for drawn in found}


def to_query(table: Setup) -> str:
    """The whole state, as the part of a URL after the question mark."""
    pairs = [("format", table.format.id), ("players", str(table.players)), ("seed", str(table.seed))]
    pairs += [("with", switch.id) for switch in table.switches]
    for key, drawn in table.draws.items():
        pairs += [(f"keep.{key}", _word(drawn.draw, pick.entry)) for pick in drawn.picks if pick.kept]
    pairs += [(f"set.{key}", str(n.value)) for key, n in table.numbers.items() if n.value != n.default]
    return urlencode(pairs)


def from_query(game: Game, query: str) -> Setup:
    """Blank values and keys of other kinds are ignored, so that a form can be submitted as it is."""
    pairs = parse_qsl(query)
    last = dict(pairs)
    keep: dict[str, list[str]] = {}
    for key, word in pairs:
        if key.startswith("keep."):
            keep.setdefault(key.removeprefix("keep."), []).append(word)
    numbers = {key.removeprefix("set."): _typed(key, text) for key, text in pairs if key.startswith("set.")}
    players, seed = (_typed(key, last[key]) if key in last else None for key in ("players", "seed"))
    return setup(game, last.get("format"), players, [w for key, w in pairs if key == "with"], seed, keep, numbers)


def report(table: Setup) -> dict[str, Any]:
    """What `setup --json` prints."""
    return {
        "pack": table.game.pack.id,
        "format": table.format.id,
        "players": table.players,
        "with": [switch.id for switch in table.switches],
        "seed": table.seed,
        "draws": {key: [_reported(table.game, pick) for pick in drawn.picks] for key, drawn in table.draws.items()},
        "numbers": {key: str(amount.value) for key, amount in table.numbers.items()},
        "notes": table.notes,
        "query": to_query(table),
    }


def copies_of(game: Game, entry: Entry) -> int:
    """How many a full set holds: one, unless its card says otherwise."""
    try:
        return _copies(game, entry)
    except Fault as fault:
        raise _unusable(fault) from None


def setup_cards(table: Setup) -> Cards:
    """A draw among another's results points at cards that are already on the table, so it adds none."""
    counts: Counter[Entry] = Counter()
    for pick in (pick for drawn in table.draws.values() if not drawn.draw.among for pick in drawn.picks):
        counts[pick.entry] += pick.copies
    return list((+counts).items())


def faction_cards(game: Game, faction: Entry) -> Cards:
    """Everything that belongs to a faction, and whatever that brings."""
    counts = Counter({entry: copies_of(game, entry) for entry in game.entries.values() if faction in entry.factions})
    for entry in list(counts):
        counts |= Counter(dict(entry.brings))
    return list((+counts).items())


def lint(game: Game) -> None:
    """Tries each format with its fewest and most players, and with its switches all off and all on."""
    for entry in game.entries.values():
        with recorded():
            _copies(game, entry)
    for format in game.formats.values():
        steps, faults = read_steps(game, format)
        for fault in faults:
            fault.record()
        allowed = player_range(format)
        for players in () if faults else {allowed[0], allowed[-1] if allowed[-1] < MOST else allowed[0]}:
            for switches in {(), format.switches}:
                try:
                    _lay_out(Setup(game, format, players, switches, 0), steps, {}, {})
                except _Shortage as shortage:
                    if not shortage.spot.at("if_missing"):
                        shortage.spot.complain(str(shortage), "warning")
                except Fault as fault:
                    fault.record()


def _lay_out(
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
        return draw.copies.whole({**names, **game.profile(entry)}, 1) if draw.copies else _copies(game, entry)

    return Drawn(draw, tuple(Pick(entry, copies(entry), seats.get(entry), entry in kept) for entry in entries))


def _pool(table: Setup, draw: Draw) -> list[Entry]:
    pool = [pick.entry for pick in _picks(table, draw.among)] if draw.among else list(draw.pool)
    if draw.linked_to:
        links = {entry: table.game.mentioned(entry.stats) for entry in pool}
        owners = (pick.entry for pick in _picks(table, draw.linked_to))
        pool = list(dict.fromkeys(entry for owner in owners for entry in pool if owner in links[entry]))
    gone = {pick.entry for pick in _picks(table, draw.not_in)}
    return [entry for entry in pool if entry not in gone]


def _owner(table: Setup, draw: Draw, entry: Entry) -> int | None:
    links = table.game.mentioned(entry.stats)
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
        raise _Shortage(draw.spot, f"{draw.name} cannot be drawn. {' '.join(short)} {advice}")
    return taken


def _kept(game: Game, draws: Sequence[Draw], keep: Keep) -> dict[str, list[Entry]]:
    words = {_named(draws, key, "This setup has no draw"): names for key, names in keep.items()}
    kept = {draw.id: [_entry(game, draw, word) for word in words.get(draw.id, ())] for draw in draws}
    for draw in reversed(draws):
        if twice := [entry.name for entry, times in Counter(kept[draw.id]).items() if times > 1]:
            raise BadInput(f"{draw.name}: {joined(twice)} can be drawn only once. Keep it once.")
        if draw.among:
            kept[draw.among.id] += [entry for entry in kept[draw.id] if entry not in kept[draw.among.id]]
    return kept


def _entry(game: Game, draw: Draw, word: str) -> Entry:
    meant = {term.tag for term in game.vocabulary.meanings(word)}
    found = [entry for entry in draw.pool if entry.id == word] or [entry for entry in draw.pool if entry.ref in meant]
    if len(found) == 1:
        return found[0]
    options = f" Write {joined((entry.ref for entry in found), 'or')}." if found else ""
    advice = options or suggestion(word, (entry.name for entry in draw.pool))
    raise BadInput(f'{draw.name}: "{word}" is {"more than" if found else "not"} one of the {draw.what}.{advice}')


def _word(draw: Draw, entry: Entry) -> str:
    return entry.id if sum(other.id == entry.id for other in draw.pool) == 1 else entry.ref


def _format(game: Game, word: str | None) -> Format:
    formats = [format for format in game.formats.values() if has_setup(format)]
    if not formats:
        raise BadInput(f"{game.pack.name} has nothing to set up: none of its formats has draws.")
    if word is None:
        return formats[0]
    format = game.formats[game.named("format", word) or _named(formats, word, "There is no format")]
    if format not in formats:
        raise BadInput(f"{format.name} has nothing to set up. Choose from: {', '.join(other.id for other in formats)}.")
    return format


def _named(things: Collection[Format | Switch | Draw | Setting], word: str, complaint: str) -> str:
    ids = {slug(thing.name): thing.id for thing in things} | {thing.id: thing.id for thing in things}
    if slug(word) not in ids:
        raise BadInput(f'{complaint} "{word}".{suggestion(word, ids.values())}')
    return ids[slug(word)]


def _copies(game: Game, entry: Entry) -> int:
    spot = entry.item.at("card").at("copies") or entry.kind.item.at("card").at("copies")
    return read_sum(spot, list(entry.kind.fields)).whole(game.profile(entry), 1) if spot else 1


def _reported(game: Game, pick: Pick) -> dict[str, Any]:
    entry, stats = pick.entry, game.profile(pick.entry)
    fields = {key: as_json(stats[key]) for key, declared in entry.kind.fields.items() if not declared.hidden}
    about = {"copies": pick.copies, "player": pick.player, "kept": pick.kept}
    return {"id": entry.ref, "name": entry.name, "fields": fields, **about}


def _rank(value: Value) -> tuple[int, int | Fraction, str]:
    """Numbers, then words, then blanks."""
    return (0, value, "") if isinstance(value, int | Fraction) else (1 if shown(value) else 2, 0, shown(value))


def _sort(draw: Draw, more: Sequence[str] = ()) -> str:
    sources = (("linked to", draw.linked_to), ("not in", draw.not_in))
    words = [*more, *draw.filter.words, *(f"{how} {source.name}" for how, source in sources if source)]
    return f"{draw.what} ({', '.join(words)})" if words else draw.what


def _span(allowed: range) -> str:
    least, most = allowed.start, allowed.stop - 1
    return str(least) if least == most else f"{least} to {most:,}"


def _outside(setting: Setting, value: int) -> str:
    return f"{setting.name} can be {_span(setting.allowed)}, not {value}."


def _typed(key: str, text: str) -> int:
    if not (digits := text.strip()).isdecimal() or len(digits) > len(str(SEEDS[-1])):
        raise BadInput(f'"{key}" should be a whole number, not "{text[:40]}".')
    return int(digits)


def _unusable(fault: Fault) -> BadInput:
    return BadInput(fault.spot.origin.source.problem(fault.spot.path, str(fault)))
