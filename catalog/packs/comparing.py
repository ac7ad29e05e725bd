"""What changed between two games, and what that would do to one roster."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, dataclass
from typing import Any, Literal

from catalog.engine.findings import Finding
from catalog.engine.numbers import Number, show_number
from catalog.engine.values import Ref, Stats, Value
from catalog.packs.armies import Army, Line, check
from catalog.packs.display import shown
from catalog.packs.documents import digest_of
from catalog.packs.games import Game
from catalog.packs.layers import Item
from catalog.packs.model import IMPORTED, Allowance, Entry, Field, Kind
from catalog.packs.rosters import Document
from catalog.packs.words import capitalised, slug

_LONGEST_QUOTED = 80
_ABOUT = ("name", "version", "summary", "credit", "licence", "homebrew")
_SETTINGS = ("colour", "icon", "theme", "rolls", "combat", "sheets")
# What a card can show of its pack and its kind. The version is left out: it alone is no reason to print again.
_ON_CARDS = ("colour", "icon", "theme", "rolls", "card", "parts", "name")


@dataclass(frozen=True, slots=True)
class Difference:
    """One value before and after, as a player reads it. Blank is empty."""

    key: str
    label: str
    old: str
    new: str

    def __str__(self) -> str:
        if max(len(self.old), len(self.new)) > _LONGEST_QUOTED or "\n" in self.old + self.new:
            return f"{self.label} {'changed' if self.old and self.new else 'added' if self.new else 'removed'}"
        return f"{self.label} from {self.old or 'blank'} to {self.new or 'blank'}"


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
        parts = [f"renamed to {d.new}" if d.key == "name" else str(d) for d in self.differences]
        return f"{self.old_name} ({self.what.lower()}): {'; '.join(parts).rstrip('.')}."


@dataclass(frozen=True, slots=True)
class Comparison:
    changes: tuple[Change, ...]
    old: Game
    new: Game

    @property
    def cards(self) -> tuple[str, ...]:
        """The refs of the new game's entries whose cards are new or may look different. This compiles both games."""
        return tuple(_cards(self.old, self.new, self.changes))

    def sentences(self) -> list[str]:
        return [str(change) for change in self.changes]

    def as_json(self) -> dict[str, Any]:
        return {"changes": [{**asdict(change), "text": str(change)} for change in self.changes], "cards": [*self.cards]}


@dataclass(frozen=True, slots=True)
class LineChange:
    path: str
    name: str
    differences: tuple[Difference, ...]

    def __str__(self) -> str:
        return f"{self.name}: {'; '.join(map(str, self.differences))}."


@dataclass(frozen=True, slots=True)
class Upgrade:
    """One roster under two games. `unresolved` and `findings` have only what is new."""

    old: Army
    new: Army
    totals: tuple[Difference, ...]
    lines: tuple[LineChange, ...]
    unresolved: tuple[Finding, ...]
    findings: tuple[Finding, ...]

    def sentences(self) -> list[str]:
        was, now = self.old.verdict, self.new.verdict
        totals = [f"{total} ({_signed(self._gain(total.key))})." for total in self.totals]
        found = [finding.message for finding in self.unresolved + self.findings]
        return [
            f"It stays {now}." if was == now else f"It goes from {was} to {now}.",
            *totals,
            *map(str, self.lines),
            *found,
        ]

    def as_json(self) -> dict[str, Any]:
        return {
            "verdict": {"old": self.old.verdict.value, "new": self.new.verdict.value},
            "totals": [{**asdict(total), "by": _signed(self._gain(total.key))} for total in self.totals],
            "lines": [asdict(line) for line in self.lines],
            "unresolved": [asdict(finding) for finding in self.unresolved],
            "findings": [asdict(finding) for finding in self.findings],
            "sentences": self.sentences(),
        }

    def _gain(self, currency: str) -> Number:
        return self.new.totals.get(currency, 0) - self.old.totals.get(currency, 0)


def compare(old: Game, new: Game) -> Comparison:
    about = tuple(_differences(_about(old), _about(new)))
    changes = [Change("changed", f"pack/{new.pack.id}", "Pack", new.pack.name, about)] if about else []
    for group in ("currency", "kind", "format"):
        changes += _group(group, _declared(old, group), _declared(new, group))
    changes += _group("rule", _rules(old), _rules(new))
    entries = [_entry(old, new, ref) for ref in dict.fromkeys((*new.entries, *old.entries))]
    changes += filter(None, entries)
    return Comparison(tuple(changes), old, new)


