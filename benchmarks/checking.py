"""Times checking a roster in a warm process: python -m benchmarks.checking"""

import secrets
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from timeit import repeat

from armybuilder.cli.inputs import open_game
from armybuilder.memory import collect_garbage_seldom
from benchmarks.subjects import generated
from catalog.packs.armies import check
from catalog.packs.games import Game
from catalog.packs.rosters import roster_from


def show(name: str, game: Game, roster: dict[str, object]) -> None:
    document = check(game, roster_from(roster)).document
    print(f"{name:<48}{median(repeat(lambda: check(game, document).totals, number=1, repeat=51)) * 1000:9.2f} ms")


def main() -> None:
    collect_garbage_seldom()
    runes = open_game("runes-of-war")
    names = [unit.name for unit in runes.with_role("unit") if unit.name.startswith("High Elf")]
    show("100 figures in 4 lines", runes, {"units": [{"unit": name, "count": 25} for name in names]})
    show("100 figures in 100 lines", runes, {"units": names * 25})
    armed = {"unit": "Riflemen", "options": ["Side Arm", "Shielding"]}
    show(
        "100 Riftway troops with 200 items", open_game("riftway"), {"limits": {"choices": 200}, "units": [armed] * 100}
    )
    with TemporaryDirectory() as folder:
        for lines in (100, 1000):
            subject = generated(Path(folder), secrets.randbelow(10**6), 1, units=5000, lines=lines)
            show(f"{lines:,} lines with an option each, of 5,000 units", subject.game, subject.roster)


if __name__ == "__main__":
    main()
