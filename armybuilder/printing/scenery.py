"""What stands in for art: a landscape seeded by the card's name, behind its emblem. Also the pattern on backs."""

from collections.abc import Iterator
from random import Random

from armybuilder.printing.colours import BLACK, WHITE, at_lightness, mix
from armybuilder.printing.drawing import Drawing, Group, Point, Shape, box, circle, line, polar, polygon, star
from armybuilder.printing.frames import EDGE, crest, rivets
from armybuilder.printing.icons import icon
from armybuilder.printing.themes import Look

_SKY_BANDS = 12
# Only the hills differ from card to card: stars and trees that repeat cost a compressed page almost nothing.
_SAME_EVERYWHERE = 3


def _sky_colours(look: Look) -> tuple[str, str]:
    """Far from the light, and next to it."""
    match look.theme:
        case "parchment":
            return mix(at_lightness(look.colour, 0.52), "#c9a070", 0.45), "#fdeebb"
        case "banner":
            return at_lightness(look.colour, 0.5), mix(at_lightness(look.colour, 0.85), "#fff0b8", 0.6)
        case "ink":
            return WHITE, WHITE
        case _:
            return mix(look.frame, look.plate, 0.4), at_lightness(look.colour, 0.46)


def _rays(x: float, y: float, reach: float, count: int, colour: str) -> Shape:
    wedges = (
        [(x, y), polar(x, y, reach, (n - 0.2) / count), polar(x, y, reach, (n + 0.2) / count)] for n in range(count)
    )
    return Shape("".join(map(polygon, wedges)), colour)


def _sky(look: Look, width: float, height: float, light: Point) -> Iterator[Shape | Group]:
    far, near = _sky_colours(look)
    reach = max(width, height) * 0.62
    yield Shape(box(0, 0, width, height), far)
    if look.outlined:
        return
    disc = circle(0, 0, 10)
    for band in range(1, _SKY_BANDS + 1):
        scale = reach * (1 - band / (_SKY_BANDS + 3)) / 10
        yield Group([Shape(disc, mix(far, near, (band / _SKY_BANDS) ** 1.3))], *light, scale)
    if look.theme == "banner":
        yield _rays(*light, reach * 2, 18, mix(far, near, 0.62))
    elif look.theme != "parchment":
        dice = Random(_SAME_EVERYWHERE)
        spots = [(dice.uniform(0, width), dice.uniform(0, height), dice.uniform(0.15, 0.55)) for _ in range(20)]
        yield Shape("".join(star(x, y, [size, size * 0.35], 4) for x, y, size in spots), mix(near, WHITE, 0.75))


def _ridge(dice: Random, width: float, base: float, rise: float, steps: int) -> list[Point]:
    """Peaks and saddles by turns, lower towards the middle so that the emblem stands in a valley."""
    points = []
    for step in range(-1, steps + 2):
        across = (step + dice.uniform(-0.3, 0.3)) / steps
        tall = dice.uniform(0.65, 1) if step % 2 else dice.uniform(0.15, 0.45)
        points.append((across * width, base - rise * tall * (0.4 + 1.3 * abs(across - 0.5))))
    return points


def _pine(x: float, foot: float, tall: float) -> str:
    side = [(0.13, 0.62), (0.06, 0.63), (0.2, 0.3), (0.1, 0.32), (0.27, 0)]
    right = [(x + out * tall, foot - up * tall) for out, up in side]
    return polygon([(x, foot - tall), *right, *((2 * x - px, py) for px, py in reversed(right))])


def _land(look: Look, dice: Random, width: float, height: float) -> Iterator[Shape | Group]:
    far, near = _sky_colours(look)
    haze, dark = mix(far, near, 0.45), mix(look.plate, BLACK, 0.55)
    for base, rise, steps, depth in ((0.74, 0.46, 8, 0.25), (0.86, 0.3, 11, 0.52), (0.96, 0.14, 7, 0.78)):
        ridge = _ridge(dice, width, height * base, min(height, 40) * rise, steps)
        outline = polygon([*ridge, (width + 9, height + 1), (-9, height + 1)])
        shaded = [
            [peak, saddle, (peak[0] + (saddle[0] - peak[0]) * dice.uniform(-0.2, 0.4), saddle[1] + height * 0.12)]
            for peak, saddle in zip(ridge[::2], ridge[1::2], strict=False)
        ]
        if look.outlined:
            yield Shape(outline, WHITE, mix(WHITE, look.metal, depth), 0.2)
        else:
            yield Shape(outline, mix(haze, dark, depth))
            yield Shape("".join(map(polygon, shaded)), mix(haze, dark, depth + 0.1))
    if look.theme == "circuit":
        yield from _floor(look, width, height, dark)
        return
    dice = Random(_SAME_EVERYWHERE)
    for _ in range(12):
        out = dice.uniform(0.24, 0.52)
        pine = _pine(
            width * (0.5 + dice.choice((-1, 1)) * out), height, min(height, 34) * out * dice.uniform(0.5, 0.95)
        )
        yield Shape(pine, WHITE, look.metal, 0.18) if look.outlined else Shape(pine, dark)


