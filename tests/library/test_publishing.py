import pytest
from django.core.exceptions import PermissionDenied

from catalog.library import releases
from catalog.library.authors import claim, hand_over
from catalog.library.models import Release, StoredPack
from catalog.packs.problems import BadInput
from tests.library.shelving import homebrew, library, muster, read, second_wars, view_key, wars


def test_releases_are_numbered_and_list_their_changes(author, client):
    author.publish(wars())
    second = author.publish(second_wars(), notes="Bows were **too cheap**.")
    assert (second["release"], second["since"], second["licence"]) == (2, 1, "CC0")
    assert second["changes"] == ["Archers (unit): Gold from 50 to 55.", "Removed unit: Catapult."]
    page = client.get("/packs/wars/releases/").text
    assert "<strong>too cheap</strong>" in page
    assert "print/?release=2&amp;since=1" in page


def test_publishing_the_same_again_changes_nothing(author):
    author.publish(wars())
    again = author.send(wars())
    assert (again.status_code, again.json()["release"]) == (200, 1)


def test_a_release_needs_a_licence_and_a_credit_and_a_refusal_claims_no_id(author):
    pack = {key: value for key, value in wars().items() if key not in ("licence", "credit")}
    refusal = author.send(pack).json()["detail"]
    assert '"licence"' in refusal
    assert '"credit"' in refusal
    assert not StoredPack.objects.exists()


@pytest.mark.parametrize(
    ("wanted", "offer"),
    [("wars", "wars-stranger"), ("riftway", "riftway-stranger"), ("My Pack", "my-pack"), ("a--b", "a-b")],
)
def test_an_id_that_cannot_be_had_is_refused_with_one_that_can(author, stranger, wanted, offer):
    claim(author.user, "wars")
    with pytest.raises(BadInput, match=f"Try {offer}"):
        claim(stranger.user, wanted)
    assert claim(stranger.user, offer).owner == stranger.user


def test_the_host_cannot_publish_over_a_users_pack(author, border_wars):
    claim(author.user, "border-wars")
    with pytest.raises(BadInput, match="another id"):
        releases.publish(border_wars.pack)


def test_a_coauthor_publishes_but_only_the_owner_manages(author, stranger):
    author.publish(wars(), "private")
    assert stranger.send(second_wars()).status_code == 400
    added = author.post("/api/v1/packs/wars/authors/", {"username": "Stranger"}, "application/json")
    assert added.json() == {"owner": "author", "coauthors": ["stranger"]}
    assert stranger.publish(second_wars(), "private")["release"] == 2
    assert stranger.change("wars", 1, withdrawn=True).status_code == 403
    assert stranger.put("/api/v1/packs/wars/owner/", {"username": "stranger"}, "application/json").status_code == 403
    assert stranger.delete("/api/v1/packs/wars/authors/stranger/").status_code == 204
    assert stranger.get("/packs/wars/").status_code == 404


def test_authors_are_managed_on_a_page(author, stranger):
    author.publish(wars())
    refused = author.post("/packs/wars/manage/", {"action": "add", "username": "nobody"})
    assert (refused.status_code, 'value="nobody"' in refused.text) == (400, True)
    for action in ("add", "hand-over"):
        author.post("/packs/wars/manage/", {"action": action, "username": "stranger"})
    assert author.get("/api/v1/packs/wars/authors/").json() == {"owner": "stranger", "coauthors": ["author"]}


def test_a_withdrawn_release_is_not_offered_but_its_armies_work(author, client):
    author.publish(wars())
    author.publish(second_wars())
    army = muster(client, units=["Archers"]).json()
    author.post("/packs/wars/manage/", {"action": "withdraw", "release": 2})
    assert client.get("/api/v1/packs/wars/").json()["release"] == 1
    assert read(client, army["key"])["check"]["totals"] == {"gold": "55"}
    assert "has been withdrawn" in client.get(army["url"]).text
    author.change("wars", 1, withdrawn=True)
    assert library(client) == []


def test_a_takedown_hides_the_content_and_all_that_builds_on_it_but_keeps_the_lists(
    author, stranger, moderator, client
):
    author.publish(wars())
    stranger.publish(homebrew("Club night"))
    army = muster(client, "club-night").json()
    shared = view_key(client, army)
    assert author.change("wars", 1, takedown="Spam").status_code == 403
    moderator.post("/packs/wars/releases/1/take-down/", {"reason": "Copied from a book"})

    assert library(client) == []
    assert [author.get(f"/packs/{pack}/").status_code for pack in ("wars", "club-night")] == [404, 404]
    assert "Copied from a book" in author.get("/packs/wars/manage/").text
    assert "taken down" in author.send(wars(), "unlisted").json()["detail"]
    for key in (army["key"], shared):
        page = client.get(f"/armies/{key}/print/", follow=True).text
        assert "4× Spearmen" in page
        assert "Strikes first" not in page
        assert client.get(f"/api/v1/rosters/{key}/").status_code == 403
    assert client.get(f"/api/v1/rosters/{shared}/kept/").json()["units"][0] == {"unit": "Spearmen", "count": 4}

    assert author.publish(second_wars())["changes"] == []
    copy = client.post(f"/armies/{army['key']}/kept/", {"use": "wars:2"})
    assert len(read(client, copy.url.split("/")[2])["roster"]["units"]) == 4
    moderator.change("wars", 1, takedown="")
    assert read(client, army["key"])["check"]["verdict"] == "legal"


def test_djangos_admin_takes_a_release_down(author, moderator, client):
    author.publish(wars())
    author.publish(homebrew("Club night"))
    page = f"/admin/library/release/{Release.objects.get(name='Border Wars').pk}/change/"
    assert [moderator.get(url).status_code for url in ("/admin/library/release/", page)] == [200, 200]
    assert author.get(page).status_code == 302
    moderator.post(page, {"takedown": "Spam"})
    assert library(client) == []


def test_the_library_puts_games_before_their_homebrew_and_is_searched_by_game_and_author(author, stranger, client):
    author.publish(wars())
    author.publish(wars() | {"id": "zeal", "name": "Zeal"})
    stranger.publish(homebrew("Ambush", "zeal"))
    stranger.publish(homebrew("Abbey"))
    assert library(client) == ["wars", "abbey", "zeal", "ambush"]
    assert library(client, q="border") == library(client, game="wars") == ["wars", "abbey"]
    assert library(client, q="STRANGER") == library(client, author="stranger") == ["abbey", "ambush"]
    assert "Abbey" in client.get("/packs/wars/homebrew/").text


def test_the_home_page_opens_no_pack(author, client, django_assert_max_num_queries):
    author.publish(wars())
    for number in range(13):
        author.publish(homebrew(f"Club {number}"))
    releases.game_with.cache_clear()
    with django_assert_max_num_queries(4):
        assert "Page 1 of 2" in client.get("/").text
    assert releases.game_with.cache_info().currsize == 0


def test_a_pack_is_handed_over_only_once_however_many_requests_read_it_first(author, stranger, moderator):
    author.publish(wars())
    for name in ("stranger", "moderator"):
        author.post("/api/v1/packs/wars/authors/", {"username": name}, "application/json")
    first, second = StoredPack.objects.get(), StoredPack.objects.get()
    hand_over(author.user, first, "stranger")
    with pytest.raises(PermissionDenied):
        hand_over(author.user, second, "moderator")
