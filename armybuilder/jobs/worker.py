"""The worker, as a child of the server: `python -m armybuilder.jobs.worker`."""

import os
import sys
import threading

import django
from django.core.management import call_command

POLL_SECONDS = 0.05


def _end_with_parent() -> None:
    """The server holds the other end of this pipe, so it closes even if the server is killed."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


if __name__ == "__main__":
    threading.Thread(target=_end_with_parent, daemon=True).start()
    django.setup()
    # Printing can wait for a moment; an edit should not.
    if hasattr(os, "nice"):
        os.nice(5)
    call_command("db_worker", interval=POLL_SECONDS, startup_delay=False, reload=False, verbosity=0)
