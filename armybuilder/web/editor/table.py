"""All of one kind as a table, which edits many at once."""

from typing import Any, NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from armybuilder.accounts.visitors import signed_in
from armybuilder.printing.compose.layouts import lint_layouts
from armybuilder.web.editor.forms.offers import by_name
from armybuilder.web.editor.pages import draft_view, linked, page
from armybuilder.web.queries import optional_number, page_of, param
from catalog.drafts import editing
from catalog.drafts.listing import listed
from catalog.drafts.merging import Conflict
from catalog.drafts.models import Draft
from catalog.drafts.opening import game_of_draft
from catalog.drafts.pieces import Data, Flaw, as_list, group_of
from catalog.drafts.trials import Refused
from catalog.packs import sentences
from catalog.packs.games import Game
from catalog.packs.model import Field
from catalog.packs.schemas import FLAGS

A_PAGE = 40
# Django refuses a form of more than 1,000 values.
MOST_CELLS = 900
MOST_OFFERED = 200
_IN_A_CELL = ("text", "prose", "number", "cost", "limit", "flag", "choice", "link")


class Cell(NamedTuple):
    """`offers` is the id of the field whose names it suggests."""

    name: str
    text: str
    type: str
    label: str
    offers: str
    errors: str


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
    edited = {
        ref: value for ref in before if (value := _edited(request, game, ref, before[ref], columns)) != before[ref]
    }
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
            flaws = [Flaw(c.sentence, ref, c.path) for ref, each in conflict.clashes.items() for c in each]
    context = {
        "kind": kind,
        "columns": [(field, _offered(game, field)) for field in columns],
        "page": found,
        "revision": based_on,
        "rows": [(ref, _cells(game, ref, value, columns, flaws)) for ref, value in (before | edited).items()],
        "flaws": linked(draft, flaws),
        "forceable": forceable,
    }
    return page(request, draft, "table.html", context, status)


def _offered(game: Game, field: Field) -> list[str]:
    linked_to = game.by_kind.get(field.to, [])[:MOST_OFFERED]
    return [choice.name for choice in field.choices] or [entry.name for entry in linked_to]


def _text(game: Game, value: Data, field: Field) -> str:
    given = value.get("fields", {}).get(field.id)
    given = [by_name(game, word) for word in as_list(given)] if field.type == "link" and given else given
    text = " ".join(sentences.in_words(given).splitlines())
    return ("yes" if FLAGS.get(text.lower(), field.default) else "no") if field.type == "flag" else text


def _edited(request: HttpRequest, game: Game, ref: str, value: Data, columns: list[Field]) -> Data:
    if f"{ref}:" not in request.POST:
        return value
    fields: dict[str, Any] = dict(value.get("fields", {}))
    for field in columns:
        typed = str(
            request.POST.get(f"{ref}:{field.id}", "no" if field.type == "flag" else _text(game, value, field))
        ).strip()
        if typed != _text(game, value, field):
            fields |= {field.id: typed}
    fields = {key: item for key, item in fields.items() if item != ""}
    rest = {key: item for key, item in value.items() if key != "fields" or not item}
    return rest | {"name": str(request.POST[f"{ref}:"]).strip()} | ({"fields": fields} if fields else {})


def _cells(game: Game, ref: str, value: Data, columns: list[Field], flaws: list[Flaw]) -> list[Cell]:
    def errors(path: str) -> str:
        return " ".join(flaw.message for flaw in flaws if flaw.ref == ref and f"{flaw.path}/".startswith(f"{path}/"))

    name = value.get("name", "")
    cells = [Cell(f"{ref}:", name, "name", f"{name}: Name", "", errors("name"))]
    for field in columns:
        offers, label = field.id if field.type in ("choice", "link") else "", f"{name}: {field.label}"
        cells.append(
            Cell(
                f"{ref}:{field.id}", _text(game, value, field), field.type, label, offers, errors(f"fields/{field.id}")
            )
        )
    return cells
