"""Times the preview of an import, from a file's bytes to its plan. Run it as `python -m benchmarks.importing`."""

import csv
import io
import time
from collections.abc import Callable
from pathlib import Path

from catalog.exchange.exports import export_pack
from catalog.exchange.imports.applying import apply, new_pack, revised
from catalog.exchange.imports.model import Plan
from catalog.exchange.imports.planning import plan
from catalog.exchange.imports.reading import read
from catalog.exchange.sheets.delimited import delimited_bytes
from catalog.packs.comparing import compare
from catalog.packs.games import Game
from catalog.packs.sources import open_pack

SHEET = Path(__file__).parent.parent / "tests" / "exchange" / "samples" / "hex-units.csv"
TARGETS = {60: 0.5, 5_000: 5.0}


def sheet(size: int) -> bytes:
    headings, *rows = csv.reader(io.StringIO(SHEET.read_text(encoding="utf-8")))
    body = ([f"{rows[n % len(rows)][0]} {n}", *rows[n % len(rows)][1:]] for n in range(size))
    return delimited_bytes([headings, *body], ",")


def preview(game: Game, name: str, content: bytes) -> Plan:
    result = plan(game, read(game, name, content))
    assert not result.faults, result.faults[0]
    return result


def best_of_three(work: Callable[..., object], *arguments: object) -> float:
    times = []
    for _ in range(3):
        start = time.perf_counter()
        work(*arguments)
        times.append(time.perf_counter() - start)
    return min(times)


def main() -> None:
    empty, bare = Game(new_pack("Timed", [open_pack("hex-skirmish")])), Game(new_pack("Timed"))
    for size, target in TARGETS.items():
        content = sheet(size)
        full = Game(revised(empty.pack, apply(preview(empty, "units.csv", content), empty.pack.data)))
        cases = {
            "CSV, all new": (preview, empty, "units.csv", content),
            "CSV, no base game": (preview, bare, "units.csv", content),
            "CSV, unchanged": (preview, full, "units.csv", content),
            "xlsx, all new": (preview, empty, "units.xlsx", export_pack(full, ".xlsx", "unit")),
            "stat blocks, all new": (preview, empty, "units.txt", export_pack(full, ".txt")),
            "comparing two packs": (compare, full, Game(full.pack)),
        }
        for label, case in cases.items():
            print(f"{size:>6,} rows, {label:<22}{best_of_three(*case):7.3f} s (target {target} s)")


if __name__ == "__main__":
    main()
