from django.urls import include, path

urlpatterns = [
    path("api/v1/", include("armybuilder.api.urls")),
    path("", include("armybuilder.web.urls")),
]
