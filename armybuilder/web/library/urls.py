from allauth.account.decorators import secure_admin_login
from django.contrib import admin
from django.urls import include, path, re_path

from armybuilder.accounts.keys import KEY
from armybuilder.guards.crawlers import robots
from armybuilder.web.library import account, kept, managing, mixing, releases

pack = [
    path("releases/", releases.releases, name="releases"),
    path("releases/<int:number>/", releases.release, name="release"),
    path("releases/<int:number>/take-down/", releases.take_down, name="take-down"),
    path("homebrew/", releases.homebrew, name="homebrew"),
    path("mix/", mixing.new_army, name="new-mix"),
    path("manage/", managing.manage, name="manage-pack"),
]
army = [
    path("packs/", mixing.of_army, name="army-packs"),
    path("upgrade/", mixing.of_army, {"upgrading": True}, name="army-upgrade"),
    path("packs/zip/", mixing.packs_file, name="army-packs-file"),
    path("kept/", kept.kept, name="army-kept"),
    path("kept/yaml/", kept.kept_file, name="army-kept-file"),
]
urlpatterns = [
    path("accounts/", include("allauth.urls")),
    path("account/", account.account, name="account"),
    path("account/data/", account.data, name="account-data"),
    path("account/delete/", account.delete, name="account-delete"),
    path("robots.txt", robots),
    # Django's own form would get round the limit on wrong passwords.
    path("admin/login/", secure_admin_login(admin.site.login)),
    path("admin/", admin.site.urls),
    path("publish/", managing.upload, name="publish-file"),
    path("packs/<pack>/", include(pack)),
    re_path(f"^armies/(?P<key>{KEY})/", include(army)),
]
