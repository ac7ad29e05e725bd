"""One set of icons for cards, sheets and the site."""

from functools import cache, lru_cache
from xml.etree import ElementTree

from armybuilder.printing.assets import read_asset
from armybuilder.printing.drawing import Group, Shape, to_svg

_GRID = 24


@cache
def _outlines() -> dict[str, list[tuple[str, float]]]:
    return {
        symbol.attrib["id"]: [(path.attrib["d"], float(path.get("stroke-width", 0))) for path in symbol]
        for symbol in ElementTree.fromstring(read_asset("icons.svg"))
    }


def icon_names() -> tuple[str, ...]:
    return tuple(_outlines())


def icon(name: str, x: float, y: float, size: float, colour: str) -> Group:
    """Centred on the point. An unknown name draws nothing."""
    shapes = [
        Shape(path, stroke=colour, width=width) if width else Shape(path, colour)
        for path, width in _outlines().get(name, [])
    ]
    return Group(shapes, x - size / 2, y - size / 2, size / _GRID)


@lru_cache(maxsize=512)
def icon_svg(name: str, colour: str = "currentColor") -> str:
    """An inline `<svg class="icon">`, hidden from screen readers; empty for an unknown name."""
    if name not in _outlines():
        return ""
    return to_svg(icon(name, 0, 0, _GRID, colour).parts, _GRID, _GRID, "icon")
