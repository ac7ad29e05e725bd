"""Hosting a match."""

from dataclasses import replace
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view
from rest_framework.generics import GenericAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from armybuilder.accounts.visitors import visitor
from armybuilder.api.matches import shapes
from armybuilder.api.matches.shapes import described, read
from armybuilder.api.shapes import answers, asked
from armybuilder.matches import access, hosting
from armybuilder.matches.models import Match
from armybuilder.matches.plans import Plan, plan_of
from catalog.library.access import release_of
from catalog.play.house_rules import HouseRule

_HOSTED = answers(shapes.Match, 200, 403)
_TERMS = {"format": "format", "limits": "limits", "switches": "with"}


def _changed(plan: Plan, given: dict[str, Any]) -> Plan:
    terms = {key: given.pop(name) for name, key in _TERMS.items() if name in given}
    if "house_rules" in given:
        given["house_rules"] = [HouseRule(**rule) for rule in given["house_rules"]]
    same_format = terms.get("format", plan.terms.get("format")) == plan.terms.get("format")
    return replace(plan, **given, terms=plan.terms | terms if same_format else terms)


def _as_host(request: Request, match: Match, status: int = 200) -> Response:
    return Response(described(request, access.Opened(match, match.key)), status)


class Matches(GenericAPIView[Match]):
    @extend_schema(
        "list_matches", parameters=asked(q="Words to search for."), responses=answers(shapes.Match(many=True))
    )
    def get(self, request: Request) -> Response:
        """Those that the caller hosts or plays in, each with the host's key or else the player's."""
        who = visitor(request)
        page = self.paginate_queryset(access.mine(who, request.query_params.get("q", "")))
        keys = (access.own_host_key(who, match) or access.own_players(who, match)[0].key for match in page or ())
        return self.get_paginated_response([described(request, access.opened(key)) for key in keys])

    @extend_schema("host_match", request=shapes.NewMatch, responses=answers(shapes.Match, 201))
    def post(self, request: Request) -> Response:
        """Opens a match, and gives the host's key and the invitation."""
        who, given = visitor(request), read(shapes.NewMatch, request)
        release = release_of(who.user, given.pop("pack"), given.pop("release", None))
        return _as_host(request, hosting.create(who, release, _changed(Plan(), given)), 201)


class OneMatch(APIView):
    @extend_schema("read_match", responses=answers(shapes.Match))
    def get(self, request: Request, key: str) -> Response:
        """The match's terms and state."""
        return Response(described(request, access.opened(key)))

    @extend_schema("change_match", request=shapes.MatchTerms, responses=_HOSTED)
    def patch(self, request: Request, key: str) -> Response:
        """Once a player has joined, the format, limits, house rules and the host's role stay as they are."""
        match = access.hosted(key)
        hosting.change(match, _changed(plan_of(match), read(shapes.MatchTerms, request)))
        return _as_host(request, match)

    @extend_schema("delete_match", responses=answers(None, 204, 403))
    def delete(self, request: Request, key: str) -> Response:
        """Deletes the match and its submissions."""
        hosting.delete(access.hosted(key))
        return Response(status=204)


@extend_schema("close_match", request=None, responses=_HOSTED)
@api_view(["POST"])
def close(request: Request, key: str) -> Response:
    """Brings the deadline forward to now."""
    hosting.close(match := access.hosted(key))
    return _as_host(request, match)


@extend_schema("reveal_match", request=shapes.Reveal, responses=_HOSTED)
@api_view(["POST"])
def reveal(request: Request, key: str) -> Response:
    """Shows every list to everyone in the match. It cannot be undone."""
    hosting.reveal(match := access.hosted(key), **read(shapes.Reveal, request))
    return _as_host(request, match)


@extend_schema("renew_match_link", request=shapes.Renewal, responses=_HOSTED)
@api_view(["POST"])
def links(request: Request, key: str) -> Response:
    """Revokes the invitation or the host's key, and gives a new one."""
    hosting.renew(match := access.hosted(key), invitation=read(shapes.Renewal, request)["link"] == "invitation")
    return _as_host(request, match)
