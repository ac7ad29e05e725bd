"""A pack's `match`: the rules that no single roster can check, and what follows from seeing every list."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from random import Random

from catalog.engine import dice
from catalog.engine.findings import Finding, Severity, by_weight
from catalog.engine.formulas import Formula
from catalog.engine.numbers import Number, Unknown, show_number
from catalog.engine.queries import Query
from catalog.engine.values import Stats
from catalog.packs.armies import Army, check
from catalog.packs.display import shown
from catalog.packs.fields import read_formula
from catalog.packs.forces import units_of
from catalog.packs.games import Game
from catalog.packs.model import Entry, Format
from catalog.packs.problems import BadInput
from catalog.packs.resolving import resolve
from catalog.packs.rosters import Document, roster_from
from catalog.packs.spots import Fault, Spot
from catalog.packs.words import field_id, joined
from catalog.play import rolls, setups
from catalog.play.dealing import Setup
from catalog.play.declarations import Declaration, Faults
from catalog.play.draws import MOST, Draw, has_setup, player_range, players_at, read_steps

TERMS = ("format", "limits", "with")
_SEEDS = 10**9


@dataclass(frozen=True, slots=True)
class StartingValue:
    """`values` has one for each army, in the order given."""

    name: str
    text: str
    values: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class _Rules:
    distinct_factions: bool
    players: range
    counts: dict[str, Query]
    starts_with: tuple[tuple[Spot, Formula], ...]


def agreed_terms(game: Game, typed: Document) -> Document:
    """The format, limits and switches that every list will be judged by, with the defaults written out."""
    resolved = resolve(game, roster_from({key: typed[key] for key in TERMS if typed.get(key)}))
    faults = [finding.message for finding in resolved.findings]
    faults += [
        f"{resolved.format.name} has no {game.currencies[key].name} limit of its own. Give one."
        for key, allowance in resolved.format.limits.items()
        if not allowance.fixed and key not in resolved.limits
    ]
    if faults:
        raise BadInput(*faults)
    return {
        "format": resolved.format.id,
        "limits": {key: show_number(limit) for key, limit in resolved.limits.items()},
        "with": list(dict.fromkeys(switch.id for switch in resolved.switches)),
    }


def on_terms(game: Game, terms: Document, faction: Entry | None, document: Document) -> Document:
    """A list as a match keeps it. It cannot bring its own limits, nor rolls that its player liked."""
    kept = {key: value for key, value in document.items() if key not in (*TERMS, "seed")}
    claimed = {"faction": faction.ref} if faction else {}
    pinned = {"pack": game.pack.id, "release": game.pack.digest}
    full = resolve(game, claimed | kept | pinned | {key: value for key, value in terms.items() if value}).document
    full = deepcopy(full)
    for key, unit in enumerate(units_of(full), 1):
        unit.pop("rolls", None)
        unit["key"] = key
    return full


def judged(game: Game, claimed: Entry | None, document: Document) -> Army:
    army = check(game, document)
    if claimed is None or army.faction in (None, claimed):
        return army
    assert army.faction is not None
    message = f"This is a list of {army.faction.name}, but {claimed.name} was claimed. Change the list or the claim."
    findings = by_weight((Finding(Severity.ERROR, "claimed-faction", message, ("faction",)), *army.findings))
    return replace(army, evaluation=replace(army.evaluation, findings=findings))


def distinct_factions(game: Game, format: Format) -> bool:
    rules = _MATCH.of(game)
    return bool(rules and rules.distinct_factions and format.one_faction)


def seats(game: Game, format: Format) -> range:
    """How many may sit at one table. It ends at `MOST` where the game sets no limit."""
    rules = _MATCH.of(game)
    allowed = rules.players if rules and not format.item.at("players") else player_range(format)
    if distinct_factions(game, format):
        return range(allowed.start, min(allowed.stop, len(game.with_role("faction")) + 1))
    return allowed


def seats_text(allowed: range) -> str:
    """Empty where any number may play."""
    least, most = allowed.start, allowed.stop - 1
    if most >= MOST:
        return f"at least {least} players" if least > 1 else ""
    span = str(most) if least >= most else f"up to {most}" if least == 1 else f"{least} to {most}"
    return f"{span} player{'s' * (most != 1)}"


def table_faults(game: Game, format: Format, players: Sequence[tuple[str, Entry | None]]) -> list[str]:
    """Why these players, each with a name and a faction, cannot share a table."""
    allowed = seats(game, format)
    faults = [] if len(players) in allowed else [f"A table is for {seats_text(allowed)}, not {len(players)}."]
    for faction in game.with_role("faction") if distinct_factions(game, format) else ():
        if len(names := [name for name, claimed in players if claimed is faction]) > 1:
            faults.append(f"{joined(names)} play {faction.name}, which only one player at a table may.")
    return faults


def starting_values(game: Game, armies: Sequence[Army]) -> list[StartingValue]:
    if (rules := _MATCH.of(game)) is None:
        return []
    counts = [{key: army.state.measure(query, army.force) for key, query in rules.counts.items()} for army in armies]

    def names(own: dict[str, Number]) -> Stats:
        enemy = {key: sum(each[key] for each in counts) - own[key] for key in own}
        return {"players": len(armies), "own": own, "enemy": enemy}

    return [
        StartingValue(spot.get("name"), spot.get("text", ""), tuple(_worked_out(formula, names(c)) for c in counts))
        for spot, formula in rules.starts_with
    ]


def rolled(army: Army, seed: str) -> Document:
    """The army with every figure's roll made, in a game that has them."""
    return rolls.roll_army(army, _number(seed)) if rolls.roll_label(army.game) else army.document


