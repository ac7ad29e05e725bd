"""What this site adds to django-allauth's signing in."""

import logging
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest

from armybuilder.accounts.models import User
from armybuilder.accounts.visitors import adopt, visitor

logger = logging.getLogger(__name__)


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return bool(settings.SIGNUP_OPEN)

    def get_client_ip(self, request: HttpRequest) -> str:
        """The address that the site's own proxies saw. Any header could be the visitor's invention."""
        return str(request.META["REMOTE_ADDR"])

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        """A mail server that is down must not stop someone signing up."""
        try:
            super().send_mail(template_prefix, email, context)
        except OSError as error:
            logger.error("An email could not be sent: %s", error)
            messages.error(self.request, "This site could not send email just now. Try again later.")

    def login(self, request: HttpRequest, user: User) -> Any:
        super().login(request, user)
        if adopt(visitor(request)):
            messages.info(request, "What you made in this browser is now kept in your account.")
