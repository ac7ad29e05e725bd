import json
import subprocess
import sys
from zipfile import ZipFile

import pytest
from click.testing import CliRunner

from armybuilder.cli import main
from catalog.packs.sources import bundled_ids
from tests.battlescribe.marsh import ARMOURY, SYSTEM, WARDENS
from tests.battlescribe.steps import file_name, xml
from tests.conftest import SAMPLE_PACK
from tests.printing.reading import page_size, texts

PATROL = """\
name: Border patrol
pack: hex-skirmish-starter
format: standard
faction: Humans
limits: {gold: 500}
units:
  - unit: Spearmen
    count: 4
    options: [Tower shield]
"""


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "patrol.yaml").write_text(PATROL)
    (tmp_path / "elves.yaml").write_text("pack: runes-of-war\nunits: [High Elf Commander, High Elf Blade Kindred]")
    return lambda *arguments: CliRunner().invoke(main, [*map(str, arguments)], catch_exceptions=False)


def test_check_prints_a_line_for_each_roster_and_exits_with_the_worst(run, tmp_path):
    (tmp_path / "typo.yaml").write_text(PATROL.replace("Spearmen", "Spearmn"))
    result = run("check", "patrol.yaml", "typo.yaml", "--json")
    legal, unverified = map(json.loads, result.stdout.splitlines())
    assert (legal["file"], legal["verdict"], legal["totals"]) == ("patrol.yaml", "legal", {"gold": "180"})
    assert (unverified["verdict"], result.exit_code) == ("unverified", 1)
    assert "line 7" in run("check", "typo.yaml").stdout
    assert (run("check", "patrol.yaml").exit_code, run("check", "absent.yaml", "patrol.yaml").exit_code) == (0, 2)


def test_pack_stands_in_for_the_rosters_own(run, tmp_path):
    (tmp_path / "bare.yaml").write_text("units: [Giant]")
    assert run("check", "bare.yaml", "--pack", SAMPLE_PACK).exit_code == 0
    assert "give --pack" in run("check", "bare.yaml").stderr


def test_a_name_cannot_steer_the_terminal(run, tmp_path):
    (tmp_path / "odd.yaml").write_text('pack: runes-of-war\nunits: ["\\e]0;title\\a"]')
    assert "\x1b" not in run("check", "odd.yaml").output


def test_check_loads_neither_django_nor_weasyprint(run):
    command = [sys.executable, "-X", "importtime", "-m", "armybuilder.cli", "check", "patrol.yaml"]
    imported = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "catalog.engine" in imported
    assert "django" not in imported
    assert "weasyprint" not in imported


def test_without_pango_printing_says_how_to_install_it(run, tmp_path):
    (tmp_path / "weasyprint.py").write_text("raise OSError('cannot load library libpango')")
    command = [sys.executable, "-m", "armybuilder.cli", "print", "patrol.yaml", "-o", "out.pdf", "--card", "61x87"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, "Traceback" in done.stderr) == (2, False)
    assert "Making PDFs needs Pango" in done.stderr


def test_packs_and_show(run):
    assert [pack["id"] for pack in json.loads(run("packs", "--json").stdout)] == bundled_ids()
    assert "High Elf Commander" in run("show", "runes-of-war").stdout
    assert "Strength: 4" in run("show", "runes-of-war", "standard", "bearer").stdout
    assert len(json.loads(run("show", SAMPLE_PACK, "--json").stdout)["entries"]) == 14
    assert "Did you mean runes-of-war?" in run("show", "runes-of-wr").stderr


def test_lint_reports_every_fault_with_its_line(run, tmp_path):
    text = SAMPLE_PACK.read_text().replace("gold: 90", "gold: 9O").replace("abilities: Brace", "abilities: Brase")
    (tmp_path / "faulty.yaml").write_text(text)
    result = run("lint", "faulty.yaml", "--json")
    errors = [problem for problem in json.loads(result.stdout)["problems"] if problem["severity"] == "error"]
    assert ["Brase" in text.splitlines()[errors[0]["line"] - 1], "Did you mean 90?" in errors[1]["message"]] == [
        True
    ] * 2
    assert (result.exit_code, run("lint", SAMPLE_PACK).exit_code) == (1, 0)


