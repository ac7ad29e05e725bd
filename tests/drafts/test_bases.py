import pytest

from armybuilder.jobs import drafting
from catalog.drafts import starting
from tests.drafts.writing import Desk


def published(desk, visibility="public"):
    return drafting.publish(desk.draft, desk.author, visibility=visibility, licence="CC0 1.0", credit="The club")


def choose(writer, desk, **choice):
    desk.draft.refresh_from_db()
    return writer.post(f"{desk.url}bases/", choice | {"revision": desk.draft.revision})


def layers(desk):
    return [layer.id for layer in desk.game.pack.layers[:-1]]


@pytest.fixture
def beasts(release, django_user_model):
    """Someone else's homebrew for the same game."""
    other = django_user_model.objects.create_user("other")
    desk = Desk(starting.on_top_of(other, "Beasts", [release]), other)
    desk.add("kind", name="Lair")
    desk.add("unit", name="Wolves", fields={"gold": "30"})
    return desk


def test_homebrew_can_be_added_as_a_base_and_dropping_it_keeps_the_game(desk, beasts, writer, release):
    published(beasts)
    before = desk.game.pack.digest
    assert "?add=beasts" in writer.get(f"{desk.url}bases/choose/").text
    assert "Added unit: Wolves" in writer.get(f"{desk.url}bases/?add=beasts").text
    choose(writer, desk, add="beasts")
    assert layers(desk) == [release.pack.slug, "beasts"]
    choose(writer, desk, drop="beasts")
    assert desk.game.pack.digest == before


def test_what_was_patched_in_a_dropped_base_can_stay_as_the_drafts_own(desk, beasts, writer):
    published(beasts)
    choose(writer, desk, add="beasts")
    desk.draft.refresh_from_db()
    desk.set("unit/wolves", gold="35")
    choose(writer, desk, drop="beasts")
    assert desk.game.entries["unit/wolves"].stats["gold"] == 35


def test_a_base_stays_while_the_drafts_entries_are_of_its_kinds(desk, beasts, writer):
    published(beasts)
    choose(writer, desk, add="beasts")
    desk.add("lair", name="Den")
    assert "take away the kind of Den" in writer.get(f"{desk.url}bases/?drop=beasts").text
    assert choose(writer, desk, drop="beasts").status_code == 400


def test_the_last_base_can_go(desk, writer, release):
    choose(writer, desk, drop=release.pack.slug)
    assert layers(desk) == []


def test_a_draft_builds_neither_on_itself_nor_on_what_it_may_not_see(desk, beasts, writer):
    published(desk)
    published(beasts, "private")
    assert [choose(writer, desk, add=pack).status_code for pack in ("club-night", "beasts")] == [400, 404]
    assert "Beasts" not in writer.get(f"{desk.url}bases/choose/?q=beasts").text


def test_a_script_adds_a_base(desk, beasts, writer):
    published(beasts)
    url = f"/api/v1{desk.url}bases/"
    assert "Added unit: Wolves." in writer.get(url, {"add": "beasts"}).json()["changes"]
    writer.post(url, {"add": "beasts", "revision": 1}, content_type="application/json")
    assert layers(desk)[-1] == "beasts"
