"""A card as HTML, for the typesetter and the browser alike."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial

from django.utils.safestring import SafeString

from armybuilder.printing import frames
from armybuilder.printing.assets import render_template
from armybuilder.printing.badges import Medal, badge_medal, mark_medal
from armybuilder.printing.columns import are_tight, grids, icon_room, is_wordy, stat_rows, value_width
from armybuilder.printing.content import Card, Passage, Stat
from armybuilder.printing.drawing import Drawing, to_svg
from armybuilder.printing.fonts import MM_PER_PT, SMALLEST_POINTS, text_width
from armybuilder.printing.prose import passage_html
from armybuilder.printing.sides import MARGIN, Side
from armybuilder.printing.themes import Look, look_of

Painter = Callable[[float, float], Drawing]
NARROW = 52
# Text up to this many characters is centred.
_BRIEF = 160


@dataclass
class Canvas:
    """Drawings that lie under elements: inline SVG in a browser, painted after layout in print."""

    browser_unit: float = 0
    painters: list[Painter] = field(default_factory=list)

    def length(self, millimetres: float) -> str:
        return f"{millimetres * self.browser_unit:.2f}cqw" if self.browser_unit else f"{millimetres:.2f}mm"

    def type_size(self, points: float) -> str:
        return self.length(points * MM_PER_PT) if self.browser_unit else f"{points}pt"

    def under(self, painter: Painter, width: float, height: float) -> SafeString:
        """Ends an element's opening tag."""
        if self.browser_unit:
            return SafeString(">" + to_svg(painter(width, height), width, height, "ab-under", "none"))
        self.painters.append(painter)
        return SafeString(f' data-paint="{len(self.painters) - 1}">')


def _within_bounds(card: Card, width: float) -> Card:
    """Whatever is too long for its fixed place moves into the text, where it can wrap and continue."""
    lines = {name: getattr(card, name) for name in ("title", "subtitle", "stamp", "credit")}
    longest = int((width - 20) * 2.1)
    long = {name: text for name, text in lines.items() if len(text) > longest * (2 if name == "credit" else 1)}
    fitting = [at for at, badge in enumerate(card.badges) if len(badge.value) <= 5 and len(badge.label) <= 14]
    # A narrow card has one corner for a badge, and no height to spare for a tray of the others.
    kept = fitting[:1] if width < NARROW else fitting
    badges = tuple(card.badges[at] for at in kept)
    marks = tuple(mark for mark in card.marks if len(mark.text) <= 4)
    if not long and badges == card.badges and marks == card.marks:
        return card
    stats = [Stat(badge.label, badge.value, badge.icon) for at, badge in enumerate(card.badges) if at not in kept]
    stats += [Stat("", mark.meaning or mark.text, mark.icon) for mark in card.marks if mark not in marks]
    passages = (*card.passages, *(Passage(heading=text) for text in long.values()))
    short = {name: f"{text[: longest // 3]}…" for name, text in long.items()}
    return replace(card, badges=badges, marks=marks, stats=(*stats, *card.stats), passages=passages, **short)  # type: ignore[arg-type]


def _title_width(text: str, look: Look) -> float:
    """At one point. The serif is set in small capitals."""
    if look.title_font == "Card Serif":
        return text_width(text.upper(), look.title_font, 0.96)
    return text_width(text, look.title_font, 1.04)


def _shortened(title: str, look: Look, room: float) -> str:
    """For the head of a card that continues another."""
    while _title_width(title, look) * 8 > room:
        title = title[:-2].rstrip() + "…"
    return title


def _title_points(title: str, look: Look, room: float, largest: float, lines: int = 2) -> float:
    """One line if it can be large, or else as large as `lines` lines allow without breaking a word."""

    def fitting(text: str) -> float:
        return room / max(_title_width(text, look), 0.01)

    points = fitting(title)
    if points < largest * 0.68:
        points = min([largest * 0.8, points * lines * 0.85, *map(fitting, title.split())])
    return round(max(SMALLEST_POINTS, min(points, largest)), 1)


def _medal(medal: Medal, canvas: Canvas, place: str) -> dict[str, object]:
    box = f"width:{canvas.length(medal.width)};height:{canvas.length(medal.height)}"
    text = f"line-height:{canvas.length(medal.size)};font-size:{canvas.type_size(medal.points)};color:{medal.numeral}"
    under = canvas.under(lambda *_: medal.drawing, medal.width, medal.height)
    return {"style": f"{place}{box};{text}", "under": under, "value": medal.value, "label": medal.label}


