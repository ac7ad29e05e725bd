"""A pack's `combat`: how one figure's attack on another is worked out."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from catalog.engine.dice import Dice, parse_dice
from catalog.engine.formulas import Formula, parse_formula
from catalog.packs.fields import read_formula
from catalog.packs.games import Game
from catalog.packs.problems import BadInput, suggestion
from catalog.packs.spots import Fault, Spot
from catalog.packs.words import field_id
from catalog.play.declarations import Declaration, Faults, unit_fields
from catalog.play.inputs import Input, declared_input
from catalog.play.tables import ROLLS

SIDES = ("attacker", "defender")
ROLL = "roll"
_RESERVED = (*SIDES, ROLL, "base", "true", "false", "blank")
_NOTHING = parse_formula("0")

Measure = Literal["hit_chance", "damage"]


@dataclass(frozen=True, slots=True)
class Step:
    id: str
    label: str
    formula: Formula
    show: Literal["always", "nonzero", "never"]


@dataclass(frozen=True, slots=True)
class Combat:
    """With `dice`, `outcome` says whether a roll hits; without, it is the damage. `rerolls` are by side."""

    inputs: tuple[Input, ...]
    steps: tuple[Step, ...]
    cannot: tuple[tuple[Formula, str], ...]
    dice: Dice | None
    outcome: Formula
    rerolls: tuple[Formula, ...]

    @property
    def measure(self) -> Measure:
        return "hit_chance" if self.dice else "damage"


def combat_of(game: Game) -> Combat:
    if (combat := COMBAT.of(game)) is None:
        raise BadInput(f'There are no odds for {game.pack.name}: the pack declares no "combat".')
    return combat


class _Scope:
    """The names that the next formula may read."""

    def __init__(self, game: Game, faults: Faults) -> None:
        self.faults = faults
        self.names = list(SIDES)
        fields = [*unit_fields(game)]
        self.members: dict[str, Sequence[str]] = {"base": fields}
        if rolls := ROLLS.of(game):
            self.members[rolls.id] = ["name", *(game.kinds[rolls.field.to].fields if rolls.field.to else ())]
        self.stats = [*fields, "name", *self.members]

    def add(self, spot: Spot) -> str:
        name = field_id(spot.get("id", spot.get("label", "")))
        if name in self.names or name in _RESERVED:
            self.faults.append(Fault(spot, f'The name "{name}" is already in use. Give this another id.'))
        self.names.append(name)
        return name

    def formula(self, spot: Spot, *extra: str) -> Formula:
        """A faulty formula is reported and read as 0, so that the faults after it are found too."""
        with self.faults.caught():
            formula = read_formula(spot, [*self.names, *extra]) if spot else _NOTHING
            for first, *rest in sorted(formula.paths):
                if first in SIDES and rest:
                    _check_member(spot, first, rest[0], self.stats)
                    if rest[0] in self.members and rest[1:]:
                        _check_member(spot, f"{first}.{rest[0]}", rest[1], self.members[rest[0]])
            return formula
        return _NOTHING


def _check_member(spot: Spot, owner: str, name: str, known: Sequence[str]) -> None:
    if name not in known:
        raise Fault(spot, f'The formula reads "{owner}.{name}", which is not a field.{suggestion(name, known)}')


def _read(game: Game, spot: Spot, faults: Faults) -> Combat:
    try:
        scope = _Scope(game, faults)
    except BadInput:
        raise Fault(spot, 'The "combat" cannot be checked until the faults in "rolls" are mended.') from None
    inputs, steps = [], []
    for item in spot.at("inputs").each():
        scope.add(item)
        with faults.caught():
            inputs.append(declared_input(item))
    for item in spot.at("steps").each():
        formula = scope.formula(item.at("formula"))
        steps.append(Step(scope.add(item), item.get("label", ""), formula, item.get("show", "always")))
    cannot = tuple((scope.formula(item.at("if")), item.get("because", "")) for item in spot.at("cannot").each())
    rerolls = tuple(scope.formula(spot.at("rerolls").at(side)) for side in SIDES)
    outcome = scope.formula(spot.at("hit"), ROLL) if spot.at("hit") else scope.formula(spot.at("damage"))
    return Combat(tuple(inputs), tuple(steps), cannot, _dice(spot), outcome, rerolls)


def _dice(spot: Spot) -> Dice | None:
    given = {key for key in ("dice", "hit", "rerolls", "damage") if spot.at(key)}
    if given == {"damage"}:
        return None
    if given - {"rerolls"} != {"dice", "hit"}:
        raise Fault(spot, 'Combat needs either "dice" and "hit", perhaps with "rerolls", or else "damage" alone.')
    if (dice := parse_dice(spot.get("dice"))) is None:
        raise Fault(spot.at("dice"), f'An attack cannot be rolled with "{spot.get("dice")}". Write d6, 2d6 or d66.')
    return dice


COMBAT = Declaration("combat", _read)
