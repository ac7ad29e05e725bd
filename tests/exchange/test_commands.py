import json
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from armybuilder.cli import main
from armybuilder.cli.inputs import open_game
from catalog.packs.games import Game
from catalog.packs.sources import open_pack
from tests.exchange.steps import SAMPLES


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(SAMPLES / "marches.yaml", tmp_path)
    Path("out").mkdir()
    Path("two.csv").write_text("Name,Price\nPike,3\nBow,4\n")
    Path("one.csv").write_text("Name,Coins\nPike,5\n")


def run(line, status=0):
    open_game.cache_clear()
    result = CliRunner().invoke(main, line.split(), catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def prices(reference):
    return {entry.name: entry.stats["price"] for entry in Game(open_pack(reference)).by_kind["unit"][2:]}


@pytest.mark.parametrize("pack", ["out/mine.yaml", "out/mine.json", "out/mine.zip", "out/mine"])
def test_import_makes_a_pack_then_updates_it_and_removes_only_when_told(pack):
    run(f"import two.csv -o {pack} --base marches.yaml")
    assert "Kept the missing" in run(f"import one.csv -o {pack} --column Coins=Price").output
    assert prices(pack) == {"Pike": 5, "Bow": 4}
    assert json.loads(run(f"import one.csv -o {pack} --remove-missing --json").stdout)["removed"] == 1
    assert prices(pack) == {"Pike": 5}


def test_import_saves_nothing_on_any_fault():
    shutil.copy(SAMPLES / "hex-units-with-faults.csv", "bad.csv")
    result = run("import bad.csv -o out/mine --base hex-skirmish --json", status=2)
    assert [fault["row"] for fault in json.loads(result.stdout)["faults"]] == [14, 22, 35, 49]
    assert "bad.csv, row 14, column Gold" in result.stderr
    assert not list(Path("out").iterdir())


def test_import_rewrites_only_the_file_that_holds_the_entry():
    Path("out/pack.yaml").write_text(head := "# Ours\nname: Mine\nbuilds_on: [marches.yaml]\n")
    Path("out/units.yaml").write_text("entries:\n  Units:\n    - {name: Pike, fields: {Cost: 1}}\n")
    run("import two.csv -o out")
    assert Path("out/pack.yaml").read_text() == head
    assert prices("out") == {"Pike": 3, "Bow": 4}


def test_an_exported_roster_still_finds_its_pack():
    Path("army.yaml").write_text("pack: marches.yaml\nunits: [eel]\n")
    run("export army.yaml -o out/army.json")
    assert json.loads(run("check out/army.json --json").stdout)["verdict"] == "legal"


def test_diff_lists_the_changes():
    run("export marches.yaml -o out/next.zip")
    assert run("diff marches.yaml out/next.zip").output == "Nothing changed.\n"
    run("import two.csv -o out/next.zip")
    assert json.loads(run("diff marches.yaml out/next.zip --json").stdout)["cards"] == ["unit/pike", "unit/bow"]
