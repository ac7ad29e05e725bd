"""What changed between two games."""

import json
from collections.abc import Callable, Iterator, Mapping
from dataclasses import asdict, dataclass
from functools import partial
from typing import Any, Literal

from catalog.engine.numbers import show_number
from catalog.packs import sentences
from catalog.packs.cards import changed_cards
from catalog.packs.differences import Difference, Rewording, between, of_stats, reworded
from catalog.packs.documents import digest_of
from catalog.packs.games import Game
from catalog.packs.layers import Item
from catalog.packs.model import IMPORTED, Allowance, Entry
from catalog.packs.words import capitalised, slug

_ABOUT = ("name", "version", "summary", "credit", "licence", "homebrew")
_SETTINGS = ("colour", "icon", "theme", "rolls", "combat", "match", "sheets")


@dataclass(frozen=True, slots=True)
class Change:
    """`ref` is `kind/id` for an entry, or starts with `pack`, `currency`, `kind`, `format` or `rule`."""

    action: Literal["added", "removed", "changed"]
    ref: str
    what: str
    name: str
    differences: tuple[Difference, ...] = ()

    @property
    def old_name(self) -> str:
        return next((difference.old for difference in self.differences if difference.key == "name"), self.name)

    def __str__(self) -> str:
        if self.action != "changed":
            return f"{capitalised(self.action)} {self.what.lower()}: {self.name.rstrip('.')}."
        if self.ref.startswith("rule/") and isinstance(self.differences[0], Rewording):
            return f"{self.differences[0]}."
        parts = [f"renamed to {d.new}" if d.key == "name" else str(d) for d in self.differences]
        return f"{self.old_name.rstrip('.')} ({self.what.lower()}): {'; '.join(parts).rstrip('.')}."


@dataclass(frozen=True, slots=True)
class Comparison:
    changes: tuple[Change, ...]
    old: Game
    new: Game

    @property
    def cards(self) -> tuple[str, ...]:
        """The refs of the entries whose cards need printing again. This compiles both games."""
        return tuple(entry.ref for entry in changed_cards(self.old, self.new))

    def sentences(self) -> list[str]:
        return [str(change) for change in self.changes]

    def as_json(self) -> dict[str, Any]:
        return {"changes": [{**asdict(change), "text": str(change)} for change in self.changes], "cards": [*self.cards]}


def compare(old: Game, new: Game) -> Comparison:
    about = tuple(between(_about(old), _about(new)))
    changes = [Change("changed", f"pack/{new.pack.id}", "Pack", new.pack.name, about)] if about else []
    for group in ("currency", "kind", "format"):
        changes += _declared(old, new, group)
    changes += _rules(old, new)
    same_data = old.same_data(new)
    changes += filter(None, (_entry(old, new, ref, same_data) for ref in new.entries | old.entries))
    return Comparison(tuple(changes), old, new)


def _about(game: Game) -> dict[str, Any]:
    settings = {key: game.layers.last(key).value for key in _SETTINGS}
    reference = {f"reference: {spot.get('title')}": spot.get("text") for spot in game.layers.every("reference")}
    for file in game.layers.last(IMPORTED).at("files").each():
        settings[file.get("name")] = f"revision {file.get('revision')} ({digest_of(file.get('content').encode())[:8]})"
    return {key: getattr(game.pack, key, game.pack.get(key)) for key in _ABOUT} | settings | reference


def _declared(old: Game, new: Game, group: str) -> Iterator[Change]:
    was, now = ({item.id: item for item in game.layers.group(group)} for game in (old, new))
    for id, item in (now | was | now).items():
        if id not in was or id not in now:
            yield Change("added" if id in now else "removed", item.ref, capitalised(group), item.get("name"))
            continue
        owner = "of it" if group == "kind" and new.kinds[id].role != "faction" else ""
        differences = list(_keys(was[id], item, owner))
        if group == "kind":
            differences += _fields(old, new, id)
        elif group == "format":
            differences += between(_limits(old, id), _limits(new, id))
        if differences:
            yield Change("changed", item.ref, capitalised(group), item.get("name"), tuple(differences))


