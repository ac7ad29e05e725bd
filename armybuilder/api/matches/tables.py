"""What the reveal shows, and a match's files."""

from dataclasses import asdict

from django.http import HttpResponse
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from armybuilder.api import play, prints
from armybuilder.api.matches import shapes
from armybuilder.api.matches.shapes import entrant
from armybuilder.api.shapes import FILE, HeatMap, Job, answers, given
from armybuilder.jobs.requests import for_match
from armybuilder.matches import access, exports, standings, tables
from armybuilder.matches.handouts import Handout
from armybuilder.rosters.edits import whole_number
from catalog.packs.problems import BadInput
from catalog.play import rolls, setups
from catalog.play.fighters import Fighter, army_fighters
from catalog.play.odds import heat_map, heat_map_json

_STARTED = answers(FILE, 200, 403) | {202: Job}
_SIDES = ("attacker", "defender")


@extend_schema(
    "read_table",
    parameters=[OpenApiParameter("players", int, many=True, description="Their numbers. The default is everyone.")],
    responses=answers(shapes.MatchTable, 200, 403),
)
@api_view(["GET"])
def table(request: Request, key: str) -> Response:
    """After the reveal: the lists at one table, what each player starts with, their rolls, and the setup draw."""
    match = access.opened(key).match
    found = tables.table(match, [whole_number(text) for text in request.query_params.getlist("players")])
    rolling = found.seats if rolls.roll_label(match.game) else []
    return Response(
        {
            "players": [entrant(seat) for seat in found.seats],
            "faults": found.faults,
            "starts_with": [asdict(value) for value in found.starting],
            "rolls": [{"player": seat.player.number, **rolls.rolls_json(seat.army)} for seat in rolling if seat.army],
            "setup": setups.report(found.setup) if found.setup else None,
        }
    )


@extend_schema(
    "match_odds",
    parameters=[OpenApiParameter(side, int, required=True, description="A player's number.") for side in _SIDES],
    responses=answers(HeatMap, 200, 403),
)
@api_view(["GET"])
def odds(request: Request, key: str) -> Response:
    """The odds of one player's figures against another's. Give each of the game's settings as `set.ID`."""
    seen = access.unsealed(key)

    def side(name: str) -> list[Fighter]:
        if not (number := request.query_params.get(name)):
            raise BadInput(f'Give the "{name}" as a player\'s number.')
        army = standings.readable(seen, access.player_in(seen, whole_number(number))).army
        return army_fighters(army) if army else []

    attackers, defenders = map(side, _SIDES)
    return Response(heat_map_json(heat_map(seen.match.game, attackers, defenders, play.inputs_given(request))))


@extend_schema("print_match", request=shapes.TablePrint, responses=_STARTED)
@api_view(["POST"])
def whole(request: Request, key: str) -> HttpResponse:
    """Every list, or those of `players`, in one PDF: the file (200), or a job to poll (202)."""
    body = given(shapes.TablePrint, request)
    handout = Handout(key, players=body.get("players", ()), cards=body.get("cards", False))
    return prints.start_print(request, for_match(handout, body))


@extend_schema("print_receipt", request=shapes.ReceiptPrint, responses=_STARTED)
@api_view(["POST"])
def receipt(request: Request, key: str, number: int) -> HttpResponse:
    """One list with its receipt: the file (200), or a job to poll (202)."""
    body = given(shapes.ReceiptPrint, request)
    handout = Handout(key, number, body.get("version"), cards=body.get("cards", False))
    return prints.start_print(request, for_match(handout, body))


@extend_schema("export_verdicts", responses=answers(FILE))
@api_view(["GET"])
def verdicts(request: Request, key: str) -> HttpResponse:
    """The players as CSV, with as much as this key may see."""
    return exports.csv_file(access.opened(key))
