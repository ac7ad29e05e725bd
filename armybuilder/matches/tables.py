"""Players who share a table, and what follows from their lists."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.core.exceptions import PermissionDenied

from armybuilder.matches import standings
from armybuilder.matches.models import Match
from armybuilder.matches.standings import Standing
from catalog.packs.problems import BadInput
from catalog.play import matches
from catalog.play.dealing import Setup

MOST_SEATS = 8


@dataclass(frozen=True, slots=True)
class Table:
    """`faults` say why these players cannot play each other, or why their setup cannot be drawn."""

    seats: list[Standing]
    faults: list[str]
    starting: list[matches.StartingValue]
    setup: Setup | None


def is_one_table(match: Match) -> bool:
    return not match.event and match.players.filter(withdrawn=False).count() <= MOST_SEATS


def table(match: Match, numbers: Sequence[int] = ()) -> Table:
    """By default, everyone. The same players always get the same draw, so nobody can draw again."""
    if not match.revealed:
        raise PermissionDenied("The table is set once the host reveals the lists.")
    if not (numbers or is_one_table(match)) or len(set(numbers)) > MOST_SEATS:
        raise BadInput(f"Choose up to {MOST_SEATS} players who share a table.")
    seats = [standings.with_rolls(row) for row in standings.in_full(match, numbers)]
    players = [seat.player for seat in seats]
    if unknown := set(numbers) - {player.number for player in players}:
        raise BadInput(f"This match has no player {min(unknown)}. Choose from its list of players.")
    if faults := matches.table_faults(match.game, match.format, [(player.name, player.faction) for player in players]):
        return Table(seats, faults, [], None)
    armies = [seat.army for seat in seats if seat.army]
    starting = matches.starting_values(match.game, armies) if len(armies) == len(seats) else []
    seed = f"{match.seed}/{[player.number for player in players]}"
    try:
        setup = matches.table_setup(match.game, match.terms, [player.faction for player in players], seed)
    except BadInput as error:
        return Table(seats, [str(error)], starting, None)
    return Table(seats, [], starting, setup)
