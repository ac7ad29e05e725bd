"""What a request looked like before the site's own proxies handled it."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse


def see_past_proxies(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        # Each proxy adds one address at the end. Anything before those was sent by the visitor, and may be a lie.
        addresses = request.headers.get("X-Forwarded-For", "").replace(",", " ").split()
        if 0 < settings.PROXIES <= len(addresses):
            request.META["REMOTE_ADDR"] = addresses[-settings.PROXIES]
        # A load balancer asks each machine for its health by that machine's own address.
        if request.path == "/healthz":
            request.META["HTTP_HOST"] = "localhost"
        return get_response(request)

    return middleware
