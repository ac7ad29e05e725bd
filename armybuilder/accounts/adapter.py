"""What this site adds to django-allauth's signing in."""

from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest

from armybuilder.accounts.models import User
from armybuilder.accounts.visitors import adopt, visitor


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return bool(settings.SIGNUP_OPEN)

    def login(self, request: HttpRequest, user: User) -> Any:
        super().login(request, user)
        if adopt(visitor(request)):
            messages.info(request, "What you made in this browser is now kept in your account.")
