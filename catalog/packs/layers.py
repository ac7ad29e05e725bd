"""Lays packs over their bases: adds, patches and removes by id, and reports two layers that disagree."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from catalog.packs.documents import Pack
from catalog.packs.problems import Problem, suggestion
from catalog.packs.spots import Origin, Spot
from catalog.packs.words import field_id, slug

# What a reference may start with, besides a kind's id.
RESERVED = ("currency", "format", "kind", "rule", "switch", "tag", "flag")
_DECLARED = {"currencies": "currency", "kinds": "kind", "formats": "format"}
_KEYED = ("fields", "limits")


@dataclass(eq=False)
class Item:
    """A currency, kind, format or entry with every patch applied. Each key remembers who last set it."""

    group: str
    id: str
    spot: Spot
    keys: dict[str, Spot] = field(default_factory=dict)
    # What `fields` and `limits` hold, oldest first. A later one replaces an earlier one of the same name.
    keyed: list[tuple[str, Spot]] = field(default_factory=list)
    # Every name that it has had, so that a base's rules still find what a later pack renames.
    names: list[str] = field(default_factory=list)
    removed: bool = False

    @property
    def ref(self) -> str:
        return f"{self.group}/{self.id}"

    def at(self, key: str) -> Spot:
        return self.keys.get(key) or self.spot.at(key)

    def get(self, key: str, default: Any = None) -> Any:
        return default if (spot := self.keys.get(key)) is None or spot.value is None else spot.value

    def each(self, key: str) -> Iterable[Spot]:
        return self.keys[key].each() if key in self.keys else ()


@dataclass(eq=False)
class Layered:
    packs: tuple[Pack, ...]
    problems: list[Problem] = field(default_factory=list)
    items: dict[str, Item] = field(default_factory=dict)
    # The same items by group and then by id, with those that were removed.
    groups: dict[str, dict[str, Item]] = field(default_factory=dict)
    roots: list[Spot] = field(default_factory=list)
    rules: list[Spot] = field(default_factory=list)

    def group(self, name: str) -> list[Item]:
        return [item for item in self.groups.get(name, {}).values() if not item.removed]

    def every(self, key: str) -> list[Spot]:
        """A list that all the layers add to."""
        return [spot for root in self.roots for spot in root.at(key).each()]

    def last(self, key: str) -> Spot:
        """A setting as the topmost layer that gives it has it."""
        return next((root.at(key) for root in reversed(self.roots) if root.at(key)), self.roots[-1].at(key))


def layered(pack: Pack) -> Layered:
    result = Layered(pack.layers)
    conflicts: dict[tuple[str, str], tuple[Spot, Spot]] = {}
    for layer in pack.layers:
        result.problems += layer.problems
        sees = frozenset(inner.id for inner in layer.layers)
        roots = [Spot(data, Origin(source, layer.id, sees, result.problems)) for source, data in layer.files]
        _check_bases(layer, roots[0])
        for root in roots:
            for spot in root.at("remove").each():
                _remove(result, spot)
        for root in roots:
            for key, group in _DECLARED.items():
                for spot in root.at(key).each():
                    _add(result, group, spot)
        for root in roots:
            _add_entries(result, root.at("entries"))
            result.rules += root.at("rules").each()
        for root in roots:
            for reference, spot in root.at("patch").items():
                if item := _existing(result, reference, spot):
                    _patch(item, spot, conflicts)
        result.roots += roots
    for (ref, key), (first, second) in conflicts.items():
        both = f"{first.origin.pack} and {second.origin.pack}"
        second.complain(f'{both} both change "{key}" of {ref}. Patch it in a pack that builds on both, to settle it.')
    return result


def _check_bases(layer: Pack, root: Spot) -> None:
    seen: dict[str, Pack] = {layer.id: layer}
    for inner in (inner for base in layer.bases for inner in base.layers):
        if (other := seen.setdefault(inner.id, inner)) is not inner and other.digest != inner.digest:
            root.at("builds_on").complain(f'Two different packs or releases here have the id "{inner.id}". Use one.')


def _add_entries(result: Layered, entries: Spot) -> None:
    kinds = {
        slug(word): kind.id
        for kind in result.group("kind")
        for word in (kind.get("plural", f"{kind.names[0]}s"), *kind.names, kind.id)
    }
    for word, listed in entries.items():
        if slug(word) not in kinds:
            listed.complain(f'There is no kind "{word}".{suggestion(word, kinds.values())}')
            continue
        for spot in listed.each():
            _add(result, kinds[slug(word)], spot)


def _add(result: Layered, group: str, spot: Spot) -> None:
    item = Item(group, slug(spot.get("id") or spot.get("name")), spot)
    if group == "kind" and item.id in RESERVED:
        spot.complain(f'A kind cannot have the id "{item.id}". Give it another id; its name can stay.')
    elif (other := result.items.get(item.ref)) and not other.removed:
        origin = other.spot.origin
        place = other.spot.problem("")
        where = f"{place.file}, line {place.line}" if place.line else origin.pack
        way_out = "Give one of them its own id" if origin.pack == spot.origin.pack else "Patch it, or use another id"
        spot.complain(f"{item.ref} is already declared in {where}. {way_out}.")
    else:
        _set(item, spot)
        result.items[item.ref] = result.groups.setdefault(group, {})[item.id] = item


def _set(item: Item, spot: Spot) -> None:
    for key, value in spot.items():
        if key in _KEYED:
            item.keyed += _keyed(value)
        else:
            item.keys[key] = value
    item.names += [text for key in ("name", "aliases") if key in spot.value for text in spot.at(key).texts()]


def _keyed(spot: Spot) -> list[tuple[str, Spot]]:
    if isinstance(spot.value, dict):
        return list(spot.items())
    return [(declared.get("id") or declared.get("label"), declared) for declared in spot.each()]


def _patch(item: Item, patch: Spot, conflicts: dict[tuple[str, str], tuple[Spot, Spot]]) -> None:
    before = item.keys | {field_id(key): spot for key, spot in item.keyed}
    for name, value in patch.items():
        for key, spot in [(field_id(key), spot) for key, spot in _keyed(value)] if name in _KEYED else [(name, value)]:
            earlier = before.get(key)
            if earlier is not None and earlier.origin.pack not in spot.origin.sees:
                if earlier.value != spot.value:
                    conflicts[item.ref, key] = earlier, spot
            elif (old := conflicts.get((item.ref, key))) and old[0].origin.pack in spot.origin.sees:
                del conflicts[item.ref, key]
    _set(item, patch)


def _remove(result: Layered, spot: Spot) -> None:
    group, _, name = spot.value.partition("/")
    if group == "rule":
        ids = [rule.get("id") for rule in result.rules if rule.get("id")]
        if name not in ids:
            spot.complain(f'No base has a rule with the id "{name}".{suggestion(name, ids)}')
        result.rules[:] = [rule for rule in result.rules if rule.get("id") != name]
    elif group in ("kind", "currency"):
        spot.complain(f"A {group} cannot be removed, as the base's entries and rules depend on it.")
    elif item := _existing(result, spot.value, spot, removed_too=True):
        item.removed = True


def _existing(result: Layered, reference: str, spot: Spot, removed_too: bool = False) -> Item | None:
    group, _, name = reference.partition("/")
    item = result.items.get(f"{slug(group)}/{slug(name)}") or next(
        (item for item in result.group(slug(group)) if slug(name) in map(slug, item.names)), None
    )
    if item is None or item.spot.origin.pack not in spot.origin.sees:
        spot.complain(f'No base has "{reference}".{suggestion(reference, result.items)}')
    elif item.removed and not removed_too:
        spot.complain(f"{item.ref} is patched here, but another layer removes it.")
    else:
        return item
    return None
