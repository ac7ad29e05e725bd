"""A pack's pages: its catalogue of cards, one entry, and its rules."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from armybuilder.printing.compose.cards import entry_card, rule_of
from armybuilder.rosters.downloads import pack_file
from armybuilder.web import assets
from armybuilder.web.filters import filters_for
from armybuilder.web.games import shelf_of
from armybuilder.web.queries import page_of, param
from catalog.exchange.exports import PACK_TYPES
from catalog.searching import search

CARDS_A_PAGE = 12


@require_safe
def catalogue(request: HttpRequest, pack: str) -> HttpResponse:
    shelf = shelf_of(request, pack)
    if shelf.slug not in (pack, shelf.release.pack.slug):
        # An author needs no key, but will copy this address to share it.
        return redirect(f"{shelf.url}?{request.GET.urlencode()}".rstrip("?"))
    game, words, tags = shelf.game, param(request, "q"), request.GET.getlist("tag")
    kinds = list(dict.fromkeys(entry.kind for entry in search(game)))
    kind = game.kinds.get(param(request, "kind"))
    filtered = kind or next(iter(kinds), None)
    filters = filters_for(game, filtered, game.by_kind[filtered.id]) if filtered else []
    tags = [tag for each in filters for tag, _ in each.choices if tag in tags]
    page = page_of(request, search(game, words, tags, game.by_kind[kind.id] if kind else None), CARDS_A_PAGE)
    context = {
        "shelf": shelf,
        "kinds": kinds,
        "types": PACK_TYPES,
        "kind": kind,
        "filters": filters,
        "tags": tags,
        "page": page,
        "cards": [(entry, entry_card(game, entry)) for entry in page],
    }
    return render(request, "pages/catalogue.html", context)


@require_safe
def entry(request: HttpRequest, pack: str, kind: str, entry: str) -> HttpResponse:
    shelf = shelf_of(request, pack)
    game = shelf.game
    if (found := game.entries.get(f"{kind}/{entry}")) is None:
        raise Http404("This pack has no such entry.")
    related = dict.fromkeys([*game.named_by(found), *(unit for unit, _ in found.brings)])
    context = {
        "shelf": shelf,
        "entry": found,
        "shown": entry_card(game, found),
        "related": [(other, rule_of(game, other)) for other in related],
        "users": [other for other in game.entries.values() if other is not found and found.ref in other.tags][:100],
    }
    return render(request, "pages/entry.html", context)


@require_safe
def rules(request: HttpRequest, pack: str) -> HttpResponse:
    shelf = shelf_of(request, pack)
    sections = [spot.value for spot in shelf.game.layers.every("reference")]
    return render(request, "pages/rules.html", {"shelf": shelf, "sections": sections})


@require_safe
def export(request: HttpRequest, pack: str, extension: str) -> HttpResponse:
    return pack_file(shelf_of(request, pack).game, extension, param(request, "kind"))


@require_safe
def art(request: HttpRequest, pack: str, digest: str) -> HttpResponse:
    return assets.picture(shelf_of(request, pack).game, digest)
