"""Who is asking, about which draft, and with what."""

from typing import Any

from rest_framework.exceptions import NotAuthenticated
from rest_framework.request import Request

from armybuilder.accounts.models import User
from armybuilder.api.shapes import Shape
from catalog.drafts.access import editable
from catalog.drafts.models import Draft


def author(request: Request) -> User:
    if not isinstance(request.user, User):
        raise NotAuthenticated
    return request.user


def draft_of(request: Request, pack: str) -> Draft:
    return editable(author(request), pack)


def given(shape: type[Shape], request: Request) -> dict[str, Any]:
    serializer = shape(data=request.data)
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)
