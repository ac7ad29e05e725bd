"""Questions that store nothing: verdicts, rolls, odds and setups."""

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.decorators import api_view, parser_classes
from rest_framework.request import Request
from rest_framework.response import Response

from armybuilder.accounts.visitors import visitor
from armybuilder.api import shapes
from armybuilder.api.documents import ROSTER_BODY, RosterParser, roster_in
from armybuilder.api.packs import asked_release
from armybuilder.api.shapes import RELEASE, answers, asked
from armybuilder.rosters import access, operations
from armybuilder.rosters.edits import whole_number
from catalog.library.access import mix_for
from catalog.library.releases import game_of
from catalog.packs import armies
from catalog.packs.problems import BadInput
from catalog.packs.writing import typed_roster
from catalog.play import fighters, odds, rolls, setups

_INPUTS = "Give each of the game's settings as `set.ID`, such as `set.melee=true`."


def _army(request: Request) -> armies.Army:
    document = roster_in(request).document
    return armies.check(mix_for(visitor(request).user, document).game, document)


def inputs_given(request: Request) -> dict[str, object]:
    return {key.removeprefix("set."): value for key, value in request.query_params.items() if key.startswith("set.")}


@extend_schema("check", request=ROSTER_BODY, responses=answers(shapes.Check))
@api_view(["POST"])
@parser_classes([RosterParser])
def check(request: Request) -> Response:
    """A roster's verdict, totals and findings."""
    return Response(armies.report(_army(request), roster_in(request).source) | {"file": None})


@extend_schema(
    "roll", request=ROSTER_BODY, parameters=[OpenApiParameter("seed", int)], responses=answers(shapes.Rolled)
)
@api_view(["POST"])
@parser_classes([RosterParser])
def roll(request: Request) -> Response:
    """Rolls for every figure of a roster."""
    army, seed = _army(request), request.query_params.get("seed")
    army = armies.check(army.game, rolls.roll_army(army, whole_number(seed) if seed else None))
    return Response(rolls.rolls_json(army) | {"roster": typed_roster(army)})


@extend_schema(
    "odds",
    description=f"The exact odds of one attack. {_INPUTS}",
    parameters=[
        RELEASE,
        *(OpenApiParameter(side, str, required=True, description="A unit.") for side in ("attacker", "defender")),
        *asked(attacker_result="What it rolled, such as a trait.", defender_result="What it rolled."),
    ],
    responses=answers(shapes.Odds),
)
@api_view(["GET"])
def attack(request: Request, pack: str) -> Response:
    game, query = game_of(asked_release(request, pack)), request.query_params
    if not (query.get("attacker") and query.get("defender")):
        raise BadInput('Name an "attacker" and a "defender".')
    attacker, defender = (
        fighters.fighter(game, query.get(side, ""), query.get(f"{side}_result")) for side in ("attacker", "defender")
    )
    return Response(odds.odds_json(odds.odds(game, attacker, defender, inputs_given(request))))


@extend_schema(
    "heat_map",
    description=f"The odds of each of an army's figures against each of another side's. {_INPUTS}",
    parameters=asked(against="A faction, or another army's link or key. The default is every unit."),
    responses=answers(shapes.HeatMap),
)
@api_view(["GET"])
def heat_map(request: Request, key: str) -> Response:
    army = operations.army_of(access.viewable(key).roster)
    theirs = operations.enemies_of(army.game, access.opponent(request.query_params.get("against", "")))
    return Response(
        odds.heat_map_json(odds.heat_map(army.game, fighters.army_fighters(army), theirs, inputs_given(request)))
    )


@extend_schema(
    "setup",
    parameters=[
        RELEASE,
        *asked(**{"format": "A format's id.", "with": "A switch to turn on; may repeat."}),
        *(OpenApiParameter(name, int) for name in ("players", "seed")),
    ],
    responses=answers(shapes.Setup),
)
@api_view(["GET"])
def setup(request: Request, pack: str) -> Response:
    """Draws a table. `keep.DRAW=NAME` holds a result, and `set.NUMBER=N` changes one of the setup's numbers."""
    game = game_of(asked_release(request, pack))
    return Response(setups.report(setups.from_query(game, request.query_params.urlencode())))
