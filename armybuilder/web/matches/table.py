"""After the reveal: the lists side by side, and all that follows from them."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from armybuilder.matches import access, tables
from armybuilder.printing.compose.papers import pick_details
from armybuilder.rosters.edits import whole_number
from armybuilder.web import odds
from armybuilder.web.matches.frame import page
from armybuilder.web.matches.lists import sheet
from armybuilder.web.queries import optional_number
from catalog.packs.problems import BadInput
from catalog.play.fighters import army_fighters
from catalog.play.odds import has_odds


def seated(request: HttpRequest) -> list[int]:
    return [whole_number(text) for text in (request.POST or request.GET).getlist("players")]


@require_safe
def table(request: HttpRequest, key: str) -> HttpResponse:
    seen = access.opened(key)
    match, numbers = seen.match, seated(request)
    context: dict[str, Any] = {"numbers": numbers, "most": tables.MOST_SEATS}
    if not tables.is_one_table(match):
        context["everyone"] = match.players.filter(withdrawn=False).order_by("name")
    try:
        found = tables.table(match, numbers)
    except BadInput as error:
        return page(request, seen, "table", context | {"refusals": [str(error)] if numbers else []})
    context |= {"table": found, "sheets": [sheet(seat) for seat in found.seats]}
    return page(request, seen, "table", context | _draws(found) | _odds(request, found))


def _draws(found: tables.Table) -> dict[str, Any]:
    if (setup := found.setup) is None:
        return {}
    names = {at: seat.player.name for at, seat in enumerate(found.seats, 1)}
    draws = [
        (drawn, [(pick, names.get(pick.player or 0), pick_details(setup.game, pick.entry)) for pick in drawn.picks])
        for drawn in sorted(setup.draws.values(), key=lambda drawn: not drawn.random)
        if drawn.picks
    ]
    return {"draws": draws}


def _odds(request: HttpRequest, found: tables.Table) -> dict[str, Any]:
    """Between two of the players at a time."""
    armed = {seat.player.number: (seat.player, seat.army) for seat in found.seats if seat.army}
    if len(armed) < 2 or not has_odds(game := found.seats[0].player.match.game):
        return {}
    pair = [
        armed.get(optional_number(request, side) or 0, usual)
        for side, usual in zip(("one", "other"), armed.values(), strict=False)
    ]
    context = odds.inputs_given(request, game) | {
        "armed": [player for player, _ in armed.values()],
        "pair": {"one": pair[0][0], "other": pair[1][0]},
    }
    try:
        sides = [(player.name, army_fighters(army)) for player, army in pair]
        context["maps"] = [
            odds.drawn_map(game, f"{one} attacks {other}", ours, theirs, context["given"])
            for (one, ours), (other, theirs) in (sides, sides[::-1])
            if ours and theirs
        ]
    except BadInput as error:
        context["refusal"] = str(error)
    return context
