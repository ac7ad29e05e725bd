"""Fuzzes one reader: `pip install atheris`, then `python -m fuzz.run NAME CORPUS_FOLDER -max_total_time=60`.

Put a few real files of that kind in the folder. Anything but a refusal with a message is a fault.
"""

import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["catalog"]):
    from catalog.engine.formulas import BadFormula, parse_formula
    from catalog.engine.numbers import Unknown
    from catalog.exchange.battlescribe import gathering
    from catalog.exchange.battlescribe.importing import import_game
    from catalog.exchange.battlescribe.reading import read_roster, saved_roster
    from catalog.exchange.imports import planning, reading
    from catalog.exchange.lists import reading as lists
    from catalog.lint import lint
    from catalog.packs.armies import check
    from catalog.packs.games import Game
    from catalog.packs.problems import BadInput
    from catalog.packs.reading import decode
    from catalog.packs.rosters import parse_roster
    from catalog.packs.sources import open_pack
    from tests.battlescribe.marsh import FILES
    from tests.battlescribe.steps import game_of

IMPORTED = game_of(*FILES)
GAME = Game(open_pack(str(Path(__file__).parents[1] / "tests/packs/samples/border-wars.yaml")))
STATS = {"move": 3, "name": "Imp", "grid": {"Hero": 2}, "rows": ({"damage": 1},)}


def pack(content: bytes) -> None:
    with tempfile.NamedTemporaryFile(suffix=".yaml") as file:
        Path(file.name).write_bytes(content)
        lint(Game(open_pack(file.name)))


def battlescribe(content: bytes) -> None:
    game = Game(import_game(gathering.data_files([("game.gst", content)])))
    check(game, {"units": [unit.ref for unit in game.with_role("unit")]})


READERS = {
    "pack": pack,
    "roster": lambda content: check(GAME, parse_roster(decode("roster.yaml", content)).document),
    "formula": lambda content: parse_formula(content.decode(errors="replace"))(STATS),
    "blocks": lambda content: planning.plan(GAME, reading.read(GAME, "post.txt", content)),
    "list": lambda content: check(GAME, lists.parse_list(GAME, decode("list.txt", content)).document),
    "battlescribe": battlescribe,
    "ros": lambda content: check(IMPORTED, read_roster(IMPORTED, "a.ros", saved_roster("a.ros", content))),
}


def main() -> None:
    reader = READERS[sys.argv.pop(1)]

    def one(content: bytes) -> None:
        with suppress(BadInput, BadFormula, Unknown):
            reader(content)

    atheris.Setup(sys.argv, one)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
