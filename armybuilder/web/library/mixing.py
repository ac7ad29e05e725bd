"""Choosing an army's packs and releases, when it is started or later. The choice lives in the address until saved."""

from collections.abc import Sequence
from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from armybuilder.accounts.visitors import visitor
from armybuilder.jobs import warming
from armybuilder.rosters import access, operations, upgrades
from armybuilder.rosters.upgrades import word_for
from armybuilder.web.forms import TermsForm
from armybuilder.web.games import army_context, shelf_of
from armybuilder.web.queries import optional_number, page_of, param
from catalog.library.access import companions, history
from catalog.library.mixes import mix_of, parts_of, store_mix
from catalog.library.models import Release
from catalog.packs.problems import BadInput

PACKS_A_PAGE = 10
RELEASES_TO_PICK = 12
_pages = require_http_methods(["GET", "HEAD", "POST"])


@_pages
def new_army(request: HttpRequest, pack: str) -> HttpResponse:
    shelf = shelf_of(request, pack)
    releases = upgrades.chosen(visitor(request).user, request.GET.getlist("use")) or [shelf.release]
    context = {"shelf": shelf} | _chooser(request, releases)
    try:
        mix = mix_of(releases)
    except BadInput as error:
        return render(request, "library/mix.html", context | {"conflicts": error.problems})
    form = TermsForm(mix.game, {}, request.POST or None, request.GET)
    if form.is_valid():
        roster = operations.create(visitor(request, remember=True), store_mix(mix), form.roster())
        return redirect("army", roster.edit_key)
    return render(request, "library/mix.html", context | {"mix": mix, "form": form})


@_pages
def of_army(request: HttpRequest, key: str, upgrading: bool = False) -> HttpResponse:
    roster, user = access.editable(key), visitor(request).user
    current, words = parts_of(roster.release), request.POST.getlist("use") or request.GET.getlist("use")
    context = army_context(access.Opened(roster, key)) | {"upgrading": upgrading}
    status = 200
    try:
        releases = upgrades.targets(user, roster, words) if words or upgrading else current
        context |= _chooser(request, [release for release in releases if release.number])
        if request.method == "POST":
            try:
                upgrades.move(roster, releases, based_on=optional_number(request, "revision") or 0)
                warming.roster_saved(roster, access.view_url(request, roster))
                messages.info(request, f"{roster.change}. Undo takes it back.")
                return redirect("army", key)
            except operations.Conflict:
                status, context["stale"] = 409, True
        if releases != current:
            plan = upgrades.plan(roster, releases)
            context |= {"plan": plan, "mix": plan.mix, "totals": plan.upgrade.as_json()["totals"]}
    except BadInput as error:
        context["conflicts"] = error.problems
    return render(request, "library/army-packs.html", context, status=status)


@require_safe
def packs_file(request: HttpRequest, key: str) -> HttpResponse:
    return upgrades.packs_file(visitor(request).user, access.viewable(key).roster.release)


def _chooser(request: HttpRequest, releases: Sequence[Release]) -> dict[str, Any]:
    """Each choice is a link to this page with other packs in use."""
    if not releases:
        return {}
    user, words = visitor(request).user, [word_for(release) for release in releases]

    def link(*chosen: str) -> str:
        return "?" + urlencode({"use": chosen}, doseq=True)

    def row(at: int, release: Release) -> dict[str, Any]:
        before, after = words[:at], words[at + 1 :]
        others = history(user, release).filter(withdrawn=False, blocked=False).exclude(pk=release.pk)
        return {
            "release": release,
            "without": link(*before, *after) if before or after else "",
            "last": link(*before, *after, words[at]) if after else "",
            "others": [(other.number, link(*before, word_for(other), *after)) for other in others[:RELEASES_TO_PICK]],
        }

    used = [release.pack_id for release in releases]
    beneath = Release.objects.filter(above__in=releases, number__isnull=False).values("pack")
    more = companions(user, releases[0].game_slug, param(request, "q")).exclude(pack__in=used).exclude(pack__in=beneath)
    page = page_of(request, more, PACKS_A_PAGE)
    return {
        "words": words,
        "using": [row(at, release) for at, release in enumerate(releases)],
        "page": page,
        "more": [(release, link(*words, word_for(release))) for release in page],
    }
