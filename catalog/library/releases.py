"""Stores packs as releases, and opens them again. `publishing` has the rules for a user's packs."""

import json
import logging
from functools import lru_cache
from typing import Any

from django.db import transaction
from django.db.models import F, Q, QuerySet

from catalog.library.models import BULKY, Content, Image, Purpose, Release, StoredPack, Visibility
from catalog.packs import schemas
from catalog.packs.comparing import compare
from catalog.packs.documents import Pack, digest_of, stored_pack
from catalog.packs.games import Game
from catalog.packs.problems import BadInput
from catalog.packs.sources import bundled_ids, bundled_pack

GAMES_IN_MEMORY = 32

logger = logging.getLogger(__name__)


def game_of(release: Release) -> Game:
    return game_with(release.digest)


def lock(*slugs: str) -> None:
    """Holds these packs until the transaction ends, so that what is read about their releases stays true."""
    list(StoredPack.objects.select_for_update().filter(slug__in=slugs).order_by("pk").only("pk"))


def numbered(pack: StoredPack) -> QuerySet[Release]:
    return pack.releases.exclude(number=None).defer(*BULKY).order_by("-number")


@transaction.atomic
def publish(pack: Pack, visibility: Visibility = Visibility.PUBLIC) -> Release:
    """For the host's own packs: makes `pack` its newest release, unless it already is. The caller has checked it."""
    if _owned(pack):
        raise BadInput(f'A user of this site has the pack id "{pack.id}". Give {pack.name} another id.')
    stored, _ = StoredPack.objects.get_or_create(slug=pack.id)
    if (newest := numbered(stored).first()) and newest.digest == pack.digest:
        return newest
    for base in pack.bases:
        outdated = base.id in bundled_ids() and base.digest != bundled_pack(base.id).digest
        if not (outdated or _owned(base) or with_digest(base.digest).exclude(number=None).exists()):
            publish(base, visibility)
    return add_release(pack, stored, visibility)


def publish_bundled() -> list[Release]:
    """A bundled pack that has changed with the program gets its next release."""
    published = []
    for pack in sorted(map(bundled_pack, bundled_ids()), key=lambda pack: len(pack.layers)):
        try:
            published.append(publish(pack))
        except BadInput as reason:
            logger.warning("A bundled pack was left out. %s", reason)
    return published


def add_release(pack: Pack, stored: StoredPack, visibility: Visibility, **about: Any) -> Release:
    lock(stored.slug)
    newest = numbered(stored).first()
    number = (newest.number or 0) + 1 if newest else 1
    release = _store(pack, stored, Purpose.RELEASE, number=number, visibility=visibility, **about)
    game = game_of(release)
    release.cover = {key: game.layers.last(key).value or "" for key in ("colour", "icon", "theme")}
    release.cover["playable"] = bool(game.with_role("unit"))
    release.save(update_fields=["cover"])
    list_changes(release)
    return release


def list_changes(release: Release) -> None:
    """Compares it with the last release that all its readers may see too, as a list of changes quotes both."""
    as_wide = Visibility.values[: Visibility.values.index(release.visibility) + 1]
    earlier = numbered(release.pack).filter(number__lt=release.number, visibility__in=as_wide, blocked=False).first()
    if release.since != (since := earlier.number if earlier else None):
        release.since = since
        release.changes = compare(game_of(earlier), game_of(release)).sentences() if earlier else []
        release.save(update_fields=["since", "changes"])


@transaction.atomic
def snapshot(pack: Pack, of: StoredPack, purpose: Purpose | None = None) -> Release:
    """Something to pin a roster to that is not published: a draft of `of`, or a layer made up on top of it.

    A draft's is private. A layer is private while anything beneath it is.
    """
    lock(of.slug)
    purpose = purpose or (Purpose.PLAYTEST if pack.id == of.slug else Purpose.LAYER)
    # The same content can be published again for a wider audience, and a snapshot then rests on that release.
    bases = {_base(base, of, purpose) for base in pack.bases}
    for same in of.releases.filter(purpose=purpose, digest=pack.digest).defer(*BULKY):
        if set(same.bases.only("pk")) == bases:
            return same
    release = _store(pack, of, purpose)
    if purpose != Purpose.PLAYTEST and not release.beneath.filter(visibility=Visibility.PRIVATE).exists():
        release.visibility = Visibility.UNLISTED
        release.save(update_fields=["visibility"])
    return release


def with_digest(digest: str) -> QuerySet[Release]:
    """All that hold this content: releases before snapshots, the most visible first."""
    found = Release.objects.filter(digest=digest).select_related("pack").defer(*BULKY)
    return found.alias(hidden=Q(visibility=Visibility.PRIVATE), unnumbered=Q(number=None)).order_by(
        "unnumbered", "hidden", "withdrawn", F("number").desc()
    )


def store_image(content: bytes) -> Image:
    return Image.objects.get_or_create(digest=digest_of(content), defaults={"content": content})[0]


@lru_cache(GAMES_IN_MEMORY)
def game_with(digest: str) -> Game:
    return Game(pack_with(digest))


@lru_cache(GAMES_IN_MEMORY)
def pack_with(digest: str) -> Pack:
    """Asks nobody's permission: the digest must come from a release that `access` gave, never from a request."""
    release = Release.objects.filter(digest=digest).select_related("content").earliest("pk")
    canonical = bytes(release.content.canonical)
    data = json.loads(canonical)
    images = {image.digest: bytes(image.content) for image in release.images.all()}
    return stored_pack(
        canonical,
        [pack_with(base["digest"]) for base in data.get("builds_on", ())],
        {path: images[image] for path, image in data.get("images", {}).items() if image in images},
    )


def _owned(pack: Pack) -> bool:
    return StoredPack.objects.filter(slug=pack.id, owner__isnull=False).exists()


def _store(pack: Pack, stored: StoredPack, purpose: Purpose, **about: Any) -> Release:
    bases = [_base(base, stored, purpose) for base in pack.bases]
    beneath = {*bases, *Release.objects.filter(above__in=bases).defer(*BULKY)}
    takedown = with_digest(pack.digest).exclude(takedown="").values_list("takedown", flat=True).first() or ""
    release = Release.objects.create(
        pack=stored,
        purpose=purpose,
        digest=pack.digest,
        schema=schemas.VERSION,
        takedown=takedown,
        blocked=bool(takedown) or any(base.blocked for base in bases),
        name=pack.name,
        summary=pack.get("summary"),
        credit=pack.get("credit"),
        licence=pack.get("licence"),
        homebrew=pack.homebrew,
        game_slug=pack.layers[0].id,
        game_name=pack.layers[0].name,
        **about,
    )
    Content.objects.create(release=release, canonical=pack.canonical)
    release.bases.set(bases)
    release.beneath.set(beneath)
    release.images.set([store_image(content) for content in pack.images.values()])
    return release


def _base(base: Pack, of: StoredPack, purpose: Purpose) -> Release:
    """A base that is no release of this site's is kept as a part of the pack that brought it."""
    found = with_digest(base.digest)
    if purpose not in (Purpose.MIX, Purpose.LAYER):
        found = found.exclude(number=None)
    return found.first() or snapshot(base, of, Purpose.CARRIED)
