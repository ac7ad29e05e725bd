"""All of one kind as a list, and deleting, restoring or moving one of them."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from armybuilder.accounts.visitors import signed_in
from armybuilder.web.editor.pages import draft_view, linked, page, url_of
from armybuilder.web.queries import page_of, param
from catalog.drafts import editing
from catalog.drafts.listing import TITLES, listed, title_of
from catalog.drafts.models import Draft
from catalog.drafts.opening import game_of_draft
from catalog.drafts.pieces import group_of
from catalog.drafts.trials import Refused
from catalog.engine.numbers import show_number
from catalog.packs.display import shown
from catalog.packs.games import Game
from catalog.packs.words import capitalised

A_PAGE = 40


@draft_view("GET")
def listing(request: HttpRequest, draft: Draft, group: str) -> HttpResponse:
    if not editing.is_group(draft, group):
        return redirect(url_of(draft))
    game = game_of_draft(draft)
    found, kind = page_of(request, listed(game, group, param(request, "q")), A_PAGE), game.kinds.get(group)
    context = {
        "group": group,
        "kind": kind,
        "title": kind.plural if kind else TITLES[group],
        "one": kind.name.lower() if kind else group,
        "page": found,
        "rows": [(row, _gist(game, row.ref)) for row in found],
    }
    return page(request, draft, "list.html", context)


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
