import pytest
from django.db import connection
from django.http import Http404
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from armybuilder.accounts.visitors import Visitor
from armybuilder.matches import entering
from armybuilder.matches.models import Match
from tests.matches.steps import PATROL

FORM = {"format": "standard", "limit-gold": "400", "name": "Club night", "size": "table", "role": "player"}


def test_a_refused_form_keeps_what_was_typed(release, client):
    page = client.post("/matches/new/border-wars/", FORM | {"rule": "cap", "of": "Archerz", "amount": "2"})
    assert page.status_code == 400
    assert [
        text for text in ("Did you mean Archers?", "Club night", '"400"', '"Archerz"') if text not in page.text
    ] == []
    assert not Match.objects.exists()


def test_a_refused_list_stays_in_its_box(host, client):
    match = host()
    red = match.join("Red")
    match.ok("post", "close/")
    assert "Lists closed on" in client.post(f"{red.page}submit/", {"way": "text", "text": PATROL}).text
    match.ok("patch", deadline="")
    assert "units: [&lt;b&gt;" in client.post(f"{red.page}submit/", {"way": "text", "text": "units: [<b>"}).text


def test_a_visitor_finds_the_matches_that_they_host_and_play_in(host, client):
    hosted = client.post("/matches/new/border-wars/", FORM).url
    joined = client.post(f"{host(name='Away game').guest.page}join/", {"name": "Red", "faction": "Orcs"}).url
    assert all(url in client.get("/matches/").text for url in (hosted, joined))
    assert hosted not in client.get("/matches/?q=away").text
    assert "No matches yet" in Client().get("/matches/").text


def test_a_referee_cannot_join_their_own_match(release, client):
    hosted = client.post("/matches/new/border-wars/", FORM | {"role": "referee"}).url
    assert "cannot play in it" in client.post(f"{hosted}join/", {"name": "Red", "faction": "Orcs"}).text


def test_settings_keep_the_terms_and_a_closed_match_closed(host, client):
    match = host(limits={"gold": "400"}, zone="Asia/Tokyo", house_rules=[{"rule": "ban", "of": "Giant"}])
    match.join("Red")
    before = match.ok("post", "close/")
    form = client.get(f"{match.page}settings/").context["form"]
    typed = {name: form[name].value() for name in ("format", "limit-gold", "deadline", "zone", "size")}
    assert client.post(f"{match.page}settings/", typed | {"fixed": "1", "name": "Renamed"}).status_code == 302
    assert match.ok("get") == before | {"name": "Renamed"}


def test_an_open_page_hears_of_new_lists_and_of_the_reveal(host, client):
    match = host()
    red = match.join("Red")
    poll = f"{red.page}?at={client.get(red.page).context['stamp']}"
    assert client.get(poll).status_code == 204
    red.submit(text=PATROL)
    assert "1 legal" in client.get(poll).text
    match.ok("post", "reveal/")
    assert client.get(poll).headers["HX-Redirect"] == red.page


def test_signing_in_brings_a_browsers_matches_to_the_account(release, client, django_user_model):
    hosted = client.post("/matches/new/border-wars/", FORM).url
    user = django_user_model.objects.create_user("host", password="a long enough phrase")
    client.post(reverse("account_login"), {"login": "host", "password": "a long enough phrase"})
    (elsewhere := Client()).force_login(user)
    assert hosted in elsewhere.get("/matches/").text


@pytest.mark.parametrize("url", ["/matches/", "/api/v1/matches/"])
def test_a_list_of_many_matches_takes_no_more_queries_than_one(release, client, url):
    def queries():
        client.post(f"{client.post('/matches/new/border-wars/', FORM).url}join/", {"name": "Red", "faction": "Orcs"})
        with CaptureQueriesContext(connection) as made:
            client.get(url)
        return len(made)

    assert queries() == queries() == queries()


def test_someone_who_was_taken_out_cannot_come_back_by_their_own_link(host, client):
    match = host()
    red = match.join("Red")
    match.ok("delete", "players/1/")
    match.ok("post", "links/", link="invitation")
    assert "Ask the host" in red.refused("post", "players/", 403, name="Red", faction="Orcs")
    assert client.post(f"{red.page}join/", {"name": "Red", "faction": "Orcs"}).status_code == 403


def test_joining_a_match_that_has_just_been_deleted_finds_nothing(host):
    match = host()
    read = Match.objects.get()
    match.ok("delete")
    with pytest.raises(Http404):
        entering.join(Visitor(), read, "Red", "Orcs")
