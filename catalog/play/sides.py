"""The other side of the table."""

from catalog.packs.armies import Army
from catalog.packs.games import Game
from catalog.packs.problems import BadInput
from catalog.play.fighters import Fighter, army_fighters, faction_fighters


def enemies(game: Game, side: Army | str | None) -> list[Fighter]:
    """An army keeps its own release's stats. A name is a faction's, and nothing means every unit."""
    if not isinstance(side, Army):
        return faction_fighters(game, side or None)
    if side.game.pack.layers[0].id != game.pack.layers[0].id:
        raise BadInput(f"{side.name} is an army of {side.game.pack.name}, which is another game.")
    return army_fighters(side)
