"""Times checking rosters and opening packs: python -m benchmarks.checking"""

import json
import os
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from timeit import repeat

from catalog.lint import lint
from catalog.packs.armies import check
from catalog.packs.documents import stored_pack
from catalog.packs.games import Game
from catalog.packs.rosters import roster_from
from catalog.packs.sources import bundled_ids, bundled_pack, open_pack


def show(name: str, case: Callable[[], object], runs: int) -> None:
    """The fastest run, as the others mostly measure what else the machine was doing."""
    print(f"{name:<58}{min(repeat(case, number=1, repeat=runs)) * 1000:9.2f} ms")


def show_check(name: str, game: Game, roster: dict[str, object]) -> None:
    document = check(game, roster_from(roster)).document
    show(name, lambda: check(game, document).totals, 20 if len(document["units"]) > 100 else 200)


def large_pack(size: int) -> dict[str, object]:
    gold = {"label": "Gold", "type": "cost"}
    unit_fields = [gold, {"label": "Max", "type": "limit"}, {"label": "Armour", "type": "number"}]
    return {
        "name": "Large",
        "currencies": [{"name": "gold"}],
        "kinds": [
            {"name": "Gear", "role": "option", "fields": [gold]},
            {"name": "Unit", "role": "unit", "fields": unit_fields},
        ],
        "formats": [{"name": "Standard", "limits": {"gold": 10**6}}],
        "rules": [
            {"at_most": "1/2", "of": "elite", "measured_in": "gold"},
            {"at_most": 50, "of": "unit", "each": True},
        ],
        "entries": {
            "gear": [{"name": "Shield", "fields": {"gold": 2}, "changes": [{"field": "armour", "add": 1}]}],
            "unit": [
                {
                    "name": f"Unit {number}",
                    "tags": "elite" if number % 4 == 0 else "line",
                    "fields": {"gold": 10 + number % 50, "max": 50, "armour": 1},
                    "options": ["Shield"],
                }
                for number in range(size)
            ],
        },
    }


def large(folder: Path, size: int) -> Game:
    (path := folder / f"large-{size}.json").write_text(json.dumps(large_pack(size)))
    show(f"Read and lint a pack of {size:,} entries", lambda: lint(Game(open_pack(str(path)))), 1)
    canonical = open_pack(str(path)).canonical
    show("  open its release and check an army", lambda: check(Game(stored_pack(canonical, (), {})), {}), 3)
    return Game(stored_pack(canonical, (), {}))


def main() -> None:
    runes, riftway = Game(open_pack("runes-of-war")), Game(open_pack("riftway"))
    names = [unit.name for unit in runes.with_role("unit") if unit.name.startswith("High Elf")]
    hundred = {"pack": "runes-of-war", "units": [{"unit": name, "count": 25} for name in names]}
    show_check("Check 100 figures in 4 lines", runes, hundred)
    show_check("Check 100 figures in 100 lines", runes, {"units": names * 25})
    show_check("Check a Riftway army with a faction and wargear", riftway, riftway.pack.get("examples")[0]["roster"])
    armed = {"unit": "Riflemen", "options": ["Side Arm", "Shielding"]}
    show_check("Check 100 Riftway troops with 200 items", riftway, {"limits": {"choices": 200}, "units": [armed] * 100})
    for pack_id in bundled_ids():
        show(f"Open {pack_id}", lambda p=pack_id: (bundled_pack.cache_clear(), check(Game(open_pack(p)), {})), 5)
    with TemporaryDirectory() as name:
        folder = Path(name)
        for size in (500, 5000):
            game = large(folder, size)
            for count in (100, 1000):
                units = [{"unit": f"Unit {number % size}", "options": ["Shield"]} for number in range(count)]
                show_check(f"  check {count:,} lines, each with an option", game, {"units": units})
        # An installed program has its bytecode, whatever this shell says about writing it.
        env = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(folder / "bytecode")}
        for roster in (hundred, {"pack": "riftway", "units": [armed] * 2}):
            (path := folder / "army.json").write_text(json.dumps(roster))
            command = [sys.executable, "-m", "armybuilder.cli", "check", str(path)]
            show(
                f"armybuilder check, whole process, {roster['pack']}",
                lambda command=command: subprocess.run(command, capture_output=True, check=True, env=env),
                7,
            )


if __name__ == "__main__":
    main()
