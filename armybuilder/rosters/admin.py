from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from armybuilder.accounts.admin import Moderated
from armybuilder.rosters import operations
from armybuilder.rosters.models import Roster


@admin.register(Roster)
class RosterAdmin(Moderated):
    list_display = fields = readonly_fields = ["name", "owner", "updated", "deleted"]
    list_select_related = ["owner"]
    search_fields = ["name", "owner__username"]
    search_help_text = "A name, a username, or an army's link."
    keys = ("edit_key", "view_key")
    actions = ["unshare"]

    @admin.action(description="Revoke the view links of selected rosters", permissions=["change"])
    def unshare(self, request: HttpRequest, rosters: QuerySet[Roster]) -> None:
        for roster in rosters:
            operations.unshare(roster)
        self.message_user(request, "Their view links no longer work.")
