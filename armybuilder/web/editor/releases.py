"""Publishing a draft, and moving it to newer or other bases."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from armybuilder.accounts.visitors import signed_in
from armybuilder.jobs import drafting
from armybuilder.printing.compose.layouts import lint_layouts
from armybuilder.web.editor.forms.offers import LICENCES
from armybuilder.web.editor.pages import MOST_FLAWS_SHOWN, draft_view, linked, page, url_of
from armybuilder.web.queries import optional_number, page_of, param
from catalog.drafts import rebasing, releasing
from catalog.drafts.models import Draft
from catalog.drafts.opening import game_of_draft
from catalog.library.access import companions, matching, newest_of, offered
from catalog.packs.problems import BadInput

CHANGES_A_PAGE = 100
PACKS_A_PAGE = 25
AUDIENCES = {
    "public": "Anyone can find it in the library.",
    "unlisted": "Only those who have its link.",
    "private": "Only its authors.",
}


@draft_view("GET", "POST")
def publish(request: HttpRequest, draft: Draft) -> HttpResponse:
    typed = {
        key: str(request.POST.get(key, "")).strip() for key in ("licence", "credit", "version", "notes", "visibility")
    }
    errors = []
    if request.method == "POST":
        try:
            release = drafting.publish(
                draft, signed_in(request), based_on=optional_number(request, "revision"), **typed
            )
            messages.info(request, f"Published {release}.")
            return redirect(f"{reverse('pack', args=[draft.pack.slug])}?release={release.number}")
        except BadInput as refusal:
            errors = [problem.message for problem in refusal.problems[:MOST_FLAWS_SHOWN]]
    outlook, pack = releasing.outlook(draft, lint_layouts), game_of_draft(draft).pack
    usual = {
        "licence": pack.get("licence"),
        "credit": pack.get("credit") or signed_in(request).get_username(),
        "version": outlook.version,
        "visibility": outlook.last.visibility if outlook.last else "public",
    }
    context = {
        "outlook": outlook,
        "flaws": linked(draft, outlook.errors[:MOST_FLAWS_SHOWN]),
        "page": page_of(request, outlook.comparison.changes, CHANGES_A_PAGE),
        "typed": typed if request.method == "POST" else usual,
        "errors": [] if outlook.errors else errors,
        "licences": LICENCES,
        "audiences": AUDIENCES,
    }
    return page(request, draft, "publish.html", context, 400 if errors else 200)


@draft_view("GET", "POST")
def bases(request: HttpRequest, draft: Draft) -> HttpResponse:
    user, add, drop = signed_in(request), param(request, "add"), param(request, "drop")
    if request.method == "POST":
        theirs = [key for key, choice in request.POST.items() if choice == "theirs"]
        based_on = optional_number(request, "revision") or 0
        moved = rebasing.move(draft, user, lint_layouts, theirs, based_on=based_on, add=add, drop=drop)
        return redirect(url_of(draft, "draft-health" if moved.errors else "draft"))
    try:
        move = rebasing.plan(draft, user, lint_layouts, add=add, drop=drop)
    except BadInput as refusal:
        return _chooser(request, draft, [problem.message for problem in refusal.problems])
    if not move.edits:
        return _chooser(request, draft, [])
    context = {
        "move": move,
        "add": add,
        "drop": drop,
        "page": page_of(request, move.comparison.changes, CHANGES_A_PAGE),
        "flaws": linked(draft, move.errors[:MOST_FLAWS_SHOWN]),
    }
    return page(request, draft, "move.html", context)


@draft_view("GET")
def choose_bases(request: HttpRequest, draft: Draft) -> HttpResponse:
    return _chooser(request, draft, [])


def _chooser(request: HttpRequest, draft: Draft, errors: list[str]) -> HttpResponse:
    user, pack, words = signed_in(request), game_of_draft(draft).pack, param(request, "q")
    found = companions(user, pack.layers[0].id, words) if pack.bases else matching(newest_of(offered(user)), words)
    context = {
        "bases": list(zip(pack.bases, rebasing.bases_of(draft, user), strict=True)),
        "page": page_of(request, found.exclude(pack__slug__in=[layer.id for layer in pack.layers]), PACKS_A_PAGE),
        "errors": errors,
    }
    return page(request, draft, "bases.html", context, 400 if errors else 200)
