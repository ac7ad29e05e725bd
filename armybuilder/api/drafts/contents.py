"""Drafts, what is in them, and their history."""

from dataclasses import asdict
from typing import Any

from django.http import Http404
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view
from rest_framework.generics import GenericAPIView
from rest_framework.parsers import JSONParser, MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from armybuilder.api.drafts import shapes
from armybuilder.api.drafts.requests import author, draft_of
from armybuilder.api.shapes import answers, asked, given
from armybuilder.jobs import drafting
from armybuilder.printing.compose.layouts import lint_layouts
from catalog.describing import describe_game
from catalog.drafts import access, editing, history, starting
from catalog.drafts.items import inherited
from catalog.drafts.listing import listed
from catalog.drafts.mentions import users_of
from catalog.drafts.merging import Conflict
from catalog.drafts.models import Draft, Step
from catalog.drafts.opening import game_of_draft, outline_game
from catalog.drafts.pieces import Data
from catalog.library.access import release_of
from catalog.library.uploads import LARGEST_UPLOAD

_SEARCH = asked(q="Words to search for.")
_SAVED = answers(shapes.DraftItem, 200, 409)


def summary(draft: Draft) -> dict[str, Any]:
    return {"id": draft.pack.slug, "name": draft.name, "revision": draft.revision}


class Drafts(GenericAPIView[Draft]):
    parser_classes = (JSONParser, MultiPartParser)

    @extend_schema("list_drafts", parameters=_SEARCH, responses=answers(shapes.DraftSummary(many=True)))
    def get(self, request: Request) -> Response:
        """The drafts that you own or co-author."""
        page = self.paginate_queryset(access.drafts_of(author(request), request.query_params.get("q", "")))
        return self.get_paginated_response([summary(draft) for draft in page or ()])

    @extend_schema("start_draft", request=shapes.NewDraft, responses=answers(shapes.DraftSummary, 201))
    def post(self, request: Request) -> Response:
        """Starts one from a file, as a copy, on top of other packs or, with none of those, as a new game."""
        user, terms = author(request), given(shapes.NewDraft, request)
        if file := terms.get("file"):
            draft = drafting.start_from_file(user, file.name, file.read(LARGEST_UPLOAD + 1))
        elif terms["copy_of"]:
            draft = starting.copy_of(user, terms["name"], release_of(user, terms["copy_of"]))
        elif terms["builds_on"] or terms["empty"]:
            draft = starting.on_top_of(user, terms["name"], [release_of(user, pack) for pack in terms["builds_on"]])
        else:
            draft = starting.new_game(user, terms["name"])
        return Response(summary(draft), 201)


class OneDraft(APIView):
    @extend_schema("read_draft", responses=answers(shapes.DraftDetail))
    def get(self, request: Request, pack: str) -> Response:
        """Its revision, and its currencies, factions, formats and kinds."""
        draft = draft_of(request, pack)
        return Response(summary(draft) | {"game": describe_game(game_of_draft(draft))})

    @extend_schema("discard_draft", responses=answers(None, 204))
    def delete(self, request: Request, pack: str) -> Response:
        """Discards it for good. Its releases stay."""
        starting.discard(access.owned(author(request), pack))
        return Response(status=204)


class Section(APIView):
    @extend_schema("read_draft_section", responses=answers(shapes.DraftItem))
    def get(self, request: Request, pack: str, section: str) -> Response:
        """One of about, rules, reference, rolls, combat, sheets, match and examples."""
        return _item(draft_of(request, pack), section)

    @extend_schema("save_draft_section", request=shapes.ItemEdit, responses=_SAVED)
    def put(self, request: Request, pack: str, section: str) -> Response:
        """Saves it, merged with what others have changed since `revision`."""
        return _put(request, draft_of(request, pack), section)


class Items(GenericAPIView[Draft]):
    @extend_schema("list_draft_items", parameters=_SEARCH, responses=answers(shapes.ListedItem(many=True)))
    def get(self, request: Request, pack: str, group: str) -> Response:
        """The entries of a kind or, for the groups kind, format and currency, those."""
        if not editing.is_group(draft := draft_of(request, pack), group):
            raise Http404("This draft has no such kind.")
        page: Any = self.paginate_queryset(listed(game_of_draft(draft), group, request.query_params.get("q", "")))
        return self.get_paginated_response([asdict(row) for row in page])

    @extend_schema("add_draft_item", request=shapes.NewItem, responses=answers(shapes.DraftItem, 201))
    def post(self, request: Request, pack: str, group: str) -> Response:
        """Adds one."""
        draft, terms = draft_of(request, pack), given(shapes.NewItem, request)
        ref = editing.add(draft, author(request), group, terms["value"], check=lint_layouts, force=terms["force"])
        return _item(draft, ref, 201)


