"""Template tags and filters, available in every page."""

from collections.abc import Hashable
from functools import lru_cache
from urllib.parse import urlencode

from django import template
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString

from armybuilder.printing import colours, icons, prose
from armybuilder.printing.browser import card_html
from armybuilder.printing.compose.texts import plain
from armybuilder.printing.content import DEFAULT_COLOUR, Card
from catalog.describing import totals_text
from catalog.engine.numbers import Number, show_number
from catalog.packs.words import slug

register = template.Library()
register.filter("markdown", prose.markdown)
register.filter("totals", totals_text)
register.filter("plain", plain)


@register.filter
def number(value: Number | None) -> str:
    return "" if value is None else show_number(value)


@register.simple_tag
def icon(name: str) -> SafeString:
    return SafeString(icons.icon_svg(name))


@register.simple_tag
def glyph(name: str) -> SafeString:
    """One of the interface's own symbols, which partials/glyphs.html draws."""
    return format_html('<svg class="glyph" aria-hidden="true"><use href="#g-{}"/></svg>', name)


@register.simple_tag
def accent(colour: str) -> SafeString:
    """A style attribute with the colour made dark enough for white text."""
    return format_html('style="--accent:{}"', colours.readable(colour or DEFAULT_COLOUR, colours.WHITE, 5.5))


@register.simple_tag
def card(shown: Card, art_folder: str, query: str = "") -> SafeString:
    return card_html(shown, f"{art_folder}art/{shown.art.digest}/{query}" if shown.art else "")


@register.simple_tag
def remembered(partial: str, **values: Hashable) -> SafeString:
    """Includes a partial that sees only these values. An edit leaves most rows as they were, so it is rendered once."""
    return _rendered(partial, tuple(values.items()))


@lru_cache(4096)
def _rendered(name: str, values: tuple[tuple[str, Hashable], ...]) -> SafeString:
    return render_to_string(name, dict(values))


@register.simple_tag
def edit(action: str, line: int | None = None, target: object = "", value: object = "") -> SafeString:
    """The attributes of a control that makes an edit. Its id lets the focus survive the page's update."""
    query = urlencode({"action": action, "line": line or "", "target": target, "value": value})
    direction = value if action in ("step", "move", "option-step") else ""
    name = slug(f"{action} {line or ''} {str(target).replace('*', ' ')} {str(direction).replace('-', 'back')}")
    return format_html('id="{}" form="edit" name="edit" value="{}"', name, query)


@register.simple_tag
def typed(action: str, line: int | None = None, target: object = "") -> SafeString:
    """The attributes of an input whose value makes an edit when it changes."""
    query = urlencode({"action": action, "line": line or "", "target": target})
    return format_html('id="{}" data-edit="{}"', slug(f"typed {action} {line or ''} {target}"), query)