def test_print_makes_cards_sheets_and_pictures(run, tmp_path):
    run("print", "patrol.yaml", "-o", "cards.pdf", "--paper", "letter")
    run("print", "patrol.yaml", "-o", "sheet.pdf", "--sheet")
    run("print", "runes-of-war", "-o", "deck.zip", "--entry", "Fire Imp", "--tts")
    cards, sheet = ((tmp_path / name).read_bytes() for name in ("cards.pdf", "sheet.pdf"))
    assert (texts(cards)[0].count("Spearmen"), round(page_size(cards)[0])) == (4, 216)
    assert "Border patrol" in texts(sheet)[0]
    assert len(ZipFile(tmp_path / "deck.zip").namelist()) == 2


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("print", "patrol.yaml", "-o", "x.pdf", "--paper", "a5"), "a4, letter"),
        (("print", "patrol.yaml", "-o", "x.docx"), "name a .pdf"),
        (("print", "patrol.yaml", "-o", "x.pdf", "--faction", "Orcs"), "is a roster"),
        (("print", "riftway", "-o", "x.pdf", "--entry", "Conscrpts"), "Did you mean Conscripts"),
        (("roll", "patrol.yaml"), "do not roll"),
        (("odds", "runes-of-war", "Sumarl", "Fire Imp"), "Did you mean Sumarol"),
        (("odds", "runes-of-war", "Sumarol", "Fire Imp", "--set", "melee"), "NAME=VALUE"),
        (("setup", "rune-age-starter", "--format", "overlord", "--players", "2"), "3 to 4 players"),
    ],
)
def test_what_cannot_be_used_exits_with_2_and_a_way_out(run, arguments, message):
    result = run(*arguments)
    assert (result.exit_code, message in result.stderr) == (2, True), result.stderr


def test_rolls_come_from_the_seed_and_can_be_saved(run):
    rolled = json.loads(run("roll", "elves.yaml", "--seed", 3, "-o", "rolled.yaml", "--json").stdout)
    hero, soldier = rolled["figures"]
    assert (rolled["seed"], hero["roll"], hero["result"]) == (3, None, None)
    assert soldier["result"] in run("roll", "rolled.yaml", "--keep").stdout
    assert json.loads(run("roll", "elves.yaml", "--seed", 3, "--json").stdout) == rolled


def test_odds_give_a_chance_or_damage(run):
    def odds(*arguments):
        return json.loads(run("odds", *arguments, "--json").stdout)

    assert odds("runes-of-war", "high elf blade kindred", "ayzetarian strider")["hit_chance"] == "7/12"
    assert odds("runes-of-war", "High Elf Arrow Kindred", "Ayzetarian Strider", "--melee")["hit_chance"] == "1/3"
    assert odds("hex-skirmish-starter", "Spearmen", "Knights")["damage"] == "3"


def test_a_setup_is_drawn_kept_and_printed(run, tmp_path):
    arguments = ("setup", "rune-age-starter", "--format", "cataclysm", "--players", 2, "--with", "mercenaries")
    table = json.loads(run(*arguments, "--seed", 9, "--keep", "races=Daqan Lords", "--json").stdout)
    assert table["draws"]["races"][0]["name"] == "Daqan Lords"
    assert sorted(card["fields"]["category"] for card in table["draws"]["mercenaries"]) == ["I", "I", "II"]
    run("print", "rune-age-starter", "--setup", table["query"], "--sheet", "-o", "setup.pdf")
    assert "seed 9" in texts((tmp_path / "setup.pdf").read_bytes())[0]


@pytest.mark.parametrize("name", ["list.txt", "list.md", "list.bbcode"])
def test_a_list_as_text_is_a_roster_too(run, name):
    run("export", "patrol.yaml", "-o", name)
    assert json.loads(run("check", name, "--json").stdout)["totals"] == {"gold": "180"}
    assert run("export", name, "-o", "again.yaml").exit_code == 0


@pytest.mark.parametrize("command", ["roll", "suggest", "export"])
def test_a_roster_that_is_saved_elsewhere_still_finds_its_pack(run, tmp_path, command):
    (tmp_path / "mine.yaml").write_text("name: Mine\nbuilds_on: [runes-of-war-gold]")
    (tmp_path / "out").mkdir()
    run(command, "elves.yaml", "--pack", "mine.yaml", "-o", "out/saved.yaml")
    assert json.loads(run("check", "out/saved.yaml", "--json").stdout)["pack"] == "mine"


def test_lint_takes_battlescribe_data(run, tmp_path):
    (tmp_path / "fens").mkdir()
    for file in (SYSTEM, ARMOURY, WARDENS):
        (tmp_path / "fens" / file_name(file)).write_bytes(xml(file))
    assert json.loads(run("lint", "fens", "--json").stdout)["pack"] == "fens"
