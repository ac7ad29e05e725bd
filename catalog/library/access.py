"""Which releases a reader may see. Pages and the API find a release only through here."""

import re
from contextlib import suppress

from django.contrib.auth import get_user_model
from django.contrib.auth.base_user import AbstractBaseUser
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.db.models.functions import Lower
from django.http import Http404
from django.utils.crypto import constant_time_compare

from catalog.library.mixes import JOINER, MOST_PACKS, Mix, mix_of, store_mix
from catalog.library.models import BULKY, KEY_SIGN, Purpose, Release, StoredPack, Visibility
from catalog.library.releases import game_of
from catalog.packs.problems import BadInput, suggestion
from catalog.packs.rosters import Document
from catalog.packs.words import slug

Reader = AbstractBaseUser | None

_MISSING = "There is no such pack or release."
_LARGEST_NUMBER = 10**9
_ADDRESS = re.compile("^.*/packs/([^/]+).*")
_COAUTHORS = StoredPack.coauthors.through.objects


def is_admin(reader: Reader) -> bool:
    return bool(getattr(reader, "is_staff", False))


def authored(reader: Reader) -> QuerySet[StoredPack]:
    """The packs that a user owns or co-authors."""
    if reader is None:
        return StoredPack.objects.none()
    return StoredPack.objects.filter(
        Q(owner=reader.pk) | Q(pk__in=_COAUTHORS.filter(user=reader.pk).values("storedpack"))
    )


def readable(reader: Reader) -> QuerySet[Release]:
    """All that opens for one who has its digest or its address. `offered` has what may be shown unasked."""
    return _open_to(reader, Visibility.PUBLIC, Visibility.UNLISTED)


def offered(reader: Reader) -> QuerySet[Release]:
    """Public releases, and the reader's own."""
    return _open_to(reader, Visibility.PUBLIC).filter(withdrawn=False)


def listed(reader: Reader, search: str = "", *, game: str = "", author: str = "") -> QuerySet[Release]:
    """The newest public release of each pack in the library, each game before what builds on it."""
    found = matching(newest_of(offered(None)), search)
    if game:
        found = found.filter(game_slug=game)
    return found.filter(pack__in=_by(author, "iexact")) if author else found


def matching(releases: QuerySet[Release], search: str) -> QuerySet[Release]:
    for word in search.split()[:10]:
        words = Q(name__icontains=word) | Q(summary__icontains=word) | Q(credit__icontains=word)
        releases = releases.filter(words | Q(game_name__icontains=word) | Q(pack__in=_by(word, "icontains")))
    return releases


def newest_of(releases: QuerySet[Release]) -> QuerySet[Release]:
    found = releases.filter(~Exists(releases.filter(pack=OuterRef("pack"), number__gt=OuterRef("number"))))
    found = found.alias(adds=~Q(pack__slug=F("game_slug")), owned=Q(pack__owner__isnull=False))
    return found.order_by(Lower("game_name"), "game_slug", "adds", "homebrew", "owned", Lower("name"), "pk")


def built_on(reader: Reader, pack: StoredPack) -> QuerySet[Release]:
    """The packs whose newest release builds on any release of this one."""
    above = Release.beneath.through.objects.filter(to_release__pack=pack).values("from_release")
    return newest_of(offered(reader)).filter(pk__in=above).exclude(pack=pack)


def companions(reader: Reader, game: str, search: str) -> QuerySet[Release]:
    """The packs that an army of this game can add. An unlisted one is found by its address."""
    found = Q(pk__in=matching(newest_of(offered(reader)), search).values("pk"))
    if search and (named := _current(reader, _ADDRESS.sub(r"\1", search))):
        found |= Q(pk=named.pk)
    return readable(reader).filter(found, game_slug=game).order_by("homebrew", Lower("name"), "pk")


def history(reader: Reader, release: Release) -> QuerySet[Release]:
    """The releases to list beside this one. Unlisted ones show only to a reader who came by an unlisted one."""
    found = _releases().filter(pack=release.pack_id).order_by("-number")
    if authored(reader).filter(pk=release.pack_id).exists():
        return found
    return found.filter(visibility__in={Visibility.PUBLIC, release.visibility}, blocked=False)


def release_of(reader: Reader, pack: str, number: int | None = None) -> Release:
    """`pack` is an id, or a release's `address`."""
    if number is None:
        release = _current(reader, pack)
    else:
        release = _at(reader, pack).filter(number=min(number, _LARGEST_NUMBER)).first()
    if release is None:
        raise Http404(_MISSING)
    return release


