"""A picture of how a print begins: the first page of each sheet, and the first of the cards."""

from dataclasses import replace
from io import BytesIO

from PIL import Image

from armybuilder.printing.compose.orders import Order, Subject, face_cache, fulfil, parts_of
from armybuilder.printing.content import Card
from armybuilder.printing.pictures import page_png
from armybuilder.printing.printer import Parts, Printout, print_pdf

# More than any sheet of paper holds.
CARDS = 24
WIDTH, GAP = 700, 24


def preview(subject: Subject, order: Order) -> Printout:
    """`pages` is the number of cards in the whole print."""
    if "calibration" in order.parts:
        return Printout(page_png(fulfil(subject, order).data, width=WIDTH), 0, ())
    parts = parts_of(subject, order)
    cards = [part for part in parts if isinstance(part, Card)]
    settings = order.settings if order.output == "pdf" else replace(order.settings, layout="single")
    batches: list[Parts] = [cards[:CARDS], *([part] for part in parts if not isinstance(part, Card))]
    printouts = [print_pdf(batch, settings, face_cache()) for batch in batches if batch]
    pages = [page_png(printout.data, width=WIDTH) for printout in printouts]
    if cards and settings.layout in ("duplex", "single") and printouts[0].pages > 1:
        pages.insert(1, page_png(printouts[0].data, 1, WIDTH))
    return Printout(_in_pairs(pages), len(cards), tuple(notice for each in printouts for notice in each.notices))


def _in_pairs(pages: list[bytes]) -> bytes:
    pictures = [Image.open(BytesIO(page)) for page in pages]
    columns, height = min(len(pictures), 2), max(picture.height for picture in pictures) + GAP
    sheet = Image.new("RGBA", (columns * (WIDTH + GAP) - GAP, -(-len(pictures) // columns) * height - GAP))
    for at, picture in enumerate(pictures):
        sheet.paste(picture, (at % columns * (WIDTH + GAP), at // columns * height))
    output = BytesIO()
    sheet.save(output, "PNG", compress_level=1)
    return output.getvalue()
