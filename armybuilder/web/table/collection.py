"""The page on which a player counts the models that they own for an army's game."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from armybuilder.accounts.visitors import visitor
from armybuilder.collection import operations
from armybuilder.rosters import access, forecasts
from armybuilder.rosters.edits import whole_number
from armybuilder.rosters.models import Roster
from armybuilder.rosters.operations import army_of
from armybuilder.web.games import army_context
from armybuilder.web.queries import page_of, param
from catalog.packs.problems import BadInput
from catalog.searching import search
from catalog.suggestions.stock import figures_by_unit

UNITS_A_PAGE = 60
_FIELD = "own:"


@require_http_methods(["GET", "HEAD", "POST"])
def models(request: HttpRequest, key: str) -> HttpResponse:
    roster = access.editable(key)
    typed = {name.removeprefix(_FIELD): request.POST[name] for name in request.POST if name.startswith(_FIELD)}
    refusal = ""
    if request.method == "POST":
        try:
            messages.info(request, _save(request, roster, {ref: str(text) for ref, text in typed.items()}))
            return redirect(request.get_full_path())
        except BadInput as error:
            refusal = str(error)
    army, owned = army_of(roster), operations.owned_by(visitor(request), roster.release)
    needed = figures_by_unit(army)
    units = sorted(
        dict.fromkeys([*forecasts.addable(army), *army.game.with_role("unit")]), key=lambda u: u.ref not in needed
    )
    page = page_of(request, search(army.game, param(request, "q"), (), units), UNITS_A_PAGE)
    rows = [(unit, typed.get(unit.ref, owned.get(unit.ref, "")), needed.get(unit.ref)) for unit in page]
    context = army_context(access.Opened(roster, key)) | {"page": page, "rows": rows, "refusal": refusal}
    context |= {"total": sum(owned.values()), "needed": needed, "most": operations.MOST_MODELS}
    return render(request, "table/models.html", context, status=400 if refusal else 200)


def _save(request: HttpRequest, roster: Roster, typed: dict[str, str]) -> str:
    who, action = visitor(request, remember=True), param(request, "action")
    if action == "forget":
        operations.forget(who, roster.release)
        return "Your models for this game are forgotten."
    operations.record(who, roster.release, {ref: whole_number(text.strip() or "0") for ref, text in typed.items()})
    if action == "army":
        operations.record_army(who, roster)
    return "Saved your models."
