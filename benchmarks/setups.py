"""Times setups and cost curves in a warm process: python -m benchmarks.setups"""

from statistics import median
from timeit import repeat

from catalog.lint import sound_game
from catalog.packs.armies import check
from catalog.packs.rosters import roster_from
from catalog.packs.sources import open_pack
from catalog.play.curves import cost_curves
from catalog.play.setups import faction_cards, report, setup, setup_cards


def main() -> None:
    game = sound_game(open_pack("rune-age-starter"))
    orcs = game.entries["race/orcs"]
    units = [{"unit": entry.ref, "count": n} for entry, n in faction_cards(game, orcs) if entry.kind.role == "unit"]
    deck = roster_from({"units": units})
    table = setup(game, "quest-for-power", 4, ["mercenaries"])
    cases = {
        f"Set up {format}, with its JSON": lambda format=format: report(setup(game, format, 4, ["mercenaries"]))
        for format in game.formats
    }
    cases["List a setup's cards"] = lambda: setup_cards(table)
    cases["List a race's cards"] = lambda: faction_cards(game, orcs)
    cases["Check a 25-card deck, with its curve"] = lambda: cost_curves(check(game, deck))
    for name, case in cases.items():
        print(f"{name:<42}{median(repeat(case, number=1, repeat=200)) * 1000:6.2f} ms")


if __name__ == "__main__":
    main()
