"""Vector drawings, written as SVG for the browser and straight into PDF for print.

WeasyPrint spends milliseconds on each SVG image, so on cards it sets only the type. Units are millimetres, y down.
"""

import math
import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from fontTools.pens.basePen import BasePen
from fontTools.svgLib.path import parse_path

from armybuilder.printing.colours import channels

Point = tuple[float, float]
_NEEDLESS_ZEROS = re.compile(r"(?<=\d)\.0+(?![\d.])|(?<=\.\d)0+(?![\d.])")


class Shape(NamedTuple):
    path: str
    fill: str = ""
    stroke: str = ""
    width: float = 0.25


class Group(NamedTuple):
    parts: Drawing
    x: float = 0
    y: float = 0
    scale: float = 1
    mirror: Point = (1, 1)


Drawing = Sequence[Shape | Group]


def line(*points: Point) -> str:
    return "M" + "L".join(f"{x:.2f} {y:.2f}" for x, y in points)


def polygon(points: Iterable[Point]) -> str:
    return line(*points) + "Z"


def circle(x: float, y: float, radius: float) -> str:
    arc = f"a{radius:.2f} {radius:.2f} 0 1 0 "
    return f"M{x - radius:.2f} {y:.2f}{arc}{2 * round(radius, 2)} 0{arc}{-2 * round(radius, 2)} 0Z"


def polar(x: float, y: float, radius: float, turns: float) -> Point:
    """Clockwise from straight up."""
    return x + radius * math.sin(turns * math.tau), y - radius * math.cos(turns * math.tau)


def star(x: float, y: float, radii: Sequence[float], repeats: int) -> str:
    count = len(radii) * repeats
    return polygon(polar(x, y, radii[step % len(radii)], step / count) for step in range(count))


def box(x: float, y: float, width: float, height: float, corner: float = 0, cut: str = "round") -> str:
    """A rectangle whose corners are `round`, `bevel` or `notch`."""
    right, bottom, c = x + width, y + height, min(corner, width / 2, height / 2)
    if c <= 0:
        return polygon([(x, y), (right, y), (right, bottom), (x, bottom)])
    turn = "L" if cut == "bevel" else f"A{c:.2f} {c:.2f} 0 0 {int(cut == 'round')} "
    return (
        f"M{x + c:.2f} {y:.2f}H{right - c:.2f}{turn}{right:.2f} {y + c:.2f}"
        f"V{bottom - c:.2f}{turn}{right - c:.2f} {bottom:.2f}H{x + c:.2f}{turn}{x:.2f} {bottom - c:.2f}"
        f"V{y + c:.2f}{turn}{x + c:.2f} {y:.2f}Z"
    )


def _placement(group: Group) -> str:
    across, down = (group.scale * sign for sign in group.mirror)
    return f"{across:.4f} 0 0 {down:.4f} {group.x:.2f} {group.y:.2f}"


def _svg_element(part: Shape | Group, transform: str = "") -> str:
    if isinstance(part, Shape):
        stroke = f' stroke="{part.stroke}" stroke-width="{part.width:.2g}"' if part.stroke else ""
        return f'<path{transform} d="{_short(part.path)}" fill="{part.fill or "none"}"{stroke}/>'
    own = f' transform="matrix({_short(_placement(part))})"'
    if len(part.parts) == 1 and isinstance(part.parts[0], Shape):
        return _svg_element(part.parts[0], own)
    return f"<g{own}>{''.join(map(_svg_element, part.parts))}</g>" if part.parts else ""


@lru_cache(maxsize=2048)
def _short(numbers: str) -> str:
    return _NEEDLESS_ZEROS.sub("", numbers)


def to_svg(drawing: Drawing, width: float, height: float, css_class: str, fit: str = "xMidYMid") -> str:
    return (
        f'<svg class="{css_class}" viewBox="0 0 {width:.2f} {height:.2f}" preserveAspectRatio="{fit}" '
        'aria-hidden="true" fill-rule="evenodd" stroke-linecap="round" stroke-linejoin="round">'
        f"{''.join(map(_svg_element, drawing))}</svg>"
    )


class _PdfPen(BasePen):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self.operators: list[str] = []

    def _add(self, operator: str, *points: Point) -> None:
        self.operators += [*(f"{x:.2f} {y:.2f}" for x, y in points), operator]

    def _moveTo(self, point: Point) -> None:
        self._add("m", point)

    def _lineTo(self, point: Point) -> None:
        self._add("l", point)

    def _curveToOne(self, *points: Point) -> None:
        self._add("c", *points)

    def _closePath(self) -> None:
        self._add("h")


@lru_cache(maxsize=2048)
def _pdf_path(path: str) -> str:
    if set(path) <= set("MLZ0123456789.- ") and path.count(" ") == path.count("M") + path.count("L"):
        # Scenery is nearly all straight lines, never repeats, and parses ten times slower than this.
        runs = ([*run.rstrip("Z").split("L"), "h" * run.endswith("Z")] for run in path.split("M")[1:])
        return " ".join(f"{first} m {' l '.join(rest)}" for first, *rest in runs)
    pen = _PdfPen()
    parse_path(path, pen)
    return " ".join(pen.operators)


@lru_cache(maxsize=1024)
def _pdf_colour(colour: str) -> str:
    return " ".join(f"{value:.3f}" for value in channels(colour))


def to_pdf(drawing: Drawing) -> str:
    operators = []
    for part in drawing:
        if isinstance(part, Group):
            operators.append(f"q {_placement(part)} cm {to_pdf(part.parts)} Q")
        elif part.fill or part.stroke:
            fill = f"{_pdf_colour(part.fill)} rg " if part.fill else ""
            stroke = f"{_pdf_colour(part.stroke)} RG {part.width:.2f} w " if part.stroke else ""
            operators.append(
                f"{fill}{stroke}{_pdf_path(part.path)} {'B*' if fill and stroke else 'f*' if fill else 'S'}"
            )
    return "\n".join(operators)


def clipped(path: str, operators: str) -> str:
    return f"q {_pdf_path(path)} W n {operators} Q\n"
