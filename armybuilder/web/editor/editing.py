"""The form of an entry, a declaration or a section, with its card beside it."""

import json
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django_htmx.http import HttpResponseClientRedirect

from armybuilder.accounts.visitors import signed_in
from armybuilder.jobs import checkups, drafting
from armybuilder.printing.compose.layouts import lint_layouts
from armybuilder.printing.errors import PrintError
from armybuilder.printing.images import MAX_BYTES
from armybuilder.web import assets
from armybuilder.web.editor import previews
from armybuilder.web.editor.forms import parts, values
from armybuilder.web.editor.forms.controls import controls
from armybuilder.web.editor.forms.posting import name_of, posted
from armybuilder.web.editor.pages import MOST_FLAWS_SHOWN, draft_view, linked, page, url_of
from armybuilder.web.queries import optional_number, param
from catalog.drafts import editing, implied, items, trials
from catalog.drafts.history import locked
from catalog.drafts.listing import standing, title_of
from catalog.drafts.merging import Conflict
from catalog.drafts.models import Draft
from catalog.drafts.opening import base_game, game_of_draft, outline_game
from catalog.drafts.pieces import Data, Flaw, art_path, group_of
from catalog.packs import sentences
from catalog.packs.games import Game
from catalog.packs.reading import Path
from catalog.packs.words import joined

# No id can be this, so a new thing's preview stands in for no other.
_UNSAVED = "not saved"
_SAVING = ("save", "another", "force", "create", "create and force")


@dataclass
class Sitting:
    """A form while it is filled in. `based_on` is the revision that it was opened at."""

    ref: str
    part: parts.Part
    based_on: int
    original: Data
    value: Data
    open: Path = ()
    flaws: list[Flaw] = field(default_factory=list)
    consequences: list[Flaw] = field(default_factory=list)
    clashed: bool = False

    @property
    def new(self) -> bool:
        return self.ref.endswith(_UNSAVED)

    @property
    def document(self) -> Data:
        return values.saved(self.part, self.value, self.original)


@draft_view("GET", "POST")
def add(request: HttpRequest, draft: Draft, group: str) -> HttpResponse:
    if not editing.is_group(draft, group):
        raise Http404("This draft has no such kind.")
    return _form(request, draft, f"{group}/{_UNSAVED}")


@draft_view("GET", "POST")
def edit(request: HttpRequest, draft: Draft, ref: str) -> HttpResponse:
    return _form(request, draft, ref)


@draft_view("GET")
def art(request: HttpRequest, draft: Draft, digest: str) -> HttpResponse:
    picture = draft.pictures.filter(image=digest).select_related("image").first()
    return assets.picture(outline_game(draft), digest, bytes(picture.image.content) if picture else None)


def _form(request: HttpRequest, draft: Draft, ref: str) -> HttpResponse:
    sitting = _sitting(request, draft, ref)
    action = request.POST.get("do", "")
    if upload := request.FILES.get("picture"):
        try:
            path = drafting.add_art(draft, upload.read(MAX_BYTES + 1))
            sitting.value["art"] = {"file": path, "credit": sitting.value.get("art", {}).get("credit", "")}
        except PrintError as refusal:
            sitting.flaws.append(Flaw(str(refusal), ref, "art/file"))
    if action in _SAVING and not sitting.flaws and _saved(request, draft, sitting, action):
        group = group_of(ref)
        url = request.path if action == "another" else url_of(draft, "draft-list", group) if group else url_of(draft)
        return HttpResponseClientRedirect(url) if request.headers.get("HX-Request") else redirect(url)
    partial = "#preview" if action == "preview" else "#bench" if request.headers.get("HX-Request") else ""
    status = 409 if sitting.clashed else 400 if action and (sitting.flaws or sitting.consequences) else 200
    return page(request, draft, f"form.html{partial}", _context(request, draft, sitting), status)


def _sitting(request: HttpRequest, draft: Draft, ref: str) -> Sitting:
    based_on = optional_number(request, "revision") if request.method == "POST" else draft.revision
    original = editing.read(draft, ref, based_on)
    if original is None and request.method != "POST" and not ref.endswith(_UNSAVED):
        raise Http404("This draft has no such entry. If it was deleted, History can bring it back.")
    if group_of(ref) and not editing.is_group(draft, group_of(ref)):
        raise Http404("This draft has no such kind. If it was deleted, History can bring it back.")
    if original is None and not group_of(ref):
        raise Http404("A draft has no such section.")
    part = parts.root(outline_game(draft), ref)
    sitting = Sitting(ref, part, based_on or 0, original or {}, values.opened(part, original or {}))
    if request.method == "POST":
        sitting.value, sitting.open = posted(part, request.POST)
    elif param(request, "at"):
        sitting.flaws = [flaw for flaw in checkups.flaws_of(draft) if flaw.ref == ref]
    elif like := sitting.new and editing.read(draft, f"{group_of(ref)}/{param(request, 'like')}"):
        copied = {key: item for key, item in like.items() if key not in ("id", "aliases", "short")}
        sitting.value = values.opened(part, copied | {"name": f"{like['name']} (copy)"})
    return sitting


