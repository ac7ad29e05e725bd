"""The commands in the manual run."""

import re
import shlex
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from armybuilder.cli import main

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", ROOT / "docs/command-line.md", ROOT / "docs/printing.md"]
COMMANDS = dict.fromkeys(
    line for page in PAGES for line in re.findall(r"^armybuilder (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
)


@pytest.mark.parametrize("command", COMMANDS)
def test_a_command_of_the_manual_succeeds(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    manual = (ROOT / "docs/building.md").read_text(encoding="utf-8")
    Path("army.yaml").write_text(re.search(r"```yaml\n(.*?)```", manual, re.DOTALL)[1])
    shutil.copy(next((ROOT / "tests").rglob("hex-units.csv")), "units.csv")
    result = CliRunner().invoke(main, shlex.split(command), catch_exceptions=False)
    assert result.exit_code == 0, result.output