def compare_roster(old: Game, new: Game, document: Document) -> Upgrade:
    """The roster is resolved under the old game first, so that it follows a renamed entry by its id."""
    before = check(old, document)
    after = check(new, before.document)
    lines = (_line(before, after, *pair) for pair in zip(before.lines, after.lines, strict=True))
    added = [finding for finding in after.findings if finding not in before.findings]
    lost = tuple(finding for finding in added if finding.rule in ("unresolved", "available"))
    return Upgrade(
        before,
        after,
        tuple(_costs(before, after, before.totals, after.totals)),
        tuple(line for line in lines if line.differences),
        lost,
        tuple(finding for finding in added if finding not in lost),
    )


def _signed(number: Number) -> str:
    return ("+" if number > 0 else "") + show_number(number)


def _words(data: Any) -> str:
    """A piece of a document on one line, the same whatever the order of its keys."""
    if isinstance(data, dict):
        pairs = sorted(data.items(), key=lambda pair: (pair[0] not in ("name", "label", "group"), pair[0]))
        return ", ".join(f"{key.replace('_', ' ')} {_nested(item)}" for key, item in pairs)
    if isinstance(data, list):
        return ("; " if any(isinstance(item, dict) for item in data) else ", ").join(map(_words, data))
    return shown(data)


def _nested(data: Any) -> str:
    return f"({_words(data)})" if isinstance(data, dict | list) else _words(data)


def _differences(old: Mapping[str, str], new: Mapping[str, str]) -> Iterator[Difference]:
    for key in dict.fromkeys((*new, *old)):
        if old.get(key, "") != new.get(key, ""):
            yield Difference(key, capitalised(key.replace("_", " ")), old.get(key, ""), new.get(key, ""))


def _about(game: Game) -> dict[str, str]:
    settings = {key: _words(game.layers.last(key).value) for key in _SETTINGS}
    reference = {f"reference: {spot.get('title')}": spot.get("text") for spot in game.layers.every("reference")}
    for file in game.layers.last(IMPORTED).at("files").each():
        settings[file.get("name")] = f"revision {file.get('revision')} ({digest_of(file.get('content').encode())[:8]})"
    return {key: _words(getattr(game.pack, key, game.pack.get(key))) for key in _ABOUT} | settings | reference


def _keys(item: Item) -> dict[str, str]:
    return {key: _words(spot.value) for key, spot in item.keys.items() if key != "id"}


def _allowance(limit: Allowance) -> str:
    if limit.follows:
        return f"{show_number(limit.amount)} per {show_number(limit.per)} {limit.follows.name}"
    return "agreed by the players" if limit.default is None else show_number(limit.default) + ", fixed" * limit.fixed


def _declared(game: Game, group: str) -> dict[str, dict[str, str]]:
    found = {item.id: _keys(item) for item in game.layers.group(group)}
    for id, keys in found.items():
        if group == "kind":
            keys |= {f"field {key}": _words(field.spot.value) for key, field in game.kinds[id].fields.items()}
        elif group == "format":
            keys |= {f"{key} limit": _allowance(limit) for key, limit in game.formats[id].limits.items()}
    return found


def _rules(game: Game) -> dict[str, dict[str, str]]:
    """A rule with no id is known by what it says, so an edit to it is one removed and one added."""
    found = {}
    for spot in (*game.layers.rules, *game.layers.every("changes")):
        keys = {key: _words(item.value) for key, item in spot.items() if key != "id"}
        text = _words({key: value for key, value in spot.value.items() if key != "id"})
        found[spot.get("id") or slug(text.replace("-", " minus ").replace("%", " percent "))] = {**keys, "": text}
    return found


def _group(group: str, old: Mapping[str, dict[str, str]], new: Mapping[str, dict[str, str]]) -> Iterator[Change]:
    for id in dict.fromkeys((*new, *old)):
        keys, ref, what = new.get(id) or old[id], f"{group}/{id}", capitalised(group)
        if id not in old or id not in new:
            yield Change("added" if id in new else "removed", ref, what, keys.get("name") or keys[""])
        elif differences := tuple(difference for difference in _differences(old[id], new[id]) if difference.key):
            yield Change("changed", ref, what, keys.get("name", id), differences)


