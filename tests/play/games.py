"""The games that the tests of rolls, odds and aids play."""

from functools import cache
from pathlib import Path

import yaml

from catalog.lint import sound_game
from catalog.packs.armies import check
from catalog.packs.games import Game
from catalog.packs.rosters import roster_from
from catalog.packs.sources import open_pack

DUST_PATROL = str(Path(__file__).parent / "samples" / "dust-patrol.yaml")


@cache
def game(name):
    return sound_game(open_pack(name))


def army(name, *units, **roster):
    return check(game(name), roster_from({"units": list(units), **roster}))


def dust_patrol_with(folder, **keys):
    """Dust Patrol with some top-level keys replaced, and not yet linted."""
    path = folder / "variant.yaml"
    path.write_text(yaml.safe_dump({**yaml.safe_load(Path(DUST_PATROL).read_text()), **keys}, sort_keys=False))
    return Game(open_pack(str(path)))


def complaints(lint, variant):
    lint(variant)
    return [problem.message for problem in variant.layers.problems]
