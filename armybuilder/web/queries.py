"""Reads small things from a request."""

from collections.abc import Sequence
from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest

from armybuilder.rosters.edits import whole_number


def param(request: HttpRequest, name: str) -> str:
    return (request.POST.get(name) or request.GET.get(name, "")).strip()[:2000]


def optional_number(request: HttpRequest, name: str) -> int | None:
    return whole_number(text) if (text := param(request, name)) else None


def page_of(request: HttpRequest, items: Sequence[Any] | QuerySet[Any], size: int) -> Page[Any]:
    return Paginator(items, size).get_page(param(request, "page"))
