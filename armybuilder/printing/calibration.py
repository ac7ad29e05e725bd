"""Two pages that show whether a printer keeps to scale, and how far its backs drift. It needs no WeasyPrint."""

import pikepdf
from pikepdf import Dictionary, Name

from armybuilder.printing.colours import BLACK
from armybuilder.printing.drawing import Shape, box, line, to_pdf
from armybuilder.printing.imposition import add_page, finish
from armybuilder.printing.settings import PrintSettings

_FRONT = (
    "Print both pages on one sheet at actual size, flipping on the long edge.",
    "The ruler must measure 100 mm, and the outline must match your cards.",
    "If not, turn off 'fit to page' in the print dialogue.",
)
_BACK = (
    "Hold this side towards you, against a light. The cross on the front shows through.",
    "Read where its lines meet the two scales. Add the reading across to the first",
    "number of your back offset, and the reading down to the second.",
)
_REACH = 10


def _text(words: str, x: float, y: float, size: float = 3.8) -> str:
    return f"BT /Sans 1 Tf {size} 0 0 {-size} {x:.2f} {y:.2f} Tm ({words}) Tj ET\n"


def _page(title: str, advice: tuple[str, ...], strokes: list[str], labels: list[str]) -> str:
    words = [_text(title, 25, 26, 7), *(_text(words, 25, 36 + 5.5 * row) for row, words in enumerate(advice))]
    return "".join([*words, *labels, to_pdf([Shape(path, stroke=BLACK, width=0.15) for path in strokes])])


def _front(settings: PrintSettings, x: float, y: float) -> str:
    (width, height), left = settings.card_size, x - 50
    ruler = [line((left + mm, 58), (left + mm, 60 + 2 * (mm % 5 == 0) + 2 * (mm % 10 == 0))) for mm in range(101)]
    numbers = [_text(str(mm), left + mm - 0.85 * len(str(mm)), 68, 3) for mm in range(0, 101, 10)]
    cross = [line((x - 30, y), (x + 30, y)), line((x, y - 30), (x, y + 30))]
    outline = box(x - width / 2, y - height / 2, width, height)
    size = _text(f"{width:g} x {height:g} mm", x - width / 2 + 2, y - height / 2 + 5, 3)
    return _page(
        "Calibration: front", _FRONT, [line((left, 58), (left + 100, 58)), *ruler, *cross, outline], [*numbers, size]
    )


def _back(x: float, y: float) -> str:
    ticks, numbers = [], []
    for mm in range(-_REACH, _REACH + 1):
        length = 4 if mm % 5 == 0 else 2
        ticks += [line((x + mm, y - 18), (x + mm, y - 18 - length)), line((x + 18, y + mm), (x + 18 + length, y + mm))]
        if mm % 5 == 0:
            numbers += [
                _text(str(mm), x + mm - 0.6 * len(str(mm)), y - 23, 2.4),
                _text(str(mm), x + 23, y + mm + 0.8, 2.4),
            ]
    return _page(
        "Calibration: back", _BACK, ticks, [*numbers, _text("across", x - 5, y - 28), _text("down", x + 30, y + 1)]
    )


def calibration_pdf(settings: PrintSettings) -> bytes:
    """The back is moved by the settings' offset, so a second print confirms it: both readings become 0."""
    x, y = settings.paper_size[0] / 2, settings.paper_size[1] * 0.6
    right, down = settings.back_offset
    with pikepdf.new() as pdf:
        font = Dictionary(Type=Name.Font, Subtype=Name.Type1, BaseFont=Name.Helvetica, Encoding=Name.WinAnsiEncoding)
        for operators in (_front(settings, x, y), _back(x + right, y + down)):
            add_page(pdf, settings.paper_size, operators, Dictionary(Font=Dictionary(Sans=font)))
        return finish(pdf, "Calibration", duplex=True)
