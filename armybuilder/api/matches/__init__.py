"""Matches. A key is the only credential: the invitation, the host's or a player's."""

from django.urls import URLPattern, URLResolver, include, path, re_path

from armybuilder.accounts.keys import KEY
from armybuilder.api.matches import hosts, players, tables

player = [
    path("", players.OnePlayer.as_view()),
    path("readmit/", players.readmit),
    path("exception/", players.Allowance.as_view()),
    path("print/", tables.receipt),
]
match: list[URLPattern | URLResolver] = [
    path("", hosts.OneMatch.as_view()),
    path("close/", hosts.close),
    path("reveal/", hosts.reveal),
    path("links/", hosts.links),
    path("players/", players.Players.as_view()),
    path("players/<int:number>/", include(player)),
    path("claim/", players.claim),
    path("army/", players.army),
    path("submissions/", players.submit),
    path("table/", tables.table),
    path("odds/", tables.odds),
    path("print/", tables.whole),
    path("verdicts.csv", tables.verdicts),
]
urlpatterns = [path("matches/", hosts.Matches.as_view()), re_path(f"^matches/(?P<key>{KEY})/", include(match))]
