"""Reading, saving and deleting a draft's entries, declarations and sections."""

from collections.abc import Collection, Mapping

from django.http import Http404

from catalog.drafts import implied, mentions
from catalog.drafts.history import Author, commit, locked, pieces_at
from catalog.drafts.items import inherited, keys_of, view
from catalog.drafts.merging import Clash, Conflict, merged
from catalog.drafts.models import Draft, Step
from catalog.drafts.opening import base_game, game_of_draft, outline_game, outline_of, pack_from, pieces_of
from catalog.drafts.pieces import (
    DECLARED,
    ORDER,
    PATCH,
    REMOVE,
    SECTIONS,
    Data,
    Flaw,
    Pieces,
    as_list,
    declared_id,
    group_of,
    ref_of,
)
from catalog.drafts.trials import Check, Refused, as_pieces, conformed, tried
from catalog.packs.problems import BadInput
from catalog.packs.words import field_id, joined, new_id, slug

MOST_AT_ONCE = 200


def read(draft: Draft, ref: str, revision: int | None = None) -> Data | None:
    return read_all(draft, [ref], revision)[ref]


def read_all(draft: Draft, refs: Collection[str], revision: int | None = None) -> dict[str, Data | None]:
    keys = (key for ref in refs for key in keys_of(ref))
    game, pieces = outline_game(draft), pieces_at(draft, keys, draft.revision if revision is None else revision)
    return {ref: view(game, ref, pieces) if ref in SECTIONS or is_group(draft, group_of(ref)) else None for ref in refs}


def is_group(draft: Draft, group: str) -> bool:
    return group in DECLARED or group in outline_game(draft).kinds


def add(
    draft: Draft,
    author: Author,
    group: str,
    value: Data,
    *,
    check: Check,
    force: bool = False,
    also: Pieces | None = None,
) -> str:
    """A new currency brings a cost in it to the draft's own kinds of unit."""
    with locked(draft):
        ref = _free_ref(draft, group, value)
        value = value | {"id": ref.partition("/")[2]} if value.get("id") else value
        if group == "currency" and isinstance(name := value.get("name"), str):
            also = implied.priced_in(name, outline_of(draft)[0])
        save(draft, author, {ref: value}, based_on=draft.revision, check=check, force=force, also=also)
    return ref


def save(
    draft: Draft,
    author: Author,
    values: Mapping[str, Data],
    *,
    based_on: int,
    check: Check,
    force: bool = False,
    also: Pieces | None = None,
) -> Step | None:
    """Saves each value under its ref, in one step, keeping what others have changed since the revision `based_on`.

    `also` has pieces that the values call for, made from the draft while it was locked.
    """
    if len(values) > MOST_AT_ONCE:
        raise BadInput(f"At most {MOST_AT_ONCE} can be saved at once. Import a spreadsheet for more.")
    with locked(draft):
        for ref in values:
            if ref not in SECTIONS and not (is_group(draft, group_of(ref)) and ref.partition("/")[2]):
                raise Http404("This draft has no such kind or section.")
        flaws: list[Flaw] = []
        mine = {ref: conformed(ref, value, flaws) for ref, value in values.items()}
        if flaws:
            raise Refused(flaws)
        current = read_all(draft, mine)
        mine = _with_others_edits(draft, mine, current, based_on)
        renamed = {
            ref: (old["name"], mine[ref]["name"])
            for ref, old in current.items()
            if old and group_of(ref) and old["name"] != mine[ref]["name"]
        }
        for ref, (name, _) in renamed.items():
            if group_of(ref) in DECLARED and slug(name) != ref.partition("/")[2]:
                mine[ref]["aliases"] = [*dict.fromkeys((*as_list(mine[ref].get("aliases")), name))]
        edits = {**(also or {}), **as_pieces(draft, mine, flaws)}
        if flaws:
            raise Refused(flaws)
        edits |= _following(draft, edits, renamed)
        for ref, (old, new) in renamed.items():
            if group_of(ref) in ("currency", "kind"):
                edits |= implied.relabelled(group_of(ref), old, new, outline_of(draft)[0] | edits)
        losses = [loss for ref in mine for loss in _clear_lost_fields(draft, ref, current[ref], mine[ref], edits)]
        wide = bool(renamed or also) or any(group_of(ref) in DECLARED for ref in mine)
        errors = tried(draft, edits, mine, check, wide=wide)
        if own := [error for error in errors if error.ref in mine]:
            raise Refused(own)
        if (errors or losses) and not force:
            raise Refused(losses + errors, forceable=True)
        return commit(draft, author, _summary(current, mine), edits)


def delete(draft: Draft, author: Author, ref: str, *, force: bool = False) -> None:
    """Something inherited is taken out by the draft's layer. A kind goes with its entries."""
    with locked(draft):
        game, (group, _, name) = game_of_draft(draft), ref.partition("/")
        if group == "rule" and any(rule.get("id") == name for rule in base_game(game.pack.bases).layers.rules):
            commit(draft, author, f"Removed the rule {name}", {REMOVE + ref: {}})
            return
        if not group_of(ref) or (value := read(draft, ref)) is None:
            raise Http404("This draft has no such entry.")
        own = bool(pieces_of(draft, [ref]))
        if not own and group in ("kind", "currency"):
            raise BadInput(f"{value['name']} comes from the base, whose entries and rules depend on it.")
        if not force and (users := mentions.users_of(game, ref)):
            raise Refused([Flaw(f"It uses {value['name']}.", user) for user in users], forceable=True)
        edits: dict[str, Data | None] = {ref: None} if own else {PATCH + ref: None, REMOVE + ref: {}}
        if group == "kind":
            edits |= dict.fromkeys(draft.pieces.filter(group=name).values_list("key", flat=True))
        commit(draft, author, f"{'Deleted' if own else 'Removed'} {value['name']}", edits)


