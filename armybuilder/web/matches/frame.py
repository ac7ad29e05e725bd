"""What the pages of a match have in common."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from armybuilder.matches import deadlines, plans
from armybuilder.matches.access import Opened


def page(request: HttpRequest, seen: Opened, name: str, context: dict[str, Any], status: int = 200) -> HttpResponse:
    match = seen.match
    shared = {
        "seen": seen,
        "match": match,
        "url": reverse("match", args=[seen.key]),
        "colour": match.game.look(None, "colour"),
        "terms": plans.terms_text(match),
        "deadline": deadlines.in_words(match.deadline, match.zone),
    }
    return render(request, f"matches/{name}.html", shared | context, status=status)
