from dataclasses import replace
from io import BytesIO
from zipfile import ZipFile

import pytest
from PIL import Image

from armybuilder.printing.content import Art, Back, Card
from armybuilder.printing.errors import PrintError
from armybuilder.printing.images import cover, embeddable, take_art
from armybuilder.printing.pictures import pages_png, print_pngs
from armybuilder.printing.printer import print_pdf
from armybuilder.printing.settings import PrintSettings
from tests.printing.samples import picture

CARD = Card("../Scout", back=Back("Reverse"))


def opened(data):
    return Image.open(BytesIO(data))


def unzipped(printout):
    with ZipFile(BytesIO(printout.data)) as archive:
        return {name: opened(archive.read(name)) for name in archive.namelist()}


def test_print_shop_pngs_are_300_dpi_with_bleed(cache):
    files = unzipped(print_pngs([CARD, replace(CARD, back=None)], PrintSettings("poker-us", bleed=True), cache))
    assert list(files) == ["0001-scout-front.png", "0001-scout-back.png", "0002-scout-front.png"]
    assert {(file.size, round(file.info["dpi"][0])) for file in files.values()} == {((825, 1125), 300)}


def test_a_tabletop_sheet_holds_69_cards_and_the_hidden_face(cache):
    files = unzipped(print_pngs([CARD] * 70, PrintSettings(), cache, tabletop=True))
    assert list(files)[::2] == ["deck-1-fronts-10x7-69-cards.png", "deck-2-fronts-2x2-1-cards.png"]
    fronts, backs = list(files.values())[:2]
    width, height = fronts.width // 10, fronts.height // 7
    assert (fronts.mode, max(fronts.size) <= 4096) == ("RGB", True)
    assert fronts.crop((9 * width, 6 * height, *fronts.size)) == backs.crop((0, 0, width, height))


def test_previews_are_as_wide_as_asked(cache):
    pdf = print_pdf([CARD], PrintSettings(), cache).data
    assert opened(pages_png([(pdf, 0)] * 3, 420, 10)).size == (850, 1198)


def test_art_is_turned_upright_shrunk_and_stripped():
    exif, upload = Image.Exif(), BytesIO()
    exif[0x0112], exif[0x013B] = 6, "Private name"
    Image.new("RGB", (3000, 1500)).save(upload, "JPEG", exif=exif, comment="Private note")
    for data in (take_art(upload.getvalue()).data, embeddable(Art(upload.getvalue()))[0]):
        assert opened(data).size == (750, 1500)
        assert b"Private" not in data


def test_transparent_art_lies_on_white():
    upload = BytesIO()
    Image.new("LA", (8, 8)).save(upload, "PNG")
    assert opened(take_art(upload.getvalue()).data).getpixel((4, 4)) == (255, 255, 255)


@pytest.mark.parametrize("data", [b"", b"<svg/>", picture("red")[:60], picture("red", kind="TIFF")], ids=range(4))
def test_what_is_not_a_usable_picture_is_refused(data):
    with pytest.raises(PrintError, match="Use a JPEG"):
        take_art(data)


def test_a_huge_picture_is_refused():
    upload = BytesIO()
    Image.new("1", (8000, 8000)).save(upload, "PNG")
    with pytest.raises(PrintError, match="million pixels"):
        take_art(upload.getvalue())


@pytest.mark.parametrize(("focus", "top"), [(0, 0), (0.3, -20), (1, -80)])
def test_a_crop_keeps_the_focal_point_in_view(focus, top):
    assert cover((100, 200), (0.5, focus), 50, 20) == (0, top, 50, 100)
