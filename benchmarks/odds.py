"""Times rolls, odds and heat maps in a warm process: `python -m benchmarks.odds`."""

import sys
import timeit
from collections.abc import Callable
from itertools import cycle, islice, product
from random import Random
from statistics import median

from catalog.lint import sound_game
from catalog.packs.armies import Army, check
from catalog.packs.games import Game
from catalog.packs.sources import open_pack
from catalog.play.aids import aids
from catalog.play.fighters import Fighter, army_fighters, faction_fighters, fighter
from catalog.play.figures import figures
from catalog.play.odds import heat_map, heat_map_json, odds, odds_json
from catalog.play.rolls import roll_army, rolls_json

FIGURES = 100
QUICK_MS, HEAT_MAP_MS = 50, 200


def varied_army(game: Game) -> Army:
    """Each figure has its own name, so that none are merged."""
    kinds = product(range(1, 7), (unit for unit in game.with_role("unit") if unit.buyable and not unit.brings))
    units = [
        {"unit": unit.ref, "name": f"Figure {at}", "rolls": [roll]}
        for at, (roll, unit) in enumerate(islice(cycle(kinds), FIGURES))
    ]
    return check(game, {"units": units})


def scrambled(fighters: list[Fighter]) -> list[Fighter]:
    """The worst case: every whole-number stat is drawn afresh, so that no two fighters are alike."""
    source = Random(1)
    return [
        Fighter(
            one.label,
            one.entry,
            None,
            {k: source.randint(1, 12) if type(v) is int else v for k, v in one.stats.items()},
        )
        for one in fighters
    ]


def main() -> int:
    dice, formula = (sound_game(open_pack(name)) for name in ("runes-of-war-gold", "hex-skirmish-starter"))
    rolled, plain = varied_army(dice), varied_army(formula)
    unlike = scrambled(army_fighters(plain))

    def against_itself(army: Army) -> object:
        attackers, defenders = (army_fighters(check(army.game, army.document)) for _ in range(2))
        return heat_map_json(heat_map(army.game, attackers, defenders))

    def one(game: Game, attacker: str, defender: str) -> object:
        return odds_json(odds(game, fighter(game, attacker), fighter(game, defender)))

    cases: list[tuple[str, int, Callable[[], object]]] = [
        ("Check and list 100 figures", QUICK_MS, lambda: figures(check(dice, rolled.document))),
        ("Roll 100 figures, to JSON", QUICK_MS, lambda: rolls_json(check(dice, roll_army(rolled, 1)))),
        ("Table aids for 100 figures", QUICK_MS, lambda: aids(plain)),
        ("One attack with dice", QUICK_MS, lambda: one(dice, "Arrow Kindred", "Sumarol")),
        ("One attack by formula", QUICK_MS, lambda: one(formula, "Spearmen", "Wyvern")),
        (
            "Every unit against every unit",
            QUICK_MS,
            lambda: heat_map(dice, faction_fighters(dice), faction_fighters(dice)),
        ),
        ("100 by 100, dice", HEAT_MAP_MS, lambda: against_itself(rolled)),
        ("100 by 100, formula", HEAT_MAP_MS, lambda: against_itself(plain)),
        ("100 by 100, formula, random stats", HEAT_MAP_MS, lambda: heat_map_json(heat_map(formula, unlike, unlike))),
    ]
    slow = False
    for name, budget, run in cases:
        taken = median(timeit.repeat(run, number=1, repeat=15)) * 1000
        slow |= taken > budget
        print(f"{name:<36}{taken:7.1f} ms  (budget {budget} ms)")
    return int(slow)


if __name__ == "__main__":
    sys.exit(main())
