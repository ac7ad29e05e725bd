"""Lays out cards before anyone asks, so that most prints only assemble. It goes in small steps, behind real prints."""

from contextlib import suppress
from datetime import timedelta

from django.db import InterfaceError, OperationalError
from django.tasks import task
from django.utils import timezone

from armybuilder.jobs.deadlines import ends_within
from armybuilder.jobs.requests import PrintRequest
from armybuilder.printing.compose.decks import carded, entry_cards
from armybuilder.printing.compose.orders import Order, face_cache, parts_of, settings_for
from armybuilder.printing.errors import PrintError
from armybuilder.printing.printer import Parts, prepare
from armybuilder.printing.settings import PrintSettings
from armybuilder.rosters.models import Roster
from catalog.library.models import Release
from catalog.library.releases import game_with
from catalog.packs.forces import units_of
from catalog.packs.problems import BadInput

CARDS_A_STEP = 8
LARGEST_ARMY = 120
# A player who is still editing would make the work useless.
PAUSE = timedelta(seconds=1)
LONGEST_STEP = timedelta(minutes=2)
# The write that it follows is already saved, and must not be reported as failed.
_OPTIONAL = suppress(OperationalError, InterfaceError)


def release_published(release: Release) -> None:
    with _OPTIONAL:
        warm_release.enqueue(release.digest, 0)


def roster_saved(roster: Roster, view_url: str) -> None:
    with _OPTIONAL:
        warm_roster.using(run_after=timezone.now() + PAUSE).enqueue(roster.pk, roster.revision, view_url)


@task(priority=-20)
def warm_release(digest: str, start: int) -> None:
    game = game_with(digest)
    if step := carded(game)[start : start + CARDS_A_STEP]:
        with suppress(PrintError):
            _prepare(entry_cards(game, [(entry, 1) for entry in step]), PrintSettings())
            warm_release.enqueue(digest, start + CARDS_A_STEP)


@task(priority=-10)
def warm_roster(pk: int, revision: int, view_url: str) -> None:
    roster = Roster.objects.filter(pk=pk, revision=revision).select_related("release").first()
    if roster and sum(unit.get("count", 1) for unit in units_of(roster.document)) <= LARGEST_ARMY:
        request = PrintRequest(roster.release.digest, roster=pk, document=roster.document, view_url=view_url)
        with suppress(PrintError, BadInput):
            parts = parts_of(request.subject, order := Order(("cards", "sheet"), any_size=True))
            _prepare(parts, settings_for(request.subject, order, parts))


def _prepare(parts: Parts, settings: PrintSettings) -> None:
    with ends_within(LONGEST_STEP):
        prepare(parts, settings, face_cache())
