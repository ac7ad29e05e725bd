"""Reading PDFs back, in millimetres from a page's top left corner."""

import ctypes
import re
from io import BytesIO

import pikepdf
import pypdfium2
from PIL import Image, ImageChops

MM = 72 / 25.4


def texts(data):
    with pypdfium2.PdfDocument(data) as pdf:
        return [page.get_textpage().get_text_range() for page in pdf]


def text_within(data, number, left, top, right, bottom):
    with pypdfium2.PdfDocument(data) as pdf:
        page = pdf[number]
        height = page.get_height()
        return page.get_textpage().get_text_bounded(left * MM, height - bottom * MM, right * MM, height - top * MM)


def squeezed(text):
    return re.sub(r"\s", "", text)


def page_size(data, number=0):
    with pypdfium2.PdfDocument(data) as pdf:
        return tuple(length / MM for length in pdf[number].get_size())


def points_of(data, word):
    """The printed size of the word's first letter."""
    with pypdfium2.PdfDocument(data) as pdf:
        text = pdf[0].get_textpage()
        index = text.get_text_range().index(word)
        matrix = pypdfium2.raw.FS_MATRIX()
        pypdfium2.raw.FPDFText_GetMatrix(text, index, ctypes.byref(matrix))
        return round(pypdfium2.raw.FPDFText_GetFontSize(text, index) * abs(matrix.a), 2)


def raster(data, number=0, per_mm=4):
    with pypdfium2.PdfDocument(data) as pdf:
        return pdf[number].render(scale=per_mm / MM).to_pil().convert("RGB")


def inked_box(data, number=0, per_mm=20):
    picture = raster(data, number, per_mm).convert("L")
    bounds = ImageChops.difference(picture, Image.new("L", picture.size, 255)).getbbox()
    return tuple(edge / per_mm for edge in bounds)


def pictures_in(data):
    with pikepdf.open(BytesIO(data)) as pdf:
        return [
            o.read_raw_bytes() for o in pdf.objects if isinstance(o, pikepdf.Stream) and o.get("/Subtype") == "/Image"
        ]
