"""Brings a spreadsheet or stat blocks into a draft: keep the file, preview its plan, apply that in one step."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import timedelta
from functools import lru_cache

from django.http import Http404
from django.utils import timezone

from catalog.drafts.history import Author, commit, locked, replacing
from catalog.drafts.merging import Outdated
from catalog.drafts.models import Draft, Step, Upload
from catalog.drafts.opening import game_of_draft
from catalog.drafts.pieces import ORDER, split
from catalog.exchange.columns import IGNORE, targets
from catalog.exchange.headings import squeezed
from catalog.exchange.imports.applying import apply, revised
from catalog.exchange.imports.model import Plan
from catalog.exchange.imports.planning import plan
from catalog.exchange.imports.reading import read
from catalog.packs.games import Game
from catalog.packs.problems import BadInput
from catalog.packs.reading import expect_size

KEPT_FOR = timedelta(days=1)
PASTED = "Pasted text"


@dataclass(frozen=True, slots=True)
class Choices:
    """`mapping` takes a heading to a field, `ignore` or `new`; a blank forgets what was remembered for it."""

    kind: str = ""
    mapping: Mapping[str, str] = field(default_factory=dict, hash=False)
    add_new: bool = False
    encoding: str = ""


def expect_usable(content: bytes) -> None:
    if not content.strip():
        raise BadInput("Choose a file that has something in it, or paste some cells or stat blocks.")
    expect_size("", len(content))


def keep(draft: Draft, name: str, content: bytes) -> Upload:
    expect_usable(content)
    Upload.objects.filter(created__lt=timezone.now() - KEPT_FOR).delete()
    return draft.uploads.create(name=name[-200:], content=content)


def kept(draft: Draft, number: int) -> Upload:
    if (upload := draft.uploads.filter(pk=number).first()) is None:
        raise Http404("This upload has been imported, or has expired. Upload the file again.")
    return upload


def preview(draft: Draft, upload: Upload, choices: Choices) -> tuple[Plan, dict[str, str]]:
    """The plan, and the mapping that it used: what is remembered of these headings, and then the author's choices."""
    game, content = game_of_draft(draft), bytes(upload.content)
    return _planned(game, upload.name, content, choices, tuple(draft.columns.items()))


def carry_out(
    draft: Draft, author: Author, upload: Upload, choices: Choices, *, based_on: int, remove_missing: bool | None
) -> tuple[Plan, Step | None]:
    """`based_on` is the revision that was previewed. If entries are missing, `remove_missing` must be decided."""
    result, _ = preview(draft, upload, choices)
    if draft.revision != based_on:
        raise Outdated
    if result.missing and remove_missing is None and not result.faults:
        raise BadInput(f"Say whether to keep or remove the {len(result.missing)} that the file does not list.")
    pack = game_of_draft(draft).pack
    pieces = split(revised(pack, apply(result, pack.data, bool(remove_missing))))
    sizes = {"created": result.created, "changed": result.changed, "removed": result.missing if remove_missing else ()}
    counts = ", ".join(f"{len(entries)} {done}" for done, entries in sizes.items() if entries) or "new fields"
    # Planning can take seconds, so other writers wait only for the writing.
    with locked(draft):
        if draft.revision != based_on:
            raise Outdated
        edits = {key: data for key, data in replacing(draft, pieces).items() if key != ORDER}
        step = commit(draft, author, f"Imported {upload.name}: {counts}", edits)
        draft.columns |= {squeezed(heading): word for heading, word in choices.mapping.items()}
        draft.save(update_fields=["columns"])
        draft.uploads.filter(pk=upload.pk).delete()
    return result, step


@lru_cache(1)
def _planned(
    game: Game, name: str, content: bytes, choices: Choices, columns: tuple[tuple[str, str], ...]
) -> tuple[Plan, dict[str, str]]:
    """The last is kept, as what is previewed is usually applied next."""
    listings, known = read(game, name, content, choices.encoding), dict(columns)
    usable = {IGNORE, *(word for kind in game.kinds.values() for word in targets(game, kind))}
    headings = [heading for listing in listings for heading in listing.headings]
    remembered = {heading: word for heading in headings if (word := known.get(squeezed(heading), "")) in usable}
    mapping = {heading: word for heading, word in {**remembered, **choices.mapping}.items() if word}
    return plan(game, listings, kind=choices.kind, mapping=mapping, add_new=choices.add_new), mapping
