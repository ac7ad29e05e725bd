"""A picture of how a print begins: the first page of the cards, and the first of each sheet."""

from dataclasses import replace

from armybuilder.printing.compose.orders import Order, Subject, face_cache, fulfil, parts_of, settings_for
from armybuilder.printing.documents import Sheet
from armybuilder.printing.pictures import pages_png
from armybuilder.printing.printer import Parts, Printout, cards_in, print_pdf
from armybuilder.printing.slots import plan_for

_WIDTH, _GAP = 700, 24


def preview(subject: Subject, order: Order) -> Printout:
    """`pages` is the number of cards in the whole print."""
    if "calibration" in order.parts:
        return Printout(pages_png([(fulfil(subject, order).data, 0)], _WIDTH, _GAP), 0, ())
    parts = parts_of(subject, order)
    cards, settings = cards_in(parts), settings_for(subject, order, parts)
    if order.output != "pdf":
        settings = replace(settings, layout="single")
    shown: list[Parts] = [cards[: len(plan_for(settings).fronts)], *([p] for p in parts if isinstance(p, Sheet))]
    printouts = [print_pdf(each, settings, face_cache()) for each in shown if each]
    pages = [(printout.data, 0) for printout in printouts]
    if cards and settings.layout in ("duplex", "single") and printouts[0].pages > 1:
        pages.insert(1, (printouts[0].data, 1))
    notices = tuple(notice for printout in printouts for notice in printout.notices)
    return Printout(pages_png(pages, _WIDTH, _GAP), len(cards), notices)
