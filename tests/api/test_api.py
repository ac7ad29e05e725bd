import re

import pytest
from django.core.management import call_command
from jsonschema import Draft202012Validator

from armybuilder.rosters.models import Roster
from catalog.library.releases import publish
from catalog.packs.sources import bundled_pack

PATROL = {"pack": "border-wars", "units": [{"unit": "archers", "count": 4}]}


@pytest.fixture
def api(client, release):
    def call(method, path, body=None, **options):
        options = {"data": body, "content_type": "application/json", **options} if method != "get" else {"data": body}
        return getattr(client, method)(f"/api/v1/{path}", **options)

    return call


def test_check_needs_no_account_and_stores_nothing(api):
    answer = api("post", "check/", PATROL).json()
    assert (answer["verdict"], answer["totals"]) == ("illegal", {"gold": "200"})
    assert answer["findings"][0]["message"] == "Archers: 4 taken, at most 3 allowed. Remove 1."
    assert not Roster.objects.exists()


def test_check_reads_yaml_and_names_the_line(api):
    answer = api("post", "check/", "pack: border-wars\nunits:\n- Spearmn\n", content_type="application/yaml").json()
    assert (answer["verdict"], answer["findings"][0]["where"][0]["line"]) == ("unverified", 3)


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("", "Send a roster"),
        ("{", "not valid JSON"),
        ("[1]", "not a roster"),
        ({"pack": "border-war"}, "Did you mean border-wars"),
        ({**PATROL, "limts": {}}, "Did you mean limits"),
        ({"pack": "border-wars", "units": [{"unit": "Giant", "count": 10**9}]}, "1,000"),
    ],
)
def test_a_body_that_cannot_be_used_gets_400_and_the_reason(api, body, message):
    response = api("post", "check/", body)
    assert response.status_code == 400
    assert message in response.json()["detail"]


def test_packs_and_entries_are_listed_searched_and_read(api):
    assert [pack["id"] for pack in api("get", "packs/").json()["results"]] == ["border-wars"]
    assert api("get", "packs/border-wars/").json()["formats"][0]["limits"] == {"gold": "500"}
    found = api("get", "packs/border-wars/entries/", {"kind": "unit", "q": "volley", "page_size": 1}).json()
    assert (found["count"], found["results"][0]["name"]) == (2, "Archers")
    assert api("get", "packs/border-wars/entries/unit/giant/").json()["fields"]["gold"] == "150"
    assert api("get", "packs/border-wars/", {"release": 2}).status_code == 404


def test_a_roster_is_stored_edited_replaced_and_deleted(api):
    path = f"rosters/{api('post', 'rosters/', PATROL).json()['key']}/"
    edited = api("post", f"{path}edits/", {"revision": 1, "action": "count", "line": 1, "value": 3}).json()
    assert (edited["revision"], edited["check"]["verdict"]) == (2, "legal")
    assert api("put", path, {"revision": 1, "roster": {"units": ["Giant"]}}).status_code == 409
    assert api("put", path, {"revision": 2, "roster": {"units": ["Giant"]}}).json()["check"]["totals"] == {
        "gold": "150"
    }
    assert api("post", f"{path}edits/", {"revision": 3, "action": "undo"}).json()["roster"] == edited["roster"]
    assert (api("delete", path).status_code, api("get", path).status_code) == (204, 404)


def test_a_view_key_reads_and_nothing_more(api):
    key = api("post", "rosters/", PATROL).json()["key"]
    view = f"rosters/{api('post', f'rosters/{key}/view-link/').json()['view_url'].split('/')[-2]}/"
    assert key not in api("get", view).text
    writes = [("put", ""), ("delete", ""), ("post", "edits/"), ("post", "edit-link/"), ("delete", "view-link/")]
    assert {api(method, view + path, {}).status_code for method, path in writes} == {403}
    assert api("get", "rosters/").json()["count"] == 0
    api("delete", f"rosters/{key}/view-link/")
    assert api("get", view).status_code == 404


def test_rolls_odds_and_setups(api):
    for pack in ("runes-of-war", "rune-age-starter"):
        publish(bundled_pack(pack))
    elves = {"pack": "runes-of-war", "units": ["High Elf Commander", "High Elf Blade Kindred"]}
    hero, soldier = api("post", "roll/?seed=4", elves).json()["figures"]
    assert (hero["roll"], soldier["roll"] in range(1, 7)) == (None, True)
    duel = {"attacker": "High Elf Arrow Kindred", "defender": "Ayzetarian Strider", "set.melee": "true"}
    assert api("get", "packs/runes-of-war/odds/", duel).json()["hit_chance"] == "1/3"
    key = api("post", "rosters/", elves).json()["key"]
    assert api("get", f"rosters/{key}/odds/", {"against": "Cadecians"}).json()["cells"] == [["2/9"], ["0.25"]]
    setup = api("get", "packs/rune-age-starter/setup/", {"format": "quest-for-power", "players": 3}).json()
    assert len(setup["draws"]["landmarks"]) == 5


def test_the_page_about_the_api_has_every_call_and_no_broken_link(api, client):
    page, paths = client.get("/api/v1/").text, api("get", "schema/", {"format": "json"}).json()["paths"]
    calls = re.findall(r'"badge">(\w+)</span><code>(.*?)<', page)
    assert sorted(calls) == sorted((method.upper(), path) for path in paths for method in paths[path])
    assert {"shape-Roster"} < set(re.findall('href="#(.*?)"', page)) <= set(re.findall(' id="(.*?)"', page))


def test_the_description_is_valid_and_answers_keep_to_it(api, tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", file=tmp_path / "api.yaml")
    description = api("get", "schema/", {"format": "json"}).json()
    answers = {"Roster": api("post", "rosters/", PATROL), "Game": api("get", "packs/border-wars/")}
    for shape, response in answers.items():
        validator = Draft202012Validator({**description, "$ref": f"#/components/schemas/{shape}"})
        assert [error.message for error in validator.iter_errors(response.json())] == []
