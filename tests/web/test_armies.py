import re
from urllib.parse import urlencode

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from armybuilder.rosters.models import Roster

HOSTILE = '<script>alert("x")</script>'


@pytest.fixture
def army(client, release):
    return client.post("/packs/border-wars/new/", {"format": "standard", "faction": "faction/humans"}).url


def edit(client, army, revision=None, **step):
    revision = revision or Roster.objects.get(edit_key=army.split("/")[2]).revision
    return client.post(f"{army}edit/", {"edit": urlencode(step), "revision": revision}, headers={"HX-Request": "true"})


def shared(client, army):
    client.post(f"{army}links/", {"action": "share"})
    return f"/armies/{Roster.objects.get().view_key}/"


def test_my_armies_are_those_of_this_browser(client, army):
    assert army in client.get("/armies/").text
    assert army not in Client().get("/armies/").text


def test_the_edit_link_works_on_another_device(client, army):
    assert "Spearmen" in edit(Client(), army, action="add", target="unit/spearmen").text


def test_the_view_link_shows_the_army_but_neither_edits_it_nor_gives_the_edit_link_away(client, army):
    edit(client, army, action="add", target="unit/giant")
    view, guest = shared(client, army), Client()
    for page in ("", "print/", "export/yaml/", "export/json/", "export/csv/"):
        response = guest.get(view + page)
        assert response.status_code == 200
        assert army.split("/")[2] not in response.text
    assert "Giant" in guest.get(view).text
    assert {guest.post(view + page).status_code for page in ("edit/", "settings/", "links/", "delete/")} == {403}
    assert {guest.get(view + page).status_code for page in ("settings/", "sharing/", "units/")} == {403}


def test_revoked_links_stop_working(client, army):
    view = shared(client, army)
    client.post(f"{army}links/", {"action": "unshare"})
    renewed = client.post(f"{army}links/", {"action": "renew"}).url
    assert [client.get(url).status_code for url in (view, army, renewed)] == [404, 404, 200]


def test_a_copy_is_private_to_whoever_made_it(client, army):
    guest = Client()
    copy = guest.post(f"{shared(client, army)}copy/").url
    assert "Humans army (copy)" in guest.get("/armies/").text
    assert copy not in client.get("/armies/").text


def test_only_its_owner_can_restore_a_deleted_army(client, army):
    client.post(f"{army}delete/")
    assert client.get(army).status_code == Client().post(f"{army}restore/").status_code == 404
    client.post(f"{army}restore/")
    assert client.get(army).status_code == 200


def test_a_stale_edit_shows_the_conflict_and_offers_the_edit_again(client, army):
    edit(client, army, action="add", target="unit/giant")
    response = edit(client, army, revision=1, action="add", target="unit/archers")
    assert response.status_code == 409
    assert all(words in response.text for words in ("changed on another device", "Giant", "unit%2Farchers"))


def test_settings_with_a_fault_or_a_conflict_keep_what_was_typed(client, army):
    typed = {"name": "The long patrol", "format": "standard", "faction": "faction/humans", "revision": 1}
    faulty = client.post(f"{army}settings/", {**typed, "limit-gold": "5OO"}).text
    assert "Did you mean 500?" in faulty
    assert "The long patrol" in faulty
    edit(client, army, action="add", target="unit/giant")
    assert client.post(f"{army}settings/", {**typed, "limit-gold": "100"}).status_code == 409
    client.post(f"{army}settings/", {**typed, "limit-gold": "100", "revision": 2})
    assert "150 spent, at most 100 allowed" in client.get(army).text


def test_each_finding_links_to_its_unit(client, army):
    edit(client, army, action="add", target="unit/giant")
    assert re.search(r'#line-1"[^>]*>Giant: 2 taken', edit(client, army, action="step", line=1, value=1).text)


def test_an_edit_takes_the_same_queries_however_large_the_army(client, army):
    def queries():
        with CaptureQueriesContext(connection) as made:
            edit(client, army, action="duplicate", line=1)
        return len(made)

    edit(client, army, action="add", target="unit/knights")
    first = queries()
    assert {queries() for _ in range(12)} == {first}


def test_names_stay_text_in_pages_and_file_names(client, army):
    edit(client, army, action="add", target="unit/giant")
    edit(client, army, action="rename", line=1, value=HOSTILE)
    client.post(f"{army}settings/", {"name": f'{HOSTILE}"\r\n', "format": "standard", "notes": HOSTILE, "revision": 3})
    for page in ("/", "/armies/", f"{army}?open=1", f"{army}print/", f"{army}sharing/", shared(client, army)):
        text = client.get(page).text
        assert "&lt;script&gt;" in text
        assert HOSTILE not in text
    assert re.fullmatch(r'attachment; filename="[\w.-]+"', client.get(f"{army}export/yaml/")["Content-Disposition"])


def test_an_exported_army_opens_again(client, army):
    edit(client, army, action="add", target="unit/knights")
    file = SimpleUploadedFile("army.yaml", client.get(f"{army}export/yaml/").content)
    again = client.post("/armies/upload/", {"file": file}).url
    assert client.get(f"{again}export/json/").json() == client.get(f"{army}export/json/").json()


def test_a_faulty_file_names_its_line(client, release):
    response = client.post("/armies/upload/", {"file": SimpleUploadedFile("a.yaml", b"pack: border-wars\nunit: []")})
    assert response.status_code == 400
    assert "a.yaml, line 2" in response.text
