"""A match's PDFs and its spreadsheet."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from armybuilder.guards import queues
from armybuilder.jobs import prints
from armybuilder.jobs.requests import for_match
from armybuilder.matches import access, exports
from armybuilder.matches.handouts import Handout
from armybuilder.web.matches.table import seated
from armybuilder.web.queries import optional_number, param


@require_POST
def whole(request: HttpRequest, key: str) -> HttpResponse:
    return _print(request, Handout(key, players=seated(request)))


@require_POST
def receipt(request: HttpRequest, key: str, number: str) -> HttpResponse:
    return _print(request, Handout(key, int(number), optional_number(request, "version")))


@require_safe
def verdicts(request: HttpRequest, key: str) -> HttpResponse:
    return exports.csv_file(access.opened(key))


def _print(request: HttpRequest, handout: Handout) -> HttpResponse:
    handout = replace(handout, cards=bool(param(request, "cards")))
    result = queues.start_print(request, for_match(handout, {"paper": param(request, "paper")}))
    return result.response() if isinstance(result, prints.PrintedFile) else redirect("job", result.key)
