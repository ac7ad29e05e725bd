"""Placing rendered sides on pages. It needs only pikepdf, and keeps no state between prints."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack
from io import BytesIO
from typing import NamedTuple

import pikepdf
from pikepdf import Dictionary, Name

from armybuilder.printing.cache import Rendered
from armybuilder.printing.fonts import MM_PER_PT
from armybuilder.printing.settings import PrintSettings
from armybuilder.printing.sides import BLEED, Side, Sides, zoom_for
from armybuilder.printing.slots import Plan, Slot

_TURNS = ("1 0 0 1", "0 1 -1 0", "-1 0 0 -1", "0 -1 1 0")


class Layer(NamedTuple):
    side: Side
    page: int = 0
    top: float = 0


class Piece(NamedTuple):
    """One piece of card to cut out."""

    front: list[Layer]
    back: list[Layer]


def pieces_of(cards: Sequence[Sides], rendered: Mapping[str, Rendered]) -> list[Piece]:
    return [
        Piece([Layer(front, page), *([Layer(strip, top=top)] if strip else [])], [Layer(back)] if back else [])
        for front, back, strip in cards
        for page, top in enumerate(rendered[front.key].strip_tops)
    ]


def add_page(pdf: pikepdf.Pdf, size: tuple[float, float], operators: str, resources: Dictionary) -> pikepdf.Page:
    """`operators` are in millimetres from the top left corner."""
    width, height = (length / MM_PER_PT for length in size)
    content = f"{1 / MM_PER_PT:.7f} 0 0 {-1 / MM_PER_PT:.7f} 0 {height:.4f} cm\n{operators}"
    page = Dictionary(
        Type=Name.Page, MediaBox=[0, 0, width, height], Resources=resources, Contents=pdf.make_stream(content.encode())
    )
    pdf.pages.append(pikepdf.Page(pdf.make_indirect(page)))
    return pdf.pages[-1]


class _Forms:
    """Each distinct side, set of fonts and picture enters the PDF once."""

    def __init__(self, pdf: pikepdf.Pdf, rendered: Mapping[str, Rendered], sources: ExitStack) -> None:
        self.pdf, self.rendered, self.sources = pdf, rendered, sources
        self.forms: dict[str, pikepdf.Object] = {}
        self.shared: dict[bytes, pikepdf.Object] = {}

    def _resources(self, face: Rendered) -> pikepdf.Object:
        if face.pdf not in self.shared:
            source = self.sources.enter_context(pikepdf.open(BytesIO(face.pdf)))
            self.shared[face.pdf] = self.pdf.copy_foreign(source.pages[0].Resources)
        resources = self.shared[face.pdf]
        if not face.art:
            return resources
        if face.art not in self.shared:
            width, height = face.art_size
            self.shared[face.art] = self.pdf.make_stream(
                face.art,
                Subtype=Name.Image,
                Width=width,
                Height=height,
                BitsPerComponent=8,
                ColorSpace=Name.DeviceRGB,
                Filter=Name.DCTDecode,
            )
        objects = Dictionary({**dict(resources.get("/XObject", Dictionary()).items()), "/Art": self.shared[face.art]})
        return Dictionary({**dict(resources.items()), "/XObject": objects})

    def name(self, layer: Layer) -> str:
        side = layer.side
        name = f"/F{side.key[:16]}p{layer.page}"
        if name not in self.forms:
            face = self.rendered[side.key]
            bounds = f"[{-BLEED} {-BLEED} {side.width + BLEED:.3f} {side.height + BLEED:.3f}]"
            entries = pikepdf.Object.parse(f"<</Type/XObject/Subtype/Form/Filter/FlateDecode/BBox{bounds}>>".encode())
            entries.Resources = self._resources(face)
            self.forms[name] = self.pdf.make_stream(face.pages[layer.page], entries)
        return name


def _marks(plan: Plan) -> str:
    """In the margins only, so that a cut which misses leaves no line on a card."""
    (left, *_, right), (top, *_, bottom) = plan.cuts_across, plan.cuts_down
    gap, (width, height) = plan.bleed + 0.8, plan.page
    lines = [f"{x} 0 m {x} {top - gap:.3f} l {x} {bottom + gap:.3f} m {x} {height} l" for x in plan.cuts_across]
    lines += [f"0 {y} m {left - gap:.3f} {y} l {right + gap:.3f} {y} m {width} {y} l" for y in plan.cuts_down]
    folds = "".join(f"0 {y:.3f} m {width} {y:.3f} l S " for y in plan.folds)
    return f"q 0.12 w {' '.join(lines)} S [2 1.5] 0 d {folds}Q\n"


Placed = list[tuple[Slot, list[Layer]]]


def _pages(pieces: Sequence[Piece], plan: Plan, layout: str) -> Iterator[tuple[Placed, bool]]:
    """What each page holds, and whether it is a front."""
    two_sided = layout == "duplex" or (layout == "single" and any(piece.back for piece in pieces))
    for start in range(0, len(pieces), len(plan.fronts)):
        sheet = pieces[start : start + len(plan.fronts)]
        fronts = [(slot, piece.front) for slot, piece in zip(plan.fronts, sheet, strict=False)]
        backs = [(slot, piece.back) for slot, piece in zip(plan.backs, sheet, strict=False)]
        yield fronts + backs if layout == "fold" else fronts, True
        if two_sided:
            yield backs, False


def impose(
    pdf: pikepdf.Pdf,
    pieces: Sequence[Piece],
    rendered: Mapping[str, Rendered],
    settings: PrintSettings,
    plan: Plan,
    sources: ExitStack,
) -> None:
    """Adds the pages. `sources` must stay open until the PDF is saved."""
    forms = _Forms(pdf, rendered, sources)
    (width, height), bleed, zoom = settings.card_size, plan.bleed, zoom_for(settings.card_size)
    window = (
        f"{-width / 2:.3f} {-height / 2:.3f} cm "
        f"{-bleed} {-bleed} {width + 2 * bleed:.3f} {height + 2 * bleed:.3f} re W n "
        f"{zoom:.6f} 0 0 {zoom:.6f} 0 0 cm"
    )
    marks = _marks(plan) if settings.cut_marks and plan.cuts_across else ""
    for placed, is_front in _pages(pieces, plan, settings.layout):
        operators, used = [marks * is_front], {}
        for slot, layers in placed:
            for layer in layers:
                name = forms.name(layer)
                used[name] = forms.forms[name]
                place = f"{_TURNS[slot.turns]} {slot.x:.3f} {slot.y:.3f} cm 1 0 0 1 {window}"
                operators.append(f"q {place} 1 0 0 1 0 {layer.top:.2f} cm {name} Do Q")
        page = add_page(pdf, plan.page, "\n".join(operators), Dictionary(XObject=Dictionary(used)))
        if settings.layout == "single":
            page.BleedBox = page.MediaBox
            page.TrimBox = pikepdf.Array(
                [length / MM_PER_PT for length in (bleed, bleed, bleed + width, bleed + height)]
            )


def finish(pdf: pikepdf.Pdf, title: str, *, duplex: bool = False) -> bytes:
    pdf.Root.ViewerPreferences = Dictionary(PrintScaling=Name("/None"), DisplayDocTitle=bool(title))
    if duplex:
        pdf.Root.ViewerPreferences.Duplex = Name.DuplexFlipLongEdge
    if title:
        pdf.docinfo.Title = title
    output = BytesIO()
    pdf.save(output, min_version="1.7", stream_decode_level=pikepdf.StreamDecodeLevel.none, deterministic_id=True)
    return output.getvalue()
