"""Opens a draft, or a trial of it with some pieces replaced, as a pack and as a game."""

from collections.abc import Collection, Iterable
from functools import lru_cache
from uuid import UUID

from django.db.models import Count, Q

from catalog.drafts.mentions import ListeningGame
from catalog.drafts.models import Draft, Picture, Piece
from catalog.drafts.pieces import BASES, DECLARED, Data, Pieces, art_path, join
from catalog.exchange.imports.applying import new_pack
from catalog.library.models import Image
from catalog.library.releases import game_with, pack_with
from catalog.packs.documents import Pack
from catalog.packs.games import Game

# A kind with more entries than this is left out of the outline.
LARGEST_OUTLINED = 150
_MOST_NAMED = 900
_TRIED = None


def pieces_of(draft: Draft, keys: Iterable[str] | None = None) -> dict[str, Data]:
    return _loaded(draft.pk, Q() if keys is None else Q(key__in=list(keys)))


def outline_of(draft: Draft, words: Collection[str] = ()) -> tuple[dict[str, Data], bool]:
    """The pieces, and whether that is all: of a large kind it has only the entries whose ids are among `words`."""
    small, large = _groups(draft, draft.stamp)
    named = [f"{group}/{word}" for group in large for word in words][:_MOST_NAMED]
    return _loaded(draft.pk, Q(group__in=small)) | pieces_of(draft, named), not large


def pack_from(draft: Draft, pieces: Pieces) -> Pack:
    paths = {path for data in pieces.values() if (path := art_path(data))}
    pictures = Picture.objects.filter(draft=draft).values_list("path", "image") if paths else ()
    images = {path: _image(digest) for path, digest in pictures if path in paths}
    source, document = join(draft.pack.slug, pieces)
    return Pack([(source, {**document, "id": draft.pack.slug})], bases_in(pieces), images)


def game_of_draft(draft: Draft) -> ListeningGame:
    """Only a draft's latest game is kept, as every save makes another and a large one takes much memory."""
    kept = _games(draft)
    if (game := kept.get(draft.stamp)) is None:
        pack, tried = pack_from(draft, pieces_of(draft)), kept.get(_TRIED)
        kept.clear()
        game = kept[draft.stamp] = tried if tried and tried.pack.data == pack.data else ListeningGame(pack)
    return game


def game_if_saved(draft: Draft, pieces: Pieces) -> Game:
    """Should the draft come to be just these pieces, this is its game, with all that has been compiled of it."""
    game = _games(draft)[_TRIED] = ListeningGame(pack_from(draft, pieces))
    return game


def outline_game(draft: Draft) -> Game:
    """Has every kind, currency and format, but may lack entries."""
    return _outlined(draft, draft.stamp) if _groups(draft, draft.stamp)[1] else game_of_draft(draft)


def digests_in(pieces: Pieces) -> tuple[str, ...]:
    return tuple(base["digest"] for base in (pieces.get(BASES) or {}).get("builds_on", ()))


def bases_in(pieces: Pieces) -> list[Pack]:
    return [pack_with(digest) for digest in digests_in(pieces)]


def base_game(bases: Collection[Pack]) -> Game:
    """All that a draft inherits, before its own patches."""
    return _stacked(tuple(bases))


@lru_cache(16)
def _stacked(bases: tuple[Pack, ...]) -> Game:
    return game_with(bases[0].digest) if len(bases) == 1 else Game(new_pack("…", bases))


@lru_cache(64)
def _groups(draft: Draft, stamp: UUID) -> tuple[list[str], list[str]]:
    """Those that the outline has, and those that it leaves out."""
    sizes = dict(Piece.objects.filter(draft=draft).values_list("group").annotate(size=Count("pk")))
    small = [group for group, size in sizes.items() if size <= LARGEST_OUTLINED or group in ("", *DECLARED)]
    return small, [group for group in sizes if group not in small]


@lru_cache(16)
def _games(draft: Draft) -> dict[UUID | None, ListeningGame]:
    return {}


@lru_cache(16)
def _outlined(draft: Draft, stamp: UUID) -> Game:
    return Game(pack_from(draft, outline_of(draft)[0]))


@lru_cache(256)
def _image(digest: str) -> bytes:
    return bytes(Image.objects.get(pk=digest).content)


def _loaded(draft: int, wanted: Q) -> dict[str, Data]:
    rows = Piece.objects.filter(wanted, draft=draft).order_by("position")
    return {key: data for key, data in rows.values_list("key", "data") if data is not None}