def _floor(look: Look, width: float, height: float, dark: str) -> Drawing:
    horizon, middle = height * 0.8, width / 2
    rails = [line((middle + n * 3.5, horizon), (middle + n * 11, height)) for n in range(-9, 10)]
    rungs = [line((0, y), (width, y)) for y in (horizon + (height - horizon) * (n / 4) ** 2 for n in range(4))]
    grid = Shape("".join(rails + rungs), stroke=mix(dark, look.metal, 0.55), width=0.13)
    return [Shape(box(0, horizon, width, height - horizon), dark), grid]


def medallion(look: Look, emblem: str, x: float, y: float, radius: float) -> Group:
    """The emblem in the theme's setting, drawn at a radius of 10 and scaled."""
    metal, dark = look.metal, mix(look.plate, BLACK, 0.35)
    setting: Drawing
    match look.theme:
        case "parchment":
            setting = [
                Shape(star(0, 0, [11.6, 8.4, 10.3, 8.4], 8), mix(metal, BLACK, 0.12), dark, 0.2),
                Shape(circle(0, 0, 8.7), metal, dark, 0.25),
                Shape(circle(0, 0, 7.3), look.plate, dark, 0.4),
                rivets([polar(0, 0, 8.05, n / 16) for n in range(16)], dark, 0.22),
            ]
        case "banner":
            setting = [
                Shape(circle(0, 0.7, 10), dark),
                Shape(circle(0, 0, 9.5), WHITE),
                Shape(circle(0, 0, 8.3), look.plate),
            ]
        case "grimoire":
            setting = [
                Shape(circle(0, 0, 10), look.frame, metal, 0.3),
                Shape(star(0, 0, [12, 7.4, 9.7, 7.4], 4), dark, metal, 0.22),
                Shape(circle(0, 0, 7.3), look.plate, metal, 0.35),
            ]
        case "circuit":
            ticks = "".join(line(polar(0, 0, 10.8, n / 36), polar(0, 0, 11.6, n / 36)) for n in range(36) if n % 9 > 1)
            setting = [
                Shape(ticks, stroke=metal, width=0.3),
                Shape(star(0, 0, [10], 6), look.frame, metal, 0.5),
                Shape(star(0, 0, [8.7], 6), look.plate),
            ]
        case "ink":
            setting = [Shape(circle(0, 0, 9.5), WHITE, metal, 0.4), Shape(circle(0, 0, 8.6), stroke=metal, width=0.15)]
    shadow = [] if look.outlined else [icon(emblem, 0.2, 0.35, 10.4, dark)]
    colour = metal if look.outlined else mix(metal, WHITE, 0.45 if look.theme != "banner" else 0)
    return Group([*setting, *shadow, icon(emblem, 0, 0, 10.4, colour)], x, y, radius / 10)


def scene(look: Look, emblem: str, seed: str, landscape: bool, width: float, height: float) -> Drawing:
    """It overruns its edges, so clip it."""
    x, y = width / 2, height / 2
    radius = min((height - 3) * 0.37, width * 0.2)
    parts = list(_sky(look, width, height, (x, y)))
    if landscape:
        parts += _land(look, Random(seed), width, height)
    else:
        colour = look.metal if look.theme not in ("parchment", "banner") else look.plate
        for side in (-1, 1):
            start, end = x + side * (radius + 3), x + side * (x - 6)
            rules = line((start, y - 0.6), (end - side * 3, y - 0.6)) + line(
                (start, y + 0.6), (end - side * 3, y + 0.6)
            )
            parts += [Shape(rules, stroke=colour, width=0.22), Shape(star(end, y, [2, 0.65], 4), colour)]
    return [*parts, medallion(look, emblem, x, y, radius)] if radius > 2 else parts


def back_pattern(look: Look, width: float, height: float) -> Drawing:
    """A lattice inside a border, to be clipped to the card's inner edge."""
    if look.outlined:
        return []
    ground = look.frame if look.theme == "banner" else look.plate
    x, y, faint = width / 2, height * 0.42, mix(ground, look.metal, 0.16)
    parts: list[Shape | Group] = [Shape(box(0, 0, width, height), ground)]
    if look.theme == "banner":
        return [*parts, _rays(x, y, width + height, 20, mix(ground, WHITE, 0.13))]
    motif = (
        Shape(star(0, 0, [3.7], 6), stroke=faint, width=0.2)
        if look.cut == "bevel"
        else Shape(star(0, 0, [2.9, 0.8], 4), faint)
    )
    across, down = int(x / 7) + 2, int(height / 10) + 2
    return parts + [
        Group([motif], x + (column + row % 2 / 2) * 7, y + row * 6.06)
        for row in range(-down, down + 1)
        for column in range(-across, across)
    ]


def back_border(look: Look, emblem: str, width: float, height: float) -> Drawing:
    def rule(inset: float, weight: float) -> Shape:
        path = box(inset, inset, width - 2 * inset, height - 2 * inset, 2.5, look.cut)
        return Shape(path, stroke=look.metal, width=weight)

    crests = [crest(look, width / 2, y) for y in (EDGE + 2.4, height - EDGE - 2.4)] if look.cut == "notch" else []
    centre = [medallion(look, emblem, width / 2, height * 0.4, min(width, height * 0.72) * 0.29)] if emblem else []
    return [rule(EDGE + 1.2, 0.6), rule(EDGE + 2.4, 0.18), *crests, *centre]
