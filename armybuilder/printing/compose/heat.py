"""The odds between two sides, as tables for a sheet."""

from collections.abc import Sequence

from armybuilder.printing.documents import HeatCell, HeatMap
from catalog.packs.armies import Army
from catalog.play import odds
from catalog.play.fighters import Fighter, army_fighters

COLUMNS = 12
MEASURES = {"hit_chance": "Chance to hit", "damage": "Damage"}


def heat_blocks(army: Army, enemies: Sequence[Fighter]) -> list[HeatMap]:
    """Both ways round, each split into as many tables as fit the page's width."""
    ours = army_fighters(army)
    blocks = []
    for title, attackers, defenders in (("You attack", ours, enemies), ("They attack", enemies, ours)):
        heat = odds.heat_map(army.game, attackers, defenders)
        for start in range(0, len(defenders) if attackers else 0, COLUMNS):
            rows = (row[start : start + COLUMNS] for row in heat.cells)
            blocks.append(
                HeatMap(
                    columns=tuple(defender.label for defender in defenders[start : start + COLUMNS]),
                    rows=tuple(attacker.label for attacker in attackers),
                    cells=tuple(
                        tuple(HeatCell(c.text, None if c.heat is None else float(c.heat)) for c in row) for row in rows
                    ),
                    title=title,
                    note=f"{MEASURES[heat.measure]}: each row attacks each column.",
                )
            )
    return blocks
