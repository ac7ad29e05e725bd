"""The last step of an import: from a plan to the pack's new document."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from catalog.exchange.imports.model import Declaration, Edit, Plan
from catalog.packs.documents import Pack
from catalog.packs.fields import field_named
from catalog.packs.layers import Item
from catalog.packs.model import Entry, Kind
from catalog.packs.problems import BadInput
from catalog.packs.reading import Source
from catalog.packs.spots import Fault
from catalog.packs.words import field_id, slug

Data = dict[str, Any]


def new_pack(name: str, bases: Sequence[Pack] = ()) -> Pack:
    """An empty pack, to import into."""
    return Pack([(Source(slug(name)), {"name": name})], bases)


def revised(pack: Pack, data: Data) -> Pack:
    """The pack with another document, such as `apply` gives."""
    return Pack([(Source(pack.id), data)], pack.bases, pack.images)


def apply(plan: Plan, data: Mapping[str, Any], remove_missing: bool = False) -> Data:
    """`data` is the document of the pack that was planned for. It is left as it is."""
    return apply_to_files(plan, [data], remove_missing)[0]


def apply_to_files(plan: Plan, files: Sequence[Mapping[str, Any]], remove_missing: bool = False) -> list[Data]:
    """For a pack of several files: each entry changes where it stands, and new ones go with most of their kind."""
    if faults := plan.faults + (plan.removal_faults if remove_missing else ()):
        raise BadInput(*map(str, faults))
    documents = [_copied(dict(data)) for data in files]
    for declaration in plan.declarations:
        _declare(documents, declaration)
    for kind in {edit.kind.id: edit.kind for edit in plan.changed + plan.created}.values():
        own = {_id(entry): entry for entries in _lists(documents, kind) for entry in entries}
        patches = _patches(documents, kind.id)
        for edit in (edit for edit in plan.changed if edit.kind.id == kind.id):
            assert edit.entry is not None
            patch = _patch_of(patches, edit.entry.item)
            if patch is None and edit.id in own:
                _change(own[edit.id], edit)
            else:
                _write(_new_patch(documents, edit.ref) if patch is None else patch, edit)
        if created := [_change({}, edit) for edit in plan.created if edit.kind.id == kind.id]:
            if not (lists := list(_lists(documents, kind))):
                lists = [documents[0].setdefault("entries", {}).setdefault(kind.id, [])]
            max(lists, key=len).extend(created)
    for kind in {entry.kind.id: entry.kind for entry in plan.missing if remove_missing}.values():
        _remove(documents, kind, [entry for entry in plan.missing if entry.kind.id == kind.id])
    return documents


def _copied(data: Data) -> Data:
    """Unlike `deepcopy`, this parts two entries that share a value, so that a change to one spares the other."""
    return dict(json.loads(json.dumps(data)))


def _id(item: Data) -> str:
    return slug(item.get("id") or item["name"])


def _lists(documents: list[Data], kind: Kind) -> Iterator[list[Data]]:
    words = {slug(word) for word in (kind.id, kind.plural, *kind.item.names)}
    for document in documents:
        yield from (entries for word, entries in document.get("entries", {}).items() if slug(word) in words)


def _patches(documents: list[Data], group: str) -> dict[str, tuple[Data, str]]:
    """Where each of a group's patches stands, by the name or id that it is written under."""
    patches = ((document["patch"], key) for document in documents for key in document.get("patch", ()))
    return {slug(key.partition("/")[2]): (held, key) for held, key in patches if slug(key.partition("/")[0]) == group}


def _place_of(patches: Mapping[str, tuple[Data, str]], item: Item) -> tuple[Data, str] | None:
    return next((patches[word] for word in (item.id, *map(slug, item.names)) if word in patches), None)


def _patch_of(patches: Mapping[str, tuple[Data, str]], item: Item) -> Data | None:
    return place[0][place[1]] if (place := _place_of(patches, item)) else None


def _new_patch(documents: list[Data], ref: str) -> Data:
    patch: Data = (
        max(documents, key=lambda data: len(data.get("patch", ()))).setdefault("patch", {}).setdefault(ref, {})
    )
    return patch


def _write(holder: Data, edit: Edit) -> None:
    holder |= edit.keys
    if edit.fields:
        fields = holder.setdefault("fields", {})
        spellings = {_field_id(edit.kind, word): word for word in fields}
        fields |= {spellings.get(key, key): value for key, value in _copied(dict(edit.fields)).items()}


def _field_id(kind: Kind, word: str) -> str:
    try:
        return field_named(kind.fields, word, kind.item.spot).id
    except Fault:
        return word


def _change(entry: Data, edit: Edit) -> Data:
    """Unlike a patch, an entry of the pack's own says that something is blank by leaving it out."""
    _write(entry, edit)
    entry["fields"] = {key: value for key, value in entry.get("fields", {}).items() if value is not None}
    for key in [key for key in (*edit.keys, "fields") if entry[key] in (None, "", [], {})]:
        del entry[key]
    if _id(entry) != edit.id:
        entry["id"] = edit.id
    return entry


def _remove(documents: list[Data], kind: Kind, entries: list[Entry]) -> None:
    inherited = {entry.id: entry for entry in entries}
    for listed in _lists(documents, kind):
        listed[:] = [entry for entry in listed if inherited.pop(_id(entry), None) is None]
    patches = _patches(documents, kind.id)
    for entry in entries:
        if place := _place_of(patches, entry.item):
            place[0].pop(place[1], None)
    for entry in inherited.values():
        max(documents, key=lambda data: len(data.get("remove", ()))).setdefault("remove", []).append(entry.ref)


def _declare(documents: list[Data], declaration: Declaration) -> None:
    data, kind = _copied(dict(declaration.data)), declaration.kind
    if kind is None:
        documents[0].setdefault(declaration.group, []).append(data)
        return
    own = (declared for document in documents for declared in document.get("kinds", ()) if _id(declared) == kind.id)
    holder = _patch_of(_patches(documents, "kind"), kind.item) or next(own, None)
    fields = (holder or _new_patch(documents, kind.item.ref)).setdefault("fields", [])
    ids = [field_id(field.get("id") or field["label"]) for field in (*fields, data)]
    at = ids.index(ids[-1])
    fields[at : at + 1] = [data]
    if holder and "choices" in data and not kind.fields:
        holder.setdefault("group_by", ids[-1])
