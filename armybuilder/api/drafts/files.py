"""Files into and out of a draft."""

from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view, parser_classes
from rest_framework.parsers import JSONParser, MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from armybuilder.api.drafts import shapes
from armybuilder.api.drafts.requests import author, draft_of
from armybuilder.api.shapes import FILE, answers, asked, given
from armybuilder.jobs import drafting
from armybuilder.printing.images import MAX_BYTES
from armybuilder.rosters.downloads import pack_file
from catalog.drafts import importing
from catalog.drafts.models import Upload
from catalog.drafts.opening import game_of_draft
from catalog.exchange.imports.previews import describe_plan
from catalog.packs.reading import LARGEST_FILE


@extend_schema("import_into_draft", request=shapes.SheetImport, responses=answers(shapes.ImportPlan))
@api_view(["POST"])
@parser_classes([JSONParser, MultiPartParser])
def import_sheet(request: Request, pack: str) -> Response:
    """Previews a spreadsheet or stat blocks, with every fault. With `apply`, imports them in one step."""
    draft, terms = draft_of(request, pack), given(shapes.SheetImport, request)
    file = terms.get("file")
    importing.expect_usable(content := file.read(LARGEST_FILE + 1) if file else terms["text"].encode())
    upload = Upload(name=file.name if file else importing.PASTED, content=content)
    choices, step = importing.Choices(*(terms[key] for key in ("kind", "mapping", "add_new", "encoding"))), None
    if terms["apply"]:
        based_on = terms.get("revision", draft.revision)
        remove = {"remove": True, "keep": False}.get(terms.get("missing", ""))
        plan, step = importing.carry_out(
            draft, author(request), upload, choices, based_on=based_on, remove_missing=remove
        )
    else:
        plan, _ = importing.preview(draft, upload, choices)
    return Response({"revision": draft.revision, "saved": step is not None, **describe_plan(plan)})


@extend_schema("export_draft", parameters=asked(kind="For a type that holds one kind."), responses=answers(FILE))
@api_view(["GET"])
def export(request: Request, pack: str, extension: str) -> HttpResponse:
    """The draft as zip, yaml, json, xlsx, csv, tsv, txt, md or bbcode."""
    return pack_file(game_of_draft(draft_of(request, pack)), extension, request.query_params.get("kind", ""))


@extend_schema("add_draft_art", request=shapes.NewArt, responses=answers(shapes.DraftArt, 201))
@api_view(["POST"])
@parser_classes([MultiPartParser])
def add_art(request: Request, pack: str) -> Response:
    """Takes in a picture: checked, stripped of metadata and resized."""
    draft = draft_of(request, pack)
    return Response(
        {"file": drafting.add_art(draft, given(shapes.NewArt, request)["picture"].read(MAX_BYTES + 1))}, 201
    )
