"""Times BattleScribe data on the engine, in CPU time: python benchmarks/battlescribe.py FOLDER

FOLDER holds `saved-rosters`, `timing-rosters` and `games`. Each case runs in a process of its own.
"""

import resource
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle
from multiprocessing import get_context
from pathlib import Path
from statistics import median

from lxml import etree

from armybuilder.cli.inputs import open_army
from armybuilder.rosters import edits
from catalog.engine.definitions import Role
from catalog.packs.armies import check

# The roster, its data, and the targets.
CASES = [
    ("timing-rosters/runewars.ros", "games/runewars", ""),
    (
        "saved-rosters/40k9-thousand-sons/roster.ros",
        "saved-rosters/40k9-thousand-sons/data",
        "load 300 ms, validate 7.5 ms, 100 MB",
    ),
    ("saved-rosters/40k9-aeldari/roster.ros", "saved-rosters/40k9-aeldari/data", ""),
    ("timing-rosters/40k10-space-marines.ros", "games/40k10-space-marines", "validate 20 ms"),
]
LOADS, VALIDATIONS, PARSES = 3, 40, 5


def cpu_ms(work: Callable[[], object], times: int) -> float:
    taken = []
    for _ in range(times):
        start = time.process_time()
        work()
        taken.append(time.process_time() - start)
    return median(taken) * 1000


def measure(roster: Path, data: Path) -> tuple[float, ...]:
    """The load is the first in its process. Validation alternates between the army with and without one more unit."""
    start = time.process_time()
    army = open_army(roster, str(data)).army
    load = (time.process_time() - start) * 1000
    added, _ = edits.apply(army, edits.Edit("add", target=army.lines[-1].document["unit"]))
    documents = cycle([check(army.game, added).document, army.document])
    validate = cpu_ms(lambda: check(army.game, next(documents)).findings, VALIDATIONS)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    files = [path for path in data.iterdir() if path.suffix in (".gst", ".cat")]
    yardstick = cpu_ms(lambda: [etree.parse(path) for path in files], PARSES)
    return sum(placed.definition.role is Role.ENTRY for placed in army.state.placed), load, validate, peak, yardstick


def main() -> None:
    if len(sys.argv) < 2:
        print("Nothing was timed. Give a folder of BattleScribe data: python benchmarks/battlescribe.py FOLDER")
        return
    folder = Path(sys.argv[1])
    if missing := [name for case in CASES for name in case[:2] if not (folder / name).exists()]:
        sys.exit(f"{folder} has no {missing[0]}.")
    print(f"{'':<34}{'choices':>9}{'load ms':>9}{'check ms':>9}{'peak MB':>9}{'lxml ms':>9}  target")
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        for roster, data, target in CASES:
            runs = [pool.submit(measure, folder / roster, folder / data).result() for _ in range(LOADS)]
            choices, *figures = map(median, zip(*runs, strict=True))
            name = data.removesuffix("/data")
            print(f"{name:<34}{choices:9}{''.join(f'{figure:9.1f}' for figure in figures)}  {target}")


if __name__ == "__main__":
    main()
