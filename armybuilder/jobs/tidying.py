"""Clears away what nobody can reach any more. It never removes a roster, its history or a published release."""

import logging
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta

from django.contrib.sessions.models import Session
from django.core.files.storage import default_storage
from django.db.models import Q
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from armybuilder.hosting import unused
from armybuilder.jobs import prints
from armybuilder.printing.compose.orders import face_cache

FAILURES_KEPT_FOR = timedelta(days=7)
FACES_KEPT_FOR = timedelta(days=90)

logger = logging.getLogger(__name__)


def tidy() -> dict[str, int | None]:
    """How many of each kind went, or None where that failed. On a full disk, the ones that work make room."""
    chores: dict[str, Callable[[], int]] = {
        "cached faces": lambda: face_cache().discard_unused(timezone.now() - FACES_KEPT_FOR),
        "print files": _print_files,
        "prints": prints.discard_expired,
        "tasks": _tasks,
        "sessions": lambda: Session.objects.filter(expire_date__lt=timezone.now()).delete()[0],
        "snapshots": unused.remove_snapshots,
        "pictures": unused.remove_pictures,
    }
    removed: dict[str, int | None] = dict.fromkeys(chores)
    for kind, chore in chores.items():
        try:
            removed[kind] = chore()
        except Exception:
            logger.exception("Could not clear away old %s", kind)
    logger.info("Cleared away: %s", removed)
    return removed


def _print_files() -> int:
    """By age alone, which also finds those of a worker that died between writing a file and recording it."""
    oldest, removed = timezone.now() - prints.KEPT_FOR, 0
    with suppress(FileNotFoundError):
        for name in default_storage.listdir("prints")[1]:
            if default_storage.get_modified_time(path := f"prints/{name}") < oldest:
                default_storage.delete(path)
                removed += 1
    return removed


def _tasks() -> int:
    """A killed worker leaves its task marked as running, so age covers those too."""
    over = Q(status="SUCCESSFUL") | Q(started_at__lt=timezone.now() - FAILURES_KEPT_FOR)
    return DBTaskResult.objects.filter(over).delete()[0]
