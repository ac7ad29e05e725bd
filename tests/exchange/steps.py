"""An import from end to end, and a small game that has every type of field."""

from pathlib import Path

from catalog.exchange.imports.applying import apply, new_pack, revised
from catalog.exchange.imports.planning import plan
from catalog.exchange.imports.reading import read
from catalog.lint import sound_game
from catalog.packs import schemas
from catalog.packs.games import Game
from catalog.packs.reading import Source
from catalog.packs.sources import open_pack
from catalog.packs.validation import checked

SAMPLES = Path(__file__).parent / "samples"


def on_top_of(reference=None):
    return Game(new_pack("Mine", [open_pack(reference)] if reference else []))


def marches():
    return sound_game(open_pack(str(SAMPLES / "marches.yaml")))


def planned(game, content, name="units.csv", **choices):
    return plan(game, read(game, name, content.encode() if isinstance(content, str) else content), **choices)


def imported(game, content, name="units.csv", remove_missing=False, **choices):
    data = apply(planned(game, content, name, **choices), game.pack.data, remove_missing)
    problems = []
    assert checked(data, schemas.PACK, Source(""), problems) == data, problems
    return sound_game(revised(game.pack, data))


def counts(result):
    assert [*map(str, result.faults)] == []
    return tuple(map(len, (result.created, result.changed, result.unchanged, result.missing)))


def places(remarks):
    return [(remark.row, remark.column) for remark in remarks]


def stats(game):
    return {ref: (entry.name, entry.text, dict(entry.stats)) for ref, entry in game.entries.items()}
