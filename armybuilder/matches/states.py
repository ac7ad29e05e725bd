"""Every write to a match goes through here, so that a last-second list and the reveal cannot cross."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.http import Http404
from django.utils import timezone

from armybuilder.matches.deadlines import in_words
from armybuilder.matches.models import Match
from catalog.packs.problems import BadInput


@contextmanager
def writing(match: Match) -> Iterator[None]:
    """Holds the match, and brings it up to date."""
    with transaction.atomic():
        try:
            match.refresh_from_db(from_queryset=Match.objects.select_for_update())
        except Match.DoesNotExist:
            raise Http404("This match has been deleted.") from None
        yield
        match.changed = timezone.now()
        match.save()


def expect_sealed(match: Match) -> None:
    if match.revealed:
        raise BadInput(f"The lists were revealed on {in_words(match.revealed, match.zone)}, so this cannot change.")


def expect_open(match: Match) -> None:
    if match.status != "open":
        closed = min(moment for moment in (match.deadline, match.revealed) if moment)
        advice = "and have been revealed." if match.revealed else "so this is too late. The host can move the deadline."
        raise BadInput(f"Lists closed on {in_words(closed, match.zone)}, {advice}")
