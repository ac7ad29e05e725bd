"""Turns input that cannot be used into a page that says why."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from armybuilder.printing.errors import PrintError
from catalog.packs.problems import BadInput


class BadInputMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, BadInput | PrintError):
            return None
        page = "400.html#problems" if request.headers.get("HX-Request") else "400.html"
        return render(request, page, {"problems": str(error).splitlines()}, status=400)
