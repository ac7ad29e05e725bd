"""The API's OpenAPI description, and the page that shows it."""

from functools import cache

from csp.constants import SELF, UNSAFE_INLINE
from csp.decorators import csp_update
from django.http import HttpResponse
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.utils import extend_schema
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request

page = csp_update({"style-src": [SELF, UNSAFE_INLINE]})(SpectacularSwaggerSplitView.as_view(url_name="api-schema"))


class Schema(SpectacularAPIView):
    @extend_schema(exclude=True)
    def get(self, request: Request) -> HttpResponse:
        renderer = request.accepted_renderer
        return HttpResponse(_rendered(type(renderer)), content_type=renderer.media_type)


@cache
def _rendered(renderer: type[BaseRenderer]) -> bytes:
    """It is slow to make, and changes only with the code."""
    schema = SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]
    content: bytes = renderer().render(schema, renderer_context={})
    return content
