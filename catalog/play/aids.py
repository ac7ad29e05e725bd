"""A pack's `sheets`: what an army needs on the table besides its cards, as plain data for the printer."""

import math
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction

from catalog.packs.armies import Army
from catalog.packs.fields import field_named
from catalog.packs.games import Game
from catalog.packs.model import Field
from catalog.packs.problems import BadInput
from catalog.packs.spots import Fault, Spot
from catalog.play.declarations import Declaration, Faults, unit_fields
from catalog.play.figures import Figure, figures

MOST_BADGES = 2_000


@dataclass(frozen=True, slots=True)
class Zone:
    name: str
    text: str
    icon: str


@dataclass(frozen=True, slots=True)
class Panel:
    title: str
    slots: int
    zones: tuple[Zone, ...]


@dataclass(frozen=True, slots=True)
class BadgeSet:
    """`counts` has each number with how many badges show it, highest first."""

    title: str
    icon: str
    shape: str
    counts: tuple[tuple[int, int], ...]


@dataclass(frozen=True, slots=True)
class Aids:
    badges: tuple[BadgeSet, ...] = ()
    panels: tuple[Panel, ...] = ()


@dataclass(frozen=True, slots=True)
class _Sheets:
    wounds: Field | None
    badges: tuple[tuple[Field, Spot], ...]
    panels: tuple[Panel, ...]


def aids(army: Army) -> Aids:
    if (sheets := _SHEETS.of(army.game)) is None:
        return Aids()
    everyone = figures(army) if sheets.badges else []
    sets = (_badges(everyone, field, spot) for field, spot in sheets.badges)
    return Aids(tuple(badges for badges in sets if badges.counts), sheets.panels)


def wound_boxes(game: Game, figure: Figure) -> tuple[int, ...]:
    """How many boxes the figure, or each of its parts, has. Empty where the game or the figure has none."""
    sheets = _SHEETS.of(game)
    return _amounts(figure, sheets.wounds) if sheets and sheets.wounds else ()


def lint(game: Game) -> None:
    _SHEETS.lint(game)


def _amounts(figure: Figure, field: Field) -> tuple[int, ...]:
    values = [part.stats.get(field.id) for part in figure.profile.parts] or [figure.stats.get(field.id)]
    return tuple(math.ceil(value) for value in values if isinstance(value, int | Fraction) and value > 0)


def _badges(everyone: list[Figure], field: Field, spot: Spot) -> BadgeSet:
    """Counting down, there are enough for every figure to stand at any number at once."""
    title, count_down = spot.get("title", f"{field.label} badges"), spot.get("count_down", True)
    amounts = [amount for figure in everyone for amount in _amounts(figure, field)]
    if (total := sum(amounts) if count_down else len(amounts)) > MOST_BADGES:
        raise BadInput(f"{title}: this army needs {total:,}, and the most is {MOST_BADGES:,}. Print it in parts.")
    counts = Counter(value for amount in amounts for value in range(1 if count_down else amount, amount + 1))
    ranked = tuple(sorted(counts.items(), reverse=True))
    return BadgeSet(title, spot.get("icon", field.icon), spot.get("shape", "coin"), ranked)


def _number_field(game: Game, spot: Spot) -> Field:
    field = field_named(unit_fields(game), str(spot.value or ""), spot)
    if field.type != "number":
        raise Fault(spot, f"{field.label} is a {field.type} field. Name a number field.")
    return field


def _panel(spot: Spot) -> Panel:
    zones = (
        Zone(zone.main("name").value, zone.get("text", ""), zone.get("icon", "")) for zone in spot.at("zones").each()
    )
    return Panel(spot.get("title", ""), spot.get("slots", 1), tuple(zones))


def _read(game: Game, spot: Spot, faults: Faults) -> _Sheets:
    wounds, badges = None, []
    with faults.caught():
        wounds = _number_field(game, spot.at("wounds")) if spot.at("wounds") else None
    for item in spot.at("badges").each():
        with faults.caught():
            badges.append((_number_field(game, item.at("field")), item))
    return _Sheets(wounds, tuple(badges), tuple(map(_panel, spot.at("panels").each())))


_SHEETS = Declaration("sheets", _read)
