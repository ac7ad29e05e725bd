"""Where each player stands. What a reader may not see is left out here, so no page or answer can let it slip."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from django.core.exceptions import PermissionDenied
from django.db.models import OuterRef, Q, Subquery
from django.http import Http404

from armybuilder.matches.access import Opened
from armybuilder.matches.deadlines import in_words
from armybuilder.matches.models import Match, Player, Submission
from catalog.describing import totals_text
from catalog.packs.armies import Army
from catalog.packs.words import slug
from catalog.play import matches


@dataclass(frozen=True, slots=True)
class Standing:
    """A player with one of their lists, if they have any. `submission` and `army` are None while it is sealed."""

    player: Player
    version: int = 0
    receipt: str = ""
    created: datetime | None = None
    verdict: str = ""
    exception: str = ""
    submission: Submission | None = None
    army: Army | None = None

    @property
    def submitted(self) -> str:
        return in_words(self.created, self.player.match.zone)

    @property
    def accepted(self) -> bool:
        return self.verdict == "legal" or bool(self.exception)

    @property
    def state(self) -> str:
        """The verdict; "allowed" for an exception, "ready" where the verdict is sealed, and "waiting" for no list."""
        return "allowed" if self.exception else self.verdict or ("ready" if self.version else "waiting")

    @property
    def totals(self) -> str:
        return totals_text(self.army) if self.army else ""

    @property
    def reasons(self) -> list[str]:
        return [fault.message for fault in self.army.faults] if self.army else []


def standing(player: Player, submission: Submission | None) -> Standing:
    """In full: the caller has checked access."""
    if submission is None:
        return Standing(player)
    army = matches.judged(player.match.game, player.faction, submission.document)
    about = (submission.version, submission.receipt, submission.created, army.verdict.value, submission.exception)
    return Standing(player, *about, submission, army)


def with_rolls(row: Standing) -> Standing:
    """After the reveal, an army's figures have rolled. Each player's rolls are the same at every table."""
    match = row.player.match
    if not (match.revealed and row.army):
        return row
    document = matches.rolled(row.army, f"{match.seed}/{row.player.number}")
    if document == row.army.document:
        return row
    return replace(row, army=matches.judged(match.game, row.player.faction, document))


def in_full(match: Match, numbers: Sequence[int] = ()) -> list[Standing]:
    """Of the players with these numbers, or of everyone."""
    return [standing(player, submission) for player, submission in _newest(match, numbers)]


def seen_by(seen: Opened) -> list[Standing]:
    return [_seen(seen, player, submission) for player, submission in _newest(seen.match)]


def versions(seen: Opened, player: Player) -> list[Standing]:
    """The player's lists that this reader may know of, newest first."""
    submissions = player.submissions.all()[: None if seen.reads_history(player) else 1]
    return [_seen(seen, player, submission) for submission in submissions]


def readable(seen: Opened, player: Player, version: int | None = None) -> Standing:
    """One list, by default the one that counts."""
    if not seen.reads_list(player):
        raise PermissionDenied("This list is sealed until the host reveals them all.")
    newest = player.submissions.first()
    found = newest if version is None else player.submissions.filter(version=version).first()
    if found is None or (found != newest and not seen.reads_history(player)):
        raise Http404("There is no such list.")
    return with_rolls(standing(player, found)) if found == newest else standing(player, found)


def narrowed(rows: Iterable[Standing], search: str = "", state: str = "") -> list[Standing]:
    def text(row: Standing) -> str:
        return slug(f"{row.player.name} {faction_name(row.player)} {row.receipt}")

    words = slug(search).split("-")
    return [row for row in rows if state in ("", row.state) and all(word in text(row) for word in words)]


def tally(rows: Iterable[Standing]) -> dict[str, int]:
    counts = Counter(row.state for row in rows)
    order = ("legal", "allowed", "illegal", "unverified", "ready", "waiting")
    return {state: counts[state] for state in order if counts[state]}


def faction_name(player: Player) -> str:
    return player.faction.name if player.faction else ""


def _newest(match: Match, numbers: Sequence[int] = ()) -> list[tuple[Player, Submission | None]]:
    players = match.players.filter(Q(number__in=numbers) if numbers else Q(), withdrawn=False)
    last = Submission.objects.filter(player=OuterRef("player")).values("pk")[:1]
    newest = {each.player_id: each for each in Submission.objects.filter(player__in=players, pk=Subquery(last))}
    return [(player, newest.get(player.pk)) for player in players]


def _seen(seen: Opened, player: Player, submission: Submission | None) -> Standing:
    if submission and not seen.reads_verdict(player):
        return Standing(player, submission.version, created=submission.created)
    row = standing(player, submission)
    return row if seen.reads_list(player) else replace(row, submission=None, army=None)
