"""Keeps one worker process running."""

import logging
import os
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryDirectory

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
    command = [sys.executable, "-P", "-m", "armybuilder.jobs.worker"]
    while not stop.is_set():
        # Its own group keeps Ctrl+C from it. In its own session, Linux would ignore its lower priority.
        # It ends without cleaning up, so its temporary files, such as WeasyPrint's fonts, get a folder that we remove.
        with (
            TemporaryDirectory(prefix="armybuilder-worker-", ignore_cleanup_errors=True) as scratch,
            subprocess.Popen(
                command, stdin=subprocess.PIPE, process_group=0, env={**os.environ, "TMPDIR": scratch}
            ) as worker,
        ):
            while not stop.wait(0.5) and worker.poll() is None:
                pass
        if not stop.is_set():
            logger.warning("The worker ended with status %s, and is being started again.", worker.returncode)
