"""Times a match of 128 players, each with a different list: python -m benchmarks.matches"""

import json
import tempfile
import time
from random import Random
from statistics import median
from urllib.request import Request, urlopen

from catalog.packs.games import Game
from catalog.packs.sources import bundled_pack
from tests.site import serving

PLAYERS = 128
PACKS = {"hex-skirmish-starter": 10, "riftway": 4}


def fetch(url: str, body: object = None) -> bytes:
    data = None if body is None else json.dumps(body).encode()
    with urlopen(Request(url, data, {"Content-Type": "application/json"})) as answer:
        return bytes(answer.read())


def timed(url: str, body: object = None) -> float:
    start = time.perf_counter()
    fetch(url, body)
    return time.perf_counter() - start


def measure(site: str, pack: str, lines: int) -> None:
    api, source, game = f"{site}/api/v1/matches/", Random(1), Game(bundled_pack(pack))
    units = [unit.ref for unit in game.with_role("unit")]
    factions = [faction.ref for faction in game.with_role("faction")] or [""]
    plan = {"pack": pack, "event": True, "referee": True, "house_rules": [{"rule": "ban", "of": units[0]}]}
    match = json.loads(fetch(api, plan))
    submitting = []
    for number in range(PLAYERS):
        joining = {"name": f"Player {number}", "faction": source.choice(factions)}
        key = json.loads(fetch(f"{api}{match['invitation']}/players/", joining))["key"]
        submitting.append(timed(f"{api}{key}/submissions/", {"roster": {"units": source.choices(units, k=lines)}}))
    print(f"{pack}\n  {'Submit one list':<32}{median(submitting) * 1000:7.0f} ms")
    host = f"{api}{match['key']}/"
    cases = {"page": match["url"], "API": f"{host}players/?page_size={PLAYERS}", "CSV": f"{host}verdicts.csv"}
    for name, url in cases.items():
        print(f"  {f'Check every list, for the {name}':<32}{median(timed(url) for _ in range(5)) * 1000:7.0f} ms")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, serving(folder) as server:
        for pack, lines in PACKS.items():
            measure(server.url, pack, lines)
