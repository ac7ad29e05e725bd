import pytest

from tests.drafts.writing import SHEETS


@pytest.fixture
def call(writer):
    def send(method, path, status=200, **body):
        response = getattr(writer, method)(f"/api/v1/drafts/{path}", body, content_type="application/json")
        assert response.status_code == status, response.content
        return response.json()

    return send


def test_a_script_starts_edits_playtests_and_publishes_a_draft(call, release):
    assert call("post", "", 201, name="Club night", builds_on=["border-wars"])["id"] == "club-night"
    call("post", "club-night/items/unit/", 201, value={"name": "Scouts", "fields": {"gold": 12.5}})
    assert call("get", "club-night/items/unit/", q="scouts")["results"][0]["standing"] == "own"
    army = call("post", "club-night/playtests/", 201, units=["Scouts"])
    call("post", f"club-night/playtests/{army['key']}/example/")
    assert call("get", "club-night/health/")["sound"]
    assert "Added unit: Scouts." in [change["text"] for change in call("get", "club-night/publish/")["changes"]]
    published = call("post", "club-night/publish/", 201, visibility="unlisted", licence="CC0 1.0", credit="The club")
    assert published["release"] == 1


def test_a_stale_write_to_one_field_is_a_conflict_with_both_values(call, desk):
    item = call("get", "club-night/items/unit/giant/")
    call("put", "club-night/items/unit/giant/", revision=1, value=item["value"] | {"text": "Tall."})
    refusal = call("put", "club-night/items/unit/giant/", 409, revision=1, value=item["value"] | {"text": "Short."})
    assert refusal["clashes"] == [{"ref": "unit/giant", "path": "text", "mine": "Short.", "theirs": "Tall."}]
    call("post", "club-night/history/2/undo/")
    assert [step["undone"] for step in call("get", "club-night/history/")["results"]] == [False, True, False]


@pytest.mark.parametrize("value", [{}, {"name": ["a"]}, {"name": "A", "id": "b"}, {"name": "A", "fields": 3}])
def test_a_value_that_does_not_fit_is_refused_with_reasons(call, desk, value):
    assert call("put", "club-night/items/unit/giant/", 400, revision=1, value=value)["problems"]


def test_an_import_is_previewed_unless_it_is_applied(writer, hexes):
    def send(**terms):
        with (SHEETS / "hex-units.xlsx").open("rb") as file:
            return writer.post("/api/v1/drafts/ashford/imports/", {"file": file, **terms}).json()

    assert (send()["saved"], hexes.game.by_kind["unit"]) == (False, [])
    assert send(apply="true")["summary"].startswith("60 created")
    assert b"Ashford Bruisers" in writer.get("/api/v1/drafts/ashford/export/csv/").content
