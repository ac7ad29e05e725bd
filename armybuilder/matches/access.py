"""Who may see and do what in a match. Pages and the API find a match only through here."""

from dataclasses import dataclass
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db.models import Prefetch, Q, QuerySet
from django.http import Http404

from armybuilder.accounts.visitors import Visitor
from armybuilder.matches.models import Match, Player
from catalog.library.models import BULKY


@dataclass(frozen=True, slots=True)
class Opened:
    """A match and the key that opened it: the invitation, the host's or a player's. The key alone decides."""

    match: Match
    key: str
    player: Player | None = None

    @property
    def host(self) -> bool:
        return self.key == self.match.key

    @property
    def role(self) -> str:
        return "host" if self.host else "player" if self.player else "guest"

    @property
    def reads_all(self) -> bool:
        return self.match.revealed is not None or (self.host and self.match.referee)

    def reads_list(self, player: Player) -> bool:
        return self.reads_history(player) or (self.reads_all and not player.withdrawn)

    def reads_history(self, player: Player) -> bool:
        """The reveal shows the lists that count, and not the drafts before them."""
        return player == self.player or (self.host and self.match.referee)

    def reads_verdict(self, player: Player) -> bool:
        return self.host or self.reads_list(player)


def opened(key: str) -> Opened:
    if (found := _found(key)).match.release.blocked:
        raise PermissionDenied("A pack that this match uses has been taken down. The match opens again if it returns.")
    return found


def _found(key: str) -> Opened:
    if match := _matches().filter(Q(key=key) | Q(invitation=key)).first():
        return Opened(match, key)
    if (player := Player.objects.filter(key=key).first()) is None:
        raise Http404("This match has been deleted, or its link has been replaced.")
    player.match = _matches().get(pk=player.match_id)
    return Opened(player.match, key, player)


def joinable(key: str) -> Match:
    """Replacing the invitation must keep out someone who was taken out, so their own link is no way back."""
    if (found := opened(key)).player and found.player.withdrawn:
        raise PermissionDenied("You are no longer in this match. Ask the host to let you back in.")
    return found.match


def hosted(key: str) -> Match:
    if not (found := opened(key)).host:
        raise PermissionDenied("Only the host can do that.")
    return found.match


def playing(key: str) -> Player:
    if (player := opened(key).player) is None:
        raise PermissionDenied("This needs a player's own link. Join the match first.")
    return player


def unsealed(key: str) -> Opened:
    if not (found := opened(key)).reads_all:
        raise PermissionDenied("The lists are sealed until the host reveals them.")
    return found


def player_in(seen: Opened, number: int) -> Player:
    """Only the player, and the host, can still find someone who has been taken out of the match."""
    player = seen.match.players.filter(number=number).first()
    if player is None or (player.withdrawn and not seen.host and player != seen.player):
        raise Http404("This match has no such player.")
    return player


def mine(visitor: Visitor, search: str = "") -> QuerySet[Match]:
    """`own_keys` reads what each is loaded with."""
    players = Player.objects.filter(visitor.holds, withdrawn=False)
    found = _matches().filter(visitor.holds | Q(pk__in=players.values("match")), release__blocked=False)
    if search:
        found = found.filter(Q(name__icontains=search) | Q(base__name__icontains=search))
    own = Prefetch("players", players, to_attr="own_players")
    return found.annotate(hosted=visitor.holds).prefetch_related(own).order_by("-created", "-pk")


def own_keys(match: Any) -> list[Opened]:
    """For a match that `mine` gave: the visitor's ways in, as its host and then as each of their players."""
    as_host = [Opened(match, match.key)] if match.hosted else []
    return as_host + [Opened(match, player.key, player) for player in match.own_players]


def own_players(visitor: Visitor, match: Match) -> QuerySet[Player]:
    return match.players.filter(visitor.holds, withdrawn=False)


def own_host_key(visitor: Visitor, match: Match) -> str:
    return match.key if Match.objects.filter(visitor.holds, pk=match.pk).exists() else ""


def _matches() -> QuerySet[Match]:
    bulky = (f"{release}__{name}" for release in ("base", "release") for name in BULKY)
    return Match.objects.select_related("base__pack", "release__pack").defer(*bulky)
