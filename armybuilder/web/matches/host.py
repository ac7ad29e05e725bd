"""Listing, hosting and changing matches."""

from collections.abc import Callable
from dataclasses import replace

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from armybuilder.accounts.visitors import visitor
from armybuilder.matches import access, deadlines, hosting, plans
from armybuilder.matches.models import Match
from armybuilder.web.games import Shelf, shelf_of
from armybuilder.web.matches.forms import MatchForm
from armybuilder.web.matches.frame import page
from armybuilder.web.queries import page_of, param
from catalog.library.access import matching, newest_of, offered
from catalog.packs.problems import BadInput

A_PAGE = 20
_pages = require_http_methods(["GET", "HEAD", "POST"])
_ACTIONS: dict[str, tuple[Callable[[Match], None], str]] = {
    "close": (hosting.close, "Lists are closed. Move the deadline in Settings to open them again."),
    "invitation": (lambda match: hosting.renew(match, invitation=True), "The old invitation no longer works."),
    "key": (lambda match: hosting.renew(match, invitation=False), "This is your new host link. Keep it safe."),
}


@require_safe
def mine(request: HttpRequest) -> HttpResponse:
    found = page_of(request, access.mine(visitor(request), param(request, "q")), A_PAGE)
    rows = [
        {
            "match": match,
            "terms": plans.terms_text(match),
            "deadline": deadlines.in_words(match.deadline, match.zone),
            "keys": access.own_keys(match),
            "colour": match.game.look(None, "colour"),
        }
        for match in found
    ]
    return render(request, "matches/mine.html", {"page": found, "rows": rows})


@require_safe
def games(request: HttpRequest) -> HttpResponse:
    """The packs with units to build a list from, in the library or of the reader's own."""
    user, words = visitor(request).user, param(request, "q")
    found = page_of(request, matching(newest_of(offered(user)), words).filter(cover__playable=True), A_PAGE)
    return render(request, "matches/games.html", {"page": found, "shelves": [Shelf(release) for release in found]})


@_pages
def new(request: HttpRequest, pack: str) -> HttpResponse:
    shelf = shelf_of(request, pack)
    form = MatchForm(shelf.game, plans.Plan(), request.POST or None, request.GET)
    if form.is_valid():
        try:
            return redirect("match", hosting.create(visitor(request, remember=True), shelf.release, form.plan()).key)
        except BadInput as error:
            _complain(form, error)
    releases = offered(visitor(request).user).filter(pack=shelf.release.pack).order_by("-number")
    context = {"shelf": shelf, "form": form, "releases": releases.values_list("number", flat=True)[:A_PAGE]}
    return render(request, "matches/new.html", context, status=400 if form.errors else 200)


@_pages
def settings(request: HttpRequest, key: str) -> HttpResponse:
    match = access.hosted(key)
    fixed = hosting.is_fixed(match)
    plan = replace(plans.plan_of(match), deadline=deadlines.typed_form(match.deadline, match.zone))
    form = MatchForm(Shelf(match.base).game, plan, request.POST or None, request.GET)
    if form.is_valid():
        try:
            hosting.change(match, form.plan(fixed="fixed" in request.POST))
            return redirect("match", key)
        except BadInput as error:
            _complain(form, error)
    context = {"form": form, "fixed": fixed, "own_link": request.build_absolute_uri("..")}
    return page(request, access.Opened(match, key), "settings", context, 400 if form.errors else 200)


@require_POST
def manage(request: HttpRequest, key: str) -> HttpResponse:
    match, action = access.hosted(key), param(request, "action")
    if action == "delete":
        if not param(request, "sure"):
            raise BadInput("Tick the box to confirm that the match and all its lists should go.")
        match.delete()
        messages.info(request, f"Deleted {match.name}.")
        return redirect("matches")
    if action not in _ACTIONS:
        raise Http404
    act, said = _ACTIONS[action]
    act(match)
    messages.info(request, said)
    return redirect("match", match.key)


def _complain(form: MatchForm, error: BadInput) -> None:
    for problem in error.problems:
        form.add_error(None, str(problem))
