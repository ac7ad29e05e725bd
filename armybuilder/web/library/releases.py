"""A pack's releases and its homebrew, as readers see them."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from armybuilder.accounts.visitors import signed_in, visitor
from armybuilder.web.games import Shelf, shelf_of, tiles
from armybuilder.web.queries import page_of, param
from catalog.library.access import built_on, history, managed_release, matching, release_of
from catalog.library.models import BULKY
from catalog.library.publishing import set_takedown
from catalog.packs.problems import BadInput

RELEASES_A_PAGE = 10
CHANGES_A_PAGE = 100


@require_safe
def releases(request: HttpRequest, pack: str) -> HttpResponse:
    shelf = shelf_of(request, pack)
    found = history(visitor(request).user, shelf.release).filter(blocked=False, notes__icontains=param(request, "q"))
    page = page_of(request, found.defer(None), RELEASES_A_PAGE)
    return render(request, "library/releases.html", {"shelf": shelf, "page": page})


@require_safe
def release(request: HttpRequest, pack: str, number: int) -> HttpResponse:
    found, words = release_of(visitor(request).user, pack, number), param(request, "q").casefold()
    page = page_of(request, [change for change in found.changes if words in change.casefold()], CHANGES_A_PAGE)
    bases = found.bases.select_related("pack").defer(*BULKY)
    return render(request, "library/release.html", {"shelf": Shelf(found, pinned=True), "page": page, "bases": bases})


@require_safe
def homebrew(request: HttpRequest, pack: str) -> HttpResponse:
    shelf = shelf_of(request, pack)
    found = matching(built_on(visitor(request).user, shelf.release.pack), param(request, "q"))
    return render(request, "library/homebrew.html", {"shelf": shelf} | tiles(request, found))


@require_POST
def take_down(request: HttpRequest, pack: str, number: int) -> HttpResponse:
    user = signed_in(request)
    if not (reason := param(request, "reason")):
        raise BadInput("Give a reason. The pack's authors will see it.")
    set_takedown(user, found := managed_release(user, pack, number), reason)
    messages.info(request, f"Took down {found}. To put it back, clear the reason in the admin.")
    return redirect("home")
