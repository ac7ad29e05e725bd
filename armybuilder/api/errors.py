"""Every refusal has one shape: a `detail` to show and, for input that cannot be used, its `problems`."""

from dataclasses import asdict
from typing import Any

from django.core.exceptions import RequestDataTooBig
from rest_framework.exceptions import ValidationError
from rest_framework.response import Response
from rest_framework.views import exception_handler

from armybuilder.hosting.refusals import refusal_for
from armybuilder.jobs.choices import as_bad_input
from armybuilder.printing.errors import PrintError
from armybuilder.rosters.operations import Conflict
from catalog.packs.problems import BadInput


def answer(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, ValidationError):
        error = as_bad_input(error.detail)
    if isinstance(error, PrintError | RequestDataTooBig | RecursionError):
        error = BadInput(
            str(error) if isinstance(error, PrintError) else "The request is too large, or nests too deeply."
        )
    if isinstance(error, BadInput):
        return Response({"detail": str(error), "problems": [asdict(problem) for problem in error.problems]}, 400)
    if isinstance(error, Conflict):
        return Response({"detail": "It has changed since that revision. Read it again, and redo your edit."}, 409)
    if refusal := refusal_for(error):
        return Response({"detail": refusal.message}, refusal.status, headers=refusal.headers)
    return exception_handler(error, context)
