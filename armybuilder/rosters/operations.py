"""All that can be done to a stored roster. Every write says which revision it is based on."""

from collections.abc import Callable
from copy import deepcopy
from typing import Any

from django.db import transaction
from django.utils import timezone

from armybuilder.accounts.keys import new_key
from armybuilder.accounts.visitors import Visitor
from armybuilder.printing.images import take_art
from armybuilder.rosters import edits
from armybuilder.rosters.models import Revision, Roster, Snapshot
from catalog.library.models import Image, Release
from catalog.library.publishing import expect_offered
from catalog.library.releases import game_of, game_with, store_image
from catalog.packs.armies import Army, check
from catalog.packs.forces import number_lines, part_at
from catalog.packs.games import Game
from catalog.packs.problems import BadInput
from catalog.packs.resolving import resolve
from catalog.packs.rosters import Document, roster_from
from catalog.play.fighters import Fighter, enemies

_SNAPSHOT = ("revision", "release_id", "document", "change", "undo_to", "redo_to")
_LONGEST_CHANGE = 400


class Conflict(Exception):
    """The roster has changed since the revision that a write was based on. Nothing was written."""


def army_of(snapshot: Snapshot) -> Army:
    return check(game_of(snapshot.release), snapshot.document)


def enemies_of(game: Game, opponent: Document | str | None) -> list[Fighter]:
    """`opponent` is what `access.opponent` gives."""
    return enemies(game, check(game_with(opponent["release"]), opponent) if isinstance(opponent, dict) else opponent)


def create(visitor: Visitor, release: Release, document: Document) -> Roster:
    """A withdrawn release takes only an army that is pinned to it already, such as a copy or a saved file."""
    if document.get("release") != release.digest:
        expect_offered(release)
    document = _stored(release, document)
    return Roster.objects.create(
        release=release,
        document=document,
        name=document["name"],
        change="Started the army",
        owner=visitor.user,
        browser=visitor.browser,
    )


def copy(visitor: Visitor, roster: Roster) -> Roster:
    return copy_onto(visitor, roster, roster.release, f"{roster.name[:290]} (copy)")


@transaction.atomic
def copy_onto(visitor: Visitor, roster: Roster, release: Release, name: str) -> Roster:
    duplicate = create(visitor, release, {**roster.document, "name": name})
    duplicate.pictures.set(roster.pictures.only("pk"))
    return duplicate


def replace(roster: Roster, document: Document, change: str, *, based_on: int, release: Release | None = None) -> None:
    release = release or roster.release
    document = _stored(release, document)
    if (document, release, based_on) != (roster.document, roster.release, roster.revision):
        _save(roster, based_on, release=release, document=document, change=change, undo_to=based_on, redo_to=None)


def revise(roster: Roster, change: Callable[[Army], tuple[Document, str]], *, based_on: int) -> None:
    _expect(roster, based_on)
    replace(roster, *change(army_of(roster)), based_on=based_on)


def edit(roster: Roster, step: edits.Edit, *, based_on: int) -> None:
    if step.action in ("undo", "redo"):
        _travel(roster, step.action, based_on)
    else:
        revise(roster, lambda army: edits.apply(army, step), based_on=based_on)


def set_picture(roster: Roster, key: int | None, upload: bytes, *, based_on: int) -> None:
    content = take_art(upload).data

    def change(army: Army) -> tuple[Document, str]:
        _, line = edits.find(army, key)
        image = store_image(content)
        roster.pictures.add(image)
        document = deepcopy(army.document)
        part_at(document, line.path)["picture"] = image.digest
        return document, f"Gave {line.name} a picture"

    with transaction.atomic():
        revise(roster, change, based_on=based_on)


def picture(roster_id: int | None, digest: str) -> bytes | None:
    """Only a picture that was uploaded to this roster: knowing another's digest is not enough."""
    image = Image.objects.filter(pk=digest, rosters=roster_id).first() if roster_id else None
    return bytes(image.content) if image else None


def share(roster: Roster) -> None:
    Roster.objects.filter(pk=roster.pk, view_key=None).update(view_key=new_key())
    roster.refresh_from_db(fields=["view_key"])


def unshare(roster: Roster) -> None:
    _set(roster, view_key=None)


def renew_edit_key(roster: Roster) -> None:
    _set(roster, edit_key=new_key())


def delete(roster: Roster) -> None:
    """Its links stop working. Its owner can restore it, but it is then no longer shared."""
    _set(roster, deleted=True, view_key=None)


def restore(roster: Roster) -> None:
    _set(roster, deleted=False)


def _set(roster: Roster, **values: Any) -> None:
    for name, value in values.items():
        setattr(roster, name, value)
    roster.save(update_fields=list(values))


def _expect(roster: Roster, based_on: int) -> None:
    if roster.revision != based_on:
        raise Conflict


def _travel(roster: Roster, direction: str, based_on: int) -> None:
    """Undo and redo each add a revision, so history only grows."""
    _expect(roster, based_on)
    undoing = direction == "undo"
    if (number := roster.undo_to if undoing else roster.redo_to) is None:
        raise BadInput(f"There is nothing to {direction}.")
    then = roster.history.select_related("release__pack").get(revision=number)
    if then.release.blocked:
        raise BadInput(f"To {direction} that would move the army to a release that has been taken down.")
    undo_to, redo_to = (then.undo_to, based_on) if undoing else (based_on, then.redo_to)
    _save(
        roster,
        based_on,
        release=then.release,
        document=then.document,
        change=then.change,
        undo_to=undo_to,
        redo_to=redo_to,
    )


@transaction.atomic
def _save(roster: Roster, based_on: int, **values: Any) -> None:
    _expect(roster, based_on)
    values |= {"revision": based_on + 1, "name": values["document"]["name"], "updated": timezone.now()}
    values["change"] = values["change"][:_LONGEST_CHANGE]
    if not Roster.objects.filter(pk=roster.pk, revision=based_on).update(**values):
        raise Conflict
    Revision.objects.create(roster=roster, **{name: getattr(roster, name) for name in _SNAPSHOT})
    for name, value in values.items():
        setattr(roster, name, value)


def _stored(release: Release, document: Document) -> Document:
    """Checked against the schema, written out in full, pinned, and with a key for each line."""
    resolved = resolve(game_of(release), roster_from(document))
    full: Document = resolved.document | {"pack": resolved.game.pack.id, "release": release.digest}
    full["name"] = full.get("name") or f"{resolved.faction.name if resolved.faction else release.name} army"[:300]
    number_lines(full["units"])
    return full
