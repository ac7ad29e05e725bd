from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from armybuilder.accounts.visitors import visitor
from armybuilder.rosters.access import owned
from armybuilder.web.games import Shelf
from armybuilder.web.queries import page_of, param
from catalog.library.access import listed
from catalog.library.models import Release

GAMES_A_PAGE = 12
RECENT_ARMIES = 3


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    who = visitor(request)
    page = page_of(request, listed(who.user, param(request, "q")), GAMES_A_PAGE)
    context = {"page": page, "shelves": [Shelf(release) for release in page], "recent": owned(who)[:RECENT_ARMIES]}
    return render(request, "pages/home.html", context)


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    try:
        Release.objects.exists()
    except DatabaseError:
        return HttpResponse("The database does not answer.\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")
