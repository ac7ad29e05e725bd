"""What a request looked like before the site's own proxies handled it, and whether it is meant for this site."""

import logging
from collections.abc import Callable

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse

_ADVICE = "Its admin can add a name with ARMYBUILDER_URL or ARMYBUILDER_ALLOWED_HOSTS."

logger = logging.getLogger(__name__)


def see_past_proxies(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        # Each proxy adds one address at the end. Anything before those was sent by the visitor, and may be a lie.
        addresses = request.headers.get("X-Forwarded-For", "").replace(",", " ").split()
        if 0 < settings.PROXIES <= len(addresses):
            request.META["REMOTE_ADDR"] = addresses[-settings.PROXIES]
        # A load balancer asks each machine for its health by that machine's own address.
        if request.path == "/healthz":
            request.META["HTTP_HOST"] = "localhost"
        try:
            request.get_host()
        except DisallowedHost:
            logger.warning("A request for %.100r was refused. %s", request.headers.get("Host"), _ADVICE)
            return HttpResponse(f"This site does not answer to that name. {_ADVICE}\n", "text/plain", status=400)
        return get_response(request)

    return middleware
