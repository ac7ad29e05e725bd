"""The play view: on the site, and as one file that needs no network."""

import re
from base64 import b64encode
from functools import cache, partial
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from typing import Any

from django.contrib.staticfiles import finders
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.http import require_safe
lazy from fontTools import subset

from armybuilder.printing.browser import card_stylesheet
from armybuilder.printing.fonts import font_files
from armybuilder.printing.images import embeddable
from armybuilder.printing.themes import look_of
from armybuilder.rosters import access, operations
from armybuilder.rosters.downloads import download, file_name
from armybuilder.rosters.models import Roster
from armybuilder.web.table.squads import muster

_PAGE_FONTS = ("Card Humanist", "Card Serif")
_LATIN = [*range(0x20, 0x180), *range(0x2010, 0x2034), 0x2212]
_FONT_RULE = re.compile(r'@font-face\{font-family:"([^"]+)"[^}]*url\("([^"]+)"\)\}')
_ART_ADDRESS = re.compile(r'src="art/([0-9a-f]{64})/"')


@require_safe
def play(request: HttpRequest, key: str) -> HttpResponse:
    context = _context(access.viewable(key).roster) | {"key": key, "art_folder": reverse("army", args=[key])}
    return render(request, "table/play.html", context)


@require_safe
def file(request: HttpRequest, key: str) -> HttpResponse:
    """It holds no key, so it can be passed on."""
    context = _context(roster := access.viewable(key).roster)
    cards = context["muster"].cards
    looks = [look_of(card.theme, card.colour) for card in cards]
    families = frozenset({*_PAGE_FONTS, *(font for look in looks for font in (look.text_font, look.title_font))})
    script = _static("table.js")
    context |= {
        "styles": _styles(families),
        "art_folder": "",
        "script": script,
        "script_digest": _base64(sha256(script.encode()).digest()),
    }
    art = {card.art.digest: _base64(embeddable(card.art)[0]) for card in cards if card.art}
    page = _ART_ADDRESS.sub(
        lambda found: f'src="data:image/jpeg;base64,{art[found[1]]}"', render_to_string("table/play.html", context)
    )
    return download(page.encode(), file_name(roster.name, "html"), "text/html; charset=utf-8")


def _context(roster: Roster) -> dict[str, Any]:
    army = operations.army_of(roster)
    return {
        "army": army,
        "colour": army.game.look(army.faction, "colour"),
        "muster": muster(army, partial(operations.picture, roster.pk)),
        "unresolved": [line.name for line in army.lines if line.entry is None],
        "reference": [(spot.get("title"), spot.get("text")) for spot in army.game.layers.every("reference")],
        # Names the saved game in the browser, alike for every link to the army, and opens nothing.
        "game_id": sha256(f"{roster.pk} {roster.created}".encode()).hexdigest()[:16],
    }


def _styles(families: frozenset[str]) -> str:
    def embedded(rule: re.Match[str]) -> str:
        return rule[0].replace(rule[2], _font_address(rule[2])) if rule[1] in families else ""

    return _FONT_RULE.sub(embedded, card_stylesheet("")) + _static("site.css") + _static("table.css")


@cache
def _font_address(name: str) -> str:
    """Latin letters only, with no kerning: a twentieth of the size. Other scripts are drawn in the system's fonts."""
    options = subset.Options(layout_features=["lnum"], hinting=False, name_IDs=["*"], flavor="woff")
    options.drop_tables += ["GPOS", "meta"]
    subsetter = subset.Subsetter(options)
    subsetter.populate(unicodes=_LATIN)
    with subset.load_font(font_files()[name], options, dontLoadGlyphNames=True) as font:
        subsetter.subset(font)
        subset.save_font(font, content := BytesIO(), options)
    return f"data:font/woff;base64,{_base64(content.getvalue())}"


def _static(name: str) -> str:
    return Path(str(finders.find(name))).read_text(encoding="utf-8")


def _base64(content: bytes) -> str:
    return b64encode(content).decode()
