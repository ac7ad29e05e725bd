"""Setting each side's type at the largest size that fits, or else across several cards.

A side is first set on a page far taller than the card, so that nothing can be clipped, and its height is read from
WeasyPrint's private box tree.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from armybuilder.printing.fonts import SMALLEST_POINTS
from armybuilder.printing.markup import Canvas, side_html
from armybuilder.printing.sides import Side
from armybuilder.printing.themes import css_variables, look_of
from armybuilder.printing.typesetter import lay_out

PX_PER_MM = 96 / 25.4
SIZES = (9.0, 8.5, 8.0, SMALLEST_POINTS)
AGAIN_HEIGHT = 9.5
GAP = 1.3
SMALLEST_WINDOW = 9
_LAST_LINE = 2.6
_GALLEY_HEIGHT = 2000
_CLASS_AND_STYLE = re.compile(r'( class="[^"]*)" style="([^"]*)"')
_STYLESHEETS = ("themes.css", "card.css", "card-print.css")


@dataclass
class Proof:
    """A side as typeset. `parts` holds the boxes of its first page, by their `data-part`.

    With `run_in` its paragraphs share lines, and when `flowing` it continues on further cards.
    """

    side: Side
    canvas: Canvas
    html: str
    points: float = SIZES[0]
    run_in: bool = False
    flowing: bool = False
    pages: list[Any] = field(default_factory=list)
    parts: dict[str, Any] = field(default_factory=dict)

    def height(self, part: str) -> float:
        return float(self.parts[part].margin_height() / PX_PER_MM) if part in self.parts else 0

    @property
    def style(self) -> str:
        card = self.side.card
        leading = 1.05 if self.points == SIZES[-1] else 1.13
        return f"{css_variables(look_of(card.theme, card.colour))}font-size:{self.points}pt;line-height:{leading}"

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


def _page_html(proofs: Sequence[Proof], page_rules: str) -> str:
    """Inline styles become classes, as WeasyPrint shares a computed style only between elements that have none."""
    classes: dict[str, int] = {}
    sides = "".join(
        f'<section data-side="{index}" class="{"ab-run-in" * proof.run_in}" style="{proof.style}">'
        f"{proof.html}</section>"
        for index, proof in enumerate(proofs)
    )
    sides = _CLASS_AND_STYLE.sub(lambda found: f'{found[1]} s{classes.setdefault(found[2], len(classes))}"', sides)
    rules = "".join(f".s{number}{{{style}}}" for style, number in classes.items())
    return f"<style>{page_rules}{rules}</style>{sides}"


def _lay_out(proofs: Sequence[Proof], page_rules: str) -> Any:
    document = lay_out(_page_html(proofs, page_rules), *_STYLESHEETS)
    for proof in proofs:
        proof.pages = []
    for page in document.pages:
        index, _ = next(marked_boxes(page._page_box.children[0], "data-side"), ("0", None))
        proofs[int(index)].pages.append(page)
    for proof in proofs:
        proof.parts = dict(marked_boxes(proof.pages[0]._page_box, "data-part"))
    return document


def _least_spare(proof: Proof) -> float:
    """Text shrinks to leave a window for the picture; at the smallest size the window gives way."""
    card, height = proof.side.card, proof.side.height
    if proof.points == SIZES[-1]:
        return max(height * 0.12, SMALLEST_WINDOW) if card.art else GAP
    return height * 0.24 if card.layout == "piece" else height * 0.2 if card.art else GAP


def _fits(proof: Proof) -> bool:
    return proof.side.kind != "front" or (len(proof.pages) == 1 and proof.spare >= _least_spare(proof))


def _next_size(proof: Proof) -> float:
    """Skips sizes that cannot fit: text takes at least its present area, scaled."""
    text = proof.height("text")
    allowed = text + proof.spare - _least_spare(proof)
    smaller = [points for points in SIZES if points < proof.points]
    return next((points for points in smaller if text * (points / proof.points) ** 2 <= allowed), SIZES[-1])


def _might_fit_run_in(proof: Proof) -> bool:
    """Each paragraph but one can give up most of a line."""
    saved = (proof.html.count("<p>") - 1) * _LAST_LINE
    return not proof.run_in and len(proof.pages) == 1 and proof.spare + saved >= _least_spare(proof)


def _continue_on_further_cards(proof: Proof) -> None:
    side, foot = proof.side, proof.height("foot")
    window, proof.flowing, proof.run_in = _least_spare(proof), True, False
    _lay_out(
        [proof],
        f"@page{{size:{side.width}mm {side.height}mm;margin:{AGAIN_HEIGHT + GAP + 1.4}mm 0 {foot + 1.2}mm;"
        "@top-left{content:element(again);width:100%;vertical-align:top}"
        "@bottom-left{content:element(foot);width:100%;vertical-align:bottom}}"
        "@page:first{margin-top:0;@top-left{content:none}}"
        "section .ab-card .ab-again{display:block;position:running(again)}"
        "section .ab-card .ab-foot{position:running(foot)}"
        f"section .ab-card .ab-head{{margin-bottom:{window}mm}}",
    )


def typeset(sides: Sequence[Side]) -> tuple[Any, list[Proof]]:
    """Sides of one size, and a document of all their pages in order."""
    proofs = []
    for side in sides:
        canvas = Canvas()
        proofs.append(Proof(side, canvas, side_html(side, canvas)))
    waiting = proofs
    while waiting:
        document = _lay_out(waiting, f"@page{{size:{sides[0].width}mm {_GALLEY_HEIGHT}mm;margin:0}}")
        overfull, waiting = [proof for proof in waiting if not _fits(proof)], []
        for proof in overfull:
            if proof.points > SIZES[-1]:
                proof.points = _next_size(proof)
            elif _might_fit_run_in(proof):
                proof.run_in = True
            else:
                _continue_on_further_cards(proof)
                continue
            waiting.append(proof)
    return document.copy([page for proof in proofs for page in proof.pages]), proofs
