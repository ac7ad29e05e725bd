"""Sets a table from a seed, and lists the cards to print for it."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any
from urllib.parse import parse_qsl, urlencode

from catalog.packs.display import as_json
from catalog.packs.games import Game
from catalog.packs.model import Entry, Format, Switch
from catalog.packs.problems import BadInput, quoted, suggestion
from catalog.packs.spots import Fault, recorded
from catalog.packs.words import joined, slug
from catalog.play.dealing import Pick, Setup, Shortage, lay_out, set_size, span
from catalog.play.declarations import refusal
from catalog.play.draws import MOST, Draw, Setting, has_setup, player_range, read_steps
from catalog.play.seeds import LARGEST_SEED, seed_or_new

Keep = Mapping[str, Sequence[str]]
Cards = list[tuple[Entry, int]]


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
            raise BadInput(f"{chosen.name} is for {span(allowed)} players, not {players}.")
        on = {_named(chosen.switches, word, f"{chosen.name} has no switch") for word in switches}
        seed = seed_or_new(seed)
        table = Setup(game, chosen, players, tuple(switch for switch in chosen.switches if switch.id in on), seed)
        settings = [step for step in steps if isinstance(step, Setting)]
        given = {_named(settings, word, f"{chosen.name} has no number"): n for word, n in (numbers or {}).items()}
        lay_out(table, steps, _kept(game, [step for step in steps if isinstance(step, Draw)], keep or {}), given)
    except Shortage as shortage:
        raise BadInput(str(shortage)) from None
    except Fault as fault:
        raise refusal([fault]) from None
    return table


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
        return set_size(game, entry)
    except Fault as fault:
        raise refusal([fault]) from None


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
            set_size(game, entry)
    for format in game.formats.values():
        steps, faults = read_steps(game, format)
        for fault in faults:
            fault.record()
        allowed = player_range(format)
        for players in () if faults else {allowed[0], allowed[-1] if allowed[-1] < MOST else allowed[0]}:
            for switches in {(), format.switches}:
                try:
                    lay_out(Setup(game, format, players, switches, 0), steps, {}, {})
                except Shortage as shortage:
                    if not shortage.spot.at("if_missing"):
                        shortage.spot.complain(str(shortage), "warning")
                except Fault as fault:
                    fault.record()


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


def _reported(game: Game, pick: Pick) -> dict[str, Any]:
    entry, stats = pick.entry, game.profile(pick.entry)
    fields = {key: as_json(stats[key]) for key, declared in entry.kind.fields.items() if not declared.hidden}
    about = {"copies": pick.copies, "player": pick.player, "kept": pick.kept}
    return {"id": entry.ref, "name": entry.name, "fields": fields, **about}


def _typed(key: str, text: str) -> int:
    if not (digits := text.strip()).isdecimal() or len(digits) > len(str(LARGEST_SEED)):
        raise BadInput(f'"{key}" should be a whole number, not {quoted(text)}.')
    return int(digits)
