import re
import zlib
from dataclasses import replace
from typing import get_args
from xml.etree import ElementTree

import pytest
import tinycss2

from armybuilder.printing.browser import card_html, card_stylesheet
from armybuilder.printing.colours import contrast
from armybuilder.printing.content import Badge, Card, Passage, ThemeName
from armybuilder.printing.fonts import font_files
from armybuilder.printing.icons import icon_names, icon_svg
from armybuilder.printing.themes import css_variables, look_of
from tests.printing.samples import ARCHER, HIRELING

TEXT_ON_GROUND = (
    ("ink", "paper"),
    ("ink", "changed"),
    ("accent", "paper"),
    ("accent", "tile"),
    ("on-plate", "plate"),
    ("on-plate", "band"),
    ("under-title", "plate"),
    ("on-frame", "frame"),
)


def test_a_fragment_holds_the_whole_card_however_long():
    html = card_html(replace(ARCHER, passages=(Passage("Long", "word " * 900),)))
    assert html.count("word ") + html.count("word<") == 900
    assert all(text in html for text in (ARCHER.title, "Armoured Rider", "2 of 4", ARCHER.credit))


def test_an_authors_text_cannot_become_markup():
    tag = '"><script>'
    text = f"{tag} [x](javascript:alert(1)) ![x](x.png)\n\n# Heading"
    card = Card(
        tag, tag, (Badge("1", tag, tag, fill=tag),), passages=(Passage(tag, text, tag),), colour=tag, emblem=tag
    )
    assert re.findall(r"<script|<style|<img|<h1|href=\"java", card_html(card)) == []
    assert "<script" not in card_html(card, art_url=tag)


def test_the_stylesheet_touches_only_cards_and_names_only_served_fonts():
    css = card_stylesheet("/fonts/")
    rules = [rule for rule in tinycss2.parse_stylesheet(css) if rule.type == "qualified-rule"]
    selectors = [s for rule in rules for s in re.sub(r"\(.*\)", "", tinycss2.serialize(rule.prelude)).split(",")]
    assert [selector for selector in selectors if not selector.strip().startswith(".ab-")] == []
    assert set(re.findall(r'url\("/fonts/(.*?)"', css)) == {
        name for name, path in font_files().items() if path.exists()
    }


def test_a_page_of_cards_compresses_to_about_a_kilobyte_a_card():
    html = "".join(card_html(replace(HIRELING, title=f"Drake {number}", theme="grimoire")) for number in range(24))
    assert len(zlib.compress(html.encode())) < 24_000


@pytest.mark.parametrize("theme", get_args(ThemeName))
def test_any_colour_stays_readable(theme):
    for colour in (f"#{r}{g}{b}" for r in "08f" for g in "08f" for b in "08f"):
        values = dict(re.findall(r"--ab-([\w-]+):(#\w+)", css_variables(look_of(theme, colour))))
        assert [(colour, a, b) for a, b in TEXT_ON_GROUND if contrast(values[a], values[b]) < 4.5] == []


def test_icons_are_svg_in_the_texts_colour():
    assert len(icon_names()) >= 40
    for name in icon_names():
        assert all("currentColor" in path.attrib.values() for path in ElementTree.fromstring(icon_svg(name)))
    assert icon_svg("no such icon") == ""
