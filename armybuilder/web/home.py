from django.db import Error
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from armybuilder.accounts.visitors import visitor
from armybuilder.rosters.access import owned
from armybuilder.web.games import tiles
from armybuilder.web.queries import param
from catalog.library.access import listed
from catalog.library.models import Release, StoredPack

MOST_GAMES = 200
RECENT_ARMIES = 3


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    who = visitor(request)
    found = listed(who.user, param(request, "q"), game=param(request, "game"), author=param(request, "author"))
    # The first test needs only an index, and spares the second a look at all the homebrew.
    named = StoredPack.objects.filter(slug__in=Release.objects.values("game_slug"))
    games = listed(who.user).filter(pack__in=named, pack__slug=F("game_slug")).values_list("game_slug", "name")
    context = tiles(request, found) | {"games": games[:MOST_GAMES], "recent": owned(who)[:RECENT_ARMIES]}
    return render(request, "pages/home.html", context)


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    try:
        Release.objects.exists()
    except Error:
        return HttpResponse("The database does not answer.\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")
