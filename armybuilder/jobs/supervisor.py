"""Keeps one worker process running, and clears away finished work."""

import logging
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.core.management import call_command
from django.db import DatabaseError

from armybuilder.jobs import prints

TIDY_EVERY = 3600

logger = logging.getLogger(__name__)


@contextmanager
def supervised_worker() -> Iterator[None]:
    stop = threading.Event()
    thread = threading.Thread(target=_supervise, args=[stop], daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()


def _supervise(stop: threading.Event) -> None:
    tidied = -float(TIDY_EVERY)
    while not stop.is_set():
        _try(prints.fail_running)
        command = [sys.executable, "-P", "-m", "armybuilder.jobs.worker"]
        with subprocess.Popen(command, stdin=subprocess.PIPE, start_new_session=True) as worker:
            while not stop.wait(0.5) and worker.poll() is None:
                if time.monotonic() - tidied > TIDY_EVERY:
                    tidied = time.monotonic()
                    _try(_tidy)
        if not stop.is_set():
            logger.warning("The worker ended with status %s, and is being started again.", worker.returncode)


def _tidy() -> None:
    prints.discard_expired()
    call_command("prune_db_task_results", min_age_days=0, failed_min_age_days=7, verbosity=0)


def _try(chore: Callable[[], None]) -> None:
    try:
        chore()
    except (DatabaseError, OSError):
        logger.exception("Could not tidy up the jobs")
