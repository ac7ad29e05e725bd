"""Publishing a draft, and moving it to newer bases."""

from dataclasses import asdict

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from armybuilder.api.drafts import shapes
from armybuilder.api.drafts.requests import author, draft_of
from armybuilder.api.shapes import answers, asked, given
from armybuilder.jobs import drafting
from armybuilder.printing.compose.layouts import lint_layouts
from catalog.drafts import rebasing, releasing
from catalog.drafts.models import Draft


class Publish(APIView):
    @extend_schema("preview_draft_release", responses=answers(shapes.Outlook))
    def get(self, request: Request, pack: str) -> Response:
        """What the next release would change, and the problems that stand in its way."""
        outlook = releasing.outlook(draft := draft_of(request, pack), lint_layouts)
        about = {"revision": draft.revision, "release": outlook.number, "version": outlook.version}
        return Response({**about, **outlook.comparison.as_json(), "problems": [*map(asdict, outlook.errors)]})

    @extend_schema("publish_draft", request=shapes.Publication, responses=answers(shapes.PublishedDraft, 201))
    def post(self, request: Request, pack: str) -> Response:
        """Publishes it. With `revision`, only if it has not changed since."""
        draft, terms = draft_of(request, pack), given(shapes.Publication, request)
        release = drafting.publish(draft, author(request), based_on=terms.pop("revision", None), **terms)
        return Response(
            {"id": pack, "release": release.number, "digest": release.digest, "changes": release.changes}, 201
        )


class Bases(APIView):
    @extend_schema(
        "preview_draft_move",
        parameters=asked(add="The id of a pack to build on too.", drop="The id of a base to do without."),
        responses=answers(shapes.BaseMove),
    )
    def get(self, request: Request, pack: str) -> Response:
        """Its bases, and the changes and conflicts that their newest releases, or `add` and `drop`, would bring."""
        draft = draft_of(request, pack)
        add, drop = (request.query_params.get(key, "") for key in ("add", "drop"))
        return _move(draft, rebasing.plan(draft, author(request), lint_layouts, add=add, drop=drop))

    @extend_schema("move_draft", request=shapes.BaseChoice, responses=answers(shapes.BaseMove))
    def post(self, request: Request, pack: str) -> Response:
        """Makes that move, in one step."""
        draft, terms = draft_of(request, pack), given(shapes.BaseChoice, request)
        based_on = terms.pop("revision")
        return _move(draft, rebasing.move(draft, author(request), lint_layouts, based_on=based_on, **terms))


def _move(draft: Draft, move: rebasing.Move) -> Response:
    bases = [{"name": base.name, "release": base.number, "newer": new and new.number} for base, new in move.bases]
    found = {"conflicts": [*map(asdict, move.disputes)], "problems": [*map(asdict, move.errors)]}
    return Response({"revision": draft.revision, "bases": bases, "changes": move.comparison.sentences(), **found})
