"""Whose a pack is: claiming an id, co-authors, and handing it over."""

from itertools import count

from django.contrib.auth import get_user_model
from django.contrib.auth.base_user import AbstractBaseUser
from django.core.exceptions import PermissionDenied
from django.db import transaction

from catalog.library.access import authored
from catalog.library.models import LONGEST_ID, StoredPack
from catalog.packs.problems import BadInput
from catalog.packs.sources import bundled_ids
from catalog.packs.words import slug

MOST_COAUTHORS = 50


@transaction.atomic
def claim(owner: AbstractBaseUser, pack_id: str) -> StoredPack:
    """Makes a new id the owner's. One that they already own or co-author is given back as it is."""
    if mine := authored(owner).filter(slug=pack_id).first():
        return mine
    if pack_id != _as_id(pack_id):
        raise BadInput(
            f'"{pack_id[:LONGEST_ID]}" cannot be a pack\'s id: use up to {LONGEST_ID} small letters, digits and '
            f"single hyphens. Try {free_id(pack_id)}."
        )
    if _taken(pack_id):
        raise BadInput(f'The id "{pack_id}" is taken on this site. Try {free_id(f"{pack_id} {owner.get_username()}")}.')
    return StoredPack.objects.create(slug=pack_id, owner_id=owner.pk)


def free_id(name: str) -> str:
    """An id for a pack of this name that nobody has yet."""
    stem = _as_id(name)[: LONGEST_ID - 8].rstrip("-")
    return next(id for id in (f"{stem}-{n}" if n > 1 else stem for n in count(1)) if not _taken(id))


@transaction.atomic
def add_coauthor(user: AbstractBaseUser, pack: StoredPack, username: str) -> None:
    _hold_as_owner(user, pack)
    if (added := _named(username)).pk == pack.owner_id:
        raise BadInput(f"{added.get_username()} owns this pack already.")
    if pack.coauthors.count() >= MOST_COAUTHORS:
        raise BadInput(f"A pack can have at most {MOST_COAUTHORS} co-authors. Remove one first.")
    pack.coauthors.add(added.pk)


@transaction.atomic
def remove_coauthor(user: AbstractBaseUser, pack: StoredPack, username: str) -> None:
    """The owner removes anyone; a co-author can leave."""
    if username.casefold() != user.get_username().casefold():
        _hold_as_owner(user, pack)
    pack.coauthors.remove(_coauthor(pack, username))


@transaction.atomic
def hand_over(user: AbstractBaseUser, pack: StoredPack, username: str) -> None:
    """The owner and a co-author change places."""
    _hold_as_owner(user, pack)
    pack.owner_id = _coauthor(pack, username)
    pack.save(update_fields=["owner"])
    pack.coauthors.remove(pack.owner_id)
    pack.coauthors.add(user.pk)


def expect_owner(user: AbstractBaseUser, pack: StoredPack) -> None:
    if pack.owner_id != user.pk:
        raise PermissionDenied("Only the pack's owner can do this.")


def _hold_as_owner(user: AbstractBaseUser, pack: StoredPack) -> None:
    """It may have been handed over since it was read."""
    pack.refresh_from_db(from_queryset=StoredPack.objects.select_for_update())
    expect_owner(user, pack)


def _as_id(name: str) -> str:
    return "".join(letter for letter in slug(name) if letter.isalnum() or letter == "-")[:LONGEST_ID] or "pack"


def _taken(pack_id: str) -> bool:
    return pack_id in bundled_ids() or StoredPack.objects.filter(slug=pack_id).exists()


def _named(username: str) -> AbstractBaseUser:
    if (user := get_user_model().objects.filter(username__iexact=username.strip(), is_active=True).first()) is None:
        raise BadInput(f'Nobody here has the username "{username}". They need to sign up first.')
    return user


def _coauthor(pack: StoredPack, username: str) -> int:
    if (user := pack.coauthors.filter(username__iexact=username.strip()).first()) is None:
        raise BadInput(f'"{username}" is not a co-author of this pack.')
    return user.pk
