"""Who is asking, and about which draft."""

from rest_framework.exceptions import NotAuthenticated
from rest_framework.request import Request

from armybuilder.accounts.models import User
from catalog.drafts.access import editable
from catalog.drafts.models import Draft


def author(request: Request) -> User:
    if not isinstance(request.user, User):
        raise NotAuthenticated
    return request.user


def draft_of(request: Request, pack: str) -> Draft:
    return editable(author(request), pack)
