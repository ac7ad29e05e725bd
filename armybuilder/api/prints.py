"""Prints. One that only needs assembling comes back at once; any other is a job to poll."""

from typing import Any

from django.http import HttpResponse
from django.urls import reverse
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from armybuilder.accounts.visitors import visitor
from armybuilder.api import shapes
from armybuilder.api.packs import asked_release
from armybuilder.api.shapes import RELEASE, answers
from armybuilder.guards import queues
from armybuilder.jobs import choices, prints
from armybuilder.jobs.models import PrintJob
from armybuilder.jobs.requests import PrintRequest
from armybuilder.rosters import access

_STARTED = answers(shapes.FILE) | {202: shapes.Job}


def _described(request: Request, job: PrintJob) -> dict[str, Any]:
    url = request.build_absolute_uri(reverse("api-job", args=[job.key]))
    about = {name: getattr(job, name) for name in ("status", "done", "total", "error", "notices")}
    return {"url": url, **about, "file": f"{url}file/" if job.file else None}


def start_print(request: Request, wanted: PrintRequest) -> HttpResponse:
    if isinstance(result := queues.start_print(request, wanted), prints.PrintedFile):
        return result.response()
    described = _described(request, result)
    return Response(described, 202, headers={"Location": described["url"]})


@extend_schema("print_roster", request=choices.RosterPrintChoices, responses=_STARTED)
@api_view(["POST"])
def of_roster(request: Request, key: str) -> HttpResponse:
    """A roster's cards and sheets: the file (200), or a job to poll (202)."""
    roster = access.viewable(key).roster
    return start_print(request, choices.for_roster(roster, request.data, access.view_url(request, roster)))


@extend_schema("print_pack", request=choices.PackPrintChoices, parameters=[RELEASE], responses=_STARTED)
@api_view(["POST"])
def of_pack(request: Request, pack: str) -> HttpResponse:
    """A pack's cards, its army book or a setup: the file (200), or a job to poll (202)."""
    return start_print(request, choices.for_release(visitor(request).user, asked_release(request, pack), request.data))


@extend_schema("read_print", responses=answers(shapes.Job))
@api_view(["GET"])
def job(request: Request, key: str) -> Response:
    """How far a print has got."""
    return Response(_described(request, prints.find(key)))


@extend_schema("download_print", responses=answers(shapes.FILE))
@api_view(["GET"])
def file(request: Request, key: str) -> HttpResponse:
    """A finished print."""
    return prints.file_of(prints.find(key)).response()
