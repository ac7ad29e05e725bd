"""Times every feature through each interface that has it: python -m benchmarks.features --help"""

import argparse
import re
import secrets
import sys
import tempfile
from pathlib import Path

from benchmarks import subjects
from benchmarks.cases import authoring, browsing, building, commands, matches, playing, staged
from benchmarks.measuring import Figures, measure
from benchmarks.site import Site
from benchmarks.subjects import Subject

AREAS = {area.__name__.split(".")[-1]: area for area in (browsing, building, playing, matches, authoring, commands)}
TARGETS = {"page": 50, "API": 50, "command": 400}
IMPORTED_TARGET = 100
ROW = "{:<34} {:<8}" + " {:>9}" * 10

# For each feature and interface, its figures with each subject.
Results = dict[tuple[str, str], dict[str, Figures]]


def options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("areas", nargs="*", metavar="AREA", help=", ".join(AREAS))
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6), help="the default is a new one")
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--times", type=int, default=10, help="how much larger the large game and army are")
    parser.add_argument("--imported", nargs=2, type=Path, metavar=("ROSTER", "DATA"), help="of a BattleScribe game")
    parser.add_argument("--features", default="", metavar="PATTERN", help="time only those that match")
    parser.add_argument("--subjects", default="", metavar="PATTERN", help="such as riftway, 10× or imported")
    parser.add_argument("--cpu", action="store_true", help="show processor time, for a machine that is busy")
    return parser.parse_args()


def timed(chosen: argparse.Namespace, folder: Path, results: Results) -> None:
    every: list[Subject] = subjects.bundled(chosen.seed)
    every += [subjects.generated(folder, chosen.seed, times) for times in sorted({1, chosen.times})]
    every += [subjects.imported(*map(Path.resolve, chosen.imported))] if chosen.imported else []
    site = Site()
    for subject in (subject for subject in every if re.search(chosen.subjects, subject.name)):
        print(f"{subject.name}: {len(subject.game.entries)} entries, {len(subject.army.lines)} lines", file=sys.stderr)
        stage = staged(site, subject, folder)
        for area in chosen.areas or AREAS:
            for feature, call in AREAS[area].cases(stage):
                if re.search(chosen.features, feature):
                    figures = measure(site, call, chosen.runs, folder, traced=subject.times > 1)
                    results.setdefault((feature, figures.interface), {})[subject.name] = figures


def report(results: Results, chosen: argparse.Namespace) -> None:
    large, misses = f"{chosen.times}×", 0
    print(f"Seed {chosen.seed}. Median ms of {chosen.runs} runs; * misses its target. Bundled is the slowest game.")
    heads = ("bundled", "its first", "kB", "imported", "usual", large, "growth", "queries", f"{large} MB", "slowest")
    print(ROW.format("", "", *heads))
    for (feature, interface), figures in results.items():
        ms = {name: each.cpu if chosen.cpu else each.wall for name, each in figures.items()}
        slowest = max((name for name in ms if name not in ("1×", large, "imported")), key=ms.get, default="")
        target = None if feature.startswith("Print") and interface == "command" else TARGETS[interface]
        both = "1×" in ms and large in ms
        cells = [
            _cell(ms.get(slowest), target),
            _cell(figures[slowest].first if slowest else None),
            _cell(figures[slowest].size / 1000 if slowest and interface != "command" else None),
            _cell(ms.get("imported"), IMPORTED_TARGET if interface != "command" else None),
            _cell(ms.get("1×")),
            _cell(ms.get(large)),
            _cell(ms[large] / ms["1×"] if both else None, chosen.times, 1),
            f"{figures['1×'].queries}, {figures[large].queries}" if both and interface != "command" else "",
            _cell(figures[large].memory if both else None, digits=1),
        ]
        misses += any("*" in cell for cell in cells)
        print(ROW.format(feature, interface, *cells, slowest))
    print(f"{misses} of {len(results)} miss a target.")


def _cell(value: float | None, target: float | None = None, digits: int = 0) -> str:
    return "" if value is None else f"{'*' * bool(target and value > target)}{value:.{digits}f}"


if __name__ == "__main__":
    chosen, results = options(), {}
    try:
        with tempfile.TemporaryDirectory() as name:
            timed(chosen, Path(name), results)
    finally:
        report(results, chosen)
