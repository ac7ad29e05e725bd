"""Django's admin can take a release down, and give a pack another owner. It changes no content."""

from typing import TYPE_CHECKING, Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from catalog.library.models import BULKY, Release, StoredPack
from catalog.library.publishing import set_takedown

_Admin = admin.ModelAdmin[Any] if TYPE_CHECKING else admin.ModelAdmin


class _Kept(_Admin):  # type: ignore[misc,valid-type]
    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


@admin.register(StoredPack)
class PackAdmin(_Kept):
    list_display = ["slug", "owner"]
    search_fields = ["slug", "owner__username"]
    readonly_fields = ["slug"]
    autocomplete_fields = ["owner", "coauthors"]


@admin.register(Release)
class ReleaseAdmin(_Kept):
    list_display = ["__str__", "pack", "publisher", "visibility", "withdrawn", "takedown", "created"]
    list_filter = ["purpose", "visibility", "withdrawn", "blocked"]
    search_fields = ["name", "pack__slug", "pack__owner__username", "digest"]
    readonly_fields = ["name", "pack", "number", "visibility", "publisher", "credit", "licence", "summary"]
    fields = [*readonly_fields, "takedown"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Release]:
        return Release.objects.select_related("pack", "publisher").defer(*BULKY).order_by("-pk")

    def save_model(self, request: Any, obj: Release, form: Any, change: bool) -> None:
        set_takedown(request.user, obj, obj.takedown)
