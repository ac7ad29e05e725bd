"""Where cards go on a page, in millimetres from its top left corner."""

from dataclasses import dataclass
from typing import NamedTuple

from armybuilder.printing.errors import PrintError
from armybuilder.printing.settings import PrintSettings
from armybuilder.printing.sides import BLEED

_PAPER_MARGIN = 5
_FOLD_GUTTER = 6


class Slot(NamedTuple):
    """A card's centre, and its quarter turns clockwise."""

    x: float
    y: float
    turns: int = 0


@dataclass(frozen=True)
class Plan:
    """`backs` pairs with `fronts`. `cuts_across` and `cuts_down` are the x and y of the cutting lines."""

    page: tuple[float, float]
    bleed: float
    fronts: list[Slot]
    backs: list[Slot]
    cuts_across: list[float]
    cuts_down: list[float]
    folds: list[float]


def _centres(length: float, cell: float) -> list[float]:
    count = int((length - 2 * _PAPER_MARGIN) / cell + 1e-9)
    return [length / 2 + (index - (count - 1) / 2) * cell for index in range(count)]


def _cuts(centres: list[float], length: float) -> list[float]:
    return sorted({round(centre + side * length / 2, 3) for centre in centres for side in (-1, 1)})


def _plan(settings: PrintSettings, sideways: bool) -> Plan:
    (width, height), page = settings.card_size, settings.paper_size
    bleed, turns = BLEED * settings.bleed, 0
    if sideways and settings.layout == "duplex":
        # The cards turn and the page does not, so that every duplex print flips on the long edge.
        width, height, turns = height, width, 1
    elif sideways:
        page = (page[1], page[0])
    across = _centres(page[0], width + 2 * bleed)
    if settings.layout == "fold":
        reach = (height + max(_FOLD_GUTTER, 2 * bleed)) / 2
        folds = _centres(page[1], 2 * reach + height + 2 * bleed)
        fronts = [Slot(x, fold - reach) for fold in folds for x in across]
        backs = [Slot(x, fold + reach, 2) for fold in folds for x in across]
        down = [fold + side * reach for fold in folds for side in (-1, 1)]
    else:
        down, folds = _centres(page[1], height + 2 * bleed), []
        fronts = [Slot(x, y, turns) for y in down for x in across]
        right, lower = settings.back_offset
        backs = [Slot(page[0] - slot.x + right, slot.y + lower, -turns) for slot in fronts]
    return Plan(page, bleed, fronts, backs, _cuts(across, width), _cuts(down, height), folds)


def plan_for(settings: PrintSettings) -> Plan:
    width, height = settings.card_size
    if settings.layout == "single":
        page = (width + 2 * BLEED, height + 2 * BLEED)
        middle = [Slot(page[0] / 2, page[1] / 2)]
        return Plan(page, BLEED, middle, middle, [], [], [])
    plan = max(_plan(settings, False), _plan(settings, True), key=lambda plan: len(plan.fronts))
    if not plan.fronts:
        raise PrintError(
            f"A card of {width:g} x {height:g} mm does not fit {settings.paper} paper in the {settings.layout} layout. "
            "Choose a smaller card or the single layout."
        )
    return plan
