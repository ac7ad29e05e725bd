"""Deleting an account. What only its user had goes; what other people rely on stays, without the user's name."""

from contextlib import suppress

from django.db import transaction
from django.db.models import ProtectedError, Q

from armybuilder.accounts.keys import new_key
from armybuilder.accounts.models import User
from armybuilder.matches.models import Match, Player
from armybuilder.matches.states import writing
from catalog.drafts.models import Draft, Piece
from catalog.library.models import Purpose, Release, StoredPack, Visibility
from catalog.packs.problems import BadInput


def leave(user: User, password: str, *, withdraw: bool = False) -> None:
    """It takes the password, so that a borrowed browser or a leaked token cannot do it."""
    if not user.check_password(password):
        raise BadInput("That is not your password, so nothing was deleted.")
    delete_account(user, withdraw=withdraw)


@transaction.atomic
def delete_account(user: User, *, withdraw: bool = False) -> None:
    """`withdraw` stops offering the releases of the packs that are left with no author."""
    for match in Match.objects.filter(owner=user):
        if not match.players.exclude(owner=user).exists():
            match.delete()
    Match.objects.filter(owner=user).update(browser="")
    for player in Player.objects.filter(owner=user).select_related("match"):
        _forget(player)
    orphans = []
    for pack in user.packs.all():
        if heir := pack.coauthors.order_by("-is_active", "date_joined").first():
            pack.owner = heir
            pack.save(update_fields=["owner"])
            pack.coauthors.remove(heir)
        else:
            orphans.append(pack.pk)
    user.delete()
    Draft.objects.filter(pack__in=orphans).delete()
    _remove_unpublished(orphans)
    if withdraw:
        Release.objects.filter(pack__in=orphans, number__isnull=False).update(withdrawn=True)
    StoredPack.objects.filter(pk__in=orphans, releases=None).delete()


def _forget(player: Player) -> None:
    """A revealed list is part of the other players' game. A sealed one is nobody else's yet."""
    with writing(match := player.match):
        player.name, player.browser, player.key = f"Former player {player.number}", "", new_key()
        player.withdrawn = player.withdrawn or not match.revealed
        player.save()
        counted = None if player.withdrawn else player.submissions.first()
        player.submissions.exclude(pk=counted.pk if counted else 0).delete()
        if counted:
            counted.document = {key: value for key, value in counted.document.items() if key != "notes"}
            counted.document["name"] = f"{player.name}'s army"
            counted.save(update_fields=["document"])


def _remove_unpublished(packs: list[int]) -> None:
    """Newest first, so that each goes before what it rests on. A draft names its bases only by digest."""
    own = Q(pack__in=packs) | Q(beneath__pack__in=packs, purpose__in=(Purpose.MIX, Purpose.LAYER))
    hidden = Q(visibility=Visibility.PRIVATE) | Q(purpose=Purpose.CARRIED)
    for release in Release.objects.filter(own, hidden, takedown="").distinct().only("digest").order_by("-pk"):
        if not (release.above.exists() or Piece.objects.filter(data__icontains=release.digest).exists()):
            with suppress(ProtectedError):
                release.delete()
