"""Printing beside warm headless Chromium, on the same cards.

    python -m benchmarks.printing [--runs 3] [--large]

Chromium prints each card's browser markup, nine to a page. It does not fit text, and making the markup is not timed.
Most of its time goes on the drawings, so it is also timed on the type alone, which is the harder peer.
"""

import argparse
import base64
import itertools
import re
import resource
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import NamedTuple

from armybuilder.printing.browser import card_html, card_stylesheet
from armybuilder.printing.cache import Cache
from armybuilder.printing.content import Badge, Card, Passage, Row, Stat, Table
from armybuilder.printing.fonts import font_files
from armybuilder.printing.printer import print_pdf
from armybuilder.printing.settings import PrintSettings

CASES = ((10, 10), (100, 12), (210, 60), (500, 500))
SETTINGS = PrintSettings()
PROCESSES = 2
RULES = (
    Passage("Swift", "It crosses woods and rough ground without slowing."),
    Passage("Stubborn", "It ignores the first hit of each round, unless it is attacked from behind."),
    Passage("Volley", "If it has not moved this turn, it may shoot twice at the same target."),
    Passage("Banner", "Friends within 10 cm may roll one die again."),
)
PAGE = """
@page { size: A4; margin: 16mm 10mm }
body { margin: 0 }
.ab-holder { float: left; width: 63mm; height: 88mm; overflow: hidden; break-inside: avoid }
"""
serial = itertools.count()


class Timing(NamedTuple):
    wall: float
    cpu: float

    def __str__(self) -> str:
        return f"{self.wall:.3f} s ({self.cpu:.3f} CPU)"


def unit(number: int) -> Card:
    dice = Random(number)
    stats = (("Move", "boot"), ("Range", "bow"), ("Strength", "fist"), ("Wounds", "heart"), ("Magic", "wand"))
    targets = ("Hero", "Monster", "Infantry", "Heavy", "Rider", "Engine")
    return Card(
        f"Border Guard {number}",
        "Infantry · Ranged",
        badges=(Badge(str(dice.randint(20, 200)), "gold"),),
        stats=tuple(Stat(label, str(dice.randint(1, 30)), icon) for label, icon in stats),
        tables=(Table(targets, (Row(tuple(str(dice.randint(11, 66)) for _ in targets)),)),),
        passages=tuple(dice.sample(RULES, dice.randint(1, 3))),
        colour=dice.choice(("#1f6b45", "#8a2424", "#27467a")),
        stamp="Benchmark, release 1",
    )


def army(count: int, distinct: int) -> list[Card]:
    return [unit(number % distinct) for number in range(count)]


def edited(cards: list[Card]) -> list[Card]:
    changed = replace(cards[0], subtitle=f"Edit {next(serial)}")
    return [changed if card == cards[0] else card for card in cards]


def own_cpu() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def timed(action: Callable[[], object], runs: int, cpu: Callable[[], float] = own_cpu) -> Timing:
    timings = []
    for _ in range(runs):
        wall, used = time.perf_counter(), cpu()
        action()
        timings.append((time.perf_counter() - wall, cpu() - used))
    return Timing(*map(statistics.median, zip(*timings, strict=True)))


def peak_memory() -> str:
    own, helper = (
        resource.getrusage(who).ru_maxrss // 1024 for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)
    )
    return f"peak memory {own} MB, and {helper} MB in a helper process"


def ours(cards: list[Card], folder: Path, runs: int) -> dict[str, Timing]:
    caches = []

    def from_nothing() -> None:
        caches.append(Cache(folder / str(next(serial))))
        print_pdf(cards, SETTINGS, caches[-1], processes=PROCESSES)

    return {
        "nothing cached": timed(from_nothing, runs if len(set(cards)) < 100 else 1),
        "one card edited": timed(lambda: print_pdf(edited(cards), SETTINGS, caches[-1]), runs),
        "all cached": timed(lambda: print_pdf(cards, SETTINGS, caches[-1], render=False), runs),
    }


def chromium(armies: list[list[Card]], runs: int, drawings: bool) -> list[tuple[Timing, int]]:
    """Each army's time, and the resident megabytes of all the browser's processes after it."""
    from playwright.sync_api import sync_playwright

    def inlined(font: re.Match[str]) -> str:
        return "data:font/ttf;base64," + base64.b64encode(font_files()[font[1]].read_bytes()).decode()

    stylesheet = re.sub(r"fonts/([\w-]+\.ttf)", inlined, card_stylesheet())
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page, devtools = browser.new_page(), browser.new_browser_cdp_session()
        page.set_content(f"<!doctype html><style>{stylesheet}{PAGE}</style><body>")

        def processes() -> list[dict[str, float]]:
            return list(devtools.send("SystemInfo.getProcessInfo")["processInfo"])

        def measure(cards: list[Card]) -> tuple[Timing, int]:
            html = "".join(map(card_html, cards))
            html = html if drawings else re.sub("<svg.*?</svg>", "", html)

            def print_page() -> None:
                page.evaluate("html => { document.body.innerHTML = html; return document.fonts.ready }", html)
                page.pdf(prefer_css_page_size=True, print_background=True)

            timing = timed(print_page, runs if len(cards) < 500 else 1, lambda: sum(p["cpuTime"] for p in processes()))
            ids = ",".join(str(process["id"]) for process in processes())
            sizes = subprocess.run(["ps", "-o", "rss=", "-p", ids], capture_output=True, check=True).stdout.split()
            return timing, sum(map(int, sizes)) // 1024

        measure(armies[0])
        return [measure(cards) for cards in armies]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--large", action="store_true", help="print only 5,000 distinct cards, without Chromium")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        cache = Cache(folder / "warm")
        print_pdf([unit(-1)], SETTINGS, cache)
        if options.large:
            timing = timed(lambda: print_pdf(army(5000, 5000), SETTINGS, cache, processes=PROCESSES), 1)
            print(f"5,000 distinct, nothing cached: {timing}; {peak_memory()}")
            return
        armies = [army(*case) for case in CASES]
        results = [ours(cards, folder, options.runs) for cards in armies]
        print("Ours:", peak_memory())
    peers = {"Chromium, type": chromium(armies, options.runs, False), "Chromium": chromium(armies, options.runs, True)}
    for index, (count, distinct) in enumerate(CASES):
        print(f"\n{count} cards, {distinct} distinct")
        for peer, measured in peers.items():
            print(f"  {peer:16} {measured[index][0]}, {measured[index][1]} MB")
        for case, timing in results[index].items():
            ratios = (f"{measured[index][0].wall / timing.wall:.1f}x {peer}" for peer, measured in peers.items())
            print(f"  {case:16} {timing}; {'; '.join(ratios)}")


if __name__ == "__main__":
    main()
