"""The builder: one page, whose panels are sent again after every edit."""

from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from armybuilder.jobs import warming
from armybuilder.printing.compose.cards import entry_card
from armybuilder.printing.compose.loadouts import line_cards, option_names
from armybuilder.printing.errors import PrintError
from armybuilder.printing.images import MAX_BYTES
from armybuilder.rosters import access, edits, forces, forecasts, operations, picks
from armybuilder.rosters.models import Roster
from armybuilder.web import panels
from armybuilder.web.adding import unit_list
from armybuilder.web.games import Shelf
from armybuilder.web.queries import optional_number, page_of, param
from catalog.packs.armies import Army
from catalog.packs.problems import BadInput, closest
from catalog.play.rolls import roll_label

LINES_A_PAGE = 12


@require_safe
def army(request: HttpRequest, key: str) -> HttpResponse:
    opened = access.viewable(key)
    if not opened.editable:
        return _read_only(request, opened)
    if request.headers.get("HX-Request"):
        return _panels(request, opened.roster)
    army = operations.army_of(opened.roster)
    context = _builder(request, opened.roster, army) | unit_list(request, army)
    return render(request, "pages/builder.html", context)


@require_safe
def units(request: HttpRequest, key: str) -> HttpResponse:
    """The units to add or, after an edit, only what has changed about them, so that no button moves under a finger."""
    context = unit_list(request, operations.army_of(access.editable(key))) | {"key": key}
    return render(request, f"partials/units.html#{'hints' if 'hints' in request.GET else 'list'}", context)


@require_POST
def edit(request: HttpRequest, key: str) -> HttpResponse:
    roster = access.editable(key)
    typed = QueryDict(request.POST.get("edit", ""), mutable=True)
    if typed.get("action") == "add-force":
        for name in ("target", "value"):
            typed.setdefault(name, request.POST.get(name, ""))
    try:
        line = edits.whole_number(text) if (text := typed.get("line")) else None
        step = edits.Edit(typed.get("action", ""), line, typed.get("target", ""), typed.get("value", ""))
        based_on = optional_number(request, "revision") or 0
        if picture := request.FILES.get("picture"):
            operations.set_picture(roster, line, picture.read(MAX_BYTES + 1), based_on=based_on)
        else:
            operations.edit(roster, step, based_on=based_on)
    except operations.Conflict:
        retry = "" if request.FILES or step.action in ("undo", "redo") else typed.urlencode()
        return _panels(request, access.editable(key), status=409, conflict=True, retry=retry)
    except (BadInput, PrintError) as error:
        return _panels(request, roster, status=422, refusal=str(error).partition(" (at ")[0])
    warming.roster_saved(roster, access.view_url(request, roster))
    if not request.headers.get("HX-Request"):
        return redirect("army", key)
    said = {"undo": "Undone", "redo": "Redone"}.get(step.action, roster.change)
    return _panels(request, roster, said=said, show=step.target if step.action == "add" else "")


def _panels(request: HttpRequest, roster: Roster, status: int = 200, show: str = "", **notice: object) -> HttpResponse:
    army = operations.army_of(roster)
    context = _builder(request, roster, army, show) | notice
    if request.headers.get("HX-Request"):
        return render(request, "pages/builder.html#panels", context | {"oob": True}, status=status)
    return render(request, "pages/builder.html", context | unit_list(request, army), status=status)


def _summary(roster: Roster, key: str, army: Army) -> dict[str, Any]:
    return {
        "key": key,
        "url": reverse("army", args=[key]),
        "army": army,
        "shelf": Shelf(roster.release, pinned=True),
        "colour": army.game.look(army.faction, "colour"),
        "gauges": panels.gauges(army),
        "findings": panels.linked_findings(army),
        "unlisted": max(0, len(army.findings) - panels.FINDINGS_SHOWN),
        "rows": (rows := panels.line_rows(army)),
        "forces": panels.force_rows(army, rows),
        "rolling": roll_label(army.game) if any(row.figures for row in rows) else None,
        "unrolled": sum(figure.result is None for row in rows for figure in row.figures),
        "army_picks": option_names(army, army.force) if not army.game.imported else [],
        "charts": panels.spending(army),
    }


def _builder(request: HttpRequest, roster: Roster, army: Army, show: str = "") -> dict[str, Any]:
    """`open` is the line, the force or the new force being edited. `show` is a unit whose card is being looked at."""
    opened = param(request, "open")
    line = edits.line_of(army, int(opened)) if opened.isdecimal() and len(opened) < 12 else None
    shown = army.game.entries.get(show or param(request, "show"))
    force = next((force for force in army.forces if panels.force_slot(force) == opened), None)
    context = _summary(roster, roster.edit_key, army) | {
        "roster": roster,
        "open": line.document["key"] if line else opened * bool(force or opened == "new-force"),
        "shown": shown,
        "army_options": None if army.game.imported else picks.on_offer(army, army.force, army.document),
    }
    if opened == "new-force":
        context |= {"force_kinds": panels.force_kinds(army), "factions": army.game.with_role("faction")}
    elif force and army.game.imported and (placed := army.placed_at(force.path)):
        context["options"] = picks.on_offer(army, placed, force.document, forces.within(force))
    elif line and line.placed:
        context["options"] = picks.on_offer(army, line.placed, line.document)
    elif line and line.force.definition:
        context["guess"] = closest(line.document["unit"], (unit.name for unit in forecasts.addable(army, line.force)))
    if shown:
        context["cards"] = [entry_card(army.game, shown)]
    elif focus := line or next(iter(army.lines), None):
        context["cards"] = line_cards(army, focus, partial(operations.picture, roster.pk))
    return context


def _read_only(request: HttpRequest, opened: access.Opened) -> HttpResponse:
    army = operations.army_of(opened.roster)
    page = page_of(request, army.lines, LINES_A_PAGE)
    cards = [card for line in page for card in line_cards(army, line, partial(operations.picture, opened.roster.pk))]
    context = _summary(opened.roster, opened.key, army) | {"cards": list(dict.fromkeys(cards)), "page": page}
    return render(request, "pages/army.html", context)
