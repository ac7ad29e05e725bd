"""The examples in the manual run."""

import json
import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest
from click.testing import CliRunner

from armybuilder.cli import main
from catalog.packs.reading import Source, parse
from catalog.packs.schemas import PACK, ROSTER
from catalog.packs.validation import checked
from tests.battlescribe.marsh import ARMOURY, SYSTEM, WARDENS, reavers, zipped
from tests.battlescribe.steps import file_name, xml
from tests.hosting.steps import MAKE_TOKEN, Site, call, new_army

ROOT = Path(__file__).parents[1]
PAGES = {
    page.relative_to(ROOT).as_posix(): page.read_text(encoding="utf-8")
    for page in (ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md")))
}
# The hosting page's commands need a site, and have tests of their own.
COMMANDS = {
    name: commands
    for name, text in PAGES.items()
    if name != "docs/hosting.md" and (commands := re.findall(r"^armybuilder (\w.*)", text, re.MULTILINE))
}


def blocks(page, language="", containing=""):
    found = re.findall(r"```(\w*)\n(.*?)```", PAGES[page], re.DOTALL)
    return [text for kind, text in found if language in ("", kind) and containing in text]


def run(*arguments):
    result = CliRunner().invoke(main, arguments, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("army.yaml", "shelf.yaml"):
        Path(name).write_text(blocks("docs/building.md", "yaml")[0])
    shutil.copy(next((ROOT / "tests").rglob("hex-units.csv")), "units.csv")


@pytest.mark.parametrize("page", COMMANDS)
def test_a_pages_commands_succeed_in_their_order(page):
    if page.startswith("docs/games/") and (rosters := blocks(page, "yaml", "\nunits:")):
        Path("army.yaml").write_text(rosters[0])
    for command in COMMANDS[page]:
        assert run(*shlex.split(command, comments=True))


@pytest.mark.parametrize("block", [pytest.param(block, id=page) for page in PAGES for block in blocks(page, "yaml")])
def test_a_yaml_example_fits_its_schema_and_is_sound_if_whole(block):
    source = Source("example.yaml", block)
    data, problems = parse(source)
    whole = "name" in data or "pack" in data
    checked(data if whole else {"name": "Part", **data}, ROSTER if "units" in data else PACK, source, problems)
    assert problems == []
    if "fens.yaml" in block:
        Path("fens.zip").write_bytes(zipped({file_name(f): xml(f) for f in (SYSTEM, ARMOURY, WARDENS, reavers(30))}))
        run("import", "fens.zip", "-o", "fens.yaml")
    if whole:
        shutil.copy(ROOT / "tests/packs/samples/border-wars.yaml", ".")
        Path("example.yaml").write_text(block)
        run("check" if "units" in data else "lint", "example.yaml")


def test_the_typed_list_and_the_stat_block_are_read():
    Path("list.txt").write_text(*blocks("docs/at-the-table.md", containing="Game:"))
    assert json.loads(run("check", "list.txt", "--json"))["verdict"] == "legal"
    Path("block.txt").write_text(*blocks("docs/importing.md", containing="Cairn Witch"))
    run("import", "block.txt", "-o", "fens.yaml")
    assert "onto the next line" in run("show", "fens.yaml", "Cairn Witch")


def test_the_import_from_python_gives_a_pack_with_the_sheets_units():
    exec(*blocks("docs/importing.md", "python"), names := {})
    assert len(names["data"]["entries"]["unit"]) == len(names["listings"][0].records) > 0


@pytest.mark.skipif(not (shutil.which("curl") and shutil.which("git")), reason="needs curl and git")
def test_the_calls_to_the_api_succeed(tmp_path):
    Path("my-pack").mkdir()
    Path("my-pack/pack.yaml").write_text("name: Mine\nbuilds_on: [hex-skirmish]\nlicence: CC0\ncredit: The club")
    git = "git -c user.name=Club -c user.email=club@example.org -c commit.gpgsign=false"
    subprocess.run(f"git init -q && git add my-pack && {git} commit -qm First", shell=True, check=True)
    with (site := Site(tmp_path / "data")).serve() as server:
        token = site.shell(MAKE_TOKEN)
        draft = {"name": "Ashford", "builds_on": ["hex-skirmish"]}
        call(f"{server.url}/api/v1/drafts/", draft, Authorization=f"Bearer {token}")

        def said(page):
            script = re.sub(r"https?://[^/]+", server.url, *blocks(page, containing="curl "))
            variables = os.environ | {"SITE": server.url, "TOKEN": token, "no_proxy": "*"}
            return subprocess.check_output(["sh", "-ec", script], env=variables, text=True)

        assert json.loads(said("docs/api.md"))["verdict"] == "legal"
        assert re.search('"saved":true.*"release":1', said("docs/authoring.md"))
        assert json.loads(said("docs/publishing.md"))["notes"] == "First"
        army = server.url + new_army(server.url, {"pack": "hex-skirmish-starter", "units": ["Spearmen"]})
        edit = json.loads(*blocks("docs/api.md", "json")) | {"revision": 1}
        assert call(f"{army}edits/", edit)[1]["check"]["totals"] == {"gold": "45"}
