"""Suggestions for an army. Each is shown first, and one is taken as a single edit."""

import json
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from armybuilder.accounts.visitors import visitor
from armybuilder.collection.operations import advice_for, owned_by
from armybuilder.jobs import warming
from armybuilder.rosters import access, operations
from armybuilder.rosters.models import Roster
from armybuilder.web.games import army_context
from armybuilder.web.queries import optional_number, param
from catalog.packs.problems import BadInput
from catalog.packs.reading import Source
from catalog.packs.rosters import parse_roster
from catalog.suggestions.advice import GOALS

_DONE = {"legal": "Made the army legal", "fill": "Filled the rest", "surprise": "Took a surprise army"}


@require_http_methods(["GET", "HEAD", "POST"])
def suggest(request: HttpRequest, key: str) -> HttpResponse:
    roster = access.editable(key)
    if request.method != "POST":
        return _page(request, roster, only_owned=True)
    only_owned = bool(param(request, "owned"))
    try:
        who, goal, seed = visitor(request), param(request, "goal"), optional_number(request, "seed")
        advice = advice_for(who, roster.release, roster.document, goal=goal, seed=seed, only_owned=only_owned)
    except BadInput as error:
        return _page(request, roster, 400, only_owned=only_owned, refusal=str(error))
    offers = [(found, json.dumps(found.army.document)) for found in advice.suggestions]
    return _page(request, roster, only_owned=only_owned, advice=advice, offers=offers, goal=GOALS[advice.goal])


@require_POST
def apply(request: HttpRequest, key: str) -> HttpResponse:
    roster = access.editable(key)
    document = parse_roster(Source("suggestion.json", request.POST.get("roster", ""))).document
    change = _DONE.get(param(request, "goal"), "Took a suggestion")
    try:
        operations.replace(roster, document, change, based_on=optional_number(request, "revision") or 0)
    except operations.Conflict:
        refusal = "This army has changed since that suggestion was made, so it was not used. Ask again."
        return _page(request, access.editable(key), 409, only_owned=True, refusal=refusal)
    warming.roster_saved(roster, access.view_url(request, roster))
    messages.info(request, f"{change}. Undo brings back what you had.")
    return redirect("army", key)


def _page(request: HttpRequest, roster: Roster, status: int = 200, **shown: Any) -> HttpResponse:
    army = operations.army_of(roster)
    context = army_context(access.Opened(roster, roster.edit_key)) | {
        "army": army,
        "faults": army.faults,
        "models": sum(owned_by(visitor(request), roster.release).values()),
        "seed": param(request, "seed"),
    }
    return render(request, "table/suggest.html", context | shown, status=status)