def managed(reader: Reader, pack: str) -> StoredPack:
    """A pack of the reader's own. Anyone else is told nothing, not even that it exists."""
    if (found := authored(reader).select_related("owner").filter(slug=_id(pack)).first()) is None:
        raise Http404(_MISSING)
    return found


def managed_release(reader: Reader, pack: str, number: int) -> Release:
    """For changing its standing, so also one that has been taken down."""
    found = _releases().filter(pack__slug=_id(pack), number=min(number, _LARGEST_NUMBER))
    if (release := (found if is_admin(reader) else found.filter(pack__in=authored(reader))).first()) is None:
        return release_of(reader, pack, number)
    return release


def release_for(reader: Reader, roster: Document) -> Release:
    """Something to pin the roster to, so a mix is stored."""
    return store_mix(mix_for(reader, roster))


def mix_for(reader: Reader, roster: Document) -> Mix:
    """What a roster is pinned to if this site has it for the reader, else the newest of its packs. Stores nothing."""
    digest, word = roster.get("release", ""), roster.get("pack", "")
    if digest and (pinned := _pinned(reader, digest)):
        return Mix((pinned,), game_of(pinned))
    if JOINER in word and word.count(JOINER) < MOST_PACKS:
        parts = word.split(JOINER)
        return _pinned_mix(reader, parts, digest) or mix_of([_newest(reader, part) for part in parts])
    return mix_of([_newest(reader, word)])


def _newest(reader: Reader, word: str) -> Release:
    if release := _current(reader, word if KEY_SIGN in word else slug(word)):
        return release
    advice = suggestion(word, listed(reader).values_list("pack__slug", flat=True)[:1000])
    raise BadInput(f'This site has no pack "{word}".{advice}' if word else f'The roster needs a "pack".{advice}')


def _pinned(reader: Reader, digest: str) -> Release | None:
    if release := readable(reader).filter(digest=digest).order_by("pk").last():
        return release
    made_up = Q(purpose__in=(Purpose.MIX, Purpose.LAYER), visibility=Visibility.UNLISTED)
    own_draft = Q(purpose=Purpose.PLAYTEST, pack__in=authored(reader))
    snapshots = Release.objects.filter(made_up | own_draft, blocked=False, digest=digest)
    return snapshots.select_related("pack").defer(*BULKY).order_by("pk").last()


def _pinned_mix(reader: Reader, parts: list[str], digest: str) -> Mix | None:
    """A mix's digest opens its unlisted packs as their own would, even if nobody has made that mix here yet."""
    if digest:
        newest = {each.pack.slug: each for each in newest_of(readable(reader).filter(pack__slug__in=parts))}
        with suppress(KeyError, BadInput):
            if (mix := mix_of([newest[part] for part in parts])).game.pack.digest == digest:
                return mix
    return None


def _releases() -> QuerySet[Release]:
    return Release.objects.filter(number__isnull=False).select_related("pack__owner").defer(*BULKY)


def _open_to(reader: Reader, *visibilities: Visibility) -> QuerySet[Release]:
    """A pack's authors read its releases whatever their visibility."""
    shown = Q(visibility__in=visibilities)
    return _releases().filter(shown | Q(pack__in=authored(reader)) if reader else shown, blocked=False)


def _current(reader: Reader, pack: str) -> Release | None:
    return _at(reader, pack).filter(withdrawn=False).order_by("number").last()


def _at(reader: Reader, address: str) -> QuerySet[Release]:
    """An id can be guessed, so without the key it opens no unlisted release."""
    id, _, key = address.partition(KEY_SIGN)
    keyed = key and (pack := StoredPack.objects.filter(slug=id).first()) and constant_time_compare(key, pack.key)
    return (readable(reader) if keyed else _open_to(reader, Visibility.PUBLIC)).filter(pack__slug=id)


def _id(address: str) -> str:
    return address.partition(KEY_SIGN)[0]


def _by(name: str, lookup: str) -> QuerySet[StoredPack]:
    shared = _COAUTHORS.filter(**{f"user__username__{lookup}": name}).values("storedpack")
    owners = get_user_model().objects.filter(**{f"username__{lookup}": name})
    return StoredPack.objects.filter(Q(owner__in=owners) | Q(pk__in=shared))
