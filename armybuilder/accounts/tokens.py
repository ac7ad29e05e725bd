"""Personal API tokens."""

import secrets
from typing import Any

from django.utils import timezone
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import TokenAuthentication
from rest_framework.exceptions import AuthenticationFailed

from armybuilder.accounts.models import LONGEST_NAME, Token, User
from catalog.packs.documents import digest_of
from catalog.packs.problems import BadInput

PREFIX = "armybuilder_"
MOST_TOKENS = 20


def make_token(user: User, name: str) -> str:
    """The secret, which cannot be shown again."""
    if not 0 < len(name) <= LONGEST_NAME:
        raise BadInput(f"Give the token a name of up to {LONGEST_NAME} characters, to remember what it is for.")
    if user.tokens.count() >= MOST_TOKENS:
        raise BadInput(f"You have {MOST_TOKENS} tokens, which is the most allowed. Revoke one first.")
    secret = secrets.token_hex(24)
    user.tokens.create(name=name, digest=digest_of(f"{PREFIX}{secret}".encode()), start=secret[:6])
    return PREFIX + secret


def revoke_token(user: User, pk: int) -> None:
    user.tokens.filter(pk=pk).delete()


class BearerToken(TokenAuthentication):
    keyword = "Bearer"

    def authenticate_credentials(self, key: str) -> tuple[User, Token]:
        found = Token.objects.filter(digest=digest_of(key.encode()), user__is_active=True)
        if (token := found.select_related("user").first()) is None:
            raise AuthenticationFailed("This token is mistyped or revoked. Make a new one on your account page.")
        if token.last_used != (today := timezone.now().date()):
            Token.objects.filter(pk=token.pk).update(last_used=today)
        return token.user, token


class BearerTokenScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = BearerToken
    name = "token"
    priority = 1

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer", "description": "A personal token from your account page."}
