"""Rendering a batch of card sides into what the cache holds."""

import zlib
from collections.abc import Sequence
from io import BytesIO

import pikepdf

from armybuilder.printing.cache import Rendered
from armybuilder.printing.fitting import PX_PER_MM, Proof, typeset
from armybuilder.printing.fonts import MM_PER_PT
from armybuilder.printing.images import embeddable
from armybuilder.printing.painting import paint
from armybuilder.printing.sides import Side
from armybuilder.printing.typesetter import sole_use, write


def _operators(proof: Proof, under: str, page_height: float, text: bytes) -> bytes:
    """In millimetres from the card's top left corner."""
    scale = MM_PER_PT
    shift = 0.0
    if proof.side.kind == "strip":
        # A strip's room is an estimate: what overruns it is reduced, never cut.
        shrink = min(1, proof.side.strip_height / proof.height("strip"))
        scale, shift = scale * shrink, proof.side.width * (1 - shrink) / 2
    top = page_height / PX_PER_MM * scale / MM_PER_PT
    start = f"q 1 J 1 j {under}\nQ {scale:.7f} 0 0 {-scale:.7f} {shift:.3f} {top:.4f} cm\n"
    return zlib.compress(start.encode() + text, 3)


def _split(pdf: bytes) -> tuple[list[bytes], bytes]:
    """Each page's operators, and a PDF of one empty page with the resources that they all use."""
    with pikepdf.open(BytesIO(pdf)) as source, pikepdf.new() as resources:
        contents = [page.Contents.read_bytes() for page in source.pages]
        resources.add_blank_page().Resources = resources.copy_foreign(source.make_indirect(source.pages[0].Resources))
        output = BytesIO()
        resources.save(output, deterministic_id=True)
    return contents, output.getvalue()


def _render(sides: Sequence[Side]) -> dict[str, Rendered]:
    document, proofs = typeset(sides)
    painted = [[paint(proof, number) for number in range(len(proof.pages))] for proof in proofs]
    pdf, missing = write(document, compress=False)
    contents, resources = _split(pdf)
    texts = iter(contents)
    rendered = {}
    for proof, layers in zip(proofs, painted, strict=True):
        art = proof.side.card.art
        pages = zip(proof.pages, layers, strict=True)
        rendered[proof.side.key] = Rendered(
            resources,
            "".join(character for character in missing if character in proof.html),
            tuple(_operators(proof, under, page.height, next(texts)) for page, (under, _) in pages),
            *(embeddable(art) if art else (b"", (0, 0))),
            strip_tops=tuple(top for _, top in layers),
        )
    return rendered


def render_sides(sides: Sequence[Side]) -> dict[str, Rendered]:
    """The sides must be of one size."""
    with sole_use():
        return _render(sides)
