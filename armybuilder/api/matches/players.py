"""A match's players and their lists."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.urls import reverse
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view, parser_classes
from rest_framework.generics import GenericAPIView
from rest_framework.parsers import JSONParser, MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from armybuilder.accounts.visitors import visitor
from armybuilder.api.matches import shapes
from armybuilder.api.matches.shapes import described, entrant
from armybuilder.api.shapes import answers, asked, given
from armybuilder.matches import access, entering, handins, hosting, standings
from armybuilder.matches.models import Player
from catalog.packs.problems import BadInput
from catalog.packs.rosters import roster_from

_ENTRANT = answers(shapes.Entrant, 200, 403)


def _versions(seen: access.Opened, player: Player) -> list[dict[str, Any]]:
    return [entrant(row) for row in standings.versions(seen, player) or [standings.Standing(player)]]


def _hosted(key: str, number: int) -> tuple[access.Opened, Player]:
    seen = access.Opened(access.hosted(key), key)
    return seen, access.player_in(seen, number)


class Players(GenericAPIView[Player]):
    @extend_schema(
        "list_players",
        parameters=asked(
            q="A name, faction or receipt.", state="legal, allowed, illegal, unverified, ready or waiting."
        ),
        responses=answers(shapes.Entrant(many=True)),
    )
    def get(self, request: Request, key: str) -> Response:
        """Each player with as much of their newest list as this key may see."""
        query = request.query_params
        rows: Any = standings.narrowed(
            standings.seen_by(access.opened(key)), query.get("q", ""), query.get("state", "")
        )
        return self.get_paginated_response([entrant(row) for row in self.paginate_queryset(rows) or ()])

    @extend_schema("join_match", request=shapes.Joining, responses=answers(shapes.Match, 201))
    def post(self, request: Request, key: str) -> Response:
        """Joins, and gives the match with the new player's own key."""
        match = access.joinable(key)
        player = entering.join(visitor(request), match, **given(shapes.Joining, request))
        return Response(described(request, access.Opened(match, player.key, player)), 201)


class OnePlayer(APIView):
    @extend_schema("read_player", responses=answers(shapes.History))
    def get(self, request: Request, key: str, number: int) -> Response:
        """The newest list and, for its player or a referee, the earlier ones."""
        seen = access.opened(key)
        newest, *earlier = _versions(seen, access.player_in(seen, number))
        return Response(newest | {"earlier": earlier})

    @extend_schema("withdraw_player", responses=answers(None, 204, 403))
    def delete(self, request: Request, key: str, number: int) -> Response:
        """A player leaves, or the host takes them out."""
        seen = access.opened(key)
        if (player := access.player_in(seen, number)) != seen.player and not seen.host:
            raise PermissionDenied("Only the host can take another player out.")
        entering.withdraw(player)
        return Response(status=204)


class Allowance(APIView):
    @extend_schema("allow_list", request=shapes.Permit, responses=_ENTRANT)
    def put(self, request: Request, key: str, number: int) -> Response:
        """The host allows a list despite its verdict."""
        seen, player = _hosted(key, number)
        hosting.allow(player, **given(shapes.Permit, request))
        return Response(_versions(seen, player)[0])

    @extend_schema("disallow_list", responses=_ENTRANT)
    def delete(self, request: Request, key: str, number: int) -> Response:
        """Takes the exception back."""
        seen, player = _hosted(key, number)
        hosting.allow(player, _versions(seen, player)[0]["receipt"] or "", "")
        return Response(_versions(seen, player)[0])


@extend_schema("readmit_player", request=None, responses=_ENTRANT)
@api_view(["POST"])
def readmit(request: Request, key: str, number: int) -> Response:
    """The host lets a player back in."""
    seen, player = _hosted(key, number)
    entering.readmit(player)
    return Response(_versions(seen, player)[0])


@extend_schema("claim_faction", request=shapes.Claim, responses=_ENTRANT)
@api_view(["POST"])
def claim(request: Request, key: str) -> Response:
    """Changes the player's faction."""
    entering.claim(player := access.playing(key), given(shapes.Claim, request).get("faction", ""))
    return Response(entrant(standings.standing(player, player.submissions.first())))


@extend_schema("start_match_army", request=None, responses=answers(shapes.StartedArmy, 201, 403))
@api_view(["POST"])
def army(request: Request, key: str) -> Response:
    """Starts an empty roster on the match's release, terms and house rules."""
    edit_key = entering.start_army(visitor(request), access.playing(key)).edit_key
    return Response({"key": edit_key, "url": request.build_absolute_uri(reverse("army", args=[edit_key]))}, 201)


@extend_schema("submit_list", request=shapes.HandIn, responses=answers(shapes.Entrant, 201, 403))
@api_view(["POST"])
@parser_classes([JSONParser, MultiPartParser])
def submit(request: Request, key: str) -> Response:
    """Freezes a copy of a list, legal or not, and gives its receipt and verdict. Send exactly one of the four."""
    player, body = access.playing(key), given(shapes.HandIn, request)
    game = player.match.game
    # A form with no roster in it is read as having an empty one.
    match {way: value for way, value in body.items() if value}:
        case {"roster": document, **rest} if not rest:
            hand_in = handins.HandIn(roster_from(document))
        case {"link": link, **rest} if not rest:
            hand_in = handins.from_link(game, link)
        case {"text": text, **rest} if not rest:
            hand_in = handins.from_text(game, text)
        case {"file": file, **rest} if not rest:
            hand_in = handins.from_file(game, file.name, file.read(handins.LARGEST + 1))
        case _:
            raise BadInput('Send exactly one of "roster", "link", "text" and "file".')
    return Response(entrant(standings.standing(player, entering.submit(player, hand_in))), 201)
