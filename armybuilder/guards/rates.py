"""Counts requests against `policy`, in the cache that all of the site's processes share."""

import math
import time
from collections.abc import Callable
from contextlib import suppress
from ipaddress import IPv6Address, ip_address, ip_network
from typing import Any

from django.core.cache import cache
from django.db import Error
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django.utils.text import slugify
from rest_framework.exceptions import APIException

from armybuilder.guards import crawlers
from armybuilder.guards.policy import MINUTE, Rate, rate_for


class TooMany(APIException):
    status_code = 429

    def __init__(self, message: str, wait: int) -> None:
        super().__init__(message)
        self.wait = wait


def network_of(request: HttpRequest) -> str | None:
    """None for the host's own machine. A request that a proxy on it passed along is not the host's own."""
    try:
        address = ip_address(request.META.get("REMOTE_ADDR", ""))
    except ValueError:
        return "unknown"
    if isinstance(address, IPv6Address):
        address = address.ipv4_mapped or address
    if address.is_loopback and not any(name in request.headers for name in ("X-Forwarded-For", "Forwarded")):
        return None
    # One subscriber has a whole /64.
    return str(ip_network((address, 64), strict=False) if address.version == 6 else address)


class RateLimits(MiddlewareMixin):
    def process_view(self, request: HttpRequest, view: Callable[..., Any], *_: Any) -> HttpResponse | None:
        if (rate := rate_for(request.method or "", request.path)) and (network := network_of(request)):
            # The view explains a database that is down.
            with suppress(Error):
                if wait := _spend(rate, network):
                    pause = f"{math.ceil(wait / MINUTE)} minutes" if wait > MINUTE else "a minute"
                    message = f"There have been too many {rate.what} from your network. Try again in {pause}."
                    return _refused(request, TooMany(message, wait))
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return _refused(request, error) if isinstance(error, TooMany) else None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if response.status_code == TooMany.status_code:
            response.headers.setdefault("Retry-After", str(MINUTE))
        crawlers.keep_out(request, response)
        return response


def _spend(rate: Rate, network: str) -> int:
    """The seconds to wait, if any. Two requests at one instant may count as one, which a flood cannot live on."""
    now, key = time.time(), f"rate:{slugify(rate.what)}:{network}"
    used, ends = cache.get(key, (0, now))
    if ends <= now:
        used, ends = 0, now + rate.seconds
    left: int = math.ceil(ends - now)
    if used >= rate.most:
        return left
    cache.set(key, (used + 1, ends), left)
    return 0


def _refused(request: HttpRequest, refusal: TooMany) -> HttpResponse:
    response: HttpResponse
    if request.path.startswith("/api/"):
        response = JsonResponse({"detail": refusal.detail}, status=refusal.status_code)
    else:
        page = "429.html#message" if request.headers.get("HX-Request") else "429.html"
        response = render(request, page, {"message": refusal.detail}, status=refusal.status_code)
    response["Retry-After"] = refusal.wait
    return response