def _saved(request: HttpRequest, draft: Draft, sitting: Sitting, action: str) -> bool:
    ref, value, user, force = sitting.ref, sitting.document, signed_in(request), action.endswith("force")
    try:
        with locked(draft):
            also = _entries_for(draft, sitting, param(request, "option_kind")) if action.startswith("create") else None
            if sitting.new:
                editing.add(draft, user, group_of(ref), value, check=lint_layouts, force=force, also=also)
            else:
                based_on = sitting.based_on
                editing.save(draft, user, {ref: value}, based_on=based_on, check=lint_layouts, force=force, also=also)
    except trials.Refused as refusal:
        (sitting.consequences if refusal.forceable else sitting.flaws).extend(refusal.flaws)
    except Conflict as conflict:
        sitting.clashed, sitting.based_on = True, conflict.revision
        sitting.original = editing.read(draft, ref) or {}
        sitting.value = values.opened(sitting.part, conflict.values[ref])
        sitting.flaws = [Flaw(clash.sentence, ref, clash.path) for clash in conflict.clashes[ref]]
    else:
        return True
    return False


def _entries_for(draft: Draft, sitting: Sitting, option_kind: str) -> dict[str, Data]:
    game = game_of_draft(draft)
    return implied.new_entries(game, implied.unknown_names(game, group_of(sitting.ref), sitting.document), option_kind)


def _tried(request: HttpRequest, draft: Draft, sitting: Sitting, document: Data) -> tuple[Game, list[Flaw]]:
    """The game with what is in the form and, unless a save has just said so, what is wrong with that."""
    if request.method != "POST" and not sitting.new:
        return game_of_draft(draft), []
    doubts: list[Flaw] = []
    typed = {key: item for key, item in document.items() if key != "id" or not sitting.new}
    game = trials.preview(draft, sitting.ref, typed, doubts)
    if request.method != "POST" or sitting.flaws:
        return game, []
    return game, doubts + trials.doubts_about(game, sitting.ref, lint_layouts)


def _context(request: HttpRequest, draft: Draft, sitting: Sitting) -> dict[str, Any]:
    game, ref = game_of_draft(draft), sitting.ref
    document = sitting.document if request.method == "POST" or sitting.new else sitting.original
    trial, doubts = _tried(request, draft, sitting, document)
    unknown = implied.unknown_names(game, group_of(ref), document)
    stands = standing(game, ref)
    base = items.inherited(game, ref) if stands != "own" else None
    # A kind's form offers the fields that it has just been given.
    form = controls(
        parts.root(trial if group_of(ref) == "kind" else game, ref),
        sitting.value,
        sitting.open,
        _creatable(sitting.flaws, unknown),
        base,
        sitting.new,
    )
    kind = game.kinds.get(group_of(ref))
    return {
        "sitting": sitting,
        "form": form,
        "state": json.dumps(sitting.value),
        "open": name_of(sitting.open),
        "focus": next((each.id for each in form.walk() if each.path == sitting.open and each.path), ""),
        "items": [
            item
            for each in form.walk()
            if each.part.widget == "list"
            for item in each.children
            if item.open or each.part.name == "from"
        ],
        "group": group_of(ref),
        "id": ref.partition("/")[2],
        "title": f"New {kind.name.lower() if kind else group_of(ref)}" if sitting.new else title_of(game, ref),
        "standing": stands,
        "consequences": linked(draft, sitting.consequences[:MOST_FLAWS_SHOWN]),
        "doubts": _creatable(doubts, unknown),
        "unknown": unknown,
        "unknown_names": joined(unknown),
        "option_kinds": implied.option_kinds(game) if "" in unknown.values() else [],
        "setup": previews.sample_setup(trial, ref),
        "shown": previews.card(trial, ref),
        "picture": previews.picture_url(draft, game, art_path(sitting.value)),
        "base_rules": _base_rules(game) if ref == "rules" else [],
        "sections": sitting.value.get("reference", ()),
        "previewing": request.POST.get("do") == "preview",
    }


def _creatable(flaws: list[Flaw], unknown: Collection[str]) -> list[Flaw]:
    """An entry that can be created needs no list of other things to choose from."""
    return [
        replace(flaw, message=f"{flaw.message.partition(' Choose from')[0]} Save offers to create it.")
        if flaw.path.startswith(("options", "fields")) and any(f'"{name}"' in flaw.message for name in unknown)
        else flaw
        for flaw in flaws
    ]


def _base_rules(game: Game) -> list[tuple[str, str, bool]]:
    removed = game.pack.get("remove", ())
    rules = base_game(game.pack.bases).layers.rules
    return [(sentences.rule(rule.value), rule.get("id", ""), f"rule/{rule.get('id')}" in removed) for rule in rules]
