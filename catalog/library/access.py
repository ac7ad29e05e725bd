"""Which releases a reader may see. Pages and the API find a release only through here."""

from django.contrib.auth.base_user import AbstractBaseUser
from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.http import Http404

from catalog.library.models import Release, StoredPack, Visibility
from catalog.packs.problems import BadInput, suggestion
from catalog.packs.rosters import Document
from catalog.packs.words import slug

Reader = AbstractBaseUser | None


def authored(reader: Reader) -> QuerySet[StoredPack]:
    """The packs that a user owns or co-authors."""
    if reader is None:
        return StoredPack.objects.none()
    return StoredPack.objects.filter(Q(owner=reader.pk) | Q(coauthors=reader.pk)).distinct()


def readable(reader: Reader) -> QuerySet[Release]:
    allowed = ~Q(visibility=Visibility.PRIVATE) | Q(pack__in=authored(reader))
    return Release.objects.filter(allowed, number__isnull=False).select_related("pack").defer("content")


def listed(reader: Reader, search: str = "") -> QuerySet[Release]:
    """The newest public release of each pack in the library."""
    public = readable(reader).filter(visibility=Visibility.PUBLIC)
    newest = public.filter(pack=OuterRef("pack")).order_by("-number").values("pk")[:1]
    found = public.filter(pk=Subquery(newest)).order_by("name", "pk")
    for word in search.split()[:10]:
        found = found.filter(Q(name__icontains=word) | Q(summary__icontains=word) | Q(credit__icontains=word))
    return found


def release_of(reader: Reader, pack: str, number: int | None = None) -> Release:
    releases = readable(reader).filter(pack__slug=pack).order_by("number")
    if (release := (releases if number is None else releases.filter(number=number)).last()) is None:
        raise Http404("There is no such pack or release.")
    return release


def release_for(reader: Reader, roster: Document) -> Release:
    """The release that a roster is pinned to if this site has it, else the newest of its pack."""
    if pinned := readable(reader).filter(digest=roster.get("release", "")).order_by("number").last():
        return pinned
    word = roster.get("pack", "")
    if release := readable(reader).filter(pack__slug=slug(word)).order_by("number").last():
        return release
    advice = suggestion(word, listed(reader).values_list("pack__slug", flat=True)[:1000])
    raise BadInput(f'This site has no pack "{word}".{advice}' if word else f'The roster needs a "pack".{advice}')
