"""The distinct things to typeset for a card: its front, its back and its copy's strip."""

import hashlib
import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, NamedTuple

from armybuilder.printing.cache import code_version
from armybuilder.printing.content import Card, Strip
from armybuilder.printing.fonts import SMALLEST_POINTS, text_width
from armybuilder.printing.settings import CARD_SIZES
from armybuilder.printing.themes import look_of

BLEED = 3.175
MARGIN = 4.0
POKER = CARD_SIZES["poker"]
_LEAST_ZOOM = 1.2


def zoom_for(size: tuple[float, float]) -> float:
    """A much larger card is designed near poker size and enlarged. Any other keeps its type sizes, and holds more."""
    zoom = max(min(size[0] / POKER[0], size[1] / POKER[1]), min(size) / POKER[1])
    return zoom if zoom > _LEAST_ZOOM else 1


@dataclass(frozen=True)
class Side:
    """`card` holds only what this side shows, and `strip_height` is the room that a front leaves for its strip."""

    kind: Literal["front", "back", "strip"]
    card: Card
    width: float
    height: float
    strip_height: float = 0

    @cached_property
    def key(self) -> str:
        return hashlib.sha256(f"{code_version()}{self!r}".encode()).hexdigest()


class Sides(NamedTuple):
    front: Side
    back: Side | None
    strip: Side | None


def _strip_height(strip: Strip, font: str, room: float) -> float:
    words = f"{strip.label}   {strip.heading}. {strip.text}"
    lines = min(math.ceil(text_width(words, font, SMALLEST_POINTS) * 1.04 / room), 6)
    return round(max(lines, 2 * strip.write_in) * 2.9 + 2.1, 1)


def sides_of(card: Card, size: tuple[float, float]) -> Sides:
    width, height = (length / zoom_for(size) for length in size)
    plain = Card("", colour=card.colour, theme=card.theme)
    back = strip = None
    if card.back:
        back = Side("back", replace(plain, back=card.back, emblem=card.back.emblem or card.emblem), width, height)
    room = 0.0
    if card.strip:
        room = _strip_height(card.strip, look_of(card.theme, card.colour).text_font, width - 2 * MARGIN - 2)
        strip = Side("strip", replace(plain, strip=card.strip), width, height, room)
    return Sides(Side("front", replace(card, back=None, strip=None), width, height, room), back, strip)
