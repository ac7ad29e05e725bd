from dataclasses import replace

import pytest

from armybuilder.guards import policy
from armybuilder.jobs.models import PrintJob
from catalog.library.models import Release
from tests.library.shelving import homebrew, muster, second_wars, upgrade, wars

JSON = "application/json"
OUTSIDE = {"REMOTE_ADDR": "192.0.2.1"}


@pytest.mark.parametrize(
    "url", ["/accounts/login/", "/api/v1/rosters/", "/packs/x/new/", "/packs/x/print/", "/api/v1/suggest/", "/publish/"]
)
def test_a_flood_is_told_to_wait_and_nobody_else_is(db, client, monkeypatch, settings, url):
    monkeypatch.setattr(policy, "RATES", [replace(rate, most=1) for rate in policy.RATES])
    assert 429 not in {client.post(url).status_code for _ in range(2)}
    settings.PROXIES = 1
    first, flood, other = (
        client.post(url, headers={"X-Forwarded-For": sent})
        for sent in ("192.0.2.1", "192.0.2.9, 192.0.2.1", "192.0.2.2")
    )
    assert 429 not in (first.status_code, other.status_code)
    assert (flood.status_code, int(flood["Retry-After"]) > 0, "Try again in" in flood.text) == (429, True, True)


def test_prints_that_wait_are_capped_but_previews_replace_each_other(author, monkeypatch):
    monkeypatch.setattr(policy, "MOST_WAITING_A_VISITOR", 2)
    author.publish(wars() | {"credit": "Never printed before"})
    for _ in range(4):
        assert (
            author.post("/packs/wars/print/", {"parts": "cards"}, headers={"HX-Request": "1"}, **OUTSIDE).status_code
            == 200
        )
    assert [job.status for job in PrintJob.objects.all()].count("waiting") == 1
    answers = [author.post("/api/v1/packs/wars/print/", {}, JSON, **OUTSIDE) for _ in range(2)]
    assert ([answer.status_code for answer in answers], answers[1]["Retry-After"]) == ([202, 429], "15")


def test_crawlers_are_kept_from_work_and_from_secret_links(release, client):
    assert "Disallow: /packs/*/export/" in client.get("/robots.txt").text
    assert "noindex" in client.get(muster(client, "border-wars").json()["url"])["X-Robots-Tag"]


@pytest.mark.parametrize("call", ["check", "suggest"])
def test_asking_about_a_mix_stores_nothing(author, client, call):
    for pack in (wars(), homebrew("One"), homebrew("Two")):
        author.publish(pack)
    assert client.post(f"/api/v1/{call}/", {"pack": "one--two", "units": ["Giant"]}, JSON).status_code == 200
    assert Release.objects.count() == 3


def test_reading_a_list_stores_no_mix_until_the_army_is_kept(author, client):
    for pack in (wars(), homebrew("One"), homebrew("Two")):
        author.publish(pack)
    roster = client.post("/api/v1/lists/", {"pack": "one--two", "text": "1x Giant"}, JSON).json()["roster"]
    assert Release.objects.count() == 3
    assert client.post("/api/v1/rosters/", roster, JSON).status_code == 201
    assert Release.objects.filter(digest=roster["release"]).count() == 1


def test_nothing_new_starts_on_a_withdrawn_release(author, client):
    author.publish(wars())
    army = muster(client).json()
    author.change("wars", 1, withdrawn=True)
    assert client.post("/packs/wars/new/?release=1", {"format": "standard", "limit-gold": "500"}).status_code == 400
    assert client.post("/api/v1/matches/", {"pack": "wars", "release": 1}, JSON).status_code == 400
    assert client.post(f"/api/v1/rosters/{army['key']}/copy/").status_code == 201


def test_neither_a_match_nor_undo_shows_what_was_taken_down(author, moderator, client):
    author.publish(wars())
    army, match = muster(client).json(), author.post("/api/v1/matches/", {"pack": "wars"}, JSON).json()
    author.publish(second_wars())
    upgrade(client, army)
    moderator.change("wars", 1, takedown="Not theirs")
    assert client.get(match["url"]).status_code == 403
    assert author.get("/api/v1/matches/").json()["results"] == []
    assert (
        "taken down"
        in client.post(f"/api/v1/rosters/{army['key']}/edits/", {"revision": 2, "action": "undo"}, JSON).text
    )


def test_a_moderator_finds_an_army_by_its_link_and_learns_no_key(author, moderator):
    author.publish(wars())
    army = muster(author, name="Rude").json()
    assert "Rude" in moderator.get("/admin/rosters/roster/", {"q": army["url"]}).text
    for page in ("rosters/roster", "matches/match", "accounts/token", "accounts/user"):
        assert army["key"] not in (response := moderator.get(f"/admin/{page}/")).text and response.status_code == 200
    assert moderator.post(f"/admin/accounts/user/{author.user.pk}/delete/", {"post": "yes"}).status_code == 302


def test_the_api_refuses_an_unknown_address_in_json(client):
    response = client.post("/api/v1/drafts/any/history/null/undo/")
    assert (response.status_code, list(response.json())) == (404, ["detail"])
