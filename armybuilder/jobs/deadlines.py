import faulthandler
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import Error, connection


@contextmanager
def ends_within(time: timedelta) -> Iterator[None]:
    """Ends the whole worker if the work overruns, which also stops a hang inside a C library. It is then restarted."""
    faulthandler.dump_traceback_later(time.total_seconds(), exit=True, file=sys.__stderr__ or 2)
    try:
        yield
    finally:
        faulthandler.cancel_dump_traceback_later()


@contextmanager
def heartbeat(beat: Callable[[], object], every: timedelta) -> Iterator[None]:
    """Calls `beat` from another thread while the work lasts. A beat that the database misses does not stop the work."""
    over = threading.Event()

    def keep_beating() -> None:
        while not over.wait(every.total_seconds()):
            try:
                beat()
            except Error:
                connection.close()
        connection.close()

    (thread := threading.Thread(target=keep_beating, daemon=True)).start()
    try:
        yield
    finally:
        over.set()
        thread.join()
