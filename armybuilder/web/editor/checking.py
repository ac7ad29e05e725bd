"""A draft's health, the balance of its costs, and its playtests."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from armybuilder.accounts.visitors import signed_in
from armybuilder.jobs import checkups, playtests
from armybuilder.rosters.operations import army_of
from armybuilder.web.editor.pages import MOST_FLAWS_SHOWN, draft_view, linked, page, url_of
from armybuilder.web.forms import TermsForm
from armybuilder.web.queries import page_of, param
from catalog.balance import Point, balance, costs_of, measures_of
from catalog.drafts.models import Draft
from catalog.drafts.opening import game_of_draft
from catalog.drafts.trials import Refused
from catalog.engine.findings import Verdict
from catalog.engine.numbers import show_number

ARMIES_A_PAGE = 10
MOST_DOTS = 600


@draft_view("GET", "POST")
def health(request: HttpRequest, draft: Draft) -> HttpResponse:
    if request.method == "POST":
        checkups.check_cards(draft)
        return redirect(url_of(draft, "draft-health"))
    flaws, words = checkups.flaws_of(draft), param(request, "q").casefold()
    found = page_of(
        request, [flaw for flaw in flaws if words in f"{flaw.ref} {flaw.message}".casefold()], MOST_FLAWS_SHOWN
    )
    errors = sum(flaw.severity == "error" for flaw in flaws)
    context = {
        "page": found,
        "flaws": linked(draft, found),
        "errors": errors,
        "warnings": len(flaws) - errors,
        "cards": checkups.cards_status(draft),
        "examples": len(game_of_draft(draft).pack.get("examples", ())),
    }
    return page(request, draft, "health.html", context)


@draft_view("GET")
def chart(request: HttpRequest, draft: Draft) -> HttpResponse:
    game = game_of_draft(draft)
    costs, measures = costs_of(game), measures_of(game)
    cost, measure = (
        word if (word := param(request, key)) in known else next(iter(known), "")
        for key, known in (("cost", costs), ("measure", measures))
    )
    points = balance(game, cost, measure) if cost and measure else []
    context = {"costs": costs, "measures": measures, "cost": cost, "measure": measure}
    names = {"across": measures.get(measure), "up": costs.get(cost)}
    return page(request, draft, "balance.html", context | names | (_plot(points) if points else {}))


@draft_view("GET", "POST")
def playtest(request: HttpRequest, draft: Draft) -> HttpResponse:
    game, user = game_of_draft(draft), signed_in(request)
    form, flaws = TermsForm(game, {}, request.POST or None, request.GET), []
    if form.is_valid():
        try:
            return redirect("army", playtests.start(draft, user, form.roster()).edit_key)
        except Refused as refusal:
            flaws = linked(draft, refusal.flaws[:MOST_FLAWS_SHOWN])
    found = page_of(request, playtests.armies_of(draft, user, param(request, "q")), ARMIES_A_PAGE)
    context = {
        "form": form,
        "flaws": flaws,
        "playable": bool(game.with_role("unit")),
        "page": found,
        "armies": [(roster, army_of(roster), playtests.is_behind(draft, roster)) for roster in found],
        "verdicts": list(Verdict),
    }
    return page(request, draft, "playtest.html", context, 400 if flaws else 200)


@draft_view("POST")
def use_army(request: HttpRequest, draft: Draft, key: str) -> HttpResponse:
    roster = playtests.army_with(draft, signed_in(request), key)
    if param(request, "do") == "update":
        playtests.bring_up_to_date(draft, roster)
        return redirect("army", key)
    playtests.save_example(draft, signed_in(request), roster, param(request, "verdict"))
    messages.info(request, f"Saved {roster.name} as an example. Health runs it from now on.")
    return redirect(url_of(draft, "draft-playtest"))


def _plot(points: list[Point]) -> dict[str, Any]:
    """Places are in percent of the plot's width and height, from its lower left corner."""
    left, right = (pick(point.measure for point in points) for pick in (min, max))
    low, high = (pick(point.cost for point in points) for pick in (min, max))

    def place(point: Point, cost: float) -> tuple[str, str]:
        across = float((point.measure - left) / (right - left)) if right > left else 0.5
        up = (cost - low) / (high - low) if high > low else 0.5
        return f"{100 * across:.1f}", f"{100 * (1 - up):.1f}"

    ends = (pick(points, key=lambda point: point.measure) for pick in (min, max))
    outliers = sorted((point for point in points if point.outlier), key=lambda point: -abs(point.cost - point.usual))
    drawn = [point for point in points if not point.outlier][:: len(points) // MOST_DOTS + 1] + outliers[:MOST_DOTS]
    return {
        "dots": [(point, *place(point, float(point.cost))) for point in drawn],
        "trend": [place(point, point.usual) for point in ends],
        "outliers": outliers[:MOST_FLAWS_SHOWN],
        "count": len(points),
        "scale": dict(zip(("left", "right", "low", "high"), map(show_number, (left, right, low, high)), strict=True)),
    }
