from django.urls import URLPattern, URLResolver, include, path, re_path

from armybuilder.accounts.keys import KEY
from armybuilder.web.matches import files, host, lists, lobby, table

player = [
    path("", lists.player, name="match-player"),
    path("manage/", lists.manage, name="match-player-manage"),
    path("print/", files.receipt, name="match-receipt"),
]
match: list[URLPattern | URLResolver] = [
    path("", lobby.match, name="match"),
    path("join/", lobby.join, name="match-join"),
    path("claim/", lobby.claim, name="match-claim"),
    path("army/", lobby.start_army, name="match-army"),
    path("submit/", lobby.submit, name="match-submit"),
    path("leave/", lobby.leave, name="match-leave"),
    path("reveal/", lobby.reveal, name="match-reveal"),
    path("settings/", host.settings, name="match-settings"),
    path("manage/", host.manage, name="match-manage"),
    path("table/", table.table, name="match-table"),
    path("print/", files.whole, name="match-print"),
    path("verdicts.csv", files.verdicts, name="match-csv"),
    re_path("^players/(?P<number>[0-9]{1,6})/", include(player)),
]
urlpatterns = [
    path("matches/", host.mine, name="matches"),
    path("matches/new/", host.games, name="match-games"),
    path("matches/new/<pack>/", host.new, name="new-match"),
    re_path(f"^matches/(?P<key>{KEY})/", include(match)),
]
