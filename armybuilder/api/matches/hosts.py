"""Hosting a match."""

from dataclasses import replace
from typing import Any

from django.db.models import prefetch_related_objects
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view
from rest_framework.generics import GenericAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from armybuilder.accounts.visitors import visitor
from armybuilder.api.matches import shapes
from armybuilder.api.matches.shapes import described
from armybuilder.api.shapes import answers, asked, given
from armybuilder.matches import access, hosting
from armybuilder.matches.models import Match
from armybuilder.matches.plans import Plan, plan_of
from catalog.library.access import release_of
from catalog.play.house_rules import HouseRule

_HOSTED = answers(shapes.Match, 200, 403)
_TERMS = {"format": "format", "limits": "limits", "switches": "with"}


def _changed(plan: Plan, body: dict[str, Any]) -> Plan:
    terms = {key: body.pop(name) for name, key in _TERMS.items() if name in body}
    if "house_rules" in body:
        body["house_rules"] = [HouseRule(**rule) for rule in body["house_rules"]]
    same_format = terms.get("format", plan.terms.get("format")) == plan.terms.get("format")
    return replace(plan, **body, terms=plan.terms | terms if same_format else terms)


def _as_host(request: Request, match: Match, status: int = 200) -> Response:
    return Response(described(request, access.Opened(match, match.key)), status)


class Matches(GenericAPIView[Match]):
    @extend_schema(
        "list_matches", parameters=asked(q="Words to search for."), responses=answers(shapes.Match(many=True))
    )
    def get(self, request: Request) -> Response:
        """Those that the caller hosts or plays in, each with the host's key or else the player's."""
        page = self.paginate_queryset(access.mine(visitor(request), request.query_params.get("q", ""))) or ()
        # For the factions that are free, which at an event is all of them.
        prefetch_related_objects([match for match in page if not match.event], "players")
        return self.get_paginated_response([described(request, access.own_keys(match)[0]) for match in page])

    @extend_schema("host_match", request=shapes.NewMatch, responses=answers(shapes.Match, 201))
    def post(self, request: Request) -> Response:
        """Opens a match, and gives the host's key and the invitation."""
        who, body = visitor(request), given(shapes.NewMatch, request)
        release = release_of(who.user, body.pop("pack"), body.pop("release", None))
        return _as_host(request, hosting.create(who, release, _changed(Plan(), body)), 201)


class OneMatch(APIView):
    @extend_schema("read_match", responses=answers(shapes.Match))
    def get(self, request: Request, key: str) -> Response:
        """The match's terms and state."""
        return Response(described(request, access.opened(key)))

    @extend_schema("change_match", request=shapes.MatchTerms, responses=_HOSTED)
    def patch(self, request: Request, key: str) -> Response:
        """Once a player has joined, the format, limits, house rules and the host's role stay as they are."""
        match = access.hosted(key)
        hosting.change(match, _changed(plan_of(match), given(shapes.MatchTerms, request)))
        return _as_host(request, match)

    @extend_schema("delete_match", responses=answers(None, 204, 403))
    def delete(self, request: Request, key: str) -> Response:
        """Deletes the match and its submissions."""
        access.hosted(key).delete()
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
    hosting.reveal(match := access.hosted(key), **given(shapes.Reveal, request))
    return _as_host(request, match)


@extend_schema("renew_match_link", request=shapes.Renewal, responses=_HOSTED)
@api_view(["POST"])
def links(request: Request, key: str) -> Response:
    """Revokes the invitation or the host's key, and gives a new one."""
    hosting.renew(match := access.hosted(key), invitation=given(shapes.Renewal, request)["link"] == "invitation")
    return _as_host(request, match)