def restore(draft: Draft, author: Author, ref: str) -> None:
    """Makes something that is inherited just as its base has it."""
    with locked(draft):
        if not (pieces := pieces_of(draft, keys_of(ref)[1:])):
            raise BadInput("It is already as its base has it.")
        name = (inherited(outline_game(draft), ref) or {}).get("name", ref)
        commit(draft, author, f"Restored {name} from the base", dict.fromkeys(pieces))


def put_first(draft: Draft, author: Author, ref: str) -> None:
    """First among the draft's own: the first format of a game is its default."""
    with locked(draft):
        pieces = pieces_of(draft, [ref, ORDER])
        if ref not in pieces or not group_of(ref):
            raise BadInput("Only something of the draft's own can be moved.")
        first = [*dict.fromkeys((ref, *pieces.get(ORDER, {}).get("first", ())))]
        commit(draft, author, f"Put {pieces[ref]['name']} first", {ORDER: {"first": first}})


def _free_ref(draft: Draft, group: str, value: Data) -> str:
    """Where something new would go. It never takes the id of anything else, such as one that was renamed."""
    stem, number = f"{group}/{new_id(str(value.get('id') or value.get('name') or ''))}", 1
    ref = stem
    while (other := read(draft, ref)) or inherited(outline_game(draft), ref) is not None:
        if other and (value.get("id") or slug(other["name"]) == slug(str(value.get("name")))):
            message = f"There is already one called {other['name']}. Choose another name, or give this one its own id."
            raise Refused([Flaw(message, ref, "name")])
        number += 1
        ref = f"{stem}-{number}"
    return ref


def _with_others_edits(
    draft: Draft, mine: Mapping[str, Data], current: Mapping[str, Data | None], based_on: int
) -> dict[str, Data]:
    values, clashes = dict(mine), {}
    for ref, original in read_all(draft, mine, based_on).items() if based_on < draft.revision else ():
        if current[ref] is not None:
            values[ref], found = merged(original or {}, mine[ref], current[ref])
        else:
            found = [Clash("", mine[ref], None)] if original else []
        if found:
            clashes[ref] = found
    if clashes:
        raise Conflict(draft.revision, values, clashes)
    return values


def _following(
    draft: Draft, edits: Mapping[str, Data | None], renamed: Mapping[str, tuple[str, str]]
) -> dict[str, Data]:
    if not (names := {ref: pair for ref, pair in renamed.items() if group_of(ref) not in DECLARED}):
        return {}
    pieces = {**pieces_of(draft), **edits}
    # The edits may name things by their old names too, so they are searched with those names still in place.
    unrenamed = {
        key: data | {"name": names[ref_of(key)][0]} for key, data in edits.items() if data and ref_of(key) in names
    }
    return mentions.followed(pack_from(draft, pieces | unrenamed), pieces, names)


def _clear_lost_fields(
    draft: Draft, ref: str, old: Data | None, new: Data, edits: dict[str, Data | None]
) -> list[Flaw]:
    if group_of(ref) != "kind" or old is None:
        return []
    kept, kind, losses = {*map(declared_id, new.get("fields", ()))}, ref.partition("/")[2], []
    for field in (field for field in old.get("fields", ()) if declared_id(field) not in kept):
        words, holders = {declared_id(field), field_id(field["label"])}, 0
        for key, data in (pieces_of(draft) | edits).items():
            if data and group_of(ref_of(key)) == kind and not words.isdisjoint(map(field_id, data.get("fields", ()))):
                edits[key] = data | {"fields": {w: v for w, v in data["fields"].items() if field_id(w) not in words}}
                holders += 1
        if holders:
            losses.append(Flaw(f"{field['label']} is filled in for {holders}, and those values would be cleared.", ref))
    return losses


def _summary(current: Mapping[str, Data | None], values: Mapping[str, Data]) -> str:
    names = [values[ref]["name"] if group_of(ref) else f"the {ref} section" for ref in values]
    if len(values) != 1:
        return f"Changed {joined(names) if len(names) < 5 else f'{len(names)} entries'}"
    ((ref, value),) = values.items()
    if (old := current[ref]) is None:
        return f"Added {names[0]}"
    if not group_of(ref):
        return "Changed the pack's details" if ref == "about" else f"Changed the {ref}"
    if old["name"] != value["name"]:
        return f"Renamed {old['name']} to {value['name']}"
    before, after = (side | (side["fields"] if isinstance(side.get("fields"), dict) else {}) for side in (old, value))
    keys = [key for key in before | after if key != "id" and before.get(key) != after.get(key)]
    return f"Changed {names[0]}: {', '.join(key.replace('_', ' ') for key in keys if keys == [key] or key != 'fields')}"
