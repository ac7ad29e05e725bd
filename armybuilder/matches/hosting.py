"""All that a host can do."""

from django.db import transaction
from django.http import Http404
from django.utils import timezone

from armybuilder.accounts.keys import new_key
from armybuilder.accounts.visitors import Visitor
from armybuilder.matches import standings
from armybuilder.matches.models import Match, Player, Submission
from armybuilder.matches.plans import Plan, settled
from armybuilder.matches.states import expect_open, expect_sealed, writing
from catalog.library.models import Release
from catalog.library.publishing import expect_offered
from catalog.packs.problems import BadInput
from catalog.packs.words import joined
from catalog.play.matches import table_faults

LONGEST_NOTE = 500
MOST_NAMED = 8
# Players joined on these. A host who could change the bans could also read a sealed list from its verdicts.
_PROMISED = {"terms": "format and limits", "house_rules": "house rules", "referee": "host's role"}


@transaction.atomic
def create(visitor: Visitor, release: Release, plan: Plan) -> Match:
    expect_offered(release)
    values = settled(Match(base=release), plan)
    return Match.objects.create(base=release, owner=visitor.user, browser=visitor.browser, **values)


def is_fixed(match: Match) -> bool:
    """Whether the terms can no longer change. Someone who was taken out still has their lists in the match."""
    return match.players.filter(withdrawn=False).exists() or Submission.objects.filter(player__match=match).exists()


def change(match: Match, plan: Plan) -> None:
    with writing(match):
        values = settled(match, plan)
        changed = {name for name, value in values.items() if value != getattr(match, name)}
        if changed - {"name", "notes"}:
            expect_sealed(match)
        if is_fixed(match):
            if broken := [words for name, words in _PROMISED.items() if name in changed]:
                raise BadInput(f"Players have joined, so the {joined(broken)} cannot change. Host a new match instead.")
            if match.event and not plan.event:
                raise BadInput("Players have joined an event, so it cannot become one table. Host a new match instead.")
        for name in changed:
            setattr(match, name, values[name])


def close(match: Match) -> None:
    """Brings the deadline forward to now. Moving it opens the match again."""
    with writing(match):
        expect_open(match)
        match.deadline = timezone.now()


def reveal(match: Match, *, anyway: bool = False) -> None:
    """It cannot be undone, so a missing or broken list holds it up unless the host says `anyway`."""
    with writing(match):
        expect_sealed(match)
        rows = standings.in_full(match)
        if not rows:
            raise BadInput("Nobody has joined yet. Share the invitation first.")
        players = [(row.player.name, row.player.faction) for row in rows]
        if not match.event and (faults := table_faults(match.game, match.format, players)):
            raise BadInput(*(f"{fault} Wait for more players." for fault in faults))
        if (waiting := [row.player.name for row in rows if not row.accepted]) and not anyway:
            names = joined(waiting) if len(waiting) <= MOST_NAMED else f"{len(waiting)} players"
            raise BadInput(f"There is no legal list yet from {names}. Wait, or reveal anyway.")
        match.revealed, match.seed = timezone.now(), new_key()


def allow(player: Player, receipt: str, note: str) -> None:
    """An exception is for one receipt, so that the next list cannot inherit it. An empty note takes it back."""
    if len(note := " ".join(note.split())) > LONGEST_NOTE:
        raise BadInput(f"The note has {len(note):,} characters, and the most is {LONGEST_NOTE}. Shorten it.")
    with writing(player.match):
        if (submission := player.submissions.first()) is None:
            raise Http404("This player has submitted no list.")
        if submission.receipt != receipt.strip().upper():
            raise BadInput(f"{player.name}'s list is now {submission.receipt}. Look at it before you allow it.")
        submission.exception = note
        submission.save(update_fields=["exception"])


def renew(match: Match, *, invitation: bool) -> None:
    """Replaces the invitation, or the host's own link. Players' links stay as they are."""
    with writing(match):
        setattr(match, "invitation" if invitation else "key", new_key())
