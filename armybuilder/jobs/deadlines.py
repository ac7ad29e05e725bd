import faulthandler
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta


@contextmanager
def ends_within(time: timedelta) -> Iterator[None]:
    """Ends the whole worker if the work overruns, which also stops a hang inside a C library. It is then restarted."""
    faulthandler.dump_traceback_later(time.total_seconds(), exit=True, file=sys.__stderr__ or 2)
    try:
        yield
    finally:
        faulthandler.cancel_dump_traceback_later()
