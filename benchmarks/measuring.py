"""Times one request or one command."""

import json
import os
import re
import subprocess
import sys
import time
import tracemalloc
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from benchmarks.site import Request, Site

# Runs a command from a small process, as a child's peak memory starts at its parent's.
_LAUNCHER = """
import json, resource, subprocess, sys, time
start = time.perf_counter()
done = subprocess.run(sys.argv[1:], capture_output=True)
taken, used = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
print(json.dumps([done.returncode, done.stderr.decode(), taken, used.ru_utime + used.ru_stime, used.ru_maxrss]))
"""


@dataclass(frozen=True)
class Command:
    arguments: tuple[object, ...]


def command(*arguments: object) -> Command:
    return Command(arguments)


# A function is called before each run, untimed, to make the request and to put things as they were.
Ready = Request | Command | str
Call = Ready | Callable[[], Ready]


@dataclass(frozen=True)
class Figures:
    """Milliseconds and megabytes. `first` is the first run, and the other times are medians."""

    interface: str
    first: float
    wall: float
    cpu: float
    memory: float
    queries: int = 0
    size: int = 0


def measure(site: Site, call: Call, runs: int, folder: Path, *, traced: bool) -> Figures:
    """Tracing memory is slow, so a request that is `traced` has one more run for it."""

    def ready() -> Ready:
        made = call() if callable(call) else call
        return Request(made) if isinstance(made, str) else made

    request, times = ready(), []
    if isinstance(request, Command):
        walls, cpus, peaks = zip(*(_run(request, folder) for _ in range(runs)), strict=True)
        return Figures("command", walls[0], median(walls), median(cpus), max(peaks))
    for run in range(runs):
        request = ready() if run else request
        wall, cpu = time.perf_counter(), time.process_time()
        answer = site.send(request, **{"Accept-Encoding": "gzip"})
        times.append(((time.perf_counter() - wall) * 1000, (time.process_time() - cpu) * 1000))
    queries, peak = site.queries, _peak(site, ready()) if traced else 0
    interface = "API" if re.match("/api/v1/.", request.path) else "page"
    return Figures(interface, times[0][0], *map(median, zip(*times, strict=True)), peak, queries, len(answer.content))


def _peak(site: Site, request: Request) -> float:
    tracemalloc.start()
    site.send(request)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 2**20


def _run(command: Command, folder: Path) -> tuple[float, float, float]:
    # An installed program has its bytecode, whatever this shell says about writing it.
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(folder / "bytecode")}
    arguments = [Path(sys.executable).with_name("armybuilder"), *map(str, command.arguments)]
    said = subprocess.check_output([sys.executable, "-c", _LAUNCHER, *arguments], env=environment, cwd=folder)
    status, complaint, wall, cpu, peak = json.loads(said)
    if status > 1 or "Traceback" in complaint:
        raise RuntimeError(f"{arguments[1:]} gave {status}: {complaint}")
    return wall * 1000, cpu * 1000, peak / (2**20 if sys.platform == "darwin" else 2**10)
