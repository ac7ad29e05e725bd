"""Packs to publish, and the ways that an author and a player use the site."""

import io
import json
import zipfile

import yaml
from django.contrib.auth import get_user_model
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from PIL import Image

from armybuilder.accounts.tokens import make_token
from tests.conftest import SAMPLE_PACK

PATROL = [{"unit": "Spearmen", "count": 4}, {"unit": "Archers", "count": 3}, "Knights", "Catapult"]


class Person(Client):
    """Signed in on pages, and with a token for the API."""

    def __init__(self, username, **standing):
        self.user = get_user_model().objects.create(username=username, **standing)
        super().__init__(headers={"Authorization": f"Bearer {make_token(self.user, 'tests')}"})
        self.force_login(self.user)

    def send(self, pack, visibility="public", name="pack.json", **more):
        content = pack if isinstance(pack, bytes) else json.dumps(pack).encode()
        file = SimpleUploadedFile(name, content)
        return self.post("/api/v1/releases/", {"file": file, "visibility": visibility, **more})

    def publish(self, pack, visibility="public", **more):
        response = self.send(pack, visibility, **more)
        assert response.status_code == 201, response.json()
        return response.json()

    def change(self, pack, number, **standing):
        return self.patch(f"/api/v1/packs/{pack}/releases/{number}/", standing, "application/json")


def wars():
    pack = yaml.safe_load(SAMPLE_PACK.read_text())
    del pack["examples"]
    return pack | {"id": "wars", "licence": "CC0"}


def unit(pack, name):
    return next(entry for entry in pack["entries"]["unit"] if entry["name"] == name)


def second_wars():
    """Archers cost 55, and the Catapult is gone."""
    pack = wars()
    unit(pack, "Archers")["fields"]["gold"] = 55
    pack["entries"]["unit"].remove(unit(pack, "Catapult"))
    return pack


def homebrew(name, base="wars", **more):
    return {"name": name, "builds_on": [base], "licence": "CC0", "credit": "The club", **more}


def priced(name, gold, **more):
    return homebrew(name, patch={"unit/archers": {"fields": {"gold": gold}}}, **more)


def with_unit(name, added, **more):
    return homebrew(name, entries={"unit": [{"name": added, "fields": {"gold": 10}, **more}]})


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, json.dumps(content) if isinstance(content, dict) else content)
    return buffer.getvalue()


def photo():
    """A JPEG that says where it was taken."""
    exif, buffer = Image.Exif(), io.BytesIO()
    exif[0x010E] = "my home address"
    Image.new("RGB", (40, 30), "red").save(buffer, "JPEG", exif=exif)
    return buffer.getvalue()


def muster(client, pack="wars", units=PATROL, **more):
    return client.post("/api/v1/rosters/", {"pack": pack, "units": units, **more}, "application/json")


def read(client, key):
    return client.get(f"/api/v1/rosters/{key}/").json()


def upgrade(client, army, *use):
    choice = {"revision": army["revision"], "use": use}
    return client.post(f"/api/v1/rosters/{army['key']}/upgrade/", choice, "application/json")


def view_key(client, army):
    from armybuilder.rosters.models import Roster

    client.post(f"/api/v1/rosters/{army['key']}/view-link/")
    return Roster.objects.get(edit_key=army["key"]).view_key


def library(client, **query):
    return [pack["id"] for pack in client.get("/api/v1/packs/", query).json()["results"]]
