import dataclasses
import json

import pytest
from click.testing import CliRunner
from django.contrib.auth.models import AnonymousUser

from armybuilder.cli import main
from armybuilder.rosters import access
from armybuilder.rosters.models import Roster
from armybuilder.web.library.tags import newer_release
from catalog.library import releases
from catalog.library.models import Release, StoredPack
from catalog.packs.reading import Source
from catalog.packs.sources import bundled_pack
from tests.library.shelving import (
    homebrew,
    muster,
    priced,
    read,
    second_wars,
    unit,
    upgrade,
    view_key,
    wars,
    with_unit,
)


@pytest.fixture
def first(author):
    return author.publish(wars())


def preview(client, army):
    return client.get(f"/api/v1/rosters/{army['key']}/upgrade/").json()


def test_an_update_empties_no_saved_list(first, author, client):
    army = muster(client).json()
    second = second_wars()
    unit(second, "Spearmen").update(id="spearmen", name="Pikemen")
    author.publish(second)
    assert read(client, army["key"]) == army
    assert muster(client, release=first["digest"]).json()["check"] == army["check"]
    started = client.post("/packs/wars/new/?release=1", {"format": "standard", "limit-gold": "500"})
    assert read(client, started.url.split("/")[2])["release"] == 1


def test_an_update_drops_no_option(first, author, client):
    army = muster(client, units=[{"unit": "Spearmen", "options": ["Tower shield"]}]).json()
    second = wars()
    del second["entries"]["gear"][0], unit(second, "Spearmen")["options"]
    author.publish(second)
    upgrade(client, army)
    moved = read(client, army["key"])
    assert moved["roster"]["units"] == army["roster"]["units"]
    assert moved["check"]["verdict"] != "legal"
    assert [finding["rule"] for finding in moved["check"]["findings"]] == ["unresolved"]


def test_an_upgrade_is_previewed_chosen_and_undone(first, author, client):
    army = muster(client).json()
    assert preview(client, army)["available"] is False
    author.publish(second_wars())
    shown = preview(client, army)
    assert (shown["use"], shown["verdict"]["old"], len(shown["unresolved"])) == (["wars:2"], "legal", 1)
    assert "Archers: Gold from 150 to 165." in shown["sentences"]
    assert shown["prices"] == ["+15 gold"]
    assert read(client, army["key"]) == army
    assert upgrade(client, army | {"key": view_key(client, army)}).status_code == 403
    assert upgrade(client, army).json()["revision"] == 2
    assert upgrade(client, army).status_code == 409
    undone = client.post(f"/api/v1/rosters/{army['key']}/edits/", {"revision": 2, "action": "undo"}, "application/json")
    assert (undone.json()["release"], undone.json()["roster"]) == (1, army["roster"])


def test_an_upgrade_that_loses_the_format_and_faction_keeps_the_list(first, author, client):
    army = muster(client, faction="Orcs", units=["Raiders"], **{"with": ["Winter"]}).json()
    second = wars() | {"formats": [{"name": "Open"}]}
    del second["entries"]["faction"][1], second["entries"]["unit"][-1]
    author.publish(second)
    assert client.get(f"{army['url']}upgrade/").status_code == 200
    assert upgrade(client, army).json()["verdict"]["new"] != "legal"
    assert read(client, army["key"])["roster"]["units"] == army["roster"]["units"]


def test_the_builder_tells_of_a_newer_release(first, author, client, rf, django_assert_num_queries):
    roster = access.editable(muster(client).json()["key"])
    request = rf.get("/")
    request.user = AnonymousUser()
    with django_assert_num_queries(1):
        assert newer_release(request, roster.release) is None
    author.publish(second_wars(), "private")
    assert newer_release(request, roster.release) is None
    author.publish(second_wars())
    assert "Release 3 of Border Wars" in client.get(f"/armies/{roster.edit_key}/").text


def test_a_bundled_pack_that_changes_with_the_program_is_a_newer_release(db, client, monkeypatch):
    before = bundled_pack("hex-skirmish")
    after = dataclasses.replace(before, files=[*before.files, (Source("more"), {"remove": []})])
    monkeypatch.setattr(releases, "bundled_ids", lambda: [before.id])
    releases.publish_bundled()
    army = muster(client, before.id, []).json()
    monkeypatch.setattr(releases, "bundled_pack", lambda id: after)
    assert [release.number for _ in range(2) for release in releases.publish_bundled()] == [2, 2]
    assert (read(client, army["key"])["release"], preview(client, army)["use"]) == (1, ["hex-skirmish:2"])


