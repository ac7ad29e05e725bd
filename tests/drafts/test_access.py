import pytest

from armybuilder.api import drafts
from armybuilder.web.editor import urls
from catalog.library.authors import add_coauthor

SAMPLES = {"group": "unit", "id": "giant", "ref": "unit/giant", "section": "rules", "extension": "zip"}


def addresses(start, patterns):
    for pattern in patterns:
        given = {name: SAMPLES.get(name, "1") for name in pattern.pattern.converters}
        yield start + _filled(str(pattern.pattern), given)


def _filled(route, given):
    return "/".join(given[step.strip("<>").rpartition(":")[2]] if "<" in step else step for step in route.split("/"))


@pytest.fixture
def other(django_user_model):
    return django_user_model.objects.create_user("other")


def test_every_page_and_endpoint_of_a_draft_is_closed_to_others(desk, client, other):
    pages, endpoints = [*addresses(desk.url, urls.draft)], [*addresses(f"/api/v1{desk.url}", drafts.draft)]
    assert {client.get(page).url.partition("?")[0] for page in pages} == {"/accounts/login/"}
    assert {client.get(endpoint).status_code for endpoint in endpoints} <= {401, 405}
    client.force_login(other)
    for method in (client.get, client.post, client.put, client.delete):
        assert {method(address).status_code for address in pages + endpoints} <= {404, 405}
    assert b"Club night" not in client.get("/drafts/").content + client.get("/api/v1/drafts/").content


def test_a_coauthor_edits_but_cannot_discard(desk, client, other):
    add_coauthor(desk.author, desk.draft.pack, "other")
    client.force_login(other)
    assert client.post(f"{desk.url}delete/unit/giant/", {"force": "yes"}).status_code == 302
    assert client.post(f"{desk.url}discard/").status_code == 403


def test_a_private_release_cannot_be_built_on_or_copied_by_others(desk, client, other):
    from armybuilder.jobs.drafting import publish

    publish(desk.draft, desk.author, visibility="private", licence="CC0 1.0", credit="The club")
    client.force_login(other)
    for how in ("base", "copy", "resume"):
        assert client.post("/drafts/_new/", {"how": how, "name": "Mine", "base": "club-night"}).status_code == 404
