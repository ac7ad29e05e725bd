"""Importing a spreadsheet or stat blocks into a draft, and exporting it."""

from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from armybuilder.accounts.visitors import signed_in
from armybuilder.rosters.downloads import pack_file
from armybuilder.web.editor.pages import draft_view, page, url_of
from armybuilder.web.queries import optional_number, param
from catalog.drafts import importing
from catalog.drafts.models import Draft
from catalog.drafts.opening import game_of_draft
from catalog.exchange.columns import targets
from catalog.exchange.exports import PACK_TYPES
from catalog.exchange.imports.model import Plan
from catalog.exchange.imports.previews import column_meaning
from catalog.exchange.imports.reading import EXTENSIONS
from catalog.packs.games import Game
from catalog.packs.problems import BadInput
from catalog.packs.reading import LARGEST_FILE

_COLUMN = "column:"
# What a column of a new kind can be made to mean.
_USUAL = ("Name", "Text", "Points", "Max", "Faction", "Type")
ENCODINGS = {
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp932": "Japanese",
    "gbk": "Chinese",
}


def uploaded(request: HttpRequest) -> tuple[str, bytes]:
    file = request.FILES.get("file")
    content = file.read(LARGEST_FILE + 1) if file else str(request.POST.get("text", "")).encode(errors="replace")
    importing.expect_usable(content)
    return (file.name or "Upload") if file else importing.PASTED, content


@draft_view("GET", "POST")
def upload(request: HttpRequest, draft: Draft) -> HttpResponse:
    errors = []
    if request.method == "POST":
        try:
            kept = importing.keep(draft, *uploaded(request))
            return redirect(url_of(draft, "draft-preview", kept.pk) + _kind(request))
        except BadInput as refusal:
            errors = [str(problem) for problem in refusal.problems]
    context = {"game": game_of_draft(draft), "types": PACK_TYPES, "extensions": EXTENSIONS, "errors": errors}
    return page(request, draft, "import.html", context, 400 if errors else 200)


@draft_view("GET", "POST")
def preview(request: HttpRequest, draft: Draft, number: int) -> HttpResponse:
    file, game = importing.kept(draft, number), game_of_draft(draft)
    mapping = {key.removeprefix(_COLUMN): param(request, key) for key in request.GET if key.startswith(_COLUMN)}
    encoding = word if (word := param(request, "encoding")) in ENCODINGS else ""
    choices = importing.Choices(param(request, "kind"), mapping, bool(param(request, "add_new")), encoding)
    context: dict[str, Any] = {"upload": file, "choices": choices, "game": game, "encodings": ENCODINGS, "errors": []}
    context["pasted"] = bytes(file.content).decode(errors="replace") if file.name == importing.PASTED else ""
    if request.method == "POST":
        try:
            remove = {"remove": True, "keep": False}.get(param(request, "missing"))
            based_on = optional_number(request, "revision") or 0
            plan, step = importing.carry_out(
                draft, signed_in(request), file, choices, based_on=based_on, remove_missing=remove
            )
            if step is None:
                messages.info(request, "Nothing needed changing.")
            return redirect(url_of(draft, "draft-list", plan.sheets[0].kind.id))
        except BadInput as refusal:
            context["errors"] = [str(problem) for problem in refusal.problems]
    try:
        plan, mapping = importing.preview(draft, file, choices)
        context |= {"plan": plan, "sheets": _sheets(game, plan, mapping)}
    except BadInput as refusal:
        context["errors"] = [str(problem) for problem in refusal.problems]
    return page(request, draft, "preview.html", context, 400 if context["errors"] else 200)


@draft_view("GET")
def export(request: HttpRequest, draft: Draft) -> HttpResponse:
    extension = param(request, "type")
    whole = extension in (".zip", ".yaml", ".json")
    return pack_file(game_of_draft(draft), extension.lstrip("."), "" if whole else param(request, "kind"))


def _kind(request: HttpRequest) -> str:
    return f"?{urlencode({'kind': kind})}" if (kind := param(request, "kind")) else ""


def _sheets(game: Game, plan: Plan, mapping: dict[str, str]) -> list[dict[str, Any]]:
    """For each sheet, what its columns could hold, and each column with how it was read."""
    return [
        {
            "sheet": sheet,
            "unsettled": bool(mapping or plan.unknown) or any(not fault.row for fault in plan.faults),
            "targets": list(targets(game, game.kinds[sheet.kind.id])) if sheet.kind.id in game.kinds else _USUAL,
            "columns": [
                (column, column_meaning(sheet, column), mapping.get(column.heading, ""), texts[:3])
                for column in sheet.columns
                if (texts := sheet.listing.texts(column.index)) or column.target
            ],
        }
        for sheet in plan.sheets
    ]
