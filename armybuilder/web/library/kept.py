"""What is left of an army whose pack has been taken down: the player's own list."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.deprecation import MiddlewareMixin
from django.views.decorators.http import require_http_methods, require_safe
from django_htmx.http import HttpResponseClientRedirect

from armybuilder.accounts.visitors import visitor
from armybuilder.printing.compose.loadouts import option_names
from armybuilder.rosters import access, operations, upgrades
from armybuilder.rosters.downloads import roster_file
from armybuilder.web.games import tiles
from armybuilder.web.queries import param
from catalog.library.access import companions


class TakenDownMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, access.TakenDown):
            return None
        response = redirect("army-kept", error.key)
        return HttpResponseClientRedirect(response.url) if request.headers.get("HX-Request") else response


@require_http_methods(["GET", "HEAD", "POST"])
def kept(request: HttpRequest, key: str) -> HttpResponse:
    opened = access.kept(key)
    roster, user = opened.roster, visitor(request).user
    if not roster.release.blocked:
        return redirect("army", key)
    if "use" in request.POST:
        releases = upgrades.chosen(user, request.POST.getlist("use"))
        return redirect("army", upgrades.rescue(visitor(request, remember=True), roster, releases).edit_key)
    if "delete" in request.POST and opened.editable:
        operations.delete(roster)
        messages.info(request, f"Deleted {roster.name}.")
        return redirect("armies")
    army = operations.army_of(roster)
    lines = [(line, option_names(army, line.placed) if line.placed else []) for line in army.lines]
    others = companions(user, roster.release.game_slug, param(request, "q")).filter(cover__playable=True)
    return render(
        request, "library/kept.html", {"opened": opened, "army": army, "lines": lines} | tiles(request, others)
    )


@require_safe
def kept_file(request: HttpRequest, key: str) -> HttpResponse:
    return roster_file(operations.army_of(access.kept(key).roster), "yaml")
