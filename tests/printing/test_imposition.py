from dataclasses import replace
from io import BytesIO

import pikepdf
import pytest

from armybuilder.printing.calibration import calibration_pdf
from armybuilder.printing.content import Back, Card
from armybuilder.printing.errors import PrintError
from armybuilder.printing.printer import MAX_CARDS, print_pdf
from armybuilder.printing.settings import PrintSettings, parse_settings
from armybuilder.printing.slots import plan_for
from tests.printing.reading import MM, inked_box, page_size, raster, squeezed, text_within, texts

PLAIN = Card("Front", theme="banner")
BACKED = replace(PLAIN, back=Back("Reverse"))
GRIDS = {
    "poker": ("3x3", "3x3", "4x2 L", "3x2 L"),
    "poker-us": ("3x3", "3x3", "4x2 L", "3x2 L"),
    "bridge": ("5x2 L", "3x3", "3x3", "4x2 L"),
    "euro": ("3x3", "4x2 L", "4x2 L", "4x2 L"),
    "mini-us": ("7x3 L", "5x4", "4x4", "4x3"),
    "tarot": ("2x2", "2x2", "2x2", "2x2"),
}


@pytest.mark.parametrize("card", GRIDS)
def test_each_size_gets_the_fullest_grid(card):
    def grid(paper, bleed):
        plan = plan_for(PrintSettings(card, paper, bleed=bleed))
        columns, rows = len({slot.x for slot in plan.fronts}), len({slot.y for slot in plan.fronts})
        return f"{columns}x{rows}" + " L" * (plan.page[0] > plan.page[1])

    assert tuple(grid(paper, bleed) for bleed in (False, True) for paper in ("a4", "letter")) == GRIDS[card]


def test_ten_poker_cards_are_nine_and_one(cache):
    assert [page.count("Front") for page in texts(print_pdf([PLAIN] * 10, PrintSettings(), cache).data)] == [9, 1]


@pytest.mark.parametrize(("card", "paper"), [("poker", "a4"), ("poker", "letter"), ("tarot", "a4"), ("50x75.5", "a4")])
def test_a_card_is_its_size_within_a_tenth_of_a_millimetre(cache, card, paper):
    settings = PrintSettings(card, paper, cut_marks=False)
    data = print_pdf([PLAIN], settings, cache).data
    left, top, right, bottom = inked_box(data, per_mm=25)
    assert (right - left, bottom - top) == pytest.approx(settings.card_size, abs=0.1)
    assert sorted(page_size(data)) == pytest.approx(settings.paper_size, abs=0.01)
    assert pikepdf.open(BytesIO(data)).Root.ViewerPreferences.PrintScaling == "/None"


def test_cut_marks_line_up_with_the_cards_edges(cache):
    page = raster(print_pdf([PLAIN], PrintSettings(), cache).data, per_mm=10).convert("L")
    marked = [x / 10 for x in range(page.width) if page.getpixel((x, 100)) < 250]
    edges = (10.5, 73.5, 136.5, 199.5)
    assert {min(edges, key=lambda edge: abs(edge - x)) for x in marked} == set(edges)
    assert all(min(abs(edge - x) for edge in edges) < 0.25 for x in marked)


@pytest.mark.parametrize("card", ["poker", "bridge"])
def test_each_back_is_behind_its_own_front(cache, card):
    settings = PrintSettings(card, layout="duplex")
    cards = [replace(PLAIN, title=f"Front{n}.", back=Back(f"Back{n}.") if n in (2, 10) else None) for n in range(1, 11)]
    data, plan = print_pdf(cards, settings, cache).data, plan_for(settings)
    for index, printed in enumerate(cards):
        sheet, place = divmod(index, len(plan.fronts))
        x, y, turns = plan.fronts[place]
        across, down = (length / 2 for length in settings.card_size[:: -1 if turns else 1])
        front = text_within(data, 2 * sheet, x - across, y - down, x + across, y + down)
        back = text_within(data, 2 * sheet + 1, 210 - x - across, y - down, 210 - x + across, y + down)
        assert (squeezed(front), squeezed(back)) == (printed.title, printed.back.title if printed.back else "")


def test_the_back_offset_moves_only_the_backs(cache):
    still, moved = (
        print_pdf([BACKED], PrintSettings(layout="duplex", cut_marks=False, back_offset=offset), cache).data
        for offset in ((0, 0), (2, -1.5))
    )
    assert inked_box(moved, 0, 4) == inked_box(still, 0, 4)
    assert [a - b for a, b in zip(inked_box(moved, 1, 10), inked_box(still, 1, 10), strict=True)] == pytest.approx(
        [2, -1.5, 2, -1.5], abs=0.11
    )


def test_a_fold_sheet_holds_four_cards_with_backs_turned_across_the_fold(cache):
    data = print_pdf([BACKED] * 5, PrintSettings(layout="fold"), cache).data
    assert [page.count("Front") for page in texts(data)] == [4, 1]
    assert text_within(data, 0, 0, 0, 297, 105).count("Front") == 4
    # The label is low on a back, so a turned back has it next to the fold.
    assert text_within(data, 0, 0, 105, 297, 145).count("Reverse") == 4


def test_a_print_shop_gets_a_card_a_page_with_bleed_and_a_trim_box(cache):
    data = print_pdf([BACKED, PLAIN], PrintSettings(layout="single"), cache).data
    assert [squeezed(page) for page in texts(data)] == ["Front", "Reverse", "Front", ""]
    with pikepdf.open(BytesIO(data)) as pdf:
        assert [float(edge) / MM for edge in pdf.pages[0].TrimBox] == pytest.approx([3.175, 3.175, 66.175, 91.175])
    assert inked_box(data) == pytest.approx((0, 0, 69.35, 94.35), abs=0.1)


def test_the_calibration_ruler_is_100_millimetres():
    data = calibration_pdf(PrintSettings())
    ruler = raster(data, per_mm=10).convert("L").crop((0, 585, 2100, 595)).point(lambda value: value < 128).getbbox()
    assert (ruler[2] - ruler[0]) / 10 == pytest.approx(100, abs=0.3)
    assert ["front" in texts(data)[0], "back offset" in texts(data)[1]] == [True, True]


def test_settings_are_read_from_text():
    typed = {"card": "70 x 100", "paper": "Letter", "bleed": "on", "back_offset": "1.5, -2", "layout": None}
    settings = parse_settings(typed)
    assert (settings.card_size, settings.paper, settings.layout) == ((70, 100), "letter", "grid")
    assert (settings.bleed, settings.back_offset) == (True, (1.5, -2))


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"card": "pokr"}, "Did you mean poker"),
        ({"card": "5x5"}, "from 40x55"),
        ({"paper": "a3"}, "a4, letter"),
        ({"layout": "duplx"}, "Did you mean duplex"),
        ({"bleed": "perhaps"}, "yes, no"),
        ({"back_offset": "left"}, "such as 1.5,-2"),
        ({"back_offset": "40,0"}, "at most 10 mm"),
    ],
)
def test_a_wrong_setting_is_answered_with_the_right_ones(typed, message):
    with pytest.raises(PrintError, match=message):
        parse_settings(typed)


@pytest.mark.parametrize(
    ("cards", "settings", "message"),
    [
        ([], PrintSettings(), "nothing to print"),
        ([PLAIN] * (MAX_CARDS + 1), PrintSettings(), "at most 5,000"),
        ([PLAIN], PrintSettings("150x200", layout="fold"), "does not fit a4"),
    ],
)
def test_an_impossible_print_says_why(cache, cards, settings, message):
    with pytest.raises(PrintError, match=message):
        print_pdf(cards, settings, cache)
