"""Setting each side's type at the largest size that fits, or else across several cards.

A side is first set on a page far taller than the card, so that nothing can be clipped, and its height is read from
WeasyPrint's private box tree.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from armybuilder.printing.markup import Canvas, side_html
from armybuilder.printing.sides import Side
from armybuilder.printing.themes import css_variables, look_of
from armybuilder.printing.typesetter import lay_out

PX_PER_MM = 96 / 25.4
SIZES = (9.0, 8.5, 8.0, 7.5)
AGAIN_HEIGHT = 9.5
GAP = 1.3
_GALLEY_HEIGHT = 2000
_STYLESHEETS = ("themes.css", "card.css", "card-print.css")


@dataclass
class Setting:
    """A side as typeset. `parts` holds the boxes of its first page, by their `data-part`."""

    side: Side
    canvas: Canvas
    html: str
    points: float = SIZES[0]
    flowing: bool = False
    pages: list[Any] = field(default_factory=list)
    parts: dict[str, Any] = field(default_factory=dict)

    def height(self, part: str) -> float:
        return float(self.parts[part].margin_height() / PX_PER_MM) if part in self.parts else 0

    @property
    def style(self) -> str:
        card = self.side.card
        return f"{css_variables(look_of(card.theme, card.colour))}font-size:{self.points}pt"

    @property
    def spare(self) -> float:
        return self.side.height - sum(self.height(part) for part in ("head", "tray", "body", "foot"))


def marked_boxes(box: Any, attribute: str) -> Iterator[tuple[str, Any]]:
    """The outermost box of each element that has the attribute."""
    seen = set()
    waiting = [box]
    while waiting:
        box = waiting.pop()
        if box.element is not None and (value := box.element.get(attribute)) and value not in seen:
            seen.add(value)
            yield value, box
        if box.element_tag != "p":
            waiting += getattr(box, "children", ())


def _lay_out(settings: Sequence[Setting], page_rules: str) -> Any:
    styles = list(dict.fromkeys(setting.style for setting in settings))
    rules = "".join(f".style-{number}{{{style}}}" for number, style in enumerate(styles))
    sides = "".join(
        f'<section data-side="{index}" class="style-{styles.index(setting.style)}">{setting.html}</section>'
        for index, setting in enumerate(settings)
    )
    document = lay_out(f"<style>{page_rules}{rules}</style>{sides}", *_STYLESHEETS)
    for setting in settings:
        setting.pages = []
    for page in document.pages:
        index, _ = next(marked_boxes(page._page_box.children[0], "data-side"), ("0", None))
        settings[int(index)].pages.append(page)
    for setting in settings:
        setting.parts = dict(marked_boxes(setting.pages[0]._page_box, "data-part"))
    return document


def _least_spare(setting: Setting) -> float:
    """Text shrinks to leave a window for the picture; at the smallest size the window gives way."""
    card, height = setting.side.card, setting.side.height
    if setting.points == SIZES[-1]:
        return height * 0.12 if card.art else GAP
    return height * 0.24 if card.layout == "piece" else height * 0.2 if card.art else GAP


def _fits(setting: Setting) -> bool:
    return setting.side.kind != "front" or (len(setting.pages) == 1 and setting.spare >= _least_spare(setting))


def _next_size(setting: Setting) -> float:
    """Skips sizes that cannot fit: text takes at least its present area, scaled."""
    text = setting.height("text")
    allowed = text + setting.spare - _least_spare(setting)
    smaller = [points for points in SIZES if points < setting.points]
    return next((points for points in smaller if text * (points / setting.points) ** 2 <= allowed), SIZES[-1])


def _continue_on_further_cards(setting: Setting) -> None:
    side, foot = setting.side, setting.height("foot")
    window, setting.flowing = _least_spare(setting), True
    _lay_out(
        [setting],
        f"@page{{size:{side.width}mm {side.height}mm;margin:{AGAIN_HEIGHT + GAP + 1.4}mm 0 {foot + 1.2}mm;"
        "@top-left{content:element(again);width:100%;vertical-align:top}"
        "@bottom-left{content:element(foot);width:100%;vertical-align:bottom}}"
        "@page:first{margin-top:0;@top-left{content:none}}"
        "section .ab-card .ab-again{display:block;position:running(again)}"
        "section .ab-card .ab-foot{position:running(foot)}"
        f"section .ab-card .ab-head{{margin-bottom:{window}mm}}",
    )


def typeset(sides: Sequence[Side]) -> tuple[Any, list[Setting]]:
    """Sides of one size, and a document of all their pages in order."""
    settings = []
    for side in sides:
        canvas = Canvas()
        settings.append(Setting(side, canvas, side_html(side, canvas)))
    waiting = settings
    while waiting:
        document = _lay_out(waiting, f"@page{{size:{sides[0].width}mm {_GALLEY_HEIGHT}mm;margin:0}}")
        overfull, waiting = [setting for setting in waiting if not _fits(setting)], []
        for setting in overfull:
            if setting.points == SIZES[-1]:
                _continue_on_further_cards(setting)
            else:
                setting.points = _next_size(setting)
                waiting.append(setting)
    return document.copy([page for setting in settings for page in setting.pages]), settings
