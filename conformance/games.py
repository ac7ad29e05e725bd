"""Whole games, a folder each: every root entry of every faction can be added and laid out for printing."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from armybuilder.printing.compose.decks import army_cards
from armybuilder.printing.compose.references import army_sheet
from armybuilder.rosters import edits
from catalog.exchange.battlescribe.gathering import from_paths
from catalog.exchange.battlescribe.importing import import_game
from catalog.exchange.battlescribe.writing import ros
from catalog.packs.armies import check
from catalog.packs.games import Game
from catalog.packs.model import Entry
from catalog.packs.problems import BadInput
from conformance import twins
from conformance.specs import Check


def checks(folder: Path) -> Iterator[Check]:
    for path in sorted(path for path in folder.iterdir() if path.is_dir()):
        try:
            game = Game(import_game(from_paths([path])))
        except BadInput as error:
            yield path.name, partial(_is_too_old, error)
            continue
        yield from twins.checks(path.name, game)
        for faction in game.with_role("faction"):
            yield f"{path.name}, {faction.name}", partial(_add_everything, game, faction)


def _is_too_old(error: BadInput) -> None:
    assert all("only 2.00 to 2.03" in problem.message for problem in error.problems), str(error)


def _add_everything(game: Game, faction: Entry) -> None:
    empty = check(game, {"faction": faction.ref})
    for unit in game.with_role("unit"):
        if faction in unit.factions or not unit.factions:
            army = check(game, edits.apply(empty, edits.Edit("add", target=unit.ref))[0])
            before, after = (sum(line.count for line in each.lines if line.entry is unit) for each in (empty, army))
            assert after == before + 1, f"{unit.name} was not added"
            assert army_cards(army, lambda name: None) and army_sheet(army) and ros(army), f"{unit.name} is not printed"
