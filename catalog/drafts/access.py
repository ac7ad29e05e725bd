"""A draft is its authors' alone. Pages and the API find one only through here."""

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404

from catalog.drafts.models import Draft
from catalog.library.access import Reader, authored


def drafts_of(reader: Reader, search: str = "") -> QuerySet[Draft]:
    found = Draft.objects.filter(pack__in=authored(reader), name__icontains=search)
    return found.select_related("pack").order_by("-updated", "-pk")


def editable(reader: Reader, pack: str) -> Draft:
    if (draft := drafts_of(reader).filter(pack__slug=pack).first()) is None:
        raise Http404("You have no such draft.")
    return draft


def owned(reader: Reader, pack: str) -> Draft:
    draft = editable(reader, pack)
    if reader is None or draft.pack.owner_id != reader.pk:
        raise PermissionDenied("Only the pack's owner can do that.")
    return draft
