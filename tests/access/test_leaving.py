import io
import zipfile

import pytest

from catalog.library.models import StoredPack
from tests.library.shelving import homebrew, muster, read, wars
from tests.matches.steps import PATROL, Key

JSON = "application/json"


@pytest.mark.parametrize("url", ["/account/data/", "/api/v1/account/data/"])
def test_the_download_opens_again(author, url):
    author.publish(wars())
    author.post("/api/v1/drafts/", {"name": "Notes", "builds_on": ["wars"]}, JSON)
    muster(author, name="Patrol")
    archive = zipfile.ZipFile(io.BytesIO(author.get(url).getvalue()))
    assert {"account.json", "matches.json", "packs/notes/draft.zip"} < set(archive.namelist())
    assert author.send(archive.read("packs/wars/release-1.zip"), name="pack.zip").status_code == 200
    assert author.post("/api/v1/check/", archive.read("armies/1-patrol/roster.json"), JSON).json()["verdict"] == "legal"


@pytest.mark.parametrize("how", [("/account/delete/",), ("/api/v1/account/delete/", JSON)])
def test_leaving_breaks_nothing_of_anyone_elses(author, stranger, client, settings, how):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    author.user.set_password("right")
    author.user.save()
    author.force_login(author.user)
    author.publish(wars())
    for name in ("Alone", "Shared"):
        author.publish(homebrew(name), "private")
    author.post("/api/v1/packs/shared/authors/", {"username": "stranger"}, JSON)
    mine, theirs = muster(author, "alone--shared").json(), muster(stranger).json()
    host = Key(author.post("/api/v1/matches/", {"pack": "wars", "event": True}, JSON).json())
    joined = author.post(f"/api/v1/matches/{host.invitation}/players/", {"name": "Me", "faction": "Humans"}, JSON)
    Key(joined.json()).submit(text=PATROL)
    guest = host.join("Ann", text=PATROL)
    host.ok("post", "reveal/")

    assert author.post(how[0], {"password": "wrong"}, *how[1:]).status_code == 400
    assert author.post(how[0], {"password": "right"}, *how[1:]).status_code in (204, 302)
    assert author.get("/api/v1/account/").status_code == 401
    assert client.get(mine["url"]).status_code == 404
    assert read(stranger, theirs["key"])["check"]["verdict"] == "legal"
    assert dict(StoredPack.objects.values_list("slug", "owner__username")) == {"wars": None, "shared": "stranger"}
    assert [(p["name"], p["verdict"]) for p in guest.players()] == [("Former player 1", "legal"), ("Ann", "legal")]
