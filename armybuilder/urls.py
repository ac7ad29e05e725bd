from django.urls import include, path

urlpatterns = [
    path("api/v1/", include("armybuilder.api.urls")),
    path("", include("armybuilder.web.urls")),
    path("", include("armybuilder.web.library.urls")),
    path("", include("armybuilder.web.editor.urls")),
    path("", include("armybuilder.web.matches.urls")),
    path("", include("armybuilder.web.table.urls")),
]
