"""Drafts: all that the editor does, for a script with a personal token."""

from django.urls import include, path

from armybuilder.api.drafts import checks, contents, files, releases

draft = [
    path("", contents.OneDraft.as_view()),
    path("sections/<str:section>/", contents.Section.as_view()),
    path("items/", contents.save_many),
    path("items/<str:group>/", contents.Items.as_view()),
    path("items/<str:group>/<str:id>/", contents.Item.as_view()),
    path("items/<str:group>/<str:id>/uses/", contents.uses),
    path("items/<str:group>/<str:id>/restore/", contents.restore),
    path("items/<str:group>/<str:id>/first/", contents.put_first),
    path("history/", contents.History.as_view()),
    path("history/<int:revision>/undo/", contents.undo),
    path("imports/", files.import_sheet),
    path("export/<str:extension>/", files.export),
    path("art/", files.add_art),
    path("health/", checks.Health.as_view()),
    path("balance/", checks.chart),
    path("playtests/", checks.Playtests.as_view()),
    path("playtests/<str:key>/update/", checks.update),
    path("playtests/<str:key>/example/", checks.example),
    path("publish/", releases.Publish.as_view()),
    path("bases/", releases.Bases.as_view()),
]
urlpatterns = [path("drafts/", contents.Drafts.as_view()), path("drafts/<str:pack>/", include(draft))]
