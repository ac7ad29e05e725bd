"""All of one kind: as a list, and as a table that edits many at once. Also deleting and restoring."""

from dataclasses import dataclass
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from armybuilder.accounts.visitors import signed_in
from armybuilder.printing.compose.layouts import lint_layouts
from armybuilder.web.editor.pages import draft_view, linked, page, url_of
from armybuilder.web.queries import optional_number, page_of, param
from catalog.drafts import editing, sentences
from catalog.drafts.listing import listed, title_of
from catalog.drafts.merging import Conflict
from catalog.drafts.models import Draft
from catalog.drafts.opening import game_of_draft
from catalog.drafts.pieces import DECLARED, Data, Flaw, group_of
from catalog.drafts.trials import Refused
from catalog.engine.numbers import show_number
from catalog.packs.display import shown
from catalog.packs.games import Game
from catalog.packs.model import Field
from catalog.packs.schemas import FLAGS
from catalog.packs.words import capitalised

A_PAGE = 40
# Django refuses a form of more than 1,000 values.
MOST_CELLS = 900
MOST_OFFERED = 200
_IN_A_CELL = ("text", "prose", "number", "cost", "limit", "flag", "choice", "link")


@dataclass(frozen=True, slots=True)
class Cell:
    name: str
    text: str
    field: Field | None
    errors: list[str]


@draft_view("GET")
def listing(request: HttpRequest, draft: Draft, group: str) -> HttpResponse:
    if not editing.is_group(draft, group):
        return redirect(url_of(draft))
    game = game_of_draft(draft)
    found, kind = page_of(request, listed(game, group, param(request, "q")), A_PAGE), game.kinds.get(group)
    context = {
        "group": group,
        "kind": kind,
        "title": kind.plural if kind else capitalised(DECLARED[group]),
        "one": kind.name.lower() if kind else group,
        "page": found,
        "rows": [(row, _gist(game, row.ref)) for row in found],
    }
    return page(request, draft, "list.html", context)


@draft_view("GET", "POST")
def table(request: HttpRequest, draft: Draft, group: str) -> HttpResponse:
    game = game_of_draft(draft)
    if (kind := game.kinds.get(group)) is None:
        raise Http404("This draft has no such kind.")
    columns = [field for field in kind.fields.values() if field.type in _IN_A_CELL and not field.formula]
    rows = [row.ref for row in listed(game, group, param(request, "q")) if row.standing != "removed"]
    found = page_of(request, rows, min(A_PAGE, MOST_CELLS // (len(columns) + 2)))
    refs = request.POST.getlist("row")[:A_PAGE] or list(found)
    based_on = optional_number(request, "revision") or draft.revision
    stored = editing.read_all(draft, [ref for ref in refs if group_of(ref) == group], based_on)
    before = {ref: value for ref, value in stored.items() if value}
    edited = {ref: value for ref in before if (value := _edited(request, ref, before[ref], columns)) != before[ref]}
    flaws, forceable, status = list[Flaw](), False, 200
    if request.method == "POST":
        try:
            force = bool(param(request, "force"))
            editing.save(draft, signed_in(request), edited, based_on=based_on, check=lint_layouts, force=force)
            return redirect(request.get_full_path())
        except Refused as refusal:
            flaws, forceable, status = refusal.flaws, refusal.forceable, 400
        except Conflict as conflict:
            based_on, edited, status = conflict.revision, conflict.values, 409
            before = {ref: value or before[ref] for ref, value in editing.read_all(draft, before).items()}
            flaws = [Flaw(sentences.clash(c), ref, c.path) for ref, each in conflict.clashes.items() for c in each]
    context = {
        "kind": kind,
        "columns": [(field, _offered(game, field)) for field in columns],
        "page": found,
        "revision": based_on,
        "rows": [(ref, _cells(ref, value, columns, flaws)) for ref, value in (before | edited).items()],
        "flaws": linked(draft, flaws),
        "forceable": forceable,
    }
    return page(request, draft, "table.html", context, status)


@draft_view("POST")
def delete(request: HttpRequest, draft: Draft, ref: str) -> HttpResponse:
    try:
        editing.delete(draft, signed_in(request), ref, force=bool(param(request, "force")))
    except Refused as refusal:
        uses = linked(draft, refusal.flaws)
        context = {"title": title_of(game_of_draft(draft), ref), "ref": ref, "uses": uses[:A_PAGE], "count": len(uses)}
        return page(request, draft, "delete.html", context, 409)
    return _back(draft, ref)


@draft_view("POST")
def restore(request: HttpRequest, draft: Draft, ref: str) -> HttpResponse:
    editing.restore(draft, signed_in(request), ref)
    return _back(draft, ref)


@draft_view("POST")
def put_first(request: HttpRequest, draft: Draft, ref: str) -> HttpResponse:
    editing.put_first(draft, signed_in(request), ref)
    return _back(draft, ref)


def _back(draft: Draft, ref: str) -> HttpResponse:
    rule = group_of(ref) == "rule"
    return redirect(url_of(draft, "draft-edit", "rules") if rule else url_of(draft, "draft-list", group_of(ref) or ref))


def _gist(game: Game, ref: str) -> str:
    group, _, id = ref.partition("/")
    if group == "kind" and (kind := game.kinds.get(id)):
        return " · ".join(filter(None, (capitalised(kind.role), ", ".join(f.label for f in kind.fields.values()))))
    if group == "format" and (format := game.formats.get(id)):
        limits = [(limit.default, game.currencies[currency]) for currency, limit in format.limits.items()]
        return ", ".join(f"{show_number(most)} {of.name}" for most, of in limits if most is not None) or format.text
    if (entry := game.entries.get(ref)) is None:
        return ""
    given = [
        (f, shown(entry.stats[f.id], f)) for f in entry.kind.fields.values() if f.type in ("choice", "link", "cost")
    ]
    return " · ".join(f"{text} {f.short}" if f.type == "cost" else text for f, text in given if text) or entry.text


def _offered(game: Game, field: Field) -> list[str]:
    linked_to = game.by_kind.get(field.to, [])[:MOST_OFFERED]
    return [choice.name for choice in field.choices] or [entry.name for entry in linked_to]


def _text(value: Data, field: Field) -> str:
    text = " ".join(sentences.in_words(value.get("fields", {}).get(field.id)).splitlines())
    return ("yes" if FLAGS.get(text.lower(), field.default) else "no") if field.type == "flag" else text


def _edited(request: HttpRequest, ref: str, value: Data, columns: list[Field]) -> Data:
    if f"{ref}:" not in request.POST:
        return value
    fields: dict[str, Any] = dict(value.get("fields", {}))
    for field in columns:
        typed = str(
            request.POST.get(f"{ref}:{field.id}", "no" if field.type == "flag" else _text(value, field))
        ).strip()
        if typed != _text(value, field):
            fields |= {field.id: typed}
    fields = {key: item for key, item in fields.items() if item != ""}
    rest = {key: item for key, item in value.items() if key != "fields" or not item}
    return rest | {"name": str(request.POST[f"{ref}:"]).strip()} | ({"fields": fields} if fields else {})


def _cells(ref: str, value: Data, columns: list[Field], flaws: list[Flaw]) -> list[Cell]:
    def errors(path: str) -> list[str]:
        return [flaw.message for flaw in flaws if flaw.ref == ref and f"{flaw.path}/".startswith(f"{path}/")]

    cells = [Cell(f"{ref}:{field.id}", _text(value, field), field, errors(f"fields/{field.id}")) for field in columns]
    return [Cell(f"{ref}:", value.get("name", ""), None, errors("name")), *cells]
