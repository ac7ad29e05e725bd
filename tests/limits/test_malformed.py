"""Malformed files that a fuzzer found get a message."""

from catalog.exchange.battlescribe.gathering import data_files
from catalog.exchange.battlescribe.importing import import_game
from catalog.packs.armies import check
from catalog.packs.games import Game
from tests.battlescribe.steps import limit, said, system, unit, xml


def test_a_stray_element_among_constraints_is_a_rule_that_cannot_be_checked():
    content = xml(system(selectionEntries=[unit("Chief", constraints=[limit("odd", 1)])]))
    game = Game(import_game(data_files([("game.gst", content.replace(b"<constraint ", b"<stray "))])))
    assert "<stray>" in str(said(check(game, {"units": ["Chief"]})))
