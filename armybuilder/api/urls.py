from django.urls import include, path, re_path

from armybuilder.accounts.keys import KEY
from armybuilder.api import description, packs, play, prints, rosters
from armybuilder.api.missing import missing

pack = [
    path("", packs.pack),
    path("entries/", packs.Entries.as_view()),
    path("entries/<str:kind>/<str:entry>/", packs.entry),
    path("export/<str:extension>/", packs.export),
    path("odds/", play.attack),
    path("setup/", play.setup),
    path("print/", prints.of_pack),
]
roster = [
    path("", rosters.OneRoster.as_view()),
    path("edits/", rosters.edit),
    path("pictures/", rosters.picture),
    path("copy/", rosters.copy),
    path("view-link/", rosters.ViewLink.as_view()),
    path("edit-link/", rosters.edit_link),
    path("export/<str:extension>/", rosters.export),
    path("odds/", play.heat_map),
    path("print/", prints.of_roster),
]
job = [path("", prints.job, name="api-job"), path("file/", prints.file)]

urlpatterns = [
    path("", description.page, name="api-docs"),
    path("schema/", description.Schema.as_view(), name="api-schema"),
    path("check/", play.check),
    path("roll/", play.roll),
    path("packs/", packs.Packs.as_view()),
    path("packs/<str:pack>/", include(pack)),
    path("rosters/", rosters.Rosters.as_view()),
    re_path(f"^rosters/(?P<key>{KEY})/", include(roster)),
    re_path(f"^prints/(?P<key>{KEY})/", include(job)),
    path("", include("armybuilder.api.releases")),
    path("", include("armybuilder.api.drafts")),
    path("", include("armybuilder.api.matches")),
    path("", include("armybuilder.api.lists")),
    re_path("^.+/$", missing),
]
