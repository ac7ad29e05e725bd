"""One thing before and after, as a player reads it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from catalog.engine.values import Ref, Stats, Value
from catalog.packs.display import shown
from catalog.packs.model import Field, Kind
from catalog.packs.words import capitalised

_LONGEST_QUOTED = 80
_LEADING = ("name", "label", "group")


@dataclass(frozen=True, slots=True)
class Difference:
    """Blank is empty."""

    key: str
    label: str
    old: str
    new: str

    def __str__(self) -> str:
        if max(len(self.old), len(self.new)) > _LONGEST_QUOTED or "\n" in self.old + self.new:
            return f"{self.label} {'changed' if self.old and self.new else 'added' if self.new else 'removed'}"
        return f"{self.label} from {self.old or 'blank'} to {self.new or 'blank'}"


@dataclass(frozen=True, slots=True)
class Rewording(Difference):
    """Its sides are whole sentences."""

    def __str__(self) -> str:
        old, new = (text and f'"{text.removesuffix(".")}"' for text in (self.old, self.new))
        if old and new:
            return f"{self.label} {old} is now {new}"
        return f"{self.label} {old or new} {'added' if new else 'removed'}"


def between(old: Mapping[str, Any], new: Mapping[str, Any]) -> Iterator[Difference]:
    """Of two pieces of a document, key by key."""
    for key in {**new, **old}:
        if old.get(key) != new.get(key) and (was := _words(old.get(key))) != (now := _words(new.get(key))):
            yield Difference(key, capitalised(key.replace("_", " ")), was, now)


def reworded(
    key: str, label: str, say: Callable[[Any], str], old: Sequence[Any], new: Sequence[Any]
) -> list[Difference]:
    """The items of a list that came or went. There are none if both sides read the same."""
    was, now = (dict.fromkeys(map(say, side)) for side in (old, new))
    gone, come = [text for text in was if text not in now], [text for text in now if text not in was]
    if len(gone) == len(come) == 1:
        return [Rewording(key, label, gone[0], come[0])]
    return [Rewording(key, label, *sides) for sides in (*(("", text) for text in come), *((text, "") for text in gone))]


def of_stats(old_kind: Kind, new_kind: Kind, old: Stats, new: Stats) -> Iterator[Difference]:
    fields: dict[str, Field] = {**old_kind.fields, **new_kind.fields}
    for key, field in fields.items():
        was, now = old.get(key), new.get(key)
        if was == now or _identity(was) == _identity(now) or (field.type == "flag" and not was and not now):
            continue
        before, after = old_kind.fields.get(key), new_kind.fields.get(key)
        if isinstance(was, Mapping) and isinstance(now, Mapping):
            for part in {**now, **was}:
                if _identity(was.get(part)) != _identity(now.get(part)):
                    texts = shown(was.get(part), before), shown(now.get(part), after)
                    yield Difference(f"fields/{key}/{part}", f"{field.label}: {part}", *texts)
        else:
            yield Difference(f"fields/{key}", field.label, shown(was, before), shown(now, after))


def _words(data: Any) -> str:
    """The same whatever the order of its keys, and never the same for two different pieces."""
    if isinstance(data, dict):
        pairs = sorted(data.items(), key=lambda pair: (pair[0] not in _LEADING, pair[0]))
        return ", ".join(f"{key.replace('_', ' ')} {_nested(item)}" for key, item in pairs)
    if isinstance(data, list):
        return ("; " if any(isinstance(item, dict) for item in data) else ", ").join(map(_words, data))
    return shown(data)


def _nested(data: Any) -> str:
    return f"({_words(data)})" if isinstance(data, dict | list) else _words(data)


def _identity(value: Value) -> object:
    """A link is the same link when what it leads to is renamed."""
    if isinstance(value, Ref):
        return value.id, value.rating
    if isinstance(value, Mapping):
        return {key: _identity(item) for key, item in value.items() if item is not None} or None
    return [*map(_identity, value)] or None if isinstance(value, tuple) else value