def _keys(old: Item, new: Item, owner: str) -> Iterator[Difference]:
    """Rules and their like are given as sentences, unless what changed in them is not something that those say."""
    was, now = ({key: spot.value for key, spot in item.keys.items() if key != "id"} for item in (old, new))
    lists: Mapping[str, tuple[str, Callable[[Any], str]]] = {
        "rules": ("Rule", partial(sentences.rule, owner=owner)),
        "changes": ("Change", sentences.change),
        "options": ("Option", sentences.option),
        "when": ("Condition", sentences.condition),
    }
    for difference in between(was, now):
        key = difference.key
        sides = ([spot.value for spot in item.at(key).each()] for item in (old, new))
        yield from (key in lists and reworded(key, *lists[key], *sides)) or [difference]


def _fields(old: Game, new: Game, kind: str) -> Iterator[Difference]:
    was, now = ({id: field.spot.value for id, field in game.kinds[kind].fields.items()} for game in (old, new))
    for id in now | was:
        sides = ([side[id]] if id in side else [] for side in (was, now))
        yield from reworded(f"field {id}", "Field", sentences.field, *sides) or (
            Difference(f"field {id}", f"{now[id]['label']}: {each.label.lower()}", each.old, each.new)
            for each in between(was[id], now[id])
        )


def _limits(game: Game, format: str) -> dict[str, str]:
    return {f"{currency} limit": _allowance(limit) for currency, limit in game.formats[format].limits.items()}


def _allowance(limit: Allowance) -> str:
    if limit.follows:
        return f"{show_number(limit.amount)} per {show_number(limit.per)} {limit.follows.name}"
    return "agreed by the players" if limit.default is None else show_number(limit.default) + ", fixed" * limit.fixed


def _rules(old: Game, new: Game) -> Iterator[Change]:
    was, now = _said(old), _said(new)
    for id, (text, data) in (now | was | now).items():
        ref = f"rule/{data.get('id') or slug(text)}"
        if id not in was or id not in now:
            yield Change("added" if id in now else "removed", ref, "Rule", text)
        elif text != was[id][0]:
            yield Change("changed", ref, "Rule", text, (Rewording("rule", "Rule", was[id][0], text),))
        elif differences := tuple(between(was[id][1], data)):
            yield Change("changed", ref, "Rule", text, differences)


def _said(game: Game) -> dict[str, tuple[str, dict[str, Any]]]:
    """The whole army's rules and changes. One with no id is known by its content, so an edit replaces it."""
    said = [(sentences.rule(spot.value), spot.value) for spot in game.layers.rules]
    said += [(sentences.change(spot.value), spot.value) for spot in game.layers.every("changes")]
    return {data.get("id") or json.dumps(data, sort_keys=True): (text, data) for text, data in said}


def _entry(old: Game, new: Game, ref: str, same_data: bool) -> Change | None:
    was, now = old.entries.get(ref), new.entries.get(ref)
    if was is None or now is None:
        entry = now or old.entries[ref]
        return Change("added" if now else "removed", ref, entry.kind.name, entry.name)
    # An imported unit's prices and profiles are in the data, and not among its own fields.
    before, after = (old.profile(was), new.profile(now)) if now.imported and not same_data else (was.stats, now.stats)
    differences = [*_keys(was.item, now.item, _owner(now)), *of_stats(was.kind, now.kind, before, after)]
    if was.art != now.art and not any(difference.key == "art" for difference in differences):
        differences.append(Difference("art", "Art", "one picture", "another"))
    return Change("changed", ref, now.kind.name, now.name, tuple(differences)) if differences else None


def _owner(entry: Entry) -> str:
    """What its rules count when they name nothing. A faction's are the army's, and a reference's pass to units."""
    return {"faction": "", "reference": "of the unit"}.get(entry.kind.role, entry.name)
