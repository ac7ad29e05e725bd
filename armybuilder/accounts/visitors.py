"""Someone with no account is known by a cookie, which is set when they first make something."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta

from django.apps import apps
from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.db import IntegrityError, transaction
from django.db.models import Q
from django.http import HttpRequest, HttpResponse

from armybuilder.accounts.keys import new_key
from armybuilder.accounts.models import User

COOKIE = "armybuilder"
# Browsers keep no cookie for longer; each visit starts the period again.
KEPT_FOR = timedelta(days=400)


@dataclass(frozen=True, slots=True)
class Visitor:
    """`browser` is a hash of the cookie, so that a copy of the database cannot stand in for the browser."""

    user: User | None = None
    browser: str = ""

    @property
    def holds(self) -> Q:
        """Their own rows, of any model with `owner` and `browser`."""
        own = Q(owner=self.user) if self.user else Q(pk__in=())
        return own | Q(browser=self.browser, owner=None) if self.browser else own


def visitor(request: HttpRequest, *, remember: bool = False) -> Visitor:
    user = request.user if isinstance(request.user, User) else None
    if remember and user is None and not request.COOKIES.get(COOKIE):
        request.COOKIES[COOKIE] = new_key()
    cookie = request.COOKIES.get(COOKIE)
    return Visitor(user, hashlib.sha256(cookie.encode()).hexdigest() if cookie else "")


def signed_in(request: HttpRequest) -> User:
    if (user := visitor(request).user) is None:
        raise PermissionDenied("Sign in first.")
    return user


@transaction.atomic
def adopt(who: Visitor) -> int:
    """Gives the user all that this browser made with no account: the rows of any model with `owner` and `browser`.

    The browser then has no claim on them, so the next person at a shared computer finds nothing.
    """
    adopted = 0
    for model in apps.get_models():
        if who.user and who.browser and hasattr(model, "owner") and hasattr(model, "browser"):
            rows = model._default_manager.filter(owner=None, browser=who.browser)
            for pk in list(rows.values_list("pk", flat=True)):
                # Where a user can have only one of something and has it already, the browser keeps its own.
                with suppress(IntegrityError), transaction.atomic():
                    adopted += rows.filter(pk=pk).update(owner=who.user, browser="")
    return adopted


def remember_browser(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if cookie := request.COOKIES.get(COOKIE):
            response.set_cookie(COOKIE, cookie, KEPT_FOR, secure=request.is_secure(), httponly=True, samesite="Lax")
        if cookie or settings.SESSION_COOKIE_NAME in request.COOKIES or "Authorization" in request.headers:
            response.headers.setdefault("Cache-Control", "private, no-cache")
        return response

    return middleware
