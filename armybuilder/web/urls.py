from django.urls import include, path, re_path

from armybuilder.accounts.keys import KEY
from armybuilder.web import armies, assets, builder, home, jobs, odds, packs, printing, setups

pack = [
    path("", packs.catalogue, name="pack"),
    path("entries/<kind>/<entry>/", packs.entry, name="entry"),
    path("rules/", packs.rules, name="rules"),
    path("art/<digest>/", packs.art, name="pack-art"),
    path("export/<extension>/", packs.export, name="pack-export"),
    path("new/", armies.new, name="new-army"),
    path("odds/", odds.of_pack, name="odds"),
    path("setup/", setups.setup, name="setup"),
    path("print/", printing.of_pack, name="pack-print"),
]
army = [
    path("", builder.army, name="army"),
    path("edit/", builder.edit, name="army-edit"),
    path("units/", builder.units, name="army-units"),
    path("settings/", armies.settings, name="army-settings"),
    path("sharing/", armies.sharing, name="army-sharing"),
    path("links/", armies.links, name="army-links"),
    path("copy/", armies.copy, name="army-copy"),
    path("delete/", armies.delete, name="army-delete"),
    path("restore/", armies.restore, name="army-restore"),
    path("export/<extension>/", armies.export, name="army-export"),
    path("art/<digest>/", armies.art, name="army-art"),
    path("odds/", odds.of_army, name="army-odds"),
    path("print/", printing.of_army, name="army-print"),
]
job = [
    path("", jobs.job, name="job"),
    path("file/", jobs.file, name="job-file"),
]
urlpatterns = [
    path("", home.home, name="home"),
    path("healthz", home.health, name="health"),
    path("assets/cards.css", assets.stylesheet, name="card-styles"),
    path("assets/fonts/<name>", assets.font, name="font"),
    path("schemas/<name>", assets.schema, name="schema"),
    path("packs/<pack>/", include(pack)),
    path("armies/", armies.mine, name="armies"),
    path("armies/upload/", armies.upload, name="army-upload"),
    re_path(f"^armies/(?P<key>{KEY})/", include(army)),
    re_path(f"^prints/(?P<key>{KEY})/", include(job)),
]
