from django.urls import include, path, re_path

from armybuilder.accounts.keys import KEY
from armybuilder.web.table import collection, playing, previews, suggesting, texts

army = [
    path("suggest/", suggesting.suggest, name="army-suggest"),
    path("suggest/apply/", suggesting.apply, name="army-suggest-apply"),
    path("models/", collection.models, name="army-models"),
    path("text/", texts.text, name="army-text"),
    path("play/", playing.play, name="army-play"),
    path("play/file/", playing.file, name="army-play-file"),
    path("preview.png", previews.picture, name="army-preview"),
]
urlpatterns = [
    path("armies/paste/", texts.paste, name="army-paste"),
    re_path(f"^armies/(?P<key>{KEY})/", include(army)),
]