def _stats(card: Card, look: Look, canvas: Canvas, room: float) -> list[list[dict[str, object]]]:
    tight = are_tight(card.stats, room)
    icon = icon_room(tight)

    def cell(stat: Stat, width: float) -> dict[str, object]:
        offset = min(value_width(stat, look.text_font, tight) / 2 + 0.15, (width - icon) / 2 - 0.45)
        under = canvas.under(
            partial(frames.tile, look, stat.icon, round(offset, 1), icon - 0.5, stat.changed), width, 8
        )
        flags = {"ab-iconed": stat.icon, "ab-wordy": is_wordy(stat.value), "ab-changed": stat.changed}
        classes = " ".join(name for name, on in flags.items() if on)
        return {"stat": stat, "width": f"{100 * width / room:.2f}", "under": under, "classes": classes}

    return [[cell(stat, width) for stat, width in row] for row in stat_rows(card.stats, look.text_font, room)]


def _head(card: Card, look: Look, canvas: Canvas, width: float) -> dict[str, object]:
    narrow, piece = width < NARROW, card.layout == "piece"
    size = (8.0 if narrow else 10.0) * (1.2 if piece else 1)
    medals = [badge_medal(badge, look, size) for badge in card.badges]
    corners = medals[:2]
    taken = {"left": MARGIN + 0.4, "right": MARGIN + 0.4}
    placed = []
    for medal, edge in zip(corners, ("left", "right") if piece else ("right", "right"), strict=False):
        inset = max(taken[edge] - 1.3, 3.1)
        top = 2.6 if medal.label or piece else 3.3
        placed.append(_medal(medal, canvas, f"{edge}:{canvas.length(inset)};top:{canvas.length(top)};"))
        taken[edge] = inset + medal.width + 1.6
    largest = 10.5 if narrow else 13
    if card.layout != "unit":
        # A centred title stays in the middle of the card if that leaves it room.
        widest = max(_title_width(card.title, look) * largest * 0.85, text_width(card.subtitle, look.text_font, 7.2))
        if widest <= width - 2 * max(taken.values()):
            taken = dict.fromkeys(taken, max(taken.values()))
    room = width - sum(taken.values())
    return {
        "corners": placed if piece else placed[::-1],
        "tray": [_medal(medal, canvas, "") for medal in medals[len(corners) :]],
        "padding": f"padding-left:{canvas.length(taken['left'])};padding-right:{canvas.length(taken['right'])}",
        "title_size": canvas.type_size(_title_points(card.title, look, room, largest)),
    }


def _foot(card: Card, look: Look, canvas: Canvas, width: float) -> tuple[list[dict[str, object]], ...]:
    """The marks in the corners, and those left over."""
    medals = [mark_medal(mark, look, 6.4 if width < NARROW else 8.0) for mark in card.marks]
    corners = zip(medals, ("right", "left"), strict=False)
    placed = [_medal(medal, canvas, f"{edge}:{canvas.length(2.8)};") for medal, edge in corners]
    return placed, [_medal(medal, canvas, "") for medal in medals[2:]]


def _shell(side: Side, card: Card, look: Look, canvas: Canvas) -> dict[str, object]:
    said = sum(len(passage.heading + passage.text) for passage in card.passages)
    flags = {
        "ab-narrow": side.width < NARROW,
        "ab-tight": are_tight(card.stats, side.width - 2 * MARGIN),
        "ab-brief": card.layout == "text" and len(card.passages) == 1 and said < _BRIEF and not card.tables,
        "ab-bare": not (card.passages or card.stats or card.tables),
        "ab-unfilled": not said and not all(badge.value for badge in card.badges),
    }
    return {
        "classes": " ".join([f"ab-card ab-{look.theme} ab-{card.layout}", *(name for name, on in flags.items() if on)]),
        "strip": side.card.strip,
        "browser": bool(canvas.browser_unit),
    }


def front_context(side: Side, canvas: Canvas) -> dict[str, object]:
    card, look = _within_bounds(side.card, side.width), look_of(side.card.theme, side.card.colour)
    room = side.width - 2 * MARGIN
    marks, spare_marks = _foot(card, look, canvas, side.width)
    return {
        **_shell(side, card, look, canvas),
        **_head(card, look, canvas, side.width),
        "card": card,
        "short_title": _shortened(card.title, look, room - 9),
        "marks": marks,
        "spare_marks": spare_marks,
        "stats": _stats(card, look, canvas, room),
        "grids": [grid for table in card.tables for grid in grids(table, look.text_font, room)],
        "passages": [passage_html(passage) for passage in card.passages],
        "imprint": " · ".join(filter(None, (card.stamp, card.credit))),
        "strip_room": canvas.length(side.strip_height) if side.strip_height else "",
    }


def side_html(side: Side, canvas: Canvas) -> str:
    if side.kind == "front":
        return render_template("card.html", front_context(side, canvas))
    look = look_of(side.card.theme, side.card.colour)
    context = _shell(side, side.card, look, canvas)
    if back := side.card.back:
        size = canvas.type_size(_title_points(back.title, look, side.width - 18, 17, lines=3))
        context |= {"back": back, "title_size": size}
    return render_template("side.html", context)
