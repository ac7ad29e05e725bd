"""Times the cases that have targets of their own: python -m benchmarks.targets [FOLDER]

FOLDER holds BattleScribe data, as for benchmarks.battlescribe.
"""

import secrets
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path
from types import ModuleType

from benchmarks import subjects
from benchmarks.cases import authoring, building, commands, matches, playing, staged
from benchmarks.measuring import measure
from benchmarks.site import Site
from benchmarks.subjects import Subject
from catalog.packs.armies import check

# For each area, the most milliseconds that some of its features should take.
Targets = dict[ModuleType, dict[str, int]]


def chosen(folder: Path, seed: int) -> Iterator[tuple[Subject, int, Targets]]:
    """Each subject with its number of runs."""
    edits = {"Add a unit": 30, "Change a count": 30}
    printing = {"Print an army that is laid out": 500}
    for subject in subjects.bundled(seed):
        yield subject, 15, {building: edits, commands: {"Check a list": 300}}
        lines = [line.entry.ref for line in islice(cycle(subject.army.lines), 100)]
        if (long := check(subject.game, subject.roster | {"units": lines})).meters[-1].limit is None:
            name = f"{subject.name}, 100 lines"
            yield replace(subject, name=name, army=long), 15, {building: edits, playing: printing}
    hundred = subjects.generated(folder, seed, 1, units=400, lines=100)
    yield replace(hundred, name="100 different lines"), 5, {playing: {"Heat map": 200}}
    event = replace(subjects.generated(folder, seed, 1), name="128 players", times=128 // subjects.PLAYERS)
    yield event, 3, {matches: {"Every player's verdict": 2000}}
    for units, limit in ((60, 500), (5000, 5000)):
        features = {"Save an entry": 50, "Preview an import": limit, "Preview a release": 5000, "Publish a draft": 5000}
        yield replace(subjects.generated(folder, seed, 1, units), name=f"{units:,} units"), 3, {authoring: features}
    for data in sys.argv[1:2]:
        saved = Path(data).resolve() / "saved-rosters" / "40k9-thousand-sons"
        subject = replace(subjects.imported(saved / "roster.ros", saved / "data"), name="137 imported choices")
        yield subject, 15, {building: dict.fromkeys(edits, 75)}


def main() -> None:
    site, seed = Site(), secrets.randbelow(10**6)
    print(f"Seed {seed}. Median ms; * misses its target.")
    with tempfile.TemporaryDirectory() as name:
        for subject, runs, targets in chosen(folder := Path(name), seed):
            stage = staged(site, subject, folder)
            for area, limits in targets.items():
                for feature, call in area.cases(stage):
                    if limit := limits.get(feature):
                        figures = measure(site, call, runs, folder, traced=False)
                        taken = f"{'*' * (figures.wall > limit)}{figures.wall:.0f}"
                        print(
                            f"{subject.name:<32}{feature:<32}{figures.interface:<8}{taken:>8}  of {limit}", flush=True
                        )


if __name__ == "__main__":
    main()
