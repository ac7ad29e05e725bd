"""Every write to a draft is one step, which can be undone."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from uuid import uuid4

from django.contrib.auth.base_user import AbstractBaseUser
from django.db import transaction
from django.db.models import Max, QuerySet
from django.http import Http404
from django.utils import timezone

from catalog.drafts.merging import merged
from catalog.drafts.models import Change, Draft, Piece, Step
from catalog.drafts.opening import pieces_of
from catalog.drafts.pieces import Data, Pieces, group_of, ref_of
from catalog.packs.problems import BadInput
from catalog.packs.words import joined

Author = AbstractBaseUser
_BATCH = 500
_LONGEST_SUMMARY = 400


@contextmanager
def locked(draft: Draft) -> Iterator[None]:
    """Brings `draft` up to date, and keeps other writers out until the end."""
    with transaction.atomic():
        draft.refresh_from_db(fields=["revision", "stamp", "name"], from_queryset=Draft.objects.select_for_update())
        yield


def commit(draft: Draft, author: Author, summary: str, pieces: Pieces, undoes: Step | None = None) -> Step | None:
    """Call it while the draft is locked. If nothing differs, there is no step."""
    rows = draft.pieces.all() if len(pieces) > _BATCH else draft.pieces.filter(key__in=list(pieces))
    stored = {row.key: row for row in rows}
    before = {key: stored[key].data if key in stored else None for key in pieces}
    changed = {key: data for key, data in pieces.items() if data != before[key]}
    if not changed and not undoes:
        return None
    draft.revision, draft.stamp, draft.updated = draft.revision + 1, uuid4(), timezone.now()
    draft.name = (changed.get("about") or {}).get("name", draft.name)
    draft.save(update_fields=["revision", "stamp", "updated", "name"])
    end = draft.pieces.aggregate(end=Max("position", default=0))["end"] if changed.keys() - stored.keys() else 0
    Piece.objects.bulk_create(
        [
            Piece(draft=draft, key=key, group=group_of(key), position=at, data=data)
            for at, (key, data) in enumerate(changed.items(), end + 1)
        ],
        update_conflicts=True,
        unique_fields=["draft", "key"],
        update_fields=["data"],
    )
    step = draft.steps.create(
        revision=draft.revision, author_id=author.pk, summary=summary[:_LONGEST_SUMMARY], undoes=undoes
    )
    Change.objects.bulk_create(Change(step=step, key=key, before=before[key], after=changed[key]) for key in changed)
    return step


def replacing(draft: Draft, pieces: Pieces) -> Pieces:
    """What to commit for the draft to be just these pieces."""
    return {**pieces, **{key: None for key in draft.pieces.values_list("key", flat=True) if key not in pieces}}


def pieces_at(draft: Draft, keys: Iterable[str], revision: int) -> dict[str, Data]:
    wanted = list(keys)
    found: dict[str, Data | None] = dict(pieces_of(draft, wanted))
    if revision < draft.revision:
        since = Change.objects.filter(step__draft=draft, step__revision__gt=revision, key__in=wanted)
        found.update(since.order_by("-step__revision").values_list("key", "before"))
    return {key: data for key, data in found.items() if data is not None}


def steps_of(draft: Draft, search: str = "") -> QuerySet[Step]:
    return draft.steps.filter(summary__icontains=search).select_related("author", "undone_by").order_by("-revision")


def undo(draft: Draft, author: Author, revision: int) -> None:
    """Any step can be undone, and later work is kept. To redo, undo the undoing."""
    with locked(draft):
        if (step := draft.steps.filter(revision=revision).first()) is None:
            raise Http404("There is no such step.")
        if revision == 1:
            raise BadInput("The start of a draft cannot be undone. Discard the draft instead.")
        if Step.objects.filter(undoes=step).exists():
            raise BadInput("That step has been undone already.")
        changes, restored, edited = list(step.changes.all()), {}, []
        narrow = len(changes) <= _BATCH and all(group_of(change.key) != "kind" for change in changes)
        current = pieces_of(draft, (change.key for change in changes) if narrow else None)
        for change in changes:
            now = current.get(change.key)
            # A section or a patch comes and goes with what it holds, so there is always something to merge with.
            blank: Data | None = {} if change.key.startswith("patch:") or not group_of(change.key) else None
            data, clashes = merged(*(blank if side is None else side for side in (change.after, change.before, now)))
            restored[change.key] = None if data == blank else data
            edited += [str((now or {}).get("name", ref_of(change.key)))] if clashes else []
        if edited:
            raise BadInput(f"A later step changed the same part of {joined(edited[:5])}. Undo that step first.")
        kinds = {ref.partition("/")[2] for ref, data in restored.items() if group_of(ref) == "kind" and data is None}
        if left := [data["name"] for key, data in (current | restored).items() if data and group_of(key) in kinds]:
            raise BadInput(f"That would delete the kind of {joined(left[:5])}. Delete its entries first.")
        summary = step.summary.removeprefix("Undid: ").removeprefix("Redid: ")
        commit(
            draft, author, f"{'Redid' if step.summary.startswith('Undid: ') else 'Undid'}: {summary}", restored, step
        )
