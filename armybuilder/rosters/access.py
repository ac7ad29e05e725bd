"""Who may see or change a roster. Pages and the API find a roster only through here."""

import re
from dataclasses import dataclass

from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest
from django.urls import reverse

from armybuilder.accounts.keys import KEY
from armybuilder.accounts.visitors import Visitor
from armybuilder.rosters.models import Roster
from catalog.library.models import BULKY
from catalog.packs.problems import BadInput
from catalog.packs.rosters import Document


@dataclass(frozen=True, slots=True)
class Opened:
    """A roster and the key that opened it. Links are made from this key, so a view link never gives the edit link."""

    roster: Roster
    key: str

    @property
    def editable(self) -> bool:
        return self.key == self.roster.edit_key


class TakenDown(PermissionDenied):
    """The army's release may not be shown. Its list is still there, through `kept`."""

    def __init__(self, key: str) -> None:
        super().__init__("A pack that this army uses has been taken down. The list itself has been kept.")
        self.key = key


def viewable(key: str) -> Opened:
    if (opened := kept(key)).roster.release.blocked:
        raise TakenDown(key)
    return opened


def kept(key: str) -> Opened:
    """For showing only what the player chose, and nothing of the pack.

    A view link leads on to a pack's other cards, by a copy, the odds or a print. So it opens no army on a private one.
    """
    if (roster := _rosters().filter(Q(edit_key=key) | Q(view_key=key), deleted=False).first()) is None:
        raise Http404("This army has been deleted, or its link has been revoked.")
    if key != roster.edit_key and roster.release.private:
        raise PermissionDenied("This army uses a private pack or a draft, so only its edit link opens it.")
    return Opened(roster, key)


def editable(key: str) -> Roster:
    if not (opened := viewable(key)).editable:
        raise PermissionDenied("This link can view the army, but not change it. Make a copy to edit.")
    return opened.roster


def owned(visitor: Visitor, search: str = "", *, deleted: bool = False) -> QuerySet[Roster]:
    found = _rosters().filter(visitor.holds, deleted=deleted).order_by("-updated", "-pk")
    return found.filter(Q(name__icontains=search) | Q(release__name__icontains=search)) if search else found


def opponent(typed: str) -> Document | str | None:
    """The army that a link or key opens; any other text is left to be a faction's name."""
    if not (found := re.search(KEY, typed)):
        return typed.strip() or None
    try:
        document: Document = viewable(found[0]).roster.document
    except (Http404, PermissionDenied) as reason:
        raise BadInput(str(reason)) from None
    return document


def view_url(request: HttpRequest, roster: Roster) -> str:
    """Empty while the army has no view link that opens."""
    shared = roster.view_key and not roster.release.private
    return request.build_absolute_uri(reverse("army", args=[roster.view_key])) if shared else ""


def _rosters() -> QuerySet[Roster]:
    return Roster.objects.select_related("release__pack").defer(*(f"release__{name}" for name in BULKY))