@pytest.fixture
def mixed(first, author, client):
    author.publish(with_unit("Beasts", "Wyrm"))
    author.publish(priced("Cheap bows", 45))
    return muster(client, "beasts--cheap-bows", ["Wyrm", "Archers"]).json()


def test_an_army_uses_several_packs_from_the_start_or_later(mixed, client):
    assert (mixed["check"]["verdict"], mixed["check"]["totals"]) == ("legal", {"gold": "55"})
    plain = muster(client, units=["Wyrm", "Archers"]).json()
    client.post(f"{plain['url']}packs/", {"revision": 1, "use": ["wars:1", "beasts", "cheap-bows:1"]})
    assert read(client, plain["key"])["check"] == mixed["check"] | {"name": plain["check"]["name"]}
    started = client.post("/packs/wars/mix/?use=beasts&use=cheap-bows", {"format": "standard", "limit-gold": "500"})
    assert read(client, started.url.split("/")[2])["roster"]["release"] == mixed["roster"]["release"]


def test_looking_at_a_mix_stores_nothing(mixed, client):
    before = Release.objects.count()
    for url in ("/packs/wars/mix/", f"{mixed['url']}packs/"):
        assert client.get(url, {"use": ["cheap-bows", "beasts"]}).status_code == 200
    assert Release.objects.count() == before


def test_a_disagreement_is_shown_and_the_last_pack_has_its_way(mixed, author, client):
    author.publish(priced("Dear bows", 60))
    page = client.get("/packs/wars/mix/?use=cheap-bows&use=dear-bows").text
    assert "Archers, gold: 60 from Dear bows is used, not 45 from Cheap bows." in page
    for pack, gold in (("cheap-bows--dear-bows", "60"), ("dear-bows--cheap-bows", "45")):
        assert muster(client, pack, ["Archers"]).json()["check"]["totals"] == {"gold": gold}


def test_packs_that_cannot_go_together_say_why(mixed, author, client):
    author.publish(homebrew("No bows", remove=["unit/archers"]))
    author.publish(wars() | {"id": "zeal", "name": "Zeal"})
    author.publish(second_wars())
    author.publish(homebrew("Later"))
    for other, cause in (
        ("no-bows", "another layer removes it"),
        ("zeal", "different games"),
        ("later", "different releases"),
    ):
        assert cause in client.get(f"{mixed['url']}packs/", {"use": [other, "cheap-bows"]}).text
        assert cause in upgrade(client, mixed, other, "cheap-bows").json()["detail"]


def test_a_mixed_army_follows_each_of_its_packs(mixed, author, client):
    assert "See what would change" not in client.get(mixed["url"]).text
    author.publish(priced("Cheap bows", 40))
    assert "Release 2 of Cheap bows" in client.get(mixed["url"]).text
    assert upgrade(client, mixed).json()["use"] == ["beasts:1", "cheap-bows:2"]


def test_a_mixed_army_is_checked_by_the_command_line_and_on_another_install(mixed, stranger, client, tmp_path):
    roster, packs = (client.get(mixed["url"] + file) for file in ("export/yaml/", "packs/zip/"))
    (tmp_path / "army.yaml").write_bytes(roster.content)
    (tmp_path / packs.headers["Content-Disposition"].split('"')[1]).write_bytes(packs.content)
    checked = json.loads(CliRunner().invoke(main, ["check", str(tmp_path / "army.yaml"), "--json"]).stdout)
    assert (checked["totals"], checked["release"]) == ({"gold": "55"}, mixed["roster"]["release"])

    for model in (Roster, Release, StoredPack):
        model.objects.all().delete()
    stranger.publish(packs.content, "unlisted", name="packs.zip")
    assert client.post("/api/v1/rosters/", roster.content, "application/yaml").json()["check"] == mixed["check"]


def test_a_change_that_another_pack_removes_is_shown(mixed, author, client):
    author.publish(homebrew("No bows", remove=["unit/archers"]))
    shown = client.get(f"/api/v1/rosters/{mixed['key']}/upgrade/", {"use": ["cheap-bows", "no-bows"]}).json()
    assert shown["settled"] == ["Archers: Cheap bows changes it, but another pack removes it."]
