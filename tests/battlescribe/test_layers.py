"""Homebrew shares what its imported game has compiled."""

import gc
import weakref

from catalog.lint import sound_game
from catalog.packs.documents import Pack
from catalog.packs.reading import Source
from tests.battlescribe.marsh import FILES
from tests.battlescribe.steps import army, game_of


def priced(game, points):
    patch = {"unit/chief": {"fields": {"pts": str(points)}}}
    return sound_game(Pack([(Source("club"), {"name": "Club", "patch": patch})], [game.pack]))


def test_each_layer_keeps_its_own_prices_whichever_is_used_first():
    base = game_of(*FILES)
    games = [priced(base, 40), base, priced(base, 50)]
    assert [army(game, "Chief").totals["pts"] for game in games * 2] == [41, 31, 51] * 2


def test_neither_a_layer_nor_its_game_stays_in_memory_once_it_is_dropped():
    base = game_of(*FILES)
    layer = priced(base, 40)
    assert army(layer, "Chief").verdict == "legal"
    compiled, layer = weakref.ref(layer), None
    gc.collect()
    assert compiled() is None
    data, base = weakref.ref(base.data.system), None
    gc.collect()
    gc.collect()
    assert data() is None
