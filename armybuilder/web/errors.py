"""Turns input that cannot be used, and what the database or disk would not do, into a page that says why."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin

from armybuilder.hosting.refusals import Refusal, refusal_for
from armybuilder.printing.errors import PrintError
from catalog.packs.problems import BadInput


class BadInputMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if refusal := refusal_for(error):
            return _refused(request, refusal)
        if not isinstance(error, BadInput | PrintError):
            return None
        page = "400.html#problems" if request.headers.get("HX-Request") else "400.html"
        return render(request, page, {"problems": str(error).splitlines()}, status=400)


def _refused(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    """Drawn without the request, as finding its user would need the database."""
    page = "refused.html#message" if request.headers.get("HX-Request") else "refused.html"
    heading = "Please try again shortly" if refusal.status == 503 else "That could not be saved"
    content = render_to_string(page, {"heading": heading, "message": refusal.message})
    return HttpResponse(content, status=refusal.status, headers=refusal.headers)
