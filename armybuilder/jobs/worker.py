"""The worker, as a child of the supervisor: `python -m armybuilder.jobs.worker`. Any number can share a database."""

import logging
import os
import sys
import threading
import time
from uuid import uuid4

import django
from django.db import Error, connection
lazy from django_tasks_db.management.commands.db_worker import Worker
lazy from django_tasks_db.models import DBTaskResult

lazy from armybuilder.jobs.tidying import tidy

POLL_SECONDS = 0.05
RETRY_SECONDS = 1
TIDY_SECONDS = 600

logger = logging.getLogger("armybuilder.jobs.worker")


def _end_with_parent() -> None:
    """The supervisor holds the other end of this pipe, so it closes even if the supervisor is killed."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


def _work() -> None:
    worker = Worker(
        queue_names=["*"],
        excluded_queue_names=[],
        backend_name="default",
        worker_id=str(uuid4()),
        batch=True,
        interval=0,
        startup_delay=False,
        max_tasks=None,
    )
    tidy_at, trouble = time.monotonic(), ""
    while True:
        try:
            # The worker's own look at the queue takes SQLite's write lock, even when there is nothing in it.
            if DBTaskResult.objects.ready().exists():
                worker.run()
            elif time.monotonic() > tidy_at:
                tidy_at = time.monotonic() + TIDY_SECONDS
                tidy()
            else:
                time.sleep(POLL_SECONDS)
            trouble = ""
        except Error as error:
            if trouble != (trouble := str(error).partition("\n")[0]):
                logger.warning("The worker is waiting for the database: %s", trouble)
            connection.close()
            time.sleep(RETRY_SECONDS)


if __name__ == "__main__":
    threading.Thread(target=_end_with_parent, daemon=True).start()
    django.setup()
    # Printing can wait for a moment; an edit should not.
    if hasattr(os, "nice"):
        os.nice(10)
    _work()
