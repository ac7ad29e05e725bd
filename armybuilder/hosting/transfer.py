"""How an answer goes over the wire: compressed where that is safe, and with no body after HEAD."""

import re
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.middleware.gzip import GZipMiddleware

_COMPRESSIBLE = re.compile(r"text/|font/ttf|image/svg|application/(json|vnd\.oai\.openapi)")


class Transfer(GZipMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        # Compressing a static file makes its ETag weak, and WhiteNoise knows only the strong one.
        if tag := request.META.get("HTTP_IF_NONE_MATCH"):
            request.META["HTTP_IF_NONE_MATCH"] = tag.removeprefix("W/")

    def process_response(self, request: HttpRequest, response: Any) -> Any:
        if request.method == "HEAD":
            # Neither Django nor waitress drops the body, which the client would take for the start of its next answer.
            setattr(response, "streaming_content" if response.streaming else "content", ())
        elif _is_compressible(response) and not _may_be_probed(request):
            response = super().process_response(request, response)
            if response.streaming and "Content-Length" not in response:
                # Waitress closes the connection after an answer of unknown length.
                body = b"".join(response.streaming_content)
                response.streaming_content, response["Content-Length"] = [body], len(body)
        return response


def _is_compressible(response: HttpResponse) -> bool:
    return "Content-Range" not in response and bool(_COMPRESSIBLE.match(response.get("Content-Type", "")))


def _may_be_probed(request: HttpRequest) -> bool:
    """Another site could put guesses in a page beside the visitor's own keys, and watch its size (BREACH)."""
    return bool(request.headers.get("Cookie")) and request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
