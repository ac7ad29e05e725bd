"""The wheel, away from the checkout."""

import json
import os
import shutil
import signal
import subprocess
import sys
import sysconfig
import time
import venv
from pathlib import Path
from urllib.request import Request, urlopen

import psutil
import pytest

from tests.printing.reading import texts
from tests.site import serving

CHECKOUT = Path(__file__).parents[2]
SHIPPED = ("armybuilder", "catalog", "fixtures", "schemas", "templates")
PATROL = {"pack": "hex-skirmish-starter", "units": [{"unit": "Spearmen", "count": 4, "name": "Wheel guard"}]}


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """A new environment with only the wheel in it, which borrows its dependencies from this one."""
    root = tmp_path_factory.mktemp("wheel")
    for folder in SHIPPED:
        shutil.copytree(CHECKOUT / folder, root / "source" / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for file in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(CHECKOUT / file, root / "source")
    venv.create(root / "env")
    (next(root.glob("env/lib/*/site-packages")) / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    pip = [sys.executable, "-m", "pip", "--quiet", "--python", root / "env/bin/python"]
    subprocess.run(
        [*pip, "install", "-I", "--no-deps", "--no-build-isolation", "--no-index", root / "source"], check=True
    )
    shutil.rmtree(root / "source")
    return root


def fetch(url, body=None):
    with urlopen(Request(url, body and json.dumps(body).encode(), {"Content-Type": "application/json"})) as response:
        return json.load(response) if response.headers.get_content_type() == "application/json" else response.read()


def eventually(look):
    for _ in range(600):
        if found := look():
            return found
        time.sleep(0.1)
    pytest.fail("It never happened.")


@pytest.mark.parametrize(
    "roster", [PATROL, {"pack": "runes-of-war", "units": ["High Elf Commander", "High Elf Arrow Kindred"]}]
)
def test_the_command_checks_and_prints(installed, roster):
    (installed / "army.json").write_text(json.dumps(roster))
    for arguments in (["check"], ["print", "-o", "army.pdf", "--cards", "--sheet"]):
        subprocess.run([installed / "env/bin/armybuilder", *arguments, "army.json"], cwd=installed, check=True)
    sheet, cards = texts((installed / "army.pdf").read_bytes())
    assert "Legal" in sheet
    assert "1.0" in cards


def test_serve_sets_itself_up_replaces_a_dead_worker_and_takes_it_along_when_killed(installed):
    with serving(installed / "data", python=installed / "env/bin/python", cwd=installed) as server:
        assert server.url.startswith("http://127.0.0.1:")
        assert (installed / "data/secret-key").stat().st_mode & 0o077 == 0
        assert b"Riftway" in fetch(server.url)
        assert b"--accent" in fetch(f"{server.url}/static/site.css")
        eventually(psutil.Process(server.pid).children)[0].kill()
        key = fetch(f"{server.url}/api/v1/rosters/", PATROL)["key"]
        job = fetch(f"{server.url}/api/v1/rosters/{key}/print/", {"card": "tarot"})
        assert "Wheel guard" in texts(fetch(eventually(lambda: fetch(job["url"])["file"])))[0]
        (worker,) = psutil.Process(server.pid).children()
        os.kill(server.pid, signal.SIGKILL)
        assert eventually(lambda: not worker.is_running() or worker.status() == psutil.STATUS_ZOMBIE)
