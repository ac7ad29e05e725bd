"""Moving a typeset side's parts into place, and drawing everything that lies under its type."""

from typing import Any

from armybuilder.printing import frames, scenery
from armybuilder.printing.content import Art
from armybuilder.printing.drawing import Group, Shape, box, clipped, to_pdf
from armybuilder.printing.fitting import AGAIN_HEIGHT, GAP, PX_PER_MM, SMALLEST_WINDOW, Proof, marked_boxes
from armybuilder.printing.frames import EDGE
from armybuilder.printing.images import cover, embeddable
from armybuilder.printing.sides import BLEED, Side
from armybuilder.printing.themes import Look, look_of
from armybuilder.printing.typesetter import move_down

_TALLEST_WINDOW = {"unit": 0.58, "piece": 0.5, "text": 0.44}


def _bounds(element: Any) -> tuple[float, ...]:
    edges = (element.border_box_x(), element.border_box_y(), element.border_width(), element.border_height())
    return tuple(round(length / PX_PER_MM, 2) for length in edges)


def _move(proof: Proof, part: str, top: float) -> None:
    if element := proof.parts.get(part):
        move_down(proof.pages[0], element, top * PX_PER_MM - element.position_y)


def _picture(art: Art, x: float, y: float, width: float, height: float) -> str:
    left, top, wide, tall = cover(embeddable(art)[1], art.focus, width, height)
    return clipped(
        box(x, y, width, height), f"{wide:.3f} 0 0 {-tall:.3f} {x + left:.3f} {y + top + tall:.3f} cm /Art Do"
    )


def _ground(side: Side, look: Look) -> str:
    return to_pdf([Shape(box(-BLEED, -BLEED, side.width + 2 * BLEED, side.height + 2 * BLEED), look.frame)]) + "\n"


def _window(side: Side, look: Look, top: float, bottom: float) -> str:
    """The picture runs a little under the plate and the panel, to fill their corners."""
    if round(bottom - top, 1) < SMALLEST_WINDOW:
        return ""
    card, x = side.card, -BLEED if look.theme == "banner" else EDGE
    y, width, height = top - 1.6, side.width - 2 * x, bottom - top + 3.2
    if card.art:
        picture = _picture(card.art, x, y, width, height)
    else:
        view = scenery.scene(look, card.emblem, card.title, card.layout != "text", width, height)
        picture = clipped(box(x, y, width, height), to_pdf([Group(view, x, y)]))
    rim = [] if look.theme == "banner" else [Shape(box(x, y, width, height), stroke=look.metal, width=0.25)]
    return f"{picture}{to_pdf(rim)}\n"


def _settle(proof: Proof) -> tuple[float, float]:
    """Gives the window the room that the text leaves. Returns where the head ends and the panel starts."""
    side = proof.side
    if proof.flowing:
        _, top, _, height = _bounds(proof.parts["head"])
        body = proof.parts.get("body")
        return top + height, _bounds(body)[1] if body else side.height - proof.height("foot")
    head, tray = proof.height("head"), proof.height("tray")
    tallest = side.height * _TALLEST_WINDOW[side.card.layout] - tray if proof.height("body") > 4 else side.height
    window = max(GAP, min(proof.spare, tallest)) if proof.spare + tray >= SMALLEST_WINDOW else GAP
    slack = proof.spare - window
    _move(proof, "tray", head + window)
    _move(proof, "body", head + window + tray + (slack * 0.5 if side.card.layout != "unit" else min(slack, 0.4)))
    _move(proof, "foot", side.height - proof.height("foot"))
    return head, head + window + tray


def _front(proof: Proof, look: Look, number: int) -> tuple[str, float]:
    side, page = proof.side, proof.pages[number]._page_box
    head, panel_top = _settle(proof) if number == 0 else (AGAIN_HEIGHT, AGAIN_HEIGHT + GAP)
    panel_bottom = _bounds(dict(marked_boxes(page, "data-part"))["imprint"])[1]
    drawings = [
        Group(frames.panel(look, side.width, round(panel_bottom - panel_top, 1)), 0, panel_top),
        Group(frames.plate(look, side.width, round(head, 1))),
    ]
    if number < len(proof.pages) - 1:
        drawings.append(Group(frames.more_to_come(look), side.width - EDGE, panel_bottom - side.strip_height - 2.4))
    for index, element in marked_boxes(page, "data-paint"):
        x, y, width, height = _bounds(element)
        drawings.append(Group(proof.canvas.painters[int(index)](width, height), x, y))
    under = _ground(side, look) + _window(side, look, head, panel_top) + to_pdf(drawings)
    return under, panel_bottom - side.strip_height


def _back(proof: Proof, look: Look) -> str:
    side = proof.side
    inner = box(EDGE, EDGE, side.width - 2 * EDGE, side.height - 2 * EDGE, 2, look.cut)
    field = clipped(inner, to_pdf(scenery.back_pattern(look, side.width, side.height)))
    drawings = list(scenery.back_border(look, side.card.emblem, side.width, side.height))
    if height := proof.height("label"):
        top = min(side.height * 0.77 - height / 2, side.height - height - 4)
        _move(proof, "label", top)
        ribbon = box(6.5, top, side.width - 13, height, 1.5, look.cut)
        drawings.append(Shape(ribbon, look.plate, look.metal, 0.4))
    return _ground(side, look) + field + to_pdf(drawings)


def paint(proof: Proof, number: int) -> tuple[str, float]:
    """The PDF operators for one page, and how far down it the strip goes."""
    side = proof.side
    look = look_of(side.card.theme, side.card.colour)
    if side.kind == "front":
        return _front(proof, look, number)
    return _back(proof, look) if side.kind == "back" else "", 0
