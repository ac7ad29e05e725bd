"""Each theme's furniture: the title plate, the text panel and the stat tiles. Each is drawn across the whole card."""

from functools import lru_cache

from armybuilder.printing.colours import BLACK, WHITE, mix
from armybuilder.printing.drawing import Drawing, Group, Shape, box, circle, line, polygon, star
from armybuilder.printing.icons import icon
from armybuilder.printing.themes import Look, changed_ground

EDGE = 2.3
_CURL = "M0 0C2-1.6 4-1.4 5.5-.3C7 .8 9 .6 11 0C8.5 1.5 6.5 1.3 5 .3C3.5-.6 2-.7 0 0Z"


def crest(look: Look, x: float, y: float, scale: float = 1) -> Group:
    """A jewel between two curls, to sit on a rule."""
    curls = [Group([Shape(_CURL, look.metal)], side * 1.2, 0, mirror=(side, 1)) for side in (1, -1)]
    jewel = Shape(star(0, 0, [1.15, 1.6], 2), look.plate, look.metal, 0.3)
    return Group([*curls, jewel], x, y, scale)


@lru_cache(maxsize=256)
def plate(look: Look, width: float, height: float) -> Drawing:
    inner, tall = width - 2 * EDGE, height - EDGE
    match look.theme:
        case "banner":
            band = [(-4, -4), (width + 4, -4), (width + 4, height - 1.5), (-4, height + 0.5)]
            return [Shape(polygon((x, y + 0.9) for x, y in band), look.metal), Shape(polygon(band), look.plate)]
        case "circuit":
            right, step = width - EDGE, width * 0.56
            outline = [
                (EDGE + 2, EDGE),
                (right - 2, EDGE),
                (right, EDGE + 2),
                (right, height - 1),
                (step + 1, height - 1),
            ]
            outline += [(step - 0.4, height + 0.4), (EDGE, height + 0.4), (EDGE, EDGE + 2)]
            ticks = "".join(
                line((step + 1.4 + n * 1.2, height + 0.3), (step + 2 + n * 1.2, height - 0.3)) for n in range(5)
            )
            return [Shape(polygon(outline), look.plate, look.metal, 0.3), Shape(ticks, stroke=look.metal, width=0.4)]
        case "ink":
            return [Shape(box(EDGE, EDGE, inner, tall, 1.6), WHITE, look.metal, 0.45)]
        case _:
            return [
                Shape(box(EDGE, EDGE, inner, tall, 1.5, "notch"), mix(look.plate, BLACK, 0.22), look.metal, 0.4),
                Shape(box(EDGE + 0.7, EDGE + 0.7, inner - 1.4, tall - 1.4, 1.3, "notch"), look.plate),
                crest(look, width / 2, height, 0.75),
            ]


@lru_cache(maxsize=256)
def panel(look: Look, width: float, height: float) -> Drawing:
    def inset(by: float, corner: float) -> str:
        return box(EDGE + by, by, width - 2 * (EDGE + by), height - 2 * by, corner, look.cut)

    match look.theme:
        case "parchment":
            aged = [Shape(inset(0.2 + n * 0.3, 1.3), mix("#d9bf8a", look.paper, n / 5)) for n in range(6)]
            return [Shape(inset(0, 1.4), look.frame, look.metal, 0.4), *aged]
        case "banner":
            return [Shape(inset(0, 2.4), look.paper, look.plate, 0.5)]
        case "grimoire":
            studs = "".join(star(x, y, [0.75, 0.3], 4) for x in (EDGE, width - EDGE) for y in (0, height))
            return [
                Shape(inset(0, 1.5), look.paper, look.metal, 0.35),
                Shape(inset(0.65, 1.3), stroke=mix(look.paper, look.metal, 0.4), width=0.15),
                Shape(studs, look.metal),
                crest(look, width / 2, 0, 0.75),
            ]
        case "circuit":
            tab = polygon([(width / 2 - 9, 0), (width / 2 - 8, -0.9), (width / 2 + 8, -0.9), (width / 2 + 9, 0)])
            return [Shape(inset(0, 1.8), look.paper, look.metal, 0.35), Shape(tab, look.metal)]
        case "ink":
            return [Shape(inset(0, 1.6), WHITE, look.metal, 0.25)]


@lru_cache(maxsize=1024)
def tile(
    look: Look, name: str, icon_offset: float, icon_size: float, changed: bool, width: float, height: float
) -> Drawing:
    """The ground of one stat, with its icon `icon_offset` left of centre."""
    cut = "bevel" if look.cut == "bevel" else "round"
    edge = look.accent if changed else mix(look.tile, look.accent, 0.45 if look.outlined else 0.22)
    ground = changed_ground(look) if changed else look.tile
    return [
        Shape(box(0.25, 0.1, width - 0.5, height - 0.2, 1.1, cut), ground, edge, 0.35 if changed else 0.15),
        icon(name, width / 2 - icon_offset, 2.7, icon_size, look.accent),
    ]


def more_to_come(look: Look) -> Drawing:
    """An arrow on the panel's edge, for a card that continues."""
    return [Shape(polygon([(-1.3, -1.5), (1, 0), (-1.3, 1.5)]), look.accent, look.paper, 0.25)]


def rivets(points: list[tuple[float, float]], colour: str, radius: float) -> Shape:
    return Shape("".join(circle(x, y, radius) for x, y in points), colour)
