"""An army as text to copy, and a new army from text that is pasted."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from armybuilder.accounts.visitors import visitor
from armybuilder.printing.compose.loadouts import option_names
from armybuilder.rosters import access, operations
from armybuilder.web import panels
from armybuilder.web.games import army_context
from armybuilder.web.queries import param
from catalog.describing import costs_text
from catalog.exchange.lists.writing import STYLES, style_named, write_list
from catalog.library.access import listed
from catalog.library.lists import pasted
from catalog.library.mixes import store_mix
from catalog.packs.armies import Army, check
from catalog.packs.problems import BadInput
from catalog.packs.reading import Source

CHAT_MESSAGE = 2000
GAMES_OFFERED = 300


@require_safe
def text(request: HttpRequest, key: str) -> HttpResponse:
    opened, style = access.viewable(key), style_named(param(request, "style") or STYLES[0].id)
    written = write_list(operations.army_of(opened.roster), style)
    context = {"styles": STYLES, "style": style, "text": written, "too_long": len(written) > CHAT_MESSAGE}
    return render(request, "table/text.html", army_context(opened) | context | {"height": written.count("\n") + 1})


@require_http_methods(["GET", "HEAD", "POST"])
def paste(request: HttpRequest) -> HttpResponse:
    user, typed, pack = visitor(request).user, request.POST.get("text", ""), param(request, "pack")
    context: dict[str, Any] = {"games": listed(user)[:GAMES_OFFERED], "text": typed, "pack": pack}
    if request.method == "POST":
        try:
            mix, file = pasted(user, Source("", typed), pack)
            army = check(mix.game, file.document)
        except BadInput as error:
            return render(request, "table/paste.html", context | {"refusal": str(error)}, status=400)
        if param(request, "action") == "create":
            roster = operations.create(visitor(request, remember=True), store_mix(mix), file.document)
            return redirect("army", roster.edit_key)
        context |= _preview(army) | {"packs": mix.parts}
    return render(request, "table/paste.html", context)


def _preview(army: Army) -> dict[str, Any]:
    rows = [
        (line, option_names(army, line.placed) if line.placed else (), costs_text(army.game, line.costs))
        for line in army.lines
    ]
    return {
        "army": army,
        "rows": rows,
        "army_picks": option_names(army, army.force),
        "findings": [(finding, "") for finding in army.findings[: panels.FINDINGS_SHOWN]],
        "unlisted": max(0, len(army.findings) - panels.FINDINGS_SHOWN),
    }
