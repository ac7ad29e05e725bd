from dataclasses import replace
from typing import get_args

import pytest
from PIL import ImageColor

from armybuilder.printing.content import Badge, Card, Cell, Mark, Passage, Row, Stat, Strip, Table, ThemeName
from armybuilder.printing.images import take_art
from armybuilder.printing.printer import prepare, print_pdf
from armybuilder.printing.settings import PrintSettings
from armybuilder.printing.sides import BLEED
from armybuilder.printing.themes import changed_ground, look_of
from tests.printing.reading import points_of, raster, squeezed, text_within, texts
from tests.printing.samples import ARCHER, HIRELING, SPELL, TROOPER, WEAPONS, picture

SINGLE = PrintSettings(layout="single")


def words(count):
    return [f"w{number}x" for number in range(count)]


def with_text(text):
    return replace(ARCHER, back=None, passages=(Passage("Rule", text),))


def inside_cards(printout, settings=SINGLE):
    width, height = settings.card_size
    safe = (BLEED + 3, BLEED + 3, BLEED + width - 3, BLEED + height - 3)
    return squeezed("".join(text_within(printout.data, page, *safe) for page in range(printout.pages)))


@pytest.mark.parametrize("theme", get_args(ThemeName))
def test_every_theme_fits_each_layout_on_one_card(cache, theme):
    cards = [replace(card, theme=theme, back=None) for card in (ARCHER, TROOPER, HIRELING, SPELL)]
    printout = print_pdf(cards, SINGLE, cache)
    assert (printout.pages, printout.notices) == (4, ())
    text = inside_cards(printout)
    for expected in ("Silverwood Wardens", "Rail lance", "Suppress 1/2", "defence", "4 points", "Swift", "A. Author"):
        assert squeezed(expected) in text
    assert ["Homebrew" in page for page in texts(printout.data)] == [False, True, True, False]


@pytest.mark.parametrize("size", ["poker", "mini-us", "tarot", "120x70", "40x55"])
def test_long_text_continues_and_every_word_is_inside_a_card(cache, size):
    settings = replace(SINGLE, card=size)
    printout = print_pdf([with_text(" ".join(words(400)))], settings, cache)
    text = inside_cards(printout, settings)
    assert [word for word in words(400) if word not in text] == []
    assert [(notice.title, notice.cards) for notice in printout.notices] == [(ARCHER.title, printout.pages)]
    assert all("release3" in squeezed(page) and "2 of 4" in page for page in texts(printout.data))


def test_text_shrinks_from_9_points_to_no_less_than_7_and_a_half(cache):
    printouts = [print_pdf([with_text(" ".join(words(count)))], SINGLE, cache) for count in (5, 72, 400)]
    roomy, tight, continued = (points_of(printout.data, "w0x") for printout in printouts)
    assert (roomy, continued) == (9, 7.5)
    assert 7.5 <= tight < 9
    assert printouts[1].pages == 1


def test_labels_and_column_heads_are_no_smaller_than_7_and_a_half_points(cache):
    data = print_pdf([TROOPER], SINGLE, cache).data
    assert [points_of(data, word) for word in ("points", "Speed", "Pierce")] == [7.5] * 3


def test_markdown_keeps_its_breaks_numbers_and_emphasis(cache):
    data = print_pdf([with_text("one  \ntwo\n\n1. first\n2. second\n\n- *third*")], SINGLE, cache).data
    assert all(words in texts(data)[0] for words in ("one\r\ntwo", "1.", "2.", "•", "third"))


def test_no_table_row_or_column_is_lost(cache):
    rows = tuple(
        Row(tuple(f"r{row}c{column}." for column in range(9)), f"Gun{row}.", f"Note{row}.") for row in range(12)
    )
    text = inside_cards(print_pdf([Card("Armoury", tables=(Table(("A", "B"), rows),))], SINGLE, cache))
    assert [item for row in rows for item in (*row.cells, row.label, row.note) if item not in text] == []


def test_both_profiles_of_one_unit_print(cache):
    card = Card("Chariot", tables=(replace(WEAPONS, title="Driver"), replace(WEAPONS, title="Beasts")))
    text = inside_cards(print_pdf([card], SINGLE, cache))
    assert ("Driver" in text, "Beasts" in text, text.count("Pulserifle")) == (True, True, 2)


@pytest.mark.parametrize(
    ("card", "letter", "count"),
    [
        (Card("Ж" * 60), "Ж", 60),
        (Card("Ж" * 300), "Ж", 300),
        (Card("Unit", passages=(Passage(text="ж" * 300),)), "ж", 300),
        (Card("Unit", subtitle="ж " * 40, credit="ж " * 300), "ж", 340),
        (Card("Unit", badges=(Badge("ж" * 30, "ж" * 30),), marks=(Mark("ж" * 9),)), "ж", 69),
        (Card("Unit", badges=(Badge("ж"),) * 40, stats=(Stat("ж" * 50, "ж" * 50),)), "ж", 140),
        (Card("Unit", strip=Strip(text="ж " * 300)), "ж", 300),
    ],
)
def test_anything_overlong_stays_inside_the_card(cache, card, letter, count):
    assert inside_cards(print_pdf([card], SINGLE, cache)).count(letter) >= count


@pytest.mark.parametrize("theme", ["parchment", "banner", "circuit"])
def test_other_scripts_are_drawn_or_their_glyphs_are_named(cache, theme):
    printout = print_pdf([Card("Лучник Łucznik Τοξότης", "弓兵", theme=theme)], SINGLE, cache)
    assert squeezed("Лучник Łucznik Τοξότης").upper() in inside_cards(printout).upper()
    missing = "".join(notice.missing_glyphs for notice in printout.notices)
    assert missing == "兵弓" or (not missing and "弓兵" in inside_cards(printout))


def test_a_missing_glyph_is_named_for_its_own_card_only(cache):
    (notice,) = prepare([Card("Plain"), Card("Odd \u0378")], SINGLE, cache)
    assert (notice.title, notice.missing_glyphs) == ("Odd \u0378", "\u0378")
    assert "U+0378" in str(notice)


def test_markup_in_any_field_stays_text(cache):
    tag = "<b>&amp;"
    card = Card(tag, tag, stats=(Stat(tag, "1"),), passages=(Passage(tag, "<i>x"),), colour="red;}", stamp=tag)
    text = inside_cards(print_pdf([card], SINGLE, cache))
    assert (text.lower().count(tag), "<i>x" in text) == (5, True)


def test_broken_characters_do_not_stop_a_print(cache):
    assert "after" in inside_cards(print_pdf([Card("Unit", "\ud800\x00\x07 after")], SINGLE, cache))


def test_a_changed_cells_highlight_lies_under_its_text(cache):
    card = Card("Unit", tables=(Table(("Head",), (Row((Cell("777", changed=True),)),)),))
    data = print_pdf([card], SINGLE, cache).data
    page, highlight = raster(data), ImageColor.getrgb(changed_ground(look_of(card.theme, card.colour)))
    rows = [y / 4 for y in range(page.height) if page.getpixel((60, y)) == highlight]
    assert text_within(data, 0, 0, min(rows), 70, max(rows)) == "777"


def test_art_is_drawn_in_the_window(cache):
    card = replace(HIRELING, art=take_art(picture("#00ff00")))
    red, green, blue = raster(print_pdf([card], SINGLE, cache).data).getpixel((140, 140))
    assert green > 240 > 20 > max(red, blue)
