"""One line for each thing that happens, and never a secret in it."""

import logging
import re
import time
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

SLOW_SECONDS = 2

# Keys and tokens; the links that reset a password or confirm an address; the password in a URL.
_SECRETS = re.compile(r"[0-9a-f]{32,}|(?<=/reset/key/)[^/\s]+|(?<=/confirm-email/)[^/\s]+|(?<=://)[^/\s]+(?=@)")

logger = logging.getLogger("armybuilder.requests")


class Keyless(logging.Formatter):
    """It works on the finished text, so tracebacks are covered too."""

    def format(self, record: logging.LogRecord) -> str:
        return _SECRETS.sub("<key>", super().format(record))


def log_requests(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """Names the route rather than the address, as an unlisted pack's address is a secret too."""

    def middleware(request: HttpRequest) -> HttpResponse:
        start = time.perf_counter()
        response = get_response(request)
        seconds = time.perf_counter() - start
        route = re.sub(r"\(\?P(<\w+>)[^)]*\)|[$^]", r"\1", found.route) if (found := request.resolver_match) else "?"
        level = logging.WARNING if seconds > SLOW_SECONDS else logging.INFO
        logger.log(level, "%s /%s %s %.0f ms", request.method, route, response.status_code, seconds * 1000)
        return response

    return middleware
