"""Publishing, a pack's releases and authors, and moving a roster between releases."""

from dataclasses import asdict
from typing import Any

from django.db import transaction
from django.urls import include, path, re_path, reverse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.decorators import api_view, parser_classes, permission_classes
from rest_framework.generics import GenericAPIView
from rest_framework.parsers import MultiPartParser
from rest_framework.permissions import IsAuthenticated, IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from armybuilder.accounts.keys import KEY
from armybuilder.accounts.visitors import signed_in, visitor
from armybuilder.api import authors, shapes, upgrades
from armybuilder.api.packs import asked_release, brief, briefs
from armybuilder.api.shapes import RELEASE, Shape, answers, given
from armybuilder.jobs.publishing import publish_file
from catalog.library import publishing
from catalog.library.access import built_on, history, managed_release
from catalog.library.models import Release, Visibility
from catalog.library.uploads import LARGEST_UPLOAD


class PackRelease(shapes.Pack):
    url = s.CharField()
    licence = s.CharField()
    notes = s.CharField()
    created = s.DateTimeField()
    visibility = s.ChoiceField(Visibility.choices)
    withdrawn = s.BooleanField()
    takedown = s.CharField(help_text="Why an admin took it down; else empty.")
    since = s.IntegerField(allow_null=True, help_text="The release that `changes` compares it with.")
    changes = shapes.texts()


class PackPublished(PackRelease):
    warnings = shapes.Problem(many=True)


class PackUpload(Shape):
    file = s.FileField(
        help_text="A pack as .zip, .yaml or .json, with a `licence` and a `credit`; or BattleScribe data, zipped."
    )
    visibility = s.ChoiceField(Visibility.choices, default=Visibility.PRIVATE)
    notes = s.CharField(default="", allow_blank=True)


class Standing(Shape):
    visibility = s.ChoiceField(Visibility.choices, required=False, help_text="For the owner.")
    withdrawn = s.BooleanField(required=False, help_text="For the owner.")
    takedown = s.CharField(required=False, allow_blank=True, help_text="For an admin: the reason. Empty puts it back.")


def _described(request: Request, release: Release) -> dict[str, Any]:
    about = ("licence", "notes", "created", "visibility", "withdrawn", "takedown", "since", "changes")
    url = request.build_absolute_uri(reverse("release", args=[release.address, release.number]))
    return brief(release) | {"url": url} | {name: getattr(release, name) for name in about}


@extend_schema("publish_pack", request=PackUpload, responses=answers(PackPublished, 201, 401) | {200: PackPublished})
@api_view(["POST"])
@parser_classes([MultiPartParser])
@permission_classes([IsAuthenticated])
def publish(request: Request) -> Response:
    """Lints a pack and makes it its next release (201). Sending the newest release again changes nothing (200)."""
    body = given(PackUpload, request)
    file = body.pop("file")
    done = publish_file(signed_in(request), file.name, file.read(LARGEST_UPLOAD + 1), **body)
    warnings = [asdict(problem) for problem in done.warnings]
    return Response(_described(request, done.release) | {"warnings": warnings}, 201 if done.new else 200)


class Releases(GenericAPIView[Release]):
    @extend_schema("list_releases", parameters=[RELEASE], responses=answers(PackRelease(many=True)))
    def get(self, request: Request, pack: str) -> Response:
        """A pack's releases, newest first."""
        found = history(visitor(request).user, asked_release(request, pack)).defer(None)
        return self.get_paginated_response([_described(request, each) for each in self.paginate_queryset(found) or ()])


class Homebrew(GenericAPIView[Release]):
    @extend_schema("list_homebrew", responses=answers(shapes.Pack(many=True)))
    def get(self, request: Request, pack: str) -> Response:
        """The packs that build on this one."""
        return briefs(self, built_on(visitor(request).user, asked_release(request, pack).pack))


class OneRelease(APIView):
    permission_classes = [IsAuthenticatedOrReadOnly]

    @extend_schema("read_release", responses=answers(PackRelease))
    def get(self, request: Request, pack: str, number: int) -> Response:
        """A release's notes and changes."""
        return Response(_described(request, managed_release(visitor(request).user, pack, number)))

    @extend_schema("change_release", request=Standing, responses=answers(PackRelease, 200, 401, 403))
    def patch(self, request: Request, pack: str, number: int) -> Response:
        """Changes who sees it, withdraws it or takes it down. Its content never changes."""
        user, body = signed_in(request), given(Standing, request)
        release = managed_release(user, pack, number)
        with transaction.atomic():
            if "visibility" in body:
                publishing.set_visibility(user, release, body["visibility"])
            if "withdrawn" in body:
                publishing.set_withdrawn(user, release, body["withdrawn"])
            if "takedown" in body:
                publishing.set_takedown(user, release, body["takedown"])
        return Response(_described(request, managed_release(user, pack, number)))


pack = [
    path("releases/", Releases.as_view()),
    path("releases/<int:number>/", OneRelease.as_view()),
    path("homebrew/", Homebrew.as_view()),
    path("authors/", authors.Authors.as_view()),
    path("authors/<str:username>/", authors.remove),
    path("owner/", authors.hand_over),
]
roster = [
    path("upgrade/", upgrades.Move.as_view()),
    path("packs/zip/", upgrades.packs_file),
    path("kept/", upgrades.kept),
]
urlpatterns = [
    path("account/", authors.account),
    path("account/data/", authors.data),
    path("account/delete/", authors.delete),
    path("releases/", publish),
    path("packs/<str:pack>/", include(pack)),
    re_path(f"^rosters/(?P<key>{KEY})/", include(roster)),
]
