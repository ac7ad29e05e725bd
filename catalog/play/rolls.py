"""Rolls an army's figures on their tables. Each function returns the new roster, and leaves the army as it was."""

from collections.abc import Mapping
from copy import deepcopy
from random import Random
from typing import Any

from catalog.engine import dice
from catalog.packs.armies import Army
from catalog.packs.forces import part_at
from catalog.packs.games import Game
from catalog.packs.problems import BadInput, quoted
from catalog.packs.rosters import Document
from catalog.play.figures import Figure, figure_json, figures
from catalog.play.seeds import seed_or_new
from catalog.play.tables import ROLLS, RollTable


def roll_label(game: Game) -> str | None:
    """What a result is called, or None in a game whose figures do not roll."""
    rolls = ROLLS.of(game)
    return rolls.label if rolls else None


def roll_army(army: Army, seed: int | None = None, *, only_unrolled: bool = False) -> Document:
    """Every figure draws in turn, even one that keeps its roll, so a seed gives each figure the same die either way."""
    seed = seed_or_new(seed)
    source = Random(seed)
    drawn = {(f.at, f.number): (f, dice.roll(f.table.dice, source)) for f in _own_figures(army) if f.table}
    rolls = {place: (only_unrolled and figure.roll) or roll for place, (figure, roll) in drawn.items()}
    return {**_with_rolls(army, rolls), "seed": seed}


def roll_figure(army: Army, at: int, number: int, seed: int | None = None) -> Document:
    """Rolls figure `number` (from 1) of the line at index `at` again."""
    return set_roll(army, at, number, dice.roll(_table(army, at, number).dice, Random(seed_or_new(seed))))


def set_roll(army: Army, at: int, number: int, roll: int | str | None) -> Document:
    """Records a real die. None or empty text makes the figure unrolled again."""
    table = _table(army, at, number)
    typed = "" if roll is None else str(roll).strip()
    possible = {str(total): total for total in table.results}
    if typed and typed not in possible:
        first, *_, last = possible
        digits = f", with each digit from 1 to {table.dice.sides}" if max(table.dice.weights) > 1 else ""
        raise BadInput(
            f"{quoted(typed)} cannot be rolled on {table.dice.name}. Give a number from {first} to {last}{digits}."
        )
    kept = {(figure.at, figure.number): figure.roll for figure in _own_figures(army)}
    return _with_rolls(army, {**kept, (at, number): possible.get(typed)})


def rolls_json(army: Army) -> dict[str, Any]:
    """What `roll --json` prints, for an army checked from the new roster."""
    return {
        "seed": army.document.get("seed"),
        "label": roll_label(army.game),
        "figures": [figure_json(figure) for figure in _own_figures(army)],
    }


def lint(game: Game) -> None:
    if not (rolls := ROLLS.lint(game)):
        return
    for entry in game.by_kind.get(rolls.field.to, ()):
        for change in entry.item.at("changes").each():
            if change.at("of") or not change.at("field"):
                message = f"{entry.name}: a rolled result changes only its own figure's fields, so this has no effect."
                change.complain(message, "warning")


def _own_figures(army: Army) -> list[Figure]:
    if ROLLS.of(army.game) is None:
        raise BadInput(f'Figures do not roll in {army.game.pack.name}: the pack declares no "rolls".')
    return [figure for figure in figures(army) if not figure.brought]


def _table(army: Army, at: int, number: int) -> RollTable:
    found = [figure for figure in _own_figures(army) if figure.at == at]
    if not 0 <= at < len(army.lines):
        raise BadInput(f"The army has no line at index {at}: it has {len(army.lines)}, counted from 0.")
    line = army.lines[at]
    if not found:
        raise BadInput(f"{line.name} is not a unit of {army.game.pack.name}, so it cannot roll. Replace it.")
    if not 1 <= number <= line.count:
        raise BadInput(f"{line.name} has no figure {number}. Give a number from 1 to {line.count}.")
    if (table := found[number - 1].table) is None:
        raise BadInput(f"{line.name} has no table to roll on. Choose another figure.")
    return table


def _with_rolls(army: Army, rolls: Mapping[tuple[int, int], int | None]) -> Document:
    """A line whose unit is unknown keeps whatever it had."""
    document = deepcopy(army.document)
    for at, line in enumerate(army.lines):
        if line.entry:
            unit = part_at(document, line.path)
            unit["rolls"] = [rolls.get((at, number)) for number in range(1, line.count + 1)]
            if not any(unit["rolls"]):
                del unit["rolls"]
    return document
