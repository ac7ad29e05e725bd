"""All that a player can do: join, claim a faction, start an army and submit lists."""

import secrets

from django.db.models import QuerySet

from armybuilder.accounts.visitors import Visitor
from armybuilder.matches import access
from armybuilder.matches.handins import HandIn
from armybuilder.matches.models import Match, Player, Submission
from armybuilder.matches.states import expect_open, expect_sealed, writing
from armybuilder.rosters import access as rosters
from armybuilder.rosters import operations
from armybuilder.rosters.models import Roster
from catalog.packs.armies import check
from catalog.packs.forces import units_of
from catalog.packs.model import Entry
from catalog.packs.problems import BadInput, suggestion
from catalog.packs.words import slug
from catalog.play import matches
from catalog.play.figures import figures
from catalog.searching import entry_named

MOST_PLAYERS = 256
MOST_VERSIONS = 50
LONGEST_NAME = 60
# No letter or digit that could be read as another on a printout.
_RECEIPT_SIGNS = "34679ACDEFHJKMNPRTWXY"


def factions(match: Match) -> list[Entry]:
    """Those that a player chooses from. There are none in a format where armies mix."""
    return match.game.with_role("faction") if match.format.one_faction else []


def taken(match: Match) -> dict[str, Player]:
    """The factions that no one else may claim. At an event there are none, as the rule is for each table."""
    if match.event or not matches.distinct_factions(match.game, match.format):
        return {}
    return {player.claim: player for player in match.players.all() if not player.withdrawn}


def room(match: Match) -> int:
    return MOST_PLAYERS if match.event else min(matches.seats(match.game, match.format)[-1], MOST_PLAYERS)


def join(visitor: Visitor, match: Match, name: str, faction: str = "") -> Player:
    if not 0 < len(name := " ".join(name.split())) <= LONGEST_NAME or "\0" in name:
        raise BadInput(f"Give a name of up to {LONGEST_NAME} characters, so that the others know who you are.")
    with writing(match):
        expect_open(match)
        if match.referee and access.own_host_key(visitor, match):
            raise BadInput("You are this match's referee and can read every list, so you cannot play in it.")
        player = Player(match=match, number=match.players.count() + 1, name=name)
        _expect_seat(player)
        player.claim, player.owner, player.browser = _claim(player, faction), visitor.user, visitor.browser
        player.save()
    return player


def claim(player: Player, faction: str) -> None:
    """A list of the old faction stays in, but is then illegal, and any exception for it lapses."""
    with writing(player.match):
        _expect_playing(player)
        if (claimed := _claim(player, faction)) != player.claim:
            player.claim, player.roster = claimed, None
            player.save(update_fields=["claim", "roster"])
            player.submissions.update(exception="")


def withdraw(player: Player) -> None:
    """Frees the name, seat and faction. The lists are kept, and are never revealed."""
    with writing(player.match):
        expect_sealed(player.match)
        player.withdrawn = True
        player.save(update_fields=["withdrawn"])


def readmit(player: Player) -> None:
    with writing(player.match):
        expect_sealed(player.match)
        _expect_seat(player)
        player.claim, player.withdrawn = _claim(player, player.claim), False
        player.save(update_fields=["claim", "withdrawn"])


def start_army(visitor: Visitor, player: Player) -> Roster:
    """An empty army on the match's release, terms and house rules. It is the player's own, and private."""
    match = player.match
    document = matches.on_terms(match.game, match.terms, player.faction, {"name": f"{player.name} at {match.name}"})
    player.roster = operations.create(visitor, match.release, document | {"release": match.release.digest})
    player.save(update_fields=["roster"])
    return player.roster


def armies_for(visitor: Visitor, match: Match) -> QuerySet[Roster]:
    """The visitor's armies of the match's pack, or of one that it builds on."""
    return rosters.owned(visitor).filter(release__pack__slug__in=[layer.id for layer in match.game.pack.layers])


def submit(player: Player, hand_in: HandIn) -> Submission:
    """Keeps the list whatever its verdict."""
    match, named = player.match, {"name": f"{player.name}'s army"} | hand_in.document
    # Before the match is held, as a large list takes a while and SQLite has one writer at a time.
    document = matches.on_terms(match.game, match.terms, player.faction, named)
    if not any(units_of(document)):
        raise BadInput("This list has no units. Add some, and submit it again.")
    # An army too large to lay out is refused now, and not when it holds up everyone's print.
    figures(check(match.game, document))
    with writing(match):
        _expect_playing(player)
        if (version := player.submissions.count() + 1) > MOST_VERSIONS:
            raise BadInput(f"You have submitted {MOST_VERSIONS} lists, which is the most. The last one counts.")
        receipt = "-".join("".join(secrets.choice(_RECEIPT_SIGNS) for _ in range(4)) for _ in range(2))
        return player.submissions.create(version=version, receipt=receipt, document=document, roster=hand_in.roster)


def _expect_playing(player: Player) -> None:
    expect_open(player.match)
    player.refresh_from_db(fields=["withdrawn", "claim"])
    if player.withdrawn:
        raise BadInput("You are no longer in this match. Ask the host to let you back in.")


def _expect_seat(player: Player) -> None:
    match = player.match
    others = list(match.players.filter(withdrawn=False).exclude(number=player.number).values_list("name", flat=True))
    if len(others) >= (most := room(match)):
        advice = "" if most == MOST_PLAYERS else " The host can make it an event, with many tables."
        raise BadInput(f"This match is full: it has room for {most}.{advice}")
    if slug(player.name) in map(slug, others):
        raise BadInput(f"Someone has already joined as {player.name}. If that is you, open your own link.")


def _claim(player: Player, word: str) -> str:
    match = player.match
    if not (offered := factions(match)):
        return ""
    if not word.strip():
        raise BadInput(f"Claim a faction.{suggestion('', (faction.name for faction in offered))}")
    faction = entry_named(match.game, word.strip(), "faction")
    if (holder := taken(match).get(faction.ref)) and holder != player:
        raise BadInput(f"{holder.name} has claimed {faction.name}, and no two players may share one. Choose another.")
    return faction.ref
