"""What the editor's views have in common."""

from collections.abc import Callable, Iterable
from functools import wraps
from typing import Any
from urllib.parse import urlencode

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from armybuilder.accounts.visitors import signed_in
from catalog.drafts.access import editable
from catalog.drafts.history import steps_of
from catalog.drafts.listing import title_of
from catalog.drafts.models import Draft
from catalog.drafts.opening import game_of_draft, outline_game
from catalog.drafts.pieces import Flaw

View = Callable[..., HttpResponse]
MOST_FLAWS_SHOWN = 40


def draft_view(*methods: str) -> Callable[[View], View]:
    """The view is given the draft, and only one of its authors gets that far."""

    def decorate(view: View) -> View:
        @wraps(view)
        def opened(request: HttpRequest, pack: str, **others: Any) -> HttpResponse:
            return view(request, editable(signed_in(request), pack), **others)

        return login_required(require_http_methods([*methods, *["HEAD"] * ("GET" in methods)])(opened))

    return decorate


def url_of(draft: Draft, page: str = "draft", *arguments: object) -> str:
    return reverse(page, args=[draft.pack.slug, *arguments])


def page(request: HttpRequest, draft: Draft, template: str, context: dict[str, Any], status: int = 200) -> HttpResponse:
    frame = {
        "draft": draft,
        "home": url_of(draft),
        "colour": outline_game(draft).look(None, "colour"),
        "last_step": steps_of(draft).filter(author=signed_in(request), revision__gt=1, undone_by=None).first(),
    }
    return render(request, f"editor/{template}", frame | context, status=status)


def linked(draft: Draft, flaws: Iterable[Flaw]) -> list[tuple[Flaw, str, str]]:
    """Each with the name and the address of the form where it can be put right."""
    found = []
    for flaw in flaws:
        title = title_of(game_of_draft(draft), flaw.ref)
        url = f"{url_of(draft, 'draft-edit', flaw.ref)}?{urlencode({'at': flaw.path or '-'})}" if title else ""
        found.append((flaw, title, url))
    return found
