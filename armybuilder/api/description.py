"""The API's OpenAPI description, and the page that shows it."""

from functools import cache

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.utils import extend_schema
from drf_spectacular.views import SpectacularAPIView
from rest_framework.request import Request

from armybuilder.api.reference import Node, Reference


class Schema(SpectacularAPIView):
    @extend_schema(exclude=True)
    def get(self, request: Request) -> HttpResponse:
        media_type = request.accepted_renderer.media_type
        return HttpResponse(_rendered(media_type), content_type=media_type)


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    return render(request, "pages/api.html", {"reference": _reference()})


@cache
def _described() -> Node:
    """It is slow to make, and changes only with the code."""
    description: Node = SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]
    return description


@cache
def _rendered(media_type: str) -> str | bytes:
    renderer = next(each for each in Schema.renderer_classes if each.media_type == media_type)
    return renderer().render(_described(), renderer_context={})


@cache
def _reference() -> str:
    reference = Reference(_described())
    return render_to_string("partials/api-reference.html", {"calls": reference.calls(), "shapes": reference.shapes()})
