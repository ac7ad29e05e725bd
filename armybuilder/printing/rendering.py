"""Getting sides and sheets from the cache, and rendering those that it lacks."""

import hashlib
import os
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context, parent_process

from armybuilder.printing.cache import Cache, Rendered, code_version
from armybuilder.printing.documents import Sheet
from armybuilder.printing.errors import NotCachedError
from armybuilder.printing.sides import Side
lazy from armybuilder.printing.faces import render_sides
lazy from armybuilder.printing.sheets import render_sheet

Progress = Callable[[int, int], None]
PROCESSES = min(os.cpu_count() or 1, 4)
_BATCH = 25
_WORTH_A_PROCESS = 75


def sheet_key(sheet: Sheet, paper: str) -> str:
    return hashlib.sha256(f"{code_version()}{paper}{sheet!r}".encode()).hexdigest()


def _render_batch(sides: Sequence[Side]) -> dict[str, Rendered]:
    """Naming `render_sides` loads WeasyPrint, which a process that only hands out batches does not need."""
    return render_sides(sides)


def _end_with_parent() -> None:
    """A helper whose parent is killed would otherwise wait for work for ever."""

    def watch() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def _render(sides: list[Side], sheets: list[Sheet], paper: str, processes: int) -> Iterator[dict[str, Rendered]]:
    for sheet in sheets:
        yield {sheet_key(sheet, paper): render_sheet(sheet, paper)}
    batches = [sides[start : start + _BATCH] for start in range(0, len(sides), _BATCH)]
    processes = min(processes, len(sides) // _WORTH_A_PROCESS)
    if processes < 2:
        yield from map(_render_batch, batches)
        return
    pool = ProcessPoolExecutor(processes, get_context("spawn"), _end_with_parent)
    try:
        yield from pool.map(_render_batch, batches)
    finally:
        pool.shutdown(cancel_futures=True)


def gather(
    sides: Sequence[Side],
    sheets: Sequence[Sheet],
    paper: str,
    cache: Cache,
    *,
    render: bool,
    processes: int,
    progress: Progress | None,
) -> dict[str, Rendered]:
    wanted: dict[str, Side | Sheet] = {side.key: side for side in sides}
    wanted |= {sheet_key(sheet, paper): sheet for sheet in sheets}
    found: dict[str, Rendered] = {}
    shared: dict[bytes, bytes] = {}

    def keep(key: str, entry: Rendered) -> None:
        """Every side of a batch carries the batch's fonts: hold them in memory once."""
        found[key] = entry._replace(
            pdf=shared.setdefault(entry.pdf, entry.pdf), art=shared.setdefault(entry.art, entry.art)
        )

    for key in wanted:
        if entry := cache.read(key):
            keep(key, entry)
    missing = [item for key, item in wanted.items() if key not in found]
    if missing and not render:
        raise NotCachedError(f"{len(missing)} of this print's {len(wanted)} parts are not rendered yet.")
    if progress:
        progress(len(found), len(wanted))
    if not missing:
        return found
    new_sides, new_sheets = [m for m in missing if isinstance(m, Side)], [m for m in missing if isinstance(m, Sheet)]
    try:
        for entries in _render(new_sides, new_sheets, paper, processes):
            cache.write(entries)
            for key, entry in entries.items():
                keep(key, entry)
            if progress:
                progress(len(found), len(wanted))
    finally:
        cache.trim()
    return found
