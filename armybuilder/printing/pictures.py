"""Cards and pages as PNG files."""

import math
import re
import threading
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from io import BytesIO
from itertools import groupby

import pikepdf
import pypdfium2
from PIL import Image

from armybuilder.printing.cache import Cache, Rendered
from armybuilder.printing.content import Back, Card
from armybuilder.printing.errors import PrintError
from armybuilder.printing.imposition import Piece, finish, impose, pieces_of
from armybuilder.printing.printer import Printout, run_of
from armybuilder.printing.rendering import Progress
from armybuilder.printing.settings import PrintSettings
from armybuilder.printing.sides import BLEED
from armybuilder.printing.slots import Plan, Slot

DPI = 300
MAX_PICTURED_CARDS = 500
_COLUMNS, _ROWS, _SHEET_PIXELS = 10, 7, 4096
# PDFium is not thread-safe, even across documents.
_PDFIUM = threading.Lock()


def _raster(pdf: bytes, number: int, width: int, height: int | None = None) -> Image.Image:
    with _PDFIUM, pypdfium2.PdfDocument(pdf) as document:
        page = document[number]
        height = height or round(width * page.get_height() / page.get_width())
        bitmap = page.render(scale=max(width / page.get_width(), height / page.get_height()))
        picture: Image.Image = bitmap.to_pil().convert("RGB").crop((0, 0, width, height))
        # Left to the garbage collector, it would be freed outside the lock.
        bitmap.close()
        return picture


def _png(picture: Image.Image, dpi: int | None = None) -> bytes:
    output = BytesIO()
    picture.save(output, "PNG", compress_level=2, dpi=(dpi, dpi) if dpi else None)
    return output.getvalue()


def _card_picture(
    piece: Piece, rendered: Mapping[str, Rendered], settings: PrintSettings, pixels_per_mm: float
) -> Image.Image:
    """The piece's front, with bleed if the settings ask for it."""
    bleed = BLEED * settings.bleed
    width, height = (length + 2 * bleed for length in settings.card_size)
    middle = [Slot(width / 2, height / 2)]
    with ExitStack() as sources, pikepdf.new() as pdf:
        plan = Plan((width, height), bleed, middle, middle, [], [], [])
        impose(pdf, [piece], rendered, replace(settings, layout="grid"), plan, sources)
        return _raster(finish(pdf, ""), 0, round(width * pixels_per_mm), round(height * pixels_per_mm))


def _turned(piece: Piece) -> Piece:
    return Piece(piece.back, [])


def pages_png(pages: Sequence[tuple[bytes, int]], width: int, gap: int) -> bytes:
    """Pages, each given by its PDF and its index, two abreast on a clear ground."""
    pictures = [_raster(pdf, number, width).convert("RGBA") for pdf, number in pages]
    return _png(_tiled(pictures, min(len(pictures), 2), gap))


def _tiled(pictures: Sequence[Image.Image], columns: int, gap: int = 0) -> Image.Image:
    width, height = pictures[0].width + gap, max(picture.height for picture in pictures) + gap
    size = (columns * width - gap, math.ceil(len(pictures) / columns) * height - gap)
    sheet = Image.new(pictures[0].mode, size, "#ffffff00")
    for index, picture in enumerate(pictures):
        sheet.paste(picture, (index % columns * width, index // columns * height))
    return sheet


def _card_files(
    pieces: Sequence[Piece], rendered: Mapping[str, Rendered], settings: PrintSettings
) -> Iterator[tuple[str, bytes, int]]:
    """Each file's name and bytes, and how many cards are done."""
    last: dict[str, tuple[Piece, bytes]] = {}
    for number, piece in enumerate(pieces, 1):
        name = re.sub(r"\W+", "-", piece.front[0].side.card.title.lower()).strip("-")[:40]
        for face, shown in (("front", piece), ("back", _turned(piece))):
            if shown.front:
                if face not in last or last[face][0] != shown:
                    last[face] = shown, _png(_card_picture(shown, rendered, settings, DPI / 25.4), DPI)
                yield f"{number:04}-{name}-{face}.png", last[face][1], number


def _deck_files(
    pieces: Sequence[Piece], rendered: Mapping[str, Rendered], settings: PrintSettings
) -> Iterator[tuple[str, bytes, int]]:
    """The last slot of a sheet is what other players see of a card in hand. A file's name gives its grid and count."""
    capacity = _COLUMNS * _ROWS - 1
    for number, start in enumerate(range(0, len(pieces), capacity), 1):
        deck = pieces[start : start + capacity]
        columns = max(2, min(_COLUMNS, math.ceil(math.sqrt((len(deck) + 1) * _COLUMNS / _ROWS))))
        rows = max(2, math.ceil((len(deck) + 1) / columns))
        width, height = settings.card_size
        scale = min(_SHEET_PIXELS // columns / width, _SHEET_PIXELS // rows / height, DPI / 25.4)
        slots = [*deck, *[Piece([], [])] * (columns * rows - len(deck) - 1), Piece(deck[0].back, deck[0].back)]
        for face, shown in (("fronts", slots), ("backs", [_turned(piece) for piece in slots])):
            pictures: list[Image.Image] = []
            for piece, copies in groupby(shown):
                pictures += [_card_picture(piece, rendered, settings, scale)] * len(list(copies))
            name = f"deck-{number}-{face}-{columns}x{rows}-{len(deck)}-cards.png"
            yield name, _png(_tiled(pictures, columns)), start + len(deck)


def print_pngs(
    cards: Sequence[Card],
    settings: PrintSettings,
    cache: Cache,
    *,
    tabletop: bool = False,
    processes: int = 1,
    progress: Progress | None = None,
) -> Printout:
    """A zip of 300 dpi fronts and backs, or of Tabletop Simulator deck sheets. `pages` counts its files.

    `progress` runs twice: over the sides to render, then over the cards to draw.
    """
    if not 0 < len(cards) <= MAX_PICTURED_CARDS:
        raise PrintError(
            f"{len(cards):,} cards asked for as pictures. Choose from 1 to {MAX_PICTURED_CARDS} at a time."
        )
    if tabletop:
        cards = [card if card.back else replace(card, back=Back()) for card in cards]
    bleed = not tabletop and (settings.bleed or settings.layout == "single")
    run = run_of(cards, replace(settings, layout="single", bleed=bleed))
    rendered = run.gather(cache, True, processes, progress)
    pieces = pieces_of(run.cards, rendered)
    output = BytesIO()
    with zipfile.ZipFile(output, "w") as archive:
        for name, data, done in (_deck_files if tabletop else _card_files)(pieces, rendered, run.settings):
            archive.writestr(name, data)
            if progress:
                progress(done, len(pieces))
        count = len(archive.namelist())
    return Printout(output.getvalue(), count, run.notices(rendered))
