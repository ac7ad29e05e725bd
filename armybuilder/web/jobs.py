"""A print that the worker is making."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from armybuilder.jobs import prints


@require_safe
def job(request: HttpRequest, key: str) -> HttpResponse:
    page = "pages/job.html#progress" if request.headers.get("HX-Request") else "pages/job.html"
    return render(request, page, {"job": prints.find(key)})


@require_safe
def file(request: HttpRequest, key: str) -> HttpResponse:
    return prints.file_of(prints.find(key)).response()
