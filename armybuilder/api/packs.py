"""Packs and their entries."""

from operator import attrgetter
from typing import Any

from django.db.models import QuerySet
from django.http import Http404, HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view
from rest_framework.generics import GenericAPIView
from rest_framework.request import Request
from rest_framework.response import Response

from armybuilder.accounts.visitors import visitor
from armybuilder.api import shapes
from armybuilder.api.shapes import RELEASE, answers, asked
from armybuilder.rosters.downloads import pack_file
from armybuilder.rosters.edits import whole_number
from catalog.describing import describe_entry, describe_game
from catalog.library.access import listed, release_of
from catalog.library.models import Release
from catalog.library.releases import game_of
from catalog.searching import search

_BRIEF = {"id": "pack__slug", "release": "number"} | {name: name for name in ("name", "digest", "summary", "credit")}


def asked_release(request: Request, pack: str) -> Release:
    number = request.query_params.get("release")
    return release_of(visitor(request).user, pack, whole_number(number) if number else None)


def brief(release: Release) -> dict[str, Any]:
    return {key: attrgetter(column.replace("__", "."))(release) for key, column in _BRIEF.items()}


def briefs(view: GenericAPIView[Release], releases: QuerySet[Release]) -> Response:
    """One page of them, read as plain values: making each a model would take most of the time."""
    rows: Any = releases.values_list(*_BRIEF.values())
    return view.get_paginated_response(
        [dict(zip(_BRIEF, row, strict=True)) for row in view.paginate_queryset(rows) or ()]
    )


class Packs(GenericAPIView[Release]):
    @extend_schema(
        "list_packs",
        parameters=asked(q="Words to search for.", game="A game's id.", author="A username."),
        responses=answers(shapes.Pack(many=True)),
    )
    def get(self, request: Request) -> Response:
        """The newest public release of each pack, each game before what builds on it."""
        search, game, author = (request.query_params.get(name, "") for name in ("q", "game", "author"))
        return briefs(self, listed(visitor(request).user, search, game=game, author=author))


class Entries(GenericAPIView[Release]):
    @extend_schema(
        "list_entries",
        parameters=[
            RELEASE,
            *asked(q="Words to search for.", kind="A kind's id.", tag="A tag that entries must have."),
        ],
        responses=answers(shapes.Entry(many=True)),
    )
    def get(self, request: Request, pack: str) -> Response:
        """A pack's entries, with those of its bases."""
        game, query = game_of(asked_release(request, pack)), request.query_params
        tags = [*query.getlist("tag"), *(f"kind/{kind}" for kind in query.getlist("kind") if kind)]
        page: Any = self.paginate_queryset(search(game, query.get("q", ""), tags))
        return self.get_paginated_response([describe_entry(game, entry) for entry in page])


@extend_schema("read_pack", parameters=[RELEASE], responses=answers(shapes.Game))
@api_view(["GET"])
def pack(request: Request, pack: str) -> Response:
    """A pack's currencies, factions, formats and kinds."""
    release = asked_release(request, pack)
    return Response(describe_game(game_of(release)) | brief(release))


@extend_schema("read_entry", parameters=[RELEASE], responses=answers(shapes.Entry))
@api_view(["GET"])
def entry(request: Request, pack: str, kind: str, entry: str) -> Response:
    """One entry."""
    game = game_of(asked_release(request, pack))
    if f"{kind}/{entry}" not in game.entries:
        raise Http404("This pack has no such entry.")
    return Response(describe_entry(game, game.entries[f"{kind}/{entry}"]))


@extend_schema(
    "export_pack", parameters=[RELEASE, *asked(kind="For a type that holds one kind.")], responses=answers(shapes.FILE)
)
@api_view(["GET"])
def export(request: Request, pack: str, extension: str) -> HttpResponse:
    """The pack as zip, yaml, json, xlsx, csv, tsv, txt, md or bbcode."""
    return pack_file(game_of(asked_release(request, pack)), extension, request.query_params.get("kind", ""))
