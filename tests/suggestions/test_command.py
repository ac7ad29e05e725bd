import json

import pytest
from click.testing import CliRunner

from armybuilder.cli import main
from tests.conftest import SAMPLE_PACK


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def suggest(roster, *arguments):
        (tmp_path / "in.yaml").write_text(roster)
        given = ["suggest", "in.yaml", "-o", "out.yaml", "--pack", str(SAMPLE_PACK), "--json", *arguments]
        result = CliRunner().invoke(main, given)
        return result.exit_code, json.loads(result.stdout)

    return suggest


def saved():
    result = json.loads(CliRunner().invoke(main, ["check", "out.yaml", "--json"]).stdout)
    return result["verdict"], result["totals"]["gold"]


def test_an_illegal_roster_is_made_legal(run):
    status, advice = run("units: [{unit: Archers, count: 4}]")
    assert (status, advice["suggestions"][0]["changes"]) == (0, ["Remove 1 of 4 Archers"])
    assert saved() == ("legal", "150")


def test_a_legal_roster_is_filled(run):
    assert run("units: [Archers]")[0] == 0
    assert saved() == ("legal", "500")


def test_nothing_is_saved_when_none_is_found(run, tmp_path):
    status, advice = run("units: [{unit: Giant, count: 2}]", "--goal", "fill")
    assert (status, advice["outcome"], (tmp_path / "out.yaml").exists()) == (1, "none-found", False)


def test_a_roster_can_list_the_models_owned(run, tmp_path):
    (tmp_path / "shelf.yaml").write_text("units: [{unit: Archers, count: 9}]")
    run("units: []", "--goal", "surprise", "--owned", "shelf.yaml")
    assert saved() == ("legal", "150")
    (tmp_path / "shelf.yaml").write_text("units: [Archerz]")
    status, refusal = run("units: []", "--owned", "shelf.yaml")
    assert (status, refusal["problems"][0]["file"]) == (2, "shelf.yaml")
