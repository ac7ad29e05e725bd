"""An author's drafts: starting one, its contents, its history, and discarding it."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_http_methods, require_safe

from armybuilder.accounts.visitors import signed_in, visitor
from armybuilder.jobs import drafting
from armybuilder.printing.errors import PrintError
from armybuilder.web.editor.imports import uploaded
from armybuilder.web.editor.pages import draft_view, page, url_of
from armybuilder.web.queries import page_of, param
from catalog.drafts import access, history, importing, rebasing, starting
from catalog.drafts.models import Draft
from catalog.drafts.opening import game_of_draft
from catalog.exchange.imports.reading import EXTENSIONS
from catalog.library.access import authored, newest_of, offered, release_of
from catalog.library.releases import numbered, pack_with
from catalog.library.uploads import LARGEST_UPLOAD
from catalog.packs.problems import BadInput
from catalog.searching import search

A_PAGE = 25
MOST_BASES_SHOWN = 60


@require_safe
def mine(request: HttpRequest) -> HttpResponse:
    user = visitor(request).user
    context = {
        "page": page_of(request, access.drafts_of(user, param(request, "q")), A_PAGE),
        "undrafted": newest_of(offered(user).filter(pack__in=authored(user).filter(draft=None)))[:A_PAGE],
    }
    return render(request, "editor/drafts.html", context)


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def start(request: HttpRequest) -> HttpResponse:
    errors = []
    if request.method == "POST":
        try:
            return redirect(_started(request))
        except BadInput as refusal:
            errors = [problem.message if problem.file == "about/name" else str(problem) for problem in refusal.problems]
        except PrintError as refusal:
            errors = [str(refusal)]
    chosen = (request.POST or request.GET).getlist("base")
    releases = newest_of(offered(signed_in(request)))
    shown = [
        *releases.filter(pack__slug__in=chosen),
        *releases.filter(name__icontains=param(request, "q"))[:MOST_BASES_SHOWN],
    ]
    context = {
        "errors": errors,
        "how": param(request, "how") or "base",
        "name": param(request, "name"),
        "chosen": chosen,
        "extensions": EXTENSIONS,
        "releases": list(dict.fromkeys(shown)),
    }
    return render(request, "editor/start.html", context, status=400 if errors else 200)


@draft_view("GET")
def contents(request: HttpRequest, draft: Draft) -> HttpResponse:
    game, words = game_of_draft(draft), param(request, "q")
    kinds = sorted(game.kinds.values(), key=lambda kind: ("unit", "option", "faction", "reference").index(kind.role))
    context = {
        "game": game,
        "kinds": [(kind, len(game.by_kind[kind.id])) for kind in kinds],
        "unit_kind": next((kind for kind in kinds if kind.role == "unit"), None),
        "bare": not game.with_role("unit"),
        "unlimited": game.currencies and not game.layers.group("format"),
        "bases": rebasing.bases_of(draft, signed_in(request)),
        "release": numbered(draft.pack).first(),
        "page": page_of(request, search(game, words), A_PAGE) if words else None,
    }
    return page(request, draft, "contents.html", context)


@draft_view("GET")
def steps(request: HttpRequest, draft: Draft) -> HttpResponse:
    found = page_of(request, history.steps_of(draft, param(request, "q")), A_PAGE)
    return page(request, draft, "history.html", {"page": found})


@draft_view("POST")
def undo(request: HttpRequest, draft: Draft, revision: int) -> HttpResponse:
    history.undo(draft, signed_in(request), revision)
    back = param(request, "next")
    return redirect(back if back.startswith("/") and url_has_allowed_host_and_scheme(back, None) else url_of(draft))


@draft_view("GET", "POST")
def discard(request: HttpRequest, draft: Draft) -> HttpResponse:
    access.owned(signed_in(request), draft.pack.slug)
    if request.method != "POST":
        return page(request, draft, "discard.html", {})
    starting.discard(draft)
    messages.info(request, f"Discarded the draft of {draft.name}.")
    return redirect("drafts")


def _started(request: HttpRequest) -> str:
    user, name, how = signed_in(request), param(request, "name"), param(request, "how")
    bases = [release_of(user, pack) for pack in request.POST.getlist("base")[:MOST_BASES_SHOWN]]
    if how in ("base", "copy", "resume") and (not bases or (how != "base" and len(bases) > 1)):
        raise BadInput("Tick the pack to build on." if how == "base" else "Tick just one pack to copy.")
    match how:
        case "sheet":
            file = uploaded(request)
            draft = starting.on_top_of(user, name, [])
            return url_of(draft, "draft-preview", importing.keep(draft, *file).pk)
        case "file":
            pack = request.FILES.get("pack")
            content = pack.read(LARGEST_UPLOAD + 1) if pack else b""
            return url_of(drafting.start_from_file(user, (pack and pack.name) or "", content))
        case "resume":
            return url_of(starting.from_pack(user, pack_with(bases[0].digest)))
        case "copy":
            return url_of(starting.copy_of(user, name, bases[0]))
        case "game":
            return url_of(starting.new_game(user, name))
    return url_of(starting.on_top_of(user, name, bases))
