"""The signed-in user, and who a pack's authors are."""

from django.http import FileResponse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.decorators import api_view, permission_classes
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from armybuilder.accounts.visitors import signed_in
from armybuilder.api.shapes import FILE, Shape, answers, given, texts
from armybuilder.hosting.leaving import leave
from armybuilder.hosting.takeout import takeout
from catalog.library import authors
from catalog.library.access import authored, managed
from catalog.library.models import StoredPack


class Account(Shape):
    username = s.CharField()
    packs = texts()


class PackAuthors(Shape):
    owner = s.CharField(allow_null=True)
    coauthors = texts()


class Author(Shape):
    username = s.CharField(max_length=150)


class Leaving(Shape):
    password = s.CharField(trim_whitespace=False)
    withdraw = s.BooleanField(default=False, help_text="Also withdraws the releases that are left with no author.")


_CHANGED = answers(PackAuthors, 200, 401, 403)


def _described(pack: StoredPack) -> Response:
    coauthors = list(pack.coauthors.order_by("username").values_list("username", flat=True))
    return Response({"owner": pack.owner.username if pack.owner else None, "coauthors": coauthors})


@extend_schema("read_account", responses=answers(Account, 200, 401))
@api_view(["GET"])
@permission_classes([IsAuthenticated])
def account(request: Request) -> Response:
    """Whose token this is, and the ids of their packs."""
    packs = authored(user := signed_in(request)).order_by("slug").values_list("slug", flat=True)
    return Response({"username": user.username, "packs": list(packs)})


@extend_schema("download_account", responses=answers(FILE, 200, 401))
@api_view(["GET"])
@permission_classes([IsAuthenticated])
def data(request: Request) -> FileResponse:
    """All of the user's data as a zip. It holds the keys to their armies and matches."""
    return takeout(signed_in(request))


@extend_schema("delete_account", request=Leaving, responses=answers(None, 204, 401))
@api_view(["POST"])
@permission_classes([IsAuthenticated])
def delete(request: Request) -> Response:
    """Deletes the account for good. What other people's armies, packs and matches need stays."""
    leave(signed_in(request), **given(Leaving, request))
    return Response(status=204)


class Authors(APIView):
    permission_classes = [IsAuthenticated]

    @extend_schema("read_authors", responses=answers(PackAuthors, 200, 401))
    def get(self, request: Request, pack: str) -> Response:
        """The owner and co-authors of a pack of your own."""
        return _described(managed(signed_in(request), pack))

    @extend_schema("add_coauthor", request=Author, responses=_CHANGED)
    def post(self, request: Request, pack: str) -> Response:
        """Lets another user edit and publish the pack."""
        stored = managed(user := signed_in(request), pack)
        authors.add_coauthor(user, stored, given(Author, request)["username"])
        return _described(stored)


@extend_schema("remove_coauthor", responses=answers(None, 204, 401, 403))
@api_view(["DELETE"])
@permission_classes([IsAuthenticated])
def remove(request: Request, pack: str, username: str) -> Response:
    """The owner removes a co-author, or a co-author leaves."""
    authors.remove_coauthor(user := signed_in(request), managed(user, pack), username)
    return Response(status=204)


@extend_schema("hand_over_pack", request=Author, responses=_CHANGED)
@api_view(["PUT"])
@permission_classes([IsAuthenticated])
def hand_over(request: Request, pack: str) -> Response:
    """Makes a co-author the owner, and the owner a co-author."""
    stored = managed(user := signed_in(request), pack)
    authors.hand_over(user, stored, given(Author, request)["username"])
    return _described(stored)
