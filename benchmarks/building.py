"""Times the builder, its prints and the command line as users meet them: `python -m benchmarks.building`."""

import json
import os
import subprocess
import sys
import tempfile
import time
from http.client import HTTPConnection
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from urllib.parse import urlencode, urlsplit

from catalog.packs.games import Game
from catalog.packs.sources import bundled_pack
from tests.site import serving

CSRF = "a" * 32
FORM = {"Content-Type": "application/x-www-form-urlencoded", "Cookie": f"csrftoken={CSRF}", "X-CSRFToken": CSRF}


def army(pack: str, lines: int, count: int, **terms: str) -> dict:
    units = [unit.name for unit in Game(bundled_pack(pack)).with_role("unit") if unit.buyable]
    return {"pack": pack, **terms, "units": [{"unit": unit, "count": count} for unit in islice(cycle(units), lines)]}


ARMIES = {
    "hex, 9 figures in 3 lines": army("hex-skirmish-starter", 3, 3),
    "Riftway, 4 troops": army("riftway", 4, 1, format="standard"),
    "Runes, 100 figures in 20 lines": army("runes-of-war-gold", 20, 5),
    "Runes, 100 figures in 100 lines": army("runes-of-war-gold", 100, 1),
}


def timed(work, runs: int = 21) -> float:
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return median(times) * 1000


def through_the_server(url: str, name: str, roster: dict) -> None:
    connection = HTTPConnection(urlsplit(url).netloc)

    def call(method: str, path: str, body: str | None = None, headers: dict | None = None, expect: int = 200) -> bytes:
        connection.request(method, path, body, headers or {"Content-Type": "application/json"})
        response = connection.getresponse()
        content = response.read()
        assert response.status == expect, (path, response.status)
        return content

    key = json.loads(call("POST", "/api/v1/rosters/", json.dumps(roster), expect=201))["key"]
    revision = 1

    def edit() -> None:
        nonlocal revision
        step = f"action=step&line=1&value={1 if revision % 2 else -1}"
        body = urlencode({"edit": step, "revision": revision, "open": 1})
        call("POST", f"/armies/{key}/edit/", body, {**FORM, "HX-Request": "true"})
        revision += 1

    order = urlencode({"parts": ["cards", "sheet"], "card": "poker", "cut_marks": "on"}, doseq=True)
    figures = [
        timed(edit, 20),
        timed(lambda: call("GET", f"/armies/{key}/units/?hints")),
        timed(lambda: call("POST", "/api/v1/check/", json.dumps(roster))),
    ]
    time.sleep(8)
    figures.append(timed(lambda: call("POST", f"/armies/{key}/print/", order, FORM), 5))
    print(f"{name:34}", *(f"{figure:10.1f}" for figure in figures))


def as_a_process(folder: Path, name: str, roster: dict) -> None:
    (folder / "army.json").write_text(json.dumps(roster))
    environment = {key: value for key, value in os.environ.items() if key != "PYTHONDONTWRITEBYTECODE"}
    command = [Path(sys.executable).with_name("armybuilder"), "check", folder / "army.json"]
    print(f"{name:34} {timed(lambda: subprocess.run(command, capture_output=True, env=environment), 9):10.1f}")


def main() -> None:
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        print(f"{'Median ms, whole process':34} {'check':>10}")
        for name, roster in ARMIES.items():
            as_a_process(folder, name, roster)
        with serving(folder / "data") as server:
            # The worker first lays out the bundled packs' cards.
            time.sleep(30)
            print(f"\n{'Median ms, over HTTP':34}", *(f"{head:>10}" for head in ("edit", "warnings", "check", "PDF")))
            for name, roster in ARMIES.items():
                through_the_server(server.url, name, roster)


if __name__ == "__main__":
    main()
