"""Template tags about releases and accounts, available in every page."""

from typing import Any

from django import template
from django.conf import settings
from django.http import HttpRequest

from armybuilder.accounts.visitors import visitor
from armybuilder.rosters.upgrades import newer
from catalog.library.access import authored, built_on
from catalog.library.models import Purpose, Release

register = template.Library()


@register.simple_tag
def newer_release(request: HttpRequest, release: Release) -> dict[str, Any] | None:
    """One query at most: the builder asks on every edit."""
    if release.purpose not in (Purpose.RELEASE, Purpose.MIX):
        return None
    return newer(visitor(request).user, release).values("name", "number").first()  # type: ignore[return-value]


@register.simple_tag
def homebrew_count(request: HttpRequest, release: Release) -> int:
    return built_on(visitor(request).user, release.pack).count()


@register.simple_tag
def is_author(request: HttpRequest, release: Release) -> bool:
    return authored(visitor(request).user).filter(pk=release.pack_id).exists()


@register.simple_tag
def sends_mail() -> bool:
    return bool(settings.SENDS_MAIL)
