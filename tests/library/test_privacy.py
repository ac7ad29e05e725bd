"""No route leads from what is public to a private release, a draft's snapshot or their pictures."""

import pytest

from armybuilder.accounts.visitors import Visitor
from armybuilder.rosters import operations
from catalog.library.models import Release
from catalog.library.publishing import publish_as
from catalog.library.releases import game_of, snapshot
from catalog.packs.documents import Pack
from catalog.packs.problems import BadInput
from catalog.packs.reading import Source
from tests.library.shelving import (
    homebrew,
    library,
    muster,
    photo,
    second_wars,
    upgrade,
    view_key,
    wars,
    with_unit,
    zipped,
)


@pytest.fixture
def secret(author):
    author.publish(wars())
    files = {"pack.json": with_unit("Hidden host", "Wyrm", art="wyrm.jpg"), "wyrm.jpg": photo()}
    author.publish(zipped(files), "private", name="pack.zip")
    return Release.objects.get(pack__slug="hidden-host")


def test_a_private_pack_answers_as_one_that_does_not_exist(secret, author, stranger):
    art = secret.images.get().digest
    pages = ["", "entries/unit/wyrm/", f"art/{art}/", "export/zip/", "new/", "print/", "releases/1/", "mix/", "manage/"]
    calls = ["", "entries/", "export/yaml/", "releases/", "releases/1/", "homebrew/", "authors/"]
    urls = [f"/packs/hidden-host/{page}" for page in pages] + [f"/api/v1/packs/hidden-host/{call}" for call in calls]
    assert {author.get(url).status_code for url in urls} == {200}
    assert {stranger.get(url).status_code for url in urls} == {404}
    assert stranger.get(f"/packs/wars/art/{art}/").status_code == 404


def test_no_list_or_suggestion_names_it(secret, stranger):
    for url in ("/?q=host", "/packs/wars/homebrew/", "/packs/wars/mix/", "/packs/wars/mix/?q=hidden-host"):
        assert "Hidden host" not in stranger.get(url).text
    assert "hidden-host" not in muster(stranger, "hidden-hose").text
    assert "hidden-host" not in stranger.send(homebrew("Mine", "hidden-hose")).text


def test_its_digest_or_id_opens_nothing(secret, stranger):
    assert muster(stranger, "hidden-host", release=secret.digest).status_code == 400
    assert muster(stranger, "wars--hidden-host").status_code == 400
    assert muster(stranger, release=secret.digest).json()["roster"]["pack"] == "wars"
    assert upgrade(stranger, muster(stranger).json(), "hidden-host:1").status_code == 400
    for base in ("hidden-host", {"pack": "hidden-host", "digest": secret.digest}):
        assert 'no pack "hidden-host"' in stranger.send(homebrew("Mine", base), "private").json()["detail"]


def test_naming_a_pictures_digest_does_not_fetch_it(secret, stranger):
    art = secret.images.get().digest
    stranger.publish(homebrew("Mine", images={"wyrm.jpg": art}))
    assert stranger.get(f"/packs/mine/art/{art}/").status_code == 404


def test_a_view_link_opens_no_army_on_it_until_it_is_opened_up(secret, author, stranger):
    author.publish(homebrew("Club night"))
    for pack in ("hidden-host", "club-night--hidden-host"):
        army = muster(author, pack, ["Wyrm"]).json()
        key = view_key(author, army)
        assert {stranger.get(f"/armies/{key}/{page}").status_code for page in ("", "odds/", "kept/")} == {403}
        assert stranger.post(f"/api/v1/rosters/{key}/copy/").status_code == 403
        assert stranger.get(f"/armies/{army['key']}/packs/zip/").status_code == 403
        assert muster(stranger, "nothing", release=army["roster"]["release"]).status_code == 400
    author.change("hidden-host", 1, visibility="unlisted")
    assert stranger.get(f"/armies/{key}/").status_code == 200


def test_a_playtest_says_so_and_is_for_its_authors(secret, author, stranger):
    data = with_unit("Hidden host", "Drake")
    draft = snapshot(Pack([(Source(""), data)], game_of(secret).pack.bases), secret.pack)
    roster = operations.create(Visitor(author.user), draft, {"units": ["Drake"]})
    assert "Playtest." in author.get(f"/armies/{roster.edit_key}/").text
    assert author.get(f"/armies/{roster.edit_key}/upgrade/").status_code == 200
    assert muster(author, "x", ["Drake"], release=draft.digest).json()["check"]["verdict"] == "legal"
    assert muster(stranger, "x", ["Drake"], release=draft.digest).status_code == 400
    assert stranger.get(f"/armies/{view_key(author, {'key': roster.edit_key})}/").status_code == 403


@pytest.mark.parametrize("visibility", ["public", "unlisted"])
def test_nothing_that_others_can_read_builds_on_it_now_or_later(secret, author, visibility):
    assert "which is private" in author.send(homebrew("Sequel", "hidden-host"), visibility).json()["detail"]
    author.publish(homebrew("Sequel", "hidden-host"), "private")
    assert author.change("sequel", 1, visibility=visibility).status_code == 400
    author.change("hidden-host", 1, visibility=visibility)
    assert author.change("sequel", 1, visibility=visibility).status_code == 200
    assert "cannot be private" in author.change("hidden-host", 1, visibility="private").json()["detail"]


def test_a_former_coauthor_cannot_publish_on_it(secret, stranger):
    pack = Pack([(Source(""), homebrew("Mine", "hidden-host"))], [game_of(secret).pack])
    with pytest.raises(BadInput, match="no longer open to you"):
        publish_as(stranger.user, pack, "private")


def test_a_list_of_changes_never_quotes_a_private_release(author, client):
    author.publish(wars())
    author.publish(with_unit("Host", "Wyrm"), "private")
    author.publish(with_unit("Host", "Drake"), "private")
    assert author.change("host", 2, visibility="public").json()["changes"] == []
    author.change("host", 1, visibility="public")
    assert "Wyrm" in client.get("/packs/host/releases/").text
    author.change("host", 1, visibility="private")
    assert "Wyrm" not in client.get("/packs/host/releases/").text


def test_an_unlisted_release_opens_by_its_address_and_is_offered_nowhere(author, client):
    author.publish(wars())
    army = muster(client).json()
    urls = [author.publish(pack, "unlisted")["url"] for pack in (homebrew("Club night"), second_wars())]
    assert library(client) == ["wars"]
    assert [release["release"] for release in client.get("/api/v1/packs/wars/releases/").json()["results"]] == [1]
    assert "See what would change" not in client.get(army["url"]).text
    assert {client.get(url).status_code for url in urls} == {200}
    for guess in ("wars/?release=2", "wars/releases/2/", "club-night/", f"club-night~{'0' * 32}/"):
        assert client.get(f"/packs/{guess}").status_code == 404
    address = author.get("/packs/club-night/").url.split("/")[2]
    assert client.get(f"/packs/{address}/new/").status_code == 200
    assert [muster(client, pack).status_code for pack in (address, "club-night")] == [201, 400]


def test_a_mix_that_was_private_is_open_once_the_same_content_is_public(author, stranger):
    author.publish(wars())
    author.publish(homebrew("Club night"))
    author.publish(homebrew("Trial"), "private")
    muster(author, "club-night--trial")
    author.publish(homebrew("Trial"))
    key = view_key(stranger, muster(stranger, "club-night--trial").json())
    assert stranger.get(f"/armies/{key}/").status_code == 200