def table_setup(game: Game, terms: Document, factions: Sequence[Entry | None], seed: str) -> Setup | None:
    """The format's draw, in which each player keeps the faction that they claimed."""
    format = game.formats[terms["format"]]
    if not has_setup(format):
        return None
    draws = (step for step in read_steps(game, format)[0] if isinstance(step, Draw) and step.per_player)
    own = next((draw for draw in draws if set(factions) <= set(draw.pool)), None)
    keep = {own.id: [faction.ref for faction in factions if faction]} if own else {}
    return setups.setup(game, format.id, len(factions), terms["with"], _number(seed), keep)


def lint(game: Game) -> None:
    _MATCH.lint(game)


def _number(seed: str) -> int:
    return dice.below(_SEEDS, Random(seed))


def _worked_out(formula: Formula, names: Stats) -> str:
    try:
        return shown(formula(names))
    except Unknown as reason:
        return f"Unknown: {reason}"


def _count(game: Game, spot: Spot) -> Query:
    currency = game.vocabulary.find(spot.at("measured_in"), "currency").id if spot.at("measured_in") else None
    tags, without = (game.vocabulary.tags(spot.at(key))[0] for key in ("of", "except"))
    return Query(tags, currency=currency, without=without)


def _read(game: Game, spot: Spot, faults: Faults) -> _Rules:
    players = players_at(spot.at("players"), faults)
    if spot.get("distinct_factions") and not any(kind.role == "faction" for kind in game.kinds.values()):
        faults.append(Fault(spot.at("distinct_factions"), 'No kind has the role "faction", so this does nothing.'))
    counts, starts_with, names = {}, [], ["players"]
    for item in spot.at("counts").each():
        key = field_id(item.get("name", ""))
        names += [f"own.{key}", f"enemy.{key}"]
        with faults.caught():
            if key in counts:
                raise Fault(item, f'There is already a count "{item.get("name")}". Rename one.')
            counts[key] = _count(game, item)
    for item in spot.at("starts_with").each():
        with faults.caught():
            starts_with.append((item, read_formula(item.at("formula"), names)))
    return _Rules(spot.get("distinct_factions", False), players, counts, tuple(starts_with))


_MATCH = Declaration("match", _read)
