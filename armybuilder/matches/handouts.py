"""What a print of a match holds, for the reader whose key asked for it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from armybuilder.matches import access, plans, standings, tables
from armybuilder.matches.models import Match
from armybuilder.matches.standings import Standing
from armybuilder.printing.compose import decks, matches, papers
from armybuilder.printing.compose.loadouts import Pictures
from armybuilder.printing.content import Card
from armybuilder.printing.documents import Sheet
from armybuilder.rosters.operations import picture
from catalog.play.setups import setup_cards


@dataclass(frozen=True, slots=True)
class Handout:
    """One `player`'s receipt; else the table of `players`; else the whole match."""

    key: str
    player: int | None = None
    version: int | None = None
    players: Sequence[int] = ()
    cards: bool = False


def pictures_of(row: Standing) -> Pictures:
    return partial(picture, row.submission.roster_id if row.submission else None)


def contents(handout: Handout) -> tuple[str, list[Card | Sheet]]:
    """Its title and its parts."""
    if handout.player is not None:
        return _receipt(access.opened(handout.key), handout.player, handout)
    match = access.unsealed(handout.key).match
    game, heading = match.game, _heading(match)
    seated = handout.players or (match.revealed and tables.is_one_table(match))
    table = tables.table(match, handout.players) if seated else None
    rows = table.seats if table else [standings.with_rolls(row) for row in standings.in_full(match)]
    entrants = [_entrant(row) for row in rows]
    extras = matches.table_sections(game, entrants, table.faults, table.starting) if table else ()
    parts: list[Card | Sheet] = [matches.overview_sheet(game, heading, entrants, extras)]
    if table and table.setup:
        parts.append(papers.setup_sheet(table.setup))
        parts += decks.entry_cards(game, setup_cards(table.setup)) if handout.cards else []
    return match.name, parts + [part for row in rows for part in _list(heading, row, _entrant(row), handout)]


def _receipt(seen: access.Opened, number: int, handout: Handout) -> tuple[str, list[Card | Sheet]]:
    player = access.player_in(seen, number)
    row = standings.readable(seen, player, handout.version)
    entrant = _entrant(row, replaced=row.version < player.submissions.count())
    return f"{player.name} {row.receipt}", _list(_heading(seen.match), row, entrant, handout)


def _list(heading: matches.Heading, row: Standing, entrant: matches.Entrant, handout: Handout) -> list[Card | Sheet]:
    if row.army is None:
        return []
    cards = decks.army_cards(row.army, pictures_of(row)) if handout.cards else []
    return [matches.receipt_sheet(heading, entrant, row.army), *cards]


def _heading(match: Match) -> matches.Heading:
    return matches.Heading(match.name, plans.terms_text(match), plans.house_rules_text(match))


def _entrant(row: Standing, *, replaced: bool = False) -> matches.Entrant:
    faction = standings.faction_name(row.player)
    about = (row.receipt, row.submitted, row.exception, row.reasons)
    return matches.Entrant(row.player.name, faction, row.army, *about, replaced)
