"""Starting, listing, copying, sharing and deleting armies."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from armybuilder.accounts.visitors import visitor
from armybuilder.rosters import access, operations
from armybuilder.rosters.downloads import roster_file
from armybuilder.rosters.opening import read_army
from armybuilder.web import assets
from armybuilder.web.forms import TermsForm
from armybuilder.web.games import army_context, shelf_of
from armybuilder.web.queries import optional_number, page_of, param
from catalog.exchange.exports import roster_types
from catalog.library.releases import game_of
from catalog.packs.problems import BadInput
from catalog.packs.reading import LARGEST_FILE

ARMIES_A_PAGE = 20
_LINKS = {"share": operations.share, "unshare": operations.unshare, "renew": operations.renew_edit_key}


@require_http_methods(["GET", "HEAD", "POST"])
def new(request: HttpRequest, pack: str) -> HttpResponse:
    shelf = shelf_of(request, pack)
    form = TermsForm(shelf.game, {}, request.POST or None, request.GET)
    if form.is_valid():
        return redirect(
            "army", operations.create(visitor(request, remember=True), shelf.release, form.roster()).edit_key
        )
    return render(request, "pages/new-army.html", {"shelf": shelf, "form": form})


@require_safe
def mine(request: HttpRequest) -> HttpResponse:
    binned = bool(param(request, "deleted"))
    who = visitor(request)
    page = page_of(request, access.owned(who, param(request, "q"), deleted=binned), ARMIES_A_PAGE)
    armies = [(roster, army := operations.army_of(roster), army.game.look(army.faction, "colour")) for roster in page]
    context = {"page": page, "armies": armies, "binned": binned, "has_bin": access.owned(who, deleted=True).exists()}
    return render(request, "pages/armies.html", context)


@require_POST
def upload(request: HttpRequest) -> HttpResponse:
    if (file := request.FILES.get("file")) is None:
        raise BadInput("Choose a roster file to open.")
    release, document = read_army(visitor(request).user, file.name or "roster", file.read(LARGEST_FILE + 1))
    return redirect("army", operations.create(visitor(request, remember=True), release, document).edit_key)


@require_http_methods(["GET", "HEAD", "POST"])
def settings(request: HttpRequest, key: str) -> HttpResponse:
    roster = access.editable(key)
    form = TermsForm(game_of(roster.release), roster.document, request.POST or None, request.GET)
    status = 200
    if form.is_valid():
        try:
            based_on = optional_number(request, "revision") or 0
            operations.replace(roster, form.roster(), "Changed the army's settings", based_on=based_on)
            return redirect("army", key)
        except operations.Conflict:
            form.add_error(None, "This army was changed elsewhere meanwhile. Save again to put these settings on top.")
            status = 409
    context = army_context(access.Opened(roster, key)) | {"form": form}
    return render(request, "pages/army-settings.html", context, status=status)


@require_safe
def sharing(request: HttpRequest, key: str) -> HttpResponse:
    roster = access.editable(key)
    context = army_context(access.Opened(roster, key))
    context |= {"site": request.build_absolute_uri("/")[:-1], "types": roster_types(game_of(roster.release))}
    return render(request, "pages/army-sharing.html", context)


@require_POST
def links(request: HttpRequest, key: str) -> HttpResponse:
    roster = access.editable(key)
    if param(request, "action") not in _LINKS:
        raise Http404
    _LINKS[param(request, "action")](roster)
    return redirect("army-sharing", roster.edit_key)


@require_POST
def copy(request: HttpRequest, key: str) -> HttpResponse:
    roster = access.viewable(key).roster
    return redirect("army", operations.copy(visitor(request, remember=True), roster).edit_key)


@require_POST
def delete(request: HttpRequest, key: str) -> HttpResponse:
    operations.delete(roster := access.editable(key))
    messages.info(request, f"Deleted {roster.name}. It can be restored from Deleted armies.")
    return redirect("armies")


@require_POST
def restore(request: HttpRequest, key: str) -> HttpResponse:
    if (roster := access.owned(visitor(request), deleted=True).filter(edit_key=key).first()) is None:
        raise Http404
    operations.restore(roster)
    return redirect("armies")


@require_safe
def export(request: HttpRequest, key: str, extension: str) -> HttpResponse:
    army = operations.army_of(access.viewable(key).roster)
    return roster_file(army, extension)


@require_safe
def art(request: HttpRequest, key: str, digest: str) -> HttpResponse:
    roster = access.viewable(key).roster
    return assets.picture(game_of(roster.release), digest, operations.picture(roster.pk, digest))
