"""Template tags and filters, available in every page."""

from collections.abc import Hashable
from datetime import datetime, timedelta
from functools import cache, lru_cache
from urllib.parse import urlencode

from django import template
from django.template.context import Context
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.timesince import timesince

from armybuilder.printing import icons, prose
from armybuilder.printing.browser import card_html
from armybuilder.printing.compose.texts import plain
from armybuilder.printing.content import Card
from armybuilder.rosters.picks import Option
from armybuilder.web.adding import UnitRow
from armybuilder.web.games import accent_colour
from armybuilder.web.panels import LineRow
from catalog.describing import totals_text
from catalog.engine.numbers import Number, show_number
from catalog.packs.words import slug

register = template.Library()
register.filter("markdown", prose.markdown)
register.filter("totals", totals_text)
register.filter("plain", plain)


@register.filter
def ago(moment: datetime) -> str:
    return "just now" if timezone.now() - moment < timedelta(minutes=1) else f"{timesince(moment, depth=1)} ago"


@register.filter
def number(value: Number | None) -> str:
    return "" if value is None else show_number(value)


@register.simple_tag
def icon(name: str) -> SafeString:
    return SafeString(icons.icon_svg(name))


@register.simple_tag
@cache
def glyph(name: str) -> SafeString:
    """One of the interface's own symbols, which partials/glyphs.html draws."""
    return format_html('<svg class="glyph" aria-hidden="true"><use href="#g-{}"/></svg>', name)


@register.simple_tag(takes_context=True)
def current(context: Context, *pages: str) -> SafeString:
    """Marks a tab while one of these pages is shown. They are named as in the URL patterns."""
    return SafeString(' aria-current="page"' if context["request"].resolver_match.url_name in pages else "")


@register.simple_tag
def accent(colour: str) -> SafeString:
    return format_html('style="--accent:{}"', accent_colour(colour))


@register.simple_tag
def card(shown: Card, art_folder: str, query: str = "") -> SafeString:
    return card_html(shown, f"{art_folder}art/{shown.art.digest}/{query}" if shown.art else "")


@register.simple_tag
def line_head(row: LineRow, opened: int | str) -> SafeString:
    return _remembered(
        "line-head",
        key=row.key,
        name=row.line.name,
        count=row.line.count,
        cost=row.cost,
        detail=row.detail,
        icon=row.icon,
        severity=row.severity,
        open=row.key if row.key == opened else "",
    )


@register.simple_tag
def option_row(option: Option, line: int | None, among: Number | None) -> SafeString:
    """`among` is the most that may be picked from the option's group."""
    return _remembered(
        "option",
        line=line,
        path=option.path,
        name=option.name,
        text=option.entry.text if option.entry else "",
        price=option.price,
        barred=option.barred,
        count=option.count,
        single=among == 1,
        toggles=option.count < 2 and 1 in (option.most, among),
    )


@register.simple_tag
def unit_row(unit: UnitRow, force: str) -> SafeString:
    return _remembered(
        "unit", ref=unit.entry.ref, name=unit.entry.name, slot=unit.slot, hint=unit_hint(unit), force=force
    )


@register.simple_tag
def unit_hint(unit: UnitRow) -> SafeString:
    return _remembered("unit-hint", cost=unit.cost, taken=unit.taken, warnings=tuple(unit.warnings[:2]))


@lru_cache(4096)
def _remembered(partial: str, **values: Hashable) -> SafeString:
    """An edit leaves most of the builder's rows as they were, so each is rendered once, from nothing but its values."""
    return render_to_string(f"partials/{partial}.html", values)


@register.simple_tag
def opener(slot: int | str, opened: int | str) -> SafeString:
    """The attributes of the link that opens a line, a force or the army's options, or closes it if it is `opened`."""
    after, expanded = ("", "true") if slot == opened else (slot, "false")
    return format_html(
        'class="grow" id="open-{0}" href="?open={1}#line-{0}" data-look aria-expanded="{2}"', slot, after, expanded
    )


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
