"""An entry, declaration or section as its author sees it: what it inherits with the draft's own changes on top."""

from typing import Any

from catalog.drafts.opening import base_game
from catalog.drafts.pieces import KEYED, PATCH, REMOVE, SECTIONS, Data, Flaw, Pieces, declared_id, group_of, overlaid
from catalog.packs.fields import field_named
from catalog.packs.games import Game
from catalog.packs.spots import Fault

# The topmost layer that gives one of these decides it.
_SETTINGS = ("theme", "colour", "icon", "rolls", "combat", "sheets", "match")
# What a patch writes to take a key away.
_CLEARED: Data = {
    "text": "",
    "icon": "",
    "card": {},
    "unique": False,
    "buyable": True,
    "players": {},
    "factions": "one",
}
_LISTS = ("aliases", "tags", "allies", "brings", "rules", "changes", "options", "switches", "draws")


def keys_of(ref: str) -> tuple[str, ...]:
    return ref, PATCH + ref, REMOVE + ref


def inherited(game: Game, ref: str) -> Data | None:
    """`game` is the draft's, and may be only its outline."""
    layers = base_game(game.pack.bases).layers
    if ref in SECTIONS:
        return {key: layers.last(key).value for key in SECTIONS[ref] if key in _SETTINGS and layers.last(key)}
    if (item := layers.items.get(ref)) is None or item.removed:
        return None
    data = {key: spot.value for key, spot in item.keys.items() if key != "id"}
    if item.group == "kind":
        return overlaid(data | {"fields": []}, {"fields": [spot.value for _, spot in item.keyed]})
    keyed = {word: spot.value for word, spot in item.keyed}
    return _by_id(game, ref, data | ({"limits" if item.group == "format" else "fields": keyed} if keyed else {}))


def view(game: Game, ref: str, pieces: Pieces) -> Data | None:
    """None if there is no such thing, or it has been removed."""
    base, own = inherited(game, ref), pieces.get(ref)
    if ref in SECTIONS:
        return (base or {}) | (own or {})
    if own is not None:
        return _by_id(game, ref, own)
    if base is None or pieces.get(REMOVE + ref) is not None:
        return None
    return overlaid(base, _by_id(game, ref, pieces.get(PATCH + ref) or {}))


def stored(game: Game, ref: str, value: Data, pieces: Pieces, flaws: list[Flaw]) -> dict[str, Data | None]:
    """The pieces that make `view` give this value."""
    base, value = inherited(game, ref), _by_id(game, ref, value)
    if ref in SECTIONS:
        return {ref: _patch(ref, base or {}, value, flaws) or None}
    if base is None or pieces.get(ref) is not None:
        return {ref: value}
    value.pop("id", None)
    return {PATCH + ref: _patch(ref, base, value, flaws) or None, REMOVE + ref: None}


def _patch(ref: str, base: Data, value: Data, flaws: list[Flaw]) -> Data:
    def keep(path: str, name: str, way_out: str = "Give it another value instead.") -> None:
        flaws.append(Flaw(f"{name} comes from the base, and cannot be taken away. {way_out}", ref, path))

    patch = {key: item for key, item in value.items() if key not in KEYED and item != base.get(key)}
    for key in (key for key in base if key not in value and key not in KEYED):
        if key not in _LISTS and key not in _CLEARED:
            keep(key, f'"{key}"')
        elif base[key] != (cleared := _CLEARED.get(key, [])):
            patch[key] = cleared
    key = "limits" if group_of(ref) == "format" else "fields"
    if group_of(ref) == "kind":
        old, new = ({declared_id(field): field for field in side.get(key, ())} for side in (base, value))
        for gone in old.keys() - new.keys():
            keep(key, f"The field {old[gone]['label']}", "Put it back, and mark it as hidden.")
        if [each for each in new if each in old] != [each for each in old if each in new]:
            flaws.append(Flaw("Fields from the base keep their order. The card layout can show them in any.", ref, key))
        changed: Any = [field for field in value.get(key, ()) if field != old.get(declared_id(field))]
    else:
        old, new = base.get(key, {}), value.get(key, {})
        changed = {word: item for word, item in new.items() if word not in old or item != old[word]}
        for gone in (word for word in old if word not in new):
            if key == "limits":
                keep(key, f"The {gone} limit")
            elif old[gone] is not None:
                changed[gone] = None
    return patch | ({key: changed} if changed else {})


def _by_id(game: Game, ref: str, data: Data) -> Data:
    """Fields and limits under their ids, however they were spelt."""

    def field_key(word: str) -> str:
        kind = game.kinds[group]
        try:
            return field_named(kind.fields, word, kind.item.spot).id
        except Fault:
            return word

    group = group_of(ref)
    if group == "format" and "limits" in data:
        return data | {"limits": {game.named("currency", word) or word: item for word, item in data["limits"].items()}}
    if group in game.kinds and "fields" in data:
        return data | {"fields": {field_key(word): item for word, item in data["fields"].items()}}
    return dict(data)
