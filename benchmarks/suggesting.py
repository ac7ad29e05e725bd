"""How often suggestions are the best there are, and how long they take.

Run from the repository's root: python -m benchmarks.suggesting [GAMES]
"""

import statistics
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from random import Random

from catalog.packs.armies import check
from catalog.packs.games import Game
from catalog.packs.rosters import roster_from
from catalog.packs.sources import bundled_ids, bundled_pack
from catalog.suggestions.advice import GOALS, advise
from tests.suggestions import exhaustive

LISTS_A_GAME = 4


def against_every_army(games: int) -> None:
    tally: Counter[tuple[str, str]] = Counter()
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(games):
            game, random = exhaustive.small_game(Path(folder), seed), Random(seed)
            legal = exhaustive.legal_armies(game)
            for goal, most in [("legal", exhaustive.MOST), ("fill", 1)] * LISTS_A_GAME:
                lines = exhaustive.random_lines(random, most)
                best = (exhaustive.fewest_edits if goal == "legal" else exhaustive.fullest)(legal, lines)
                advice = advise(check(game, exhaustive.roster(lines)), goal, seed)
                assert all(check(game, found.army.document).verdict == "legal" for found in advice.suggestions)
                if not best:
                    continue
                first = next(iter(advice.suggestions), None)
                got = first and (first.edits if goal == "legal" else first.army.totals["gold"])
                outcome = "none found" if first is None else "best" if got == best else "not best"
                tally[goal, outcome] += 1
                if outcome != "best":
                    print(f"  game {seed}, {goal}: {got} against {best}, from {lines}")
    for goal in ("legal", "fill"):
        counts = {outcome: count for (asked, outcome), count in tally.items() if asked == goal}
        print(f"{GOALS[goal]}: {counts['best'] / sum(counts.values()):.1%} best {counts}")


def timings() -> None:
    for pack in map(bundled_pack, bundled_ids()):
        game, seconds = Game(pack), []
        for example in pack.data.get("examples", ()):
            army = check(game, roster_from(example["roster"]))
            for goal in GOALS:
                began = time.process_time()
                advise(army, goal, 1)
                seconds.append(time.process_time() - began)
        print(f"{pack.id}: median {statistics.median(seconds):.2f} s, longest {max(seconds):.2f} s of processor time")


if __name__ == "__main__":
    against_every_army(int(sys.argv[1]) if sys.argv[1:] else 100)
    timings()
