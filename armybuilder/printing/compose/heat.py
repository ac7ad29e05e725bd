"""The odds between two sides, as tables for a sheet."""

from collections.abc import Sequence

from armybuilder.printing.documents import HeatCell, HeatMap
from catalog.packs.armies import Army
from catalog.play import odds
from catalog.play.fighters import Fighter, army_fighters

MEASURES = {"hit_chance": "Chance to hit", "damage": "Damage"}


def heat_blocks(army: Army, enemies: Sequence[Fighter]) -> list[HeatMap]:
    ours = army_fighters(army)
    sides = (("You attack", ours, enemies), ("They attack", enemies, ours))
    return [
        heat_block(title, odds.heat_map(army.game, attackers, defenders))
        for title, attackers, defenders in sides
        if ours
    ]


def heat_block(title: str, heat: odds.HeatMap) -> HeatMap:
    return HeatMap(
        columns=tuple(defender.label for defender in heat.defenders),
        rows=tuple(attacker.label for attacker in heat.attackers),
        cells=tuple(
            tuple(HeatCell(c.text, None if c.heat is None else float(c.heat)) for c in row) for row in heat.cells
        ),
        title=title,
        note=f"{MEASURES[heat.measure]}: each row attacks each column.",
    )
