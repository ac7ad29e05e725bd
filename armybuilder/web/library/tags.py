"""Template tags about releases and accounts, available in every page."""

from typing import Any

from django import template
from django.conf import settings
from django.db.models import F
from django.http import HttpRequest

from armybuilder.accounts.visitors import visitor
from armybuilder.rosters.upgrades import newer
from catalog.library.access import authored, built_on
from catalog.library.models import Purpose, Release

register = template.Library()


@register.simple_tag
def newer_release(request: HttpRequest, release: Release) -> dict[str, Any] | None:
    """The builder asks on every edit. Whether there is any later release is far quicker to learn than who sees it."""
    if release.purpose == Purpose.MIX:
        later = release.bases.filter(pack__releases__number__gt=F("number"))
    else:
        later = Release.objects.filter(pack=release.pack_id, number__gt=release.number or 0)
    if release.purpose not in (Purpose.RELEASE, Purpose.MIX) or not later.exists():
        return None
    return newer(visitor(request).user, release).values("name", "number").first()  # type: ignore[return-value]


@register.simple_tag
def homebrew_count(request: HttpRequest, release: Release) -> int:
    return built_on(visitor(request).user, release.pack).count()


@register.simple_tag
def is_author(request: HttpRequest, release: Release) -> bool:
    return authored(visitor(request).user).filter(pk=release.pack_id).exists()


@register.simple_tag
def signup_open() -> bool:
    return bool(settings.SIGNUP_OPEN)


@register.simple_tag
def sends_mail() -> bool:
    return bool(settings.SENDS_MAIL)
