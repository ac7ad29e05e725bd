"""Who attacks and who defends: a unit by name, or all of an army or a faction."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from catalog.engine.values import Stats
from catalog.packs.armies import Army, check
from catalog.packs.games import Game
from catalog.packs.model import Entry
from catalog.packs.problems import BadInput, quoted, suggestion
from catalog.packs.words import slug
from catalog.play.figures import Profile, figures, profile
from catalog.play.tables import ROLLS, Result


@dataclass(frozen=True, slots=True, eq=False)
class Fighter:
    """`label` names its options and result too. `stats` is what formulas read. It stands for `count` like figures."""

    label: str
    entry: Entry
    result: Result | None
    stats: Stats
    count: int = 1


def fighter(game: Game, unit: str, result: str | None = None, options: Sequence[str] = ()) -> Fighter:
    """A unit as it is when alone in an army of the default format, with its default options.

    `result` need not be on its own table. Of a unit with several parts, it is the first.
    """
    army = check(game, {"units": [{"unit": unit, "options": list(options)}]})
    # A unit that cannot be bought is unavailable too, but it can fight. Only a choice that found no place is refused.
    refused = ("unresolved", "available") if army.state.unresolved else ("unresolved",)
    if problems := [finding.message for finding in army.findings if finding.rule in refused]:
        raise BadInput(*problems)
    shown = figures(army)[0].profile
    if result:
        shown = profile(army, shown.entry, shown.placed, _result(game, result))
    return _fighters(game, shown.entry.name, shown)[0]


def army_fighters(army: Army) -> list[Fighter]:
    """Every figure, with those that are brought and each part of a unit. Identical ones are merged."""
    alike = Counter((figure.name, figure.profile) for figure in figures(army))
    return _merged(
        replace(one, count=count) for (name, shown), count in alike.items() for one in _fighters(army.game, name, shown)
    )


def faction_fighters(game: Game, faction: str | None = None) -> list[Fighter]:
    """One of each unit that is a faction's own or open to all. With no faction, every unit of the game."""
    units, factions = game.with_role("unit"), game.with_role("faction")
    if faction is not None:
        tags = {term.tag for term in game.vocabulary.meanings(faction)}
        if (chosen := next((entry for entry in factions if entry.ref in tags), None)) is None:
            advice = suggestion(faction, (entry.name for entry in factions))
            raise BadInput(f"{game.pack.name} has no faction {quoted(faction)}.{advice}")
        units = [unit for unit in units if not unit.factions or chosen in unit.factions]
    return [game.kept(("fighter", unit), partial(fighter, game, unit.ref)) for unit in units]


def results(game: Game) -> list[Result]:
    """Everything that a fighter can be given as its result."""
    rolls = ROLLS.of(game)
    return list(rolls.results.values()) if rolls else []


def _result(game: Game, word: str) -> Result:
    if (rolls := ROLLS.of(game)) is None:
        raise BadInput(f"Figures do not roll in {game.pack.name}, so none can have {quoted(word)}. Leave it out.")
    named = rolls.results.get(f"{rolls.field.to}/{game.named(rolls.field.to, word)}")
    if found := named or next((one for one in results(game) if slug(one.name) == slug(word)), None):
        return found
    raise BadInput(f"There is no {rolls.label} {quoted(word)}.{suggestion(word, (one.name for one in results(game)))}")


def _fighters(game: Game, name: str, shown: Profile) -> list[Fighter]:
    result, extra = shown.result, {}
    if (rolls := ROLLS.of(game)) and result:
        extra[rolls.id] = {"name": result.name, **(game.profile(result.entry) if result.entry else {})}
    found = []
    for bearer in shown.parts or (shown,):
        options = [
            option.definition.name + (f" ×{option.node.amount}" if option.node.amount > 1 else "")
            for option in bearer.placed.descendants()
        ]
        details = ", ".join([*options, result.name] if result else options)
        stats = {"name": shown.entry.name, **bearer.stats, **extra}
        found.append(Fighter(f"{name} ({details})" if details else name, shown.entry, result, stats))
    return found


def _merged(fighters: Iterable[Fighter]) -> list[Fighter]:
    merged: dict[tuple[Entry, str, str], Fighter] = {}
    for one in fighters:
        key = (one.entry, one.label, repr(one.stats))
        merged[key] = replace(one, count=one.count + merged[key].count) if key in merged else one
    return list(merged.values())


def enemies(game: Game, side: Army | str | None) -> list[Fighter]:
    """An army keeps its own release's stats. A name is a faction's, and nothing means every unit."""
    if not isinstance(side, Army):
        return faction_fighters(game, side or None)
    if side.game.pack.layers[0].id != game.pack.layers[0].id:
        raise BadInput(f"{side.name} is an army of {side.game.pack.name}, which is another game.")
    return army_fighters(side)
