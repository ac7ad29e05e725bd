"""Stores packs as releases, and opens them again."""

import json
from functools import lru_cache

from django.db import transaction

from catalog.library.models import Image, Release, StoredPack, Visibility
from catalog.packs import schemas
from catalog.packs.documents import Pack, digest_of, stored_pack
from catalog.packs.games import Game
from catalog.packs.sources import bundled_ids, bundled_pack

GAMES_IN_MEMORY = 32


def game_of(release: Release) -> Game:
    return game_with(release.digest)


@transaction.atomic
def publish(pack: Pack, visibility: Visibility = Visibility.PUBLIC) -> Release:
    """Makes `pack` its newest release, unless it already is. The caller has checked it."""
    stored, _ = StoredPack.objects.get_or_create(slug=pack.id)
    newest = stored.releases.exclude(number=None).defer("content").order_by("number").last()
    if newest and newest.digest == pack.digest:
        return newest
    return _store(pack, stored, (newest.number or 0) + 1 if newest else 1, visibility)


@transaction.atomic
def snapshot(pack: Pack, of: StoredPack) -> Release:
    """Something to pin a roster to that is not published: a draft, or a layer made up on top of `of`."""
    same = of.releases.filter(number=None, digest=pack.digest).defer("content").first()
    return same or _store(pack, of, None, Visibility.PRIVATE)


def _store(pack: Pack, stored: StoredPack, number: int | None, visibility: Visibility) -> Release:
    release = Release.objects.create(
        pack=stored,
        number=number,
        visibility=visibility,
        digest=pack.digest,
        schema=schemas.VERSION,
        content=pack.canonical,
        name=pack.name,
        summary=pack.get("summary"),
        credit=pack.get("credit"),
    )
    known = Release.objects.only("pk").order_by("pk")
    release.bases.set([known.filter(digest=base.digest).first() or publish(base, visibility) for base in pack.bases])
    release.images.set([store_image(content) for content in pack.images.values()])
    return release


def publish_bundled() -> list[Release]:
    packs = sorted(map(bundled_pack, bundled_ids()), key=lambda pack: len(pack.layers))
    return [publish(pack) for pack in packs]


def store_image(content: bytes) -> Image:
    return Image.objects.get_or_create(digest=digest_of(content), defaults={"content": content})[0]


@lru_cache(GAMES_IN_MEMORY)
def game_with(digest: str) -> Game:
    return Game(_pack(digest))


@lru_cache(GAMES_IN_MEMORY)
def _pack(digest: str) -> Pack:
    release = Release.objects.filter(digest=digest).earliest("pk")
    canonical = bytes(release.content)
    data = json.loads(canonical)
    images = {image.digest: bytes(image.content) for image in release.images.all()}
    return stored_pack(
        canonical,
        [_pack(base["digest"]) for base in data.get("builds_on", ())],
        {path: images[image] for path, image in data.get("images", {}).items() if image in images},
    )