class Item(APIView):
    @extend_schema("read_draft_item", responses=answers(shapes.DraftItem))
    def get(self, request: Request, pack: str, group: str, id: str) -> Response:
        """As it is with the draft's patch, if it is inherited."""
        return _item(draft_of(request, pack), f"{group}/{id}")

    @extend_schema("save_draft_item", request=shapes.ItemEdit, responses=_SAVED)
    def put(self, request: Request, pack: str, group: str, id: str) -> Response:
        """Saves its whole value, merged with what others have changed since `revision`. A clash is a 409."""
        return _put(request, draft_of(request, pack), f"{group}/{id}")

    @extend_schema(
        "delete_draft_item",
        parameters=asked(force="true deletes it even if it is in use."),
        responses=answers(shapes.DraftSummary),
    )
    def delete(self, request: Request, pack: str, group: str, id: str) -> Response:
        """Deletes it or, if it is inherited, removes it. The group rule removes a base's rule by its id."""
        force = request.query_params.get("force") == "true"
        editing.delete(draft := draft_of(request, pack), author(request), f"{group}/{id}", force=force)
        return Response(summary(draft))


class History(GenericAPIView[Step]):
    @extend_schema("list_draft_steps", parameters=_SEARCH, responses=answers(shapes.DraftStep(many=True)))
    def get(self, request: Request, pack: str) -> Response:
        """Its steps, the newest first."""
        page = self.paginate_queryset(history.steps_of(draft_of(request, pack), request.query_params.get("q", "")))
        return self.get_paginated_response([_step(step) for step in page or ()])


@extend_schema("save_draft_items", request=shapes.ItemEdits, responses=answers(shapes.DraftSummary, 200, 409))
@api_view(["PUT"])
def save_many(request: Request, pack: str) -> Response:
    """Saves several things in one step."""
    draft, terms = draft_of(request, pack), given(shapes.ItemEdits, request)
    return _save(request, draft, terms["values"], terms) or Response(summary(draft))


@extend_schema("list_draft_item_uses", responses=answers(shapes.Uses))
@api_view(["GET"])
def uses(request: Request, pack: str, group: str, id: str) -> Response:
    """What names it."""
    return Response({"uses": users_of(game_of_draft(draft_of(request, pack)), f"{group}/{id}")})


@extend_schema("restore_draft_item", request=None, responses=answers(shapes.DraftSummary))
@api_view(["POST"])
def restore(request: Request, pack: str, group: str, id: str) -> Response:
    """Drops its patch, or its removal."""
    editing.restore(draft := draft_of(request, pack), author(request), f"{group}/{id}")
    return Response(summary(draft))


@extend_schema("put_draft_item_first", request=None, responses=answers(shapes.DraftSummary))
@api_view(["POST"])
def put_first(request: Request, pack: str, group: str, id: str) -> Response:
    """Puts it first among the draft's own. A game's first format is its default."""
    editing.put_first(draft := draft_of(request, pack), author(request), f"{group}/{id}")
    return Response(summary(draft))


@extend_schema("undo_draft_step", request=None, responses=answers(shapes.DraftSummary))
@api_view(["POST"])
def undo(request: Request, pack: str, revision: int) -> Response:
    """Undoes one step, and keeps those after it."""
    history.undo(draft := draft_of(request, pack), author(request), revision)
    return Response(summary(draft))


def _item(draft: Draft, ref: str, status: int = 200) -> Response:
    if (value := editing.read(draft, ref)) is None:
        raise Http404("This draft has no such entry or section.")
    base = inherited(outline_game(draft), ref) or None
    return Response({"ref": ref, "revision": draft.revision, "value": value, "base": base}, status)


def _put(request: Request, draft: Draft, ref: str) -> Response:
    terms = given(shapes.ItemEdit, request)
    return _save(request, draft, {ref: terms["value"]}, terms) or _item(draft, ref)


def _save(request: Request, draft: Draft, values: dict[str, Data], terms: dict[str, Any]) -> Response | None:
    """The refusal, if there is a conflict."""
    try:
        editing.save(
            draft, author(request), values, based_on=terms["revision"], check=lint_layouts, force=terms["force"]
        )
    except Conflict as conflict:
        clashes = [{"ref": ref, **asdict(clash)} for ref, found in conflict.clashes.items() for clash in found]
        about = {"revision": conflict.revision, "clashes": clashes, "merged": conflict.values}
        return Response({"detail": str(conflict), **about}, 409)
    return None


def _step(step: Step) -> dict[str, Any]:
    about = {name: getattr(step, name) for name in ("revision", "summary", "created")}
    return about | {"author": step.author and step.author.get_username(), "undone": hasattr(step, "undone_by")}
