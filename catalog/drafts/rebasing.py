"""Moves homebrew to the newest releases of its bases, or to other bases."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from catalog.drafts.history import Author, commit, locked
from catalog.drafts.items import inherited, stored, view
from catalog.drafts.merging import Outdated
from catalog.drafts.models import Draft
from catalog.drafts.opening import base_game, digests_in, game_of_draft, pack_from, pieces_of
from catalog.drafts.pieces import (
    BASES,
    DECLARED,
    KEYED,
    PATCH,
    REMOVE,
    Data,
    Flaw,
    declared_id,
    group_of,
    id_of,
    overlaid,
    ref_of,
)
from catalog.drafts.releasing import of_contents
from catalog.drafts.starting import stackable
from catalog.drafts.trials import Check, tried
from catalog.library.access import readable, release_of
from catalog.library.models import Release
from catalog.library.releases import pack_with, with_digest
from catalog.packs.comparing import Comparison, compare
from catalog.packs.documents import Pack
from catalog.packs.games import Game
from catalog.packs.problems import BadInput
from catalog.packs.sentences import in_words
from catalog.packs.words import capitalised, joined


@dataclass(frozen=True, slots=True)
class Dispute:
    """Something that both the draft and the newer base have changed. `mine` and `theirs` say what each choice does."""

    id: str
    subject: str
    mine: str
    theirs: str


@dataclass(frozen=True, slots=True)
class Move:
    """`bases` pairs each base with its newer release, if there is one. `errors` are those that moving would bring."""

    bases: list[tuple[Release, Release | None]]
    comparison: Comparison
    disputes: list[Dispute]
    errors: list[Flaw]
    edits: dict[str, Data | None]
    summary: str = ""


def bases_of(draft: Draft, author: Author) -> list[tuple[Release, Release | None]]:
    def newer(base: Release) -> Release | None:
        later = readable(author).filter(pack=base.pack_id, number__gt=base.number or 0, withdrawn=False)
        # A private release would stop the draft being published, and an unlisted one is not for strangers to find.
        later = later.filter(visibility__in={"public", base.visibility})
        return later.order_by("number").last() if base.number else None

    return [(base := with_digest(digest)[0], newer(base)) for digest in digests_in(pieces_of(draft, [BASES]))]


def plan(
    draft: Draft, author: Author, check: Check, theirs: Collection[str] = (), *, add: str = "", drop: str = ""
) -> Move:
    """`theirs` has the ids of the disputes to settle in the base's favour; the rest go the draft's way.

    `add` and `drop` are packs' ids. With either, the other bases stay at their releases.
    """
    bases, old = bases_of(draft, author), game_of_draft(draft)
    if add or drop:
        wanted, summary = _rechosen(old.pack, author, add, drop)
    elif any(newer for _, newer in bases):
        wanted = [pack_with((newer or base).digest) for base, newer in bases]
        summary = f"Moved to {'; '.join(str(newer) for _, newer in bases if newer)}"
    else:
        return Move(bases, Comparison((), old, old), [], [], {})
    pieces, pins = pieces_of(draft), [{"pack": pack.id, "digest": pack.digest} for pack in wanted]
    edits: dict[str, Data | None] = {BASES: {"builds_on": pins} if pins else None}
    new = Game(pack_from(draft, pieces | edits))
    disputes = [dispute for key in pieces for dispute in _settle(key, pieces, old, new, theirs, edits)]
    if drop:
        _expect_kinds(pieces | edits, Game(pack_from(draft, pieces | edits)))
    comparison = compare(base_game(old.pack.bases), base_game(new.pack.bases))
    comparison = of_contents(comparison) if add or drop else comparison
    return Move(bases, comparison, disputes, tried(draft, edits, (), check, wide=True), edits, summary)


def move(
    draft: Draft, author: Author, check: Check, theirs: Collection[str], *, based_on: int, add: str = "", drop: str = ""
) -> Move:
    with locked(draft):
        if based_on != draft.revision:
            raise Outdated
        if not (planned := plan(draft, author, check, theirs, add=add, drop=drop)).edits:
            raise BadInput("It already builds on the newest releases.")
        commit(draft, author, planned.summary, planned.edits)
    return planned


def _rechosen(pack: Pack, author: Author, add: str, drop: str) -> tuple[list[Pack], str]:
    """A base that is dropped leaves its own bases behind, so dropping homebrew keeps its game."""
    done = [f"dropped the base {base.name}" for base in pack.bases if base.id == drop]
    if drop and not done:
        raise BadInput(f'This draft has no base "{drop}".')
    kept = [each for base in pack.bases for each in (base.bases if base.id == drop else [base])]
    if add:
        added = pack_with(release_of(author, add).digest)
        if any(layer.id == pack.id for layer in added.layers):
            raise BadInput("A pack cannot build on itself, nor on anything that builds on it.")
        if any(layer.id == added.id for base in kept for layer in base.layers):
            raise BadInput(f"It already builds on {added.name}.")
        kept.append(added)
        done.append(f"added the base {added.name}")
    return stackable(base.digest for base in kept), capitalised(joined(done))


def _expect_kinds(pieces: dict[str, Data | None], game: Game) -> None:
    """An entry with no kind would have no form in which to put it right."""
    known = {"", *DECLARED, *game.kinds}
    if left := [
        data["name"] for key, data in pieces.items() if data and key == ref_of(key) and group_of(key) not in known
    ]:
        raise BadInput(f"That would take away the kind of {joined(left[:5])}. Delete those entries first.")


def _settle(
    key: str, pieces: dict[str, Data], old: Game, new: Game, theirs: Collection[str], edits: dict[str, Data | None]
) -> Iterator[Dispute]:
    ref = ref_of(key)
    if not group_of(key):
        return
    was, now = inherited(old, ref), inherited(new, ref)
    if key.startswith(REMOVE):
        rules = {f"rule/{rule.get('id')}" for rule in base_game(new.pack.bases).layers.rules}
        edits |= {key: None} if now is None and ref not in rules else {}
    elif not key.startswith(PATCH):
        if now is not None and REMOVE + ref not in pieces:
            yield Dispute(ref, f"{now['name']} is now in the base too", "Keep mine, as a patch", "Use the base's")
            edits |= {key: None} | ({} if ref in theirs else stored(new, ref, _with_fields(pieces[key], now), {}, []))
    elif now is None:
        kept = view(old, ref, pieces) or pieces[key]
        name = kept.get("name", ref)
        yield Dispute(ref, f"{name} is patched here, and gone from the base", "Keep it as my own", "Let it go")
        pinned = (
            kept if "name" in kept and id_of(kept) == ref.partition("/")[2] else kept | {"id": ref.partition("/")[2]}
        )
        edits |= {key: None} | ({} if ref in theirs or was is None else {ref: pinned})
    else:
        mine, before, after = (_flat(side) for side in (view(old, ref, pieces) or {}, was or {}, now))
        for place in (place for place in mine if before.get(place) != mine[place] != after.get(place)):
            if before.get(place) != after.get(place):
                label = capitalised(place[-1].replace("_", " "))
                words = [in_words(side.get(place)) or "blank" for side in (before, mine, after)]
                dispute = Dispute(
                    f"{ref}/{'/'.join(place)}",
                    f"{now['name']}: {label} was {words[0]}",
                    f"Keep mine: {words[1]}",
                    f"Use the base's: {words[2]}",
                )
                if dispute.id in theirs:
                    edits[key] = _without(edits.get(key) or pieces[key], place) or None
                yield dispute


def _with_fields(own: Data, base: Data) -> Data:
    """A patch cannot take a kind's fields away."""
    return own | {"fields": overlaid(base, own)["fields"]} if isinstance(base.get("fields"), list) else own


def _flat(value: Data) -> dict[tuple[str, ...], object]:
    flat: dict[tuple[str, ...], object] = {(key,): item for key, item in value.items() if key not in KEYED}
    for key in KEYED:
        inner = value.get(key, {})
        pairs = inner.items() if isinstance(inner, dict) else ((declared_id(field), field) for field in inner)
        flat |= {(key, word): item for word, item in pairs}
    return flat


def _without(patch: Data, place: tuple[str, ...]) -> Data:
    rest = {key: item for key, item in patch.items() if key != place[0]}
    if len(place) == 1:
        return rest
    inner = patch[place[0]]
    if isinstance(inner, list):
        left: object = [field for field in inner if declared_id(field) != place[1]]
    else:
        left = {
            word: item for word, item in inner.items() if declared_id({"id": word}) != declared_id({"id": place[1]})
        }
    return rest | ({place[0]: left} if left else {})
