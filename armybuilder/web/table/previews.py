"""The picture that a chat shows beside a view link."""

from dataclasses import dataclass
from functools import cache, lru_cache
from io import BytesIO

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe
from PIL import Image, ImageDraw, ImageFont

from armybuilder.printing import colours
from armybuilder.printing.fonts import font_files
from armybuilder.rosters import access, operations
from armybuilder.web.games import accent_colour
from catalog.describing import meter_text
from catalog.packs.armies import Army

SIZE = WIDTH, HEIGHT = 1200, 630
_MARGIN, _BAND, _FOOT, _ROWS, _ROW = 60, 200, 96, 4, 68
_LONGEST = 80
_PAPER, _INK, _NIGHT = "#f5f0e6", "#262019", "#1f1a14"
_TONES = {"legal": "#93dba4", "illegal": "#ffaaa0", "unverified": "#f3cf7a"}
_DISPLAY, _STRONG, _TEXT = "Spectral-Bold.ttf", "AlegreyaSans-Bold.ttf", "AlegreyaSans-Regular.ttf"


@dataclass(frozen=True, slots=True)
class _Poster:
    title: str
    subtitle: str
    colour: str
    units: tuple[tuple[str, str], ...]
    totals: str
    verdict: str


@require_safe
@cache_control(private=True, max_age=300)
def picture(request: HttpRequest, key: str) -> HttpResponse:
    if (opened := access.viewable(key)).editable:
        raise Http404("Only a view link has a picture.")
    return HttpResponse(_drawn(_poster(operations.army_of(opened.roster))), "image/png")


def _poster(army: Army) -> _Poster:
    units = [(f"{line.count}×", line.name[:_LONGEST]) for line in army.lines]
    if len(units) > 2 * _ROWS:
        units[2 * _ROWS - 1 :] = [("+", f"{len(units) - 2 * _ROWS + 1} more")]
    about = (army.game.pack.name, army.format.name, army.faction.name if army.faction else "")
    colour = accent_colour(army.game.look(army.faction, "colour"))
    subtitle = " · ".join(filter(None, about))
    totals = " · ".join(f"{meter_text(m)} {m.currency.short if m.currency else m.label.lower()}" for m in army.meters)
    return _Poster(army.name[:_LONGEST], subtitle, colour, tuple(units), totals, army.verdict.value)


@lru_cache(128)
def _drawn(poster: _Poster) -> bytes:
    image = Image.new("RGB", SIZE, _PAPER)
    draw, room = ImageDraw.Draw(image), WIDTH - 2 * _MARGIN

    def write(
        text: str, x: int, y: int, font: ImageFont.FreeTypeFont, fill: str, most: int, anchor: str = "lm"
    ) -> None:
        text = " ".join(text.split())[: 2 * _LONGEST]
        while font.getlength(text) > most and len(text) > 1:
            text = text[:-2].rstrip() + "…"
        draw.text((x, y), text, fill, font, anchor)

    draw.rectangle((0, 0, WIDTH, _BAND), poster.colour)
    draw.rectangle((0, HEIGHT - _FOOT, WIDTH, HEIGHT), _NIGHT)
    write(poster.title, _MARGIN, 80, _font(_DISPLAY, 76), colours.WHITE, room)
    write(poster.subtitle, _MARGIN, 152, _font(_TEXT, 40), colours.WHITE, room)
    for at, (count, name) in enumerate(poster.units):
        x, y = _MARGIN + at // _ROWS * room // 2, _BAND + 64 + at % _ROWS * _ROW
        write(count, x + 64, y, _font(_DISPLAY, 40), poster.colour, 120, "rm")
        write(name, x + 80, y, _font(_STRONG, 42), _INK, (room // 2 if len(poster.units) > _ROWS else room) - 100)
    middle = HEIGHT - _FOOT // 2
    write(poster.totals, _MARGIN, middle, _font(_DISPLAY, 32), _PAPER, room - 210)
    write(poster.verdict.capitalize(), WIDTH - _MARGIN, middle, _font(_DISPLAY, 38), _TONES[poster.verdict], 200, "rm")
    image.save(content := BytesIO(), "PNG", compress_level=2)
    return content.getvalue()


@cache
def _font(name: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(font_files()[name], size, layout_engine=ImageFont.Layout.BASIC)
