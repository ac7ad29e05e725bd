"""Mixing colours, and keeping text readable on whatever an author picks."""

import colorsys
from functools import lru_cache

from PIL import ImageColor

from armybuilder.printing.content import DEFAULT_COLOUR

WHITE = "#ffffff"
BLACK = "#000000"


@lru_cache(maxsize=4096)
def channels(colour: str) -> tuple[float, ...]:
    try:
        parsed = ImageColor.getrgb(colour)
    except ValueError:
        parsed = ImageColor.getrgb(DEFAULT_COLOUR)
    return tuple(min(value, 255) / 255 for value in parsed[:3])


def _hex(values: tuple[float, ...]) -> str:
    return "#" + "".join(f"{round(value * 255):02x}" for value in values)


def normal(colour: str) -> str:
    """As #rrggbb, which is safe in a style attribute. Anything that is not a colour becomes the default."""
    return _hex(channels(colour))


@lru_cache(maxsize=4096)
def mix(colour: str, other: str, share: float) -> str:
    return _hex(tuple(a + (b - a) * share for a, b in zip(channels(colour), channels(other), strict=True)))


def at_lightness(colour: str, lightness: float) -> str:
    hue, _, saturation = colorsys.rgb_to_hls(*channels(colour))
    return _hex(colorsys.hls_to_rgb(hue, lightness, min(saturation * 1.15, 0.85)))


def _luminance(colour: str) -> float:
    red, green, blue = (v / 12.92 if v <= 0.04045 else ((v + 0.055) / 1.055) ** 2.4 for v in channels(colour))
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def contrast(colour: str, other: str) -> float:
    """The WCAG ratio, from 1 to 21."""
    darker, lighter = sorted((_luminance(colour), _luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def ink_on(ground: str) -> str:
    return WHITE if contrast(WHITE, ground) >= 4.5 else BLACK


@lru_cache(maxsize=4096)
def readable(colour: str, against: str, ratio: float = 4.6) -> str:
    """The colour, made just dark or light enough to stand out."""
    steps = (mix(colour, ink_on(against), step / 25) for step in range(25))
    return next((step for step in steps if contrast(step, against) >= ratio), ink_on(against))
