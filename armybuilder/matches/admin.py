from django.contrib import admin

from armybuilder.accounts.admin import Moderated
from armybuilder.matches.models import Match


@admin.register(Match)
class MatchAdmin(Moderated):
    list_display = ["name", "owner", "created", "status"]
    list_select_related = ["owner"]
    readonly_fields = ["owner", "created"]
    fields = ["name", "notes", *readonly_fields]
    search_fields = ["name", "owner__username"]
    search_help_text = "A name, a username, or any of a match's links."
    keys = ("key", "invitation", "players__key")