def _identity(value: Value) -> object:
    """A link is the same link when what it leads to is renamed."""
    if isinstance(value, Ref):
        return value.id, value.rating
    if isinstance(value, Mapping):
        return {key: _identity(item) for key, item in value.items() if item is not None} or None
    return [*map(_identity, value)] or None if isinstance(value, tuple) else value


def _stats(old_kind: Kind, new_kind: Kind, old: Stats, new: Stats) -> Iterator[Difference]:
    fields: dict[str, Field] = {**old_kind.fields, **new_kind.fields}
    for key, field in fields.items():
        was, now = old.get(key), new.get(key)
        if was == now or _identity(was) == _identity(now) or not (was or now or field.type != "flag"):
            continue
        before, after = old_kind.fields.get(key), new_kind.fields.get(key)
        if isinstance(was, Mapping) and isinstance(now, Mapping):
            for part in dict.fromkeys((*now, *was)):
                if _identity(was.get(part)) != _identity(now.get(part)):
                    texts = shown(was.get(part), before), shown(now.get(part), after)
                    yield Difference(f"fields/{key}/{part}", f"{field.label}: {part}", *texts)
        else:
            yield Difference(f"fields/{key}", field.label, shown(was, before), shown(now, after))


def _entry(old: Game, new: Game, ref: str) -> Change | None:
    was, now = old.entries.get(ref), new.entries.get(ref)
    if was is None or now is None:
        entry = now or old.entries[ref]
        return Change("added" if now else "removed", ref, entry.kind.name, entry.name)
    before, after = (old.profile(was), new.profile(now)) if _data_differs(old, new, now) else (was.stats, now.stats)
    differences = [*_differences(_keys(was.item), _keys(now.item)), *_stats(was.kind, now.kind, before, after)]
    if was.art != now.art and not any(difference.key == "art" for difference in differences):
        differences.append(Difference("art", "Art", "one picture", "another"))
    return Change("changed", ref, now.kind.name, now.name, tuple(differences)) if differences else None


def _data_differs(old: Game, new: Game, entry: Entry) -> bool:
    """An imported unit's prices and profiles are in the data, and not among its own fields."""
    return entry.imported and old.layers.last(IMPORTED).value != new.layers.last(IMPORTED).value


def _cards(old: Game, new: Game, changes: Iterable[Change]) -> Iterator[str]:
    """A card also shows its kind's layout, its faction's look, and the names and rules of what it links to."""
    keys = {change.ref: {d.key for d in change.differences} or {"name"} for change in changes}

    def shows(ref: str, wanted: Iterable[str]) -> bool:
        return any(key in wanted or key.startswith("field") for key in keys.get(ref, ()))

    def differs(entry: Entry) -> bool:
        if entry.ref not in old.entries or keys.get(entry.ref, set()) - {"aliases"}:
            return True
        linked = new.mentioned(entry.stats)
        return (
            shows(entry.kind.item.ref, _ON_CARDS)
            or any(shows(other.ref, ("name", "short", "text", "colour", "icon")) for other in linked)
            or (not entry.imported and old.profile(old.entries[entry.ref]) != new.profile(entry))
        )

    everywhere = keys.get(f"pack/{new.pack.id}", set()) & {*_ON_CARDS} - {"name"}
    return (ref for ref, entry in new.entries.items() if everywhere or differs(entry))


def _costs(before: Army, after: Army, old: Mapping[str, Number], new: Mapping[str, Number]) -> Iterator[Difference]:
    for key, currency in (before.game.currencies | after.game.currencies).items():
        if (was := old.get(key, 0)) != (now := new.get(key, 0)):
            yield Difference(key, capitalised(currency.name), show_number(was), show_number(now))


def _line(before: Army, after: Army, old: Line, new: Line) -> LineChange:
    differences = list(_costs(before, after, old.costs, new.costs))
    if old.entry and new.entry and old.placed and new.placed:
        prices = {f"fields/{field.id}" for field in new.entry.kind.fields.values() if field.type == "cost"}
        differences += _differences({"name": old.entry.name}, {"name": new.entry.name})
        stats = _stats(old.entry.kind, new.entry.kind, before.stats(old.placed), after.stats(new.placed))
        differences += [difference for difference in stats if difference.key not in prices]
    return LineChange(old.path, old.name, tuple(differences))
