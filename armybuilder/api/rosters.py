"""Stored rosters. A roster's key is its only credential: an edit key changes it, and a view key reads it."""

from typing import Any

from django.http import HttpResponse
from django.urls import reverse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view, parser_classes
from rest_framework.generics import GenericAPIView
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from armybuilder.accounts.visitors import visitor
from armybuilder.api import shapes
from armybuilder.api.documents import ROSTER_BODY, RosterField, RosterParser, roster_in
from armybuilder.api.shapes import Shape, answers, asked, given
from armybuilder.jobs import warming
from armybuilder.printing.images import MAX_BYTES
from armybuilder.rosters import access, edits, operations
from armybuilder.rosters.downloads import roster_file
from armybuilder.rosters.models import Roster
from catalog.library.access import release_for
from catalog.packs.armies import report
from catalog.packs.reading import Source
from catalog.play import curves

_WRITTEN = answers(shapes.Roster, 200, 403, 409)


class Write(Shape):
    revision = serializers.IntegerField(help_text="The revision that this is based on. A stale one gets 409.")


class Replacement(Write):
    roster = RosterField()


class Edit(Write):
    action = serializers.ChoiceField([*edits.ACTIONS, "undo", "redo"])
    line = serializers.IntegerField(required=False, allow_null=True, help_text="The `key` of a unit.")
    target = serializers.CharField(required=False, allow_blank=True, help_text="A unit, an option's path, or a figure.")
    value = serializers.CharField(required=False, allow_blank=True)


class Picture(Write):
    line = serializers.IntegerField()
    picture = serializers.FileField()


def _described(request: Request, roster: Roster, key: str = "") -> dict[str, Any]:
    opened, army = access.Opened(roster, key or roster.edit_key), operations.army_of(roster)
    return {
        "key": opened.key,
        "url": request.build_absolute_uri(reverse("army", args=[opened.key])),
        "view_url": access.view_url(request, roster) or None,
        "editable": opened.editable,
        "revision": roster.revision,
        "release": roster.release.number,
        "can_undo": roster.undo_to is not None,
        "can_redo": roster.redo_to is not None,
        "roster": roster.document,
        "check": report(army, Source("")),
        "cost_curves": [curves.report(curve) for curve in curves.cost_curves(army)],
    }


def _saved(request: Request, roster: Roster, status: int = 200) -> Response:
    warming.roster_saved(roster, access.view_url(request, roster))
    return Response(_described(request, roster), status)


class Rosters(GenericAPIView[Roster]):
    parser_classes = [RosterParser]

    @extend_schema(
        "list_rosters", parameters=asked(q="Words to search for."), responses=answers(shapes.Roster(many=True))
    )
    def get(self, request: Request) -> Response:
        """The caller's own armies."""
        page = self.paginate_queryset(access.owned(visitor(request), request.query_params.get("q", "")))
        return self.get_paginated_response([_described(request, roster) for roster in page or ()])

    @extend_schema("create_roster", request=ROSTER_BODY, responses=answers(shapes.Roster, 201))
    def post(self, request: Request) -> Response:
        """Stores a roster, legal or not, and pins it to a release."""
        who, document = visitor(request), roster_in(request).document
        return _saved(request, operations.create(who, release_for(who.user, document), document), 201)


class OneRoster(APIView):
    @extend_schema("read_roster", responses=answers(shapes.Roster))
    def get(self, request: Request, key: str) -> Response:
        """The roster and its verdict."""
        return Response(_described(request, access.viewable(key).roster, key))

    @extend_schema("replace_roster", request=Replacement, responses=_WRITTEN)
    def put(self, request: Request, key: str) -> Response:
        """Replaces the whole document. It stays on its release."""
        roster, body = access.editable(key), given(Replacement, request)
        operations.replace(roster, body["roster"], "Replaced the list", based_on=body["revision"])
        return _saved(request, roster)

    @extend_schema("delete_roster", responses=answers(None, 204, 403))
    def delete(self, request: Request, key: str) -> Response:
        """Deletes the roster, which stops its links."""
        operations.delete(access.editable(key))
        return Response(status=204)


class ViewLink(APIView):
    @extend_schema("share_roster", request=None, responses=answers(shapes.Roster, 200, 403))
    def post(self, request: Request, key: str) -> Response:
        """Makes a view link, unless there is one."""
        operations.share(roster := access.editable(key))
        return _saved(request, roster)

    @extend_schema("unshare_roster", responses=answers(None, 204, 403))
    def delete(self, request: Request, key: str) -> Response:
        """Revokes the view link."""
        operations.unshare(access.editable(key))
        return Response(status=204)


@extend_schema("renew_edit_key", request=None, responses=answers(shapes.Roster, 200, 403))
@api_view(["POST"])
def edit_link(request: Request, key: str) -> Response:
    """Revokes the edit key and gives a new one."""
    operations.renew_edit_key(roster := access.editable(key))
    return Response(_described(request, roster))


@extend_schema("edit_roster", request=Edit, responses=_WRITTEN)
@api_view(["POST"])
def edit(request: Request, key: str) -> Response:
    """Makes one of the builder's edits."""
    roster, body = access.editable(key), given(Edit, request)
    based_on = body.pop("revision")
    operations.edit(roster, edits.Edit(**body), based_on=based_on)
    return _saved(request, roster)


@extend_schema("set_picture", request=Picture, responses=_WRITTEN)
@api_view(["POST"])
@parser_classes([MultiPartParser])
def picture(request: Request, key: str) -> Response:
    """Gives a unit a picture for its card."""
    roster, body = access.editable(key), given(Picture, request)
    operations.set_picture(roster, body["line"], body["picture"].read(MAX_BYTES + 1), based_on=body["revision"])
    return _saved(request, roster)


@extend_schema("copy_roster", request=None, responses=answers(shapes.Roster, 201))
@api_view(["POST"])
def copy(request: Request, key: str) -> Response:
    """Makes a private copy."""
    return _saved(request, operations.copy(visitor(request), access.viewable(key).roster), 201)


@extend_schema("export_roster", responses=answers(shapes.FILE))
@api_view(["GET"])
def export(request: Request, key: str, extension: str) -> HttpResponse:
    """The roster as yaml, json, xlsx, csv or tsv."""
    return roster_file(operations.army_of(access.viewable(key).roster), extension)
