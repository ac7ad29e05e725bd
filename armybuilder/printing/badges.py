"""Coins, shields and seals."""

import math
from dataclasses import dataclass
from functools import lru_cache

from armybuilder.printing.colours import BLACK, WHITE, contrast, ink_on, mix, normal, readable
from armybuilder.printing.content import Badge, BadgeShape, Mark
from armybuilder.printing.drawing import Drawing, Group, Shape, box, circle, line, polar, polygon, star
from armybuilder.printing.fonts import SMALLEST_POINTS, text_width
from armybuilder.printing.icons import icon
from armybuilder.printing.themes import Look

_LARGE_TEXT = 3.1
_WAX = "#8f1f1f"
_SHIELD = "M0-5.2Q2.3-4 4.7-4.3C5.1 1 3.8 3.8 0 5.7C-3.8 3.8-5.1 1-4.7-4.3Q-2.3-4 0-5.2Z"
_OUTLINES: dict[BadgeShape, str] = {
    "coin": circle(0, 0, 5),
    "shield": _SHIELD,
    "seal": polygon(polar(0, 0, 4.95 + 0.27 * math.cos(n * math.tau / 6), n / 72) for n in range(72)),
    "hex": star(0, 0, [5.45], 6),
    "diamond": star(0, 0, [5.7, 4.35], 4),
}


@dataclass(frozen=True)
class Medal:
    """A badge or mark ready to typeset: its drawing, the room it takes and its numeral's style."""

    value: str
    label: str
    drawing: Drawing
    width: float
    size: float
    points: float
    numeral: str

    @property
    def height(self) -> float:
        return self.size + (1.4 if self.label else 0)


def _colours(look: Look, fill: str, default: str) -> tuple[str, str, str]:
    """Ground, rim and numeral. An author's fill is deepened to carry a white numeral, unless it is very pale."""
    if look.outlined:
        return WHITE, readable(normal(fill), WHITE, 3) if fill else look.metal, look.ink
    if not fill:
        return default, mix(default, WHITE, 0.45), readable(look.plate, default, 7)
    fill = normal(fill)
    ground = readable(fill, WHITE, _LARGE_TEXT)
    if contrast(fill, WHITE) < 1.35:
        return fill, look.metal, BLACK
    return ground, mix(fill, WHITE, 0.3), WHITE


def _body(look: Look, shape: BadgeShape, ground: str, rim: str) -> Drawing:
    outline = _OUTLINES[shape]
    if look.outlined:
        return [Shape(outline, WHITE, rim, 0.45)]
    shade = mix(rim, BLACK, 0.62)
    centre = circle(0, 0, 4.7) if shape == "seal" else outline
    return [
        Group([Shape(outline, mix(look.frame, BLACK, 0.6))], 0.15, 0.4),
        Shape(outline, rim, shade, 0.25),
        Group([Shape(centre, ground, mix(ground, BLACK, 0.3), 0.22)], scale=0.85),
    ]


def _points(value: str, look: Look, size: float) -> float:
    return round(min(size * 1.4, size * 0.63 / max(text_width(value, look.text_font, 1), 0.01)), 1)


@lru_cache(maxsize=1024)
def badge_medal(badge: Badge, look: Look, size: float) -> Medal:
    ground, rim, numeral = _colours(look, badge.fill, look.metal)
    if not badge.value:
        ground = WHITE
    pill = text_width(badge.label, look.text_font, SMALLEST_POINTS) + 1.5 if badge.label else 0
    width = max(size, pill)
    parts: list[Shape | Group] = [Group(_body(look, badge.shape, ground, rim), width / 2, size / 2, size / 10.6)]
    if not badge.value:
        to_write_on = line((width / 2 - size * 0.2, size * 0.66), (width / 2 + size * 0.2, size * 0.66))
        parts.append(Shape(to_write_on, stroke=mix(WHITE, BLACK, 0.5)))
    if badge.label:
        parts.append(Shape(box((width - pill) / 2, size - 1.6, pill, 3, 1.5), look.plate, look.metal, 0.2))
    if badge.icon:
        x, y = width / 2 - size * 0.37, size * 0.15
        parts += [
            Shape(circle(x, y, size * 0.18), look.plate, look.metal, 0.2),
            icon(badge.icon, x, y, size * 0.25, ink_on(look.plate)),
        ]
    return Medal(badge.value, badge.label, parts, width, size, _points(badge.value, look, size), numeral)


@lru_cache(maxsize=256)
def mark_medal(mark: Mark, look: Look, size: float) -> Medal:
    ground, rim, numeral = _colours(look, mark.fill or (_WAX if mark.text else look.plate), look.metal)
    body = _body(look, "seal" if mark.text else "coin", ground, rim if mark.text else look.metal)
    picture = [] if mark.text else [icon(mark.icon, 0, 0, 6, numeral)]
    drawing = [Group([*body, *picture], size / 2, size / 2, size / 10.6)]
    return Medal(mark.text, "", drawing, size, size, _points(mark.text, look, size * 0.9), numeral)
