"""The setup generator. Its whole state is in the address, so a link shares it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from armybuilder.printing.compose.cards import emblem_of
from armybuilder.printing.compose.papers import pick_details
from armybuilder.web.games import shelf_of
from armybuilder.web.queries import optional_number, param
from catalog.packs.problems import BadInput
from catalog.play import setups
from catalog.play.draws import has_setup, player_range

MOST_PLAYERS_LISTED = 24


@require_safe
def setup(request: HttpRequest, pack: str) -> HttpResponse:
    shelf = shelf_of(request, pack)
    game, query = shelf.game, request.GET.copy()
    formats = [format for format in game.formats.values() if has_setup(format)]
    format = game.formats.get(param(request, "format")) or next(iter(formats or game.formats.values()))
    players = player_range(format)
    if "from" in query:
        # The form was filled in for one format and number of players; keep only what still makes sense.
        same = param(request, "from") == f"{format.id} {param(request, 'players')}"
        query["players"] = str(min(max(optional_number(request, "players") or 2, players[0]), players[-1]))
        query.setlist("with", [switch.id for switch in format.switches if switch.id in query.getlist("with")])
        for key in [key for key in query if key.startswith(("keep.", "set.")) and not same]:
            del query[key]
        if "roll" in query:
            query.pop("seed", None)
    context = {"shelf": shelf, "formats": formats, "format": format, "players": players[:MOST_PLAYERS_LISTED]}
    try:
        table = setups.from_query(game, query.urlencode())
    except BadInput as error:
        chosen = {"count": param(request, "players"), "on": query.getlist("with"), "refusal": str(error)}
        return render(request, "pages/setup.html", context | chosen)
    state = setups.to_query(table)
    if "from" in query or "seed" not in query:
        return redirect(f"{request.path}{shelf.query or '?'}{'&' * shelf.pinned}{state}")
    draws = [
        (
            drawn,
            [
                (pick, pick_details(game, pick.entry), game.look(pick.entry, "colour"), emblem_of(game, pick.entry))
                for pick in drawn.picks
            ],
        )
        for drawn in sorted(table.draws.values(), key=lambda drawn: not drawn.random)
        if drawn.picks
    ]
    context |= {
        "table": table,
        "state": state,
        "draws": draws,
        "count": str(table.players),
        "on": [s.id for s in table.switches],
    }
    return render(request, "pages/setup.html", context)
