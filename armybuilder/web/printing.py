"""The print page, for an army, a pack or a setup. It remembers the printer's settings in a cookie."""

from collections.abc import Callable
from typing import Any
from urllib.parse import parse_qsl, urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from armybuilder.accounts.visitors import KEPT_FOR, visitor
from armybuilder.guards import queues
from armybuilder.jobs import choices, prints
from armybuilder.jobs.requests import PrintRequest
from armybuilder.printing.compose.decks import carded
from armybuilder.printing.compose.layouts import THEMES
from armybuilder.printing.settings import CARD_SIZES
from armybuilder.rosters import access
from armybuilder.web.games import army_context, shelf_of
from armybuilder.web.odds import opponents
from armybuilder.web.queries import param
from catalog.library.access import history

COOKIE = "print"
MOST_TO_PICK = 1000
_DEFAULTS = {
    "card": "",
    "custom": "",
    "paper": "a4",
    "layout": "grid",
    "theme": "",
    "per": "figure",
    "bleed": "",
    "cut_marks": "on",
    "right": "0",
    "down": "0",
}
_pages = require_http_methods(["GET", "HEAD", "POST"])


@_pages
def of_army(request: HttpRequest, key: str) -> HttpResponse:
    opened = access.viewable(key)
    if request.method == "POST":
        view_url = access.view_url(request, opened.roster)
        return _print(request, lambda typed: choices.for_roster(opened.roster, typed, view_url), ("against",))
    context = army_context(opened)
    shelf = context["shelf"]
    parts = {"cards": "Cards", "sheet": "Reference sheet"}
    if any(map(shelf.game.layers.last("sheets").get, ("badges", "panels"))):
        parts["aids"] = "Badges and panels to cut out"
    context |= opponents(request, opened, shelf.game) | {"against": param(request, "against")}
    return _page(request, "pages/army-page.html", context, parts, ["cards", "sheet"])


@_pages
def of_pack(request: HttpRequest, pack: str) -> HttpResponse:
    shelf, user = shelf_of(request, pack), visitor(request).user
    if request.method == "POST":
        return _print(
            request, lambda typed: choices.for_release(user, shelf.release, typed), ("faction", "setup", "since")
        )
    game, picked, setup = shelf.game, request.GET.getlist("entries"), param(request, "setup")
    older = history(user, shelf.release).filter(number__lt=shelf.release.number, blocked=False)
    offered = [*(game.entries[ref] for ref in picked if ref in game.entries), *carded(game)[:MOST_TO_PICK]]
    context = {
        "shelf": shelf,
        "setup": setup,
        "factions": game.with_role("faction"),
        "entries": list(dict.fromkeys(offered)),
        "picked": picked,
        "older": older.values_list("number", flat=True),
        "since": param(request, "since"),
    }
    parts = {"cards": "Cards", "sheet": "Setup sheet" if setup else "Army book"}
    return _page(request, "pages/pack.html", context, parts, ["cards", "sheet"] if setup else ["cards"])


def _page(
    request: HttpRequest, frame: str, context: dict[str, Any], parts: dict[str, str], usual: list[str]
) -> HttpResponse:
    context |= {
        "frame": frame,
        "parts": parts | ({"rules": "Rules reference"} if context["shelf"].has_rules else {}),
        "included": request.GET.getlist("parts") or usual,
        "saved": _DEFAULTS | dict(parse_qsl(request.COOKIES.get(COOKIE, ""), keep_blank_values=True)),
        "sizes": {
            name: f"{name.replace('-us', ' (US)').capitalize()}, {w:g} × {h:g} mm"
            for name, (w, h) in CARD_SIZES.items()
        },
        "themes": THEMES,
    }
    return render(request, "pages/print.html", context)


def _print(
    request: HttpRequest, make: Callable[[dict[str, Any]], PrintRequest], extras: tuple[str, ...]
) -> HttpResponse:
    saved = {name: param(request, name)[:30] for name in _DEFAULTS}
    typed: dict[str, Any] = {
        name: param(request, name) for name in ("paper", "layout", "theme", "per", "output", *extras)
    }
    typed = {name: value for name, value in typed.items() if value} | {
        "parts": ["calibration"] if "calibration" in request.POST else request.POST.getlist("parts"),
        "card": saved["custom"] if saved["card"] == "custom" else saved["card"],
        "bleed": bool(saved["bleed"]),
        "cut_marks": bool(saved["cut_marks"]),
        "back_offset": f"{saved['right'] or 0},{saved['down'] or 0}",
    }
    if entries := request.POST.getlist("entries"):
        typed["entries"] = entries
    if request.headers.get("HX-Request"):
        response = render(request, "pages/job.html#progress", {"job": queues.start_preview(request, make(typed))})
    elif isinstance(result := queues.start_print(request, make(typed)), prints.PrintedFile):
        response = result.response()
    else:
        response = redirect("job", result.key)
    response.set_cookie(COOKIE, urlencode(saved), KEPT_FOR, httponly=True, samesite="Lax")
    return response
