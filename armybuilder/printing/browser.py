"""The same cards for a web page. They fill their container's width, and grow taller instead of continuing."""

import re
from dataclasses import replace
from functools import cache, lru_cache

from django.utils.safestring import SafeString

from armybuilder.printing import frames
from armybuilder.printing.assets import read_asset, render_template
from armybuilder.printing.content import Card
from armybuilder.printing.drawing import to_svg
from armybuilder.printing.fonts import MM_PER_PT, font_rules
from armybuilder.printing.markup import Canvas, front_context
from armybuilder.printing.scenery import scene
from armybuilder.printing.sides import POKER, Side
from armybuilder.printing.themes import css_variables, look_of

_WIDTH, _HEIGHT = POKER
_CQW_PER_MM = 100 / _WIDTH
_HEAD_HEIGHT, _HEAD_AND_FOOT = 14.8, 21


@cache
def card_stylesheet(font_url: str = "fonts/") -> str:
    """Serve `fonts.font_files()` under `font_url`. Every selector needs an `ab-` class."""

    def scaled(length: re.Match[str]) -> str:
        return f"{float(length[1]) * (MM_PER_PT if length[2] == 'pt' else 1) * _CQW_PER_MM:.3f}cqw"

    rules = "".join(map(read_asset, ("card-reset.css", "themes.css", "card.css", "card-screen.css")))
    return font_rules(font_url) + re.sub(r"(\d+(?:\.\d+)?)(mm|pt)\b", scaled, rules)


def _likely_panel_height(card: Card) -> float:
    """Only the proportions of the drawings depend on this: they stretch to what the browser lays out."""
    text = sum(3.6 * (1 + len(passage.heading + passage.text) // 44) + 0.8 for passage in card.passages)
    tables = sum(6 + sum(4.2 + 3 * bool(row.note) for row in table.rows) for table in card.tables)
    return round(3 + text + tables + 9 * -(-len(card.stats) // 5) + 7 * bool(card.strip))


@lru_cache(maxsize=512)
def _fragment(card: Card, art_url: str, art_focus: str) -> SafeString:
    look = look_of(card.theme, card.colour)
    room = _HEIGHT - _HEAD_AND_FOOT
    # In steps, so that the cards of a page repeat each other's drawings.
    window = min(max((room - _likely_panel_height(card)) // 10 * 10 + 4, 14), 39 if card.layout == "text" else 44)
    panel = max(_likely_panel_height(card), room - window)
    view = () if art_url else scene(look, card.emblem, card.title, card.layout != "text", _WIDTH, window + 5)
    drawings = {
        "plate": to_svg(frames.plate(look, _WIDTH, _HEAD_HEIGHT), _WIDTH, _HEAD_HEIGHT, "ab-under", "none"),
        "panel": to_svg(frames.panel(look, _WIDTH, panel), _WIDTH, panel, "ab-under", "none"),
        "scene": to_svg(view, _WIDTH, window + 5, "ab-scene", "xMidYMid slice"),
    }
    context = front_context(Side("front", card, _WIDTH, _HEIGHT), Canvas(_CQW_PER_MM))
    context |= {name: SafeString(svg) for name, svg in drawings.items()}
    html = render_template(
        "card.html", context | {"variables": css_variables(look), "art_url": art_url, "art_focus": art_focus}
    )
    return SafeString(f'<div class="ab-holder">{html}</div>')


def card_html(card: Card, art_url: str = "") -> SafeString:
    """The site serves the card's art, and passes its address. Without one the card gets its drawn scene."""
    across, down = card.art.focus if card.art else (0.5, 0.4)
    return _fragment(replace(card, art=None, back=None), art_url, f"{across:.0%} {down:.0%}")
