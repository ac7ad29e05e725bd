"""What every admin page shares. A moderator removes things, and never makes them or learns their keys."""

import re
from typing import TYPE_CHECKING, Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from armybuilder.accounts.keys import KEY
from armybuilder.accounts.models import Token

_Admin = admin.ModelAdmin[Any] if TYPE_CHECKING else admin.ModelAdmin

admin.site.site_header = admin.site.site_title = "Armybuilder admin"


class Moderated(_Admin):  # type: ignore[misc,valid-type]
    """A link that someone has reported can be pasted into the search, where `keys` are the fields that may hold it."""

    keys: tuple[str, ...] = ()

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def get_search_results(self, request: HttpRequest, rows: QuerySet[Any], words: str) -> Any:
        if self.keys and (found := re.search(KEY, words)):
            return rows.filter(Q(*((name, found[0]) for name in self.keys), _connector=Q.OR)), True
        return super().get_search_results(request, rows, words)


@admin.register(Token)
class TokenAdmin(Moderated):
    list_display = fields = readonly_fields = ["name", "user", "created", "last_used"]
    search_fields = ["name", "user__username"]
