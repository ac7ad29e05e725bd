"""Publishing as a user, and what can happen to a release afterwards.

Whoever may read a release may read all that is beneath it, so nothing but a private release rests on a private one.
"""

from collections.abc import Iterator

from django.contrib.auth.base_user import AbstractBaseUser
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Exists, OuterRef, Q

from catalog.library.access import is_admin, readable
from catalog.library.authors import claim, expect_owner
from catalog.library.models import Purpose, Release, StoredPack, Visibility
from catalog.library.releases import add_release, list_changes, lock, numbered, with_digest
from catalog.packs.documents import Pack
from catalog.packs.problems import BadInput
from catalog.packs.words import joined

LONGEST_NOTES = 20_000
LONGEST_REASON = 300


@transaction.atomic
def publish_as(user: AbstractBaseUser, pack: Pack, visibility: str, notes: str = "") -> Release:
    """Makes a checked pack its next release, claiming its id if that is new. Raises `BadInput` with every obstacle.

    Publishing the newest release again, for the same audience, gives that release back.
    """
    stored, audience = claim(user, pack.id), _visibility(visibility)
    lock(*(layer.id for layer in pack.layers))
    if found := list(obstacles(user, pack, audience, notes)):
        raise BadInput(*found)
    newest = numbered(stored).first()
    if newest and (newest.digest, newest.visibility, newest.withdrawn) == (pack.digest, audience, False):
        return newest
    return add_release(pack, stored, audience, notes=notes.strip(), publisher_id=user.pk)


def obstacles(user: AbstractBaseUser, pack: Pack, visibility: str, notes: str = "") -> Iterator[str]:
    if not str(pack.get("licence")).strip():
        yield 'A release needs a "licence", which says what others may do with it, such as CC BY 4.0.'
    if not str(pack.get("credit")).strip():
        yield 'A release needs a "credit", which says who made it and is printed on its cards.'
    if len(notes) > LONGEST_NOTES:
        yield f"The notes have {len(notes):,} characters, at most {LONGEST_NOTES:,} allowed."
    for layer in pack.layers:
        same = with_digest(layer.digest)
        if same.exclude(takedown="").exists():
            yield f"This site's admin has taken down this version of {layer.name}."
        elif layer is not pack and (base := same.exclude(number=None).first()) and base.private:
            if not readable(user).filter(pk=base.pk).exists():
                yield f"It builds on a release of {layer.name} that is no longer open to you. Move it to another."
            elif visibility != Visibility.PRIVATE:
                yield f"It builds on {base}, which is private. Open that up first, or publish this as private."


@transaction.atomic
def set_visibility(user: AbstractBaseUser, release: Release, visibility: str) -> None:
    expect_owner(user, release.pack)
    audience = _visibility(visibility)
    lock(release.pack.slug, *release.beneath.values_list("pack__slug", flat=True))
    if audience == Visibility.PRIVATE:
        resting = release.above.exclude(number=None).exclude(visibility=Visibility.PRIVATE)
        if total := resting.count():
            named = [str(other) for other in resting.filter(visibility=Visibility.PUBLIC, blocked=False)[:3]]
            others = [f"{total - len(named)} more" if named else f"{total} elsewhere"] * (total > len(named))
            raise BadInput(
                f"{release} cannot be private while releases that are not build on it: {joined(named + others)}. "
                "You can withdraw it instead."
            )
    elif base := release.beneath.exclude(number=None).filter(visibility=Visibility.PRIVATE).first():
        raise BadInput(f"{release} builds on {base}, which is private. Open that up first.")
    release.visibility = audience
    release.save(update_fields=["visibility"])
    snapshots = release.above.filter(purpose__in=(Purpose.MIX, Purpose.LAYER, Purpose.CARRIED))
    closed = Release.objects.filter(above=OuterRef("pk"), visibility=Visibility.PRIVATE)
    snapshots.update(visibility=Visibility.UNLISTED)
    snapshots.filter(Exists(closed)).update(visibility=Visibility.PRIVATE)
    _relist(release.pack)


def set_withdrawn(user: AbstractBaseUser, release: Release, withdrawn: bool) -> None:
    """A withdrawn release is offered to nobody. What is already pinned to it keeps working."""
    expect_owner(user, release.pack)
    release.withdrawn = withdrawn
    release.save(update_fields=["withdrawn"])


def expect_offered(release: Release) -> None:
    if release.withdrawn:
        raise BadInput(f"{release} has been withdrawn, so nothing new can start on it. Choose another release.")


@transaction.atomic
def set_takedown(user: AbstractBaseUser, release: Release, reason: str) -> None:
    """Stops this content being served, also through whatever builds on it. An empty reason puts it back."""
    if not is_admin(user):
        raise PermissionDenied("Only this site's admins can take a release down.")
    if len(reason := reason.strip()) > LONGEST_REASON:
        raise BadInput(f"The reason has {len(reason):,} characters, at most {LONGEST_REASON} allowed.")
    lock(release.pack.slug)
    Release.objects.filter(digest=release.digest).update(takedown=reason)
    touched = Release.objects.filter(Q(digest=release.digest) | Q(beneath__digest=release.digest)).values("pk")
    down = Release.objects.filter(Q(pk=OuterRef("pk")) | Q(above=OuterRef("pk"))).exclude(takedown="")
    Release.objects.filter(pk__in=touched).update(blocked=Exists(down))
    for pack in StoredPack.objects.filter(releases__in=touched).distinct():
        _relist(pack)
    release.refresh_from_db(fields=["takedown", "blocked"])


def _relist(pack: StoredPack) -> None:
    for release in numbered(pack):
        list_changes(release)


def _visibility(word: str) -> Visibility:
    if word not in Visibility.values:
        raise BadInput(f"Choose who may see it: {joined(Visibility.values, 'or')}.")
    return Visibility(word)
