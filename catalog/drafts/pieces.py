"""A pack's document cut into pieces that are saved one by one, and joined again.

A piece's key is a section's name, the `kind/id` of something of the pack's own, or that after `patch:` or `remove:`.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from catalog.packs.documents import Pack
from catalog.packs.layers import Item, layered
from catalog.packs.problems import Problem
from catalog.packs.reading import Path, Source
from catalog.packs.words import field_id, slug

Data = dict[str, Any]
# None stands for a piece that is not there.
Pieces = Mapping[str, Data | None]

PATCH, REMOVE = "patch:", "remove:"
BASES, ORDER, CARRIED = "bases", "order", "carried"
DECLARED = {"currency": "currencies", "kind": "kinds", "format": "formats"}
SECTIONS = {
    "about": ("name", "summary", "credit", "licence", "version", "homebrew", "theme", "colour", "icon"),
    "rules": ("rules", "changes"),
    **{key: (key,) for key in ("reference", "rolls", "combat", "sheets", "match", "examples")},
}
KEYED = ("fields", "limits")
_HOMES = {key: section for section, keys in SECTIONS.items() for key in keys} | {"builds_on": BASES}
_CUT_OR_DERIVED = ("schema", "id", "images", "entries", "patch", "remove", *DECLARED.values())
_MARK = "\0"


@dataclass(frozen=True, slots=True)
class Flaw:
    """A problem, with the entry or section that it is in. `ref` is empty for one that lies in a base."""

    message: str
    ref: str = ""
    path: str = ""
    severity: str = "error"


@dataclass(frozen=True)
class Joined(Source):
    """Traces a place in the whole document to its piece."""

    starts: Mapping[Path, str] = field(default_factory=dict, compare=False)

    def place(self, path: Path) -> tuple[str, Path]:
        for length in (3, 2):
            if key := self.starts.get(path[:length]):
                return key, path[length:]
        return _HOMES.get(str(path[0]), CARRIED) if path else "about", path

    def problem(self, path: Path, message: str, severity: str = "error") -> Problem:
        key, inner = self.place(path)
        return Problem(message, f"{ref_of(key)}{_MARK}{'/'.join(map(str, inner))}", None, severity)


def flaw_of(problem: Problem) -> Flaw:
    ref, mark, path = problem.file.partition(_MARK)
    return Flaw(problem.message, ref, path, problem.severity) if mark else Flaw(str(problem), "", "", problem.severity)


def ref_of(key: str) -> str:
    return key.removeprefix(PATCH).removeprefix(REMOVE)


def group_of(key: str) -> str:
    """Empty for a section."""
    return key.partition("/")[0] if "/" in key else ""


def id_of(item: Mapping[str, Any]) -> str:
    return slug(item.get("id") or item["name"])


def declared_id(declared: Mapping[str, Any]) -> str:
    return field_id(declared.get("id") or declared.get("label", ""))


def as_list(value: Any) -> list[Any]:
    """One item may stand for a list."""
    return value if isinstance(value, list) else [] if value is None else [value]


def join(pack_id: str, pieces: Pieces) -> tuple[Joined, Data]:
    document: Data = {}
    starts: dict[Path, str] = {}
    first = {key: at for at, key in enumerate((pieces.get(ORDER) or {}).get("first", ()))}
    for key, data in sorted(pieces.items(), key=lambda pair: first.get(pair[0], len(first))):
        if data is None or key == ORDER:
            continue
        if not (group := group_of(key)):
            document |= data
        elif key.startswith(PATCH):
            document.setdefault("patch", {})[ref_of(key)] = data
            starts["patch", ref_of(key)] = key
        else:
            removal = key.startswith(REMOVE)
            path = ("remove",) if removal else (DECLARED[group],) if group in DECLARED else ("entries", group)
            listed = (document.setdefault("entries", {}) if path[1:] else document).setdefault(path[-1], [])
            starts[(*path, len(listed))] = key
            listed.append(ref_of(key) if removal else data)
    return Joined(pack_id, starts=starts), document


def split(pack: Pack) -> dict[str, Data]:
    """Whatever has no section, such as data that a program made, is carried along in one piece."""
    pieces: dict[str, Data] = {}
    for key, value in pack.data.items():
        if key not in _CUT_OR_DERIVED:
            pieces.setdefault(_HOMES.get(key, CARRIED), {})[key] = value
    items = layered(pack).items
    pieces |= {
        ref: item.spot.value
        for ref, item in items.items()
        if item.spot.origin.pack == pack.id and not is_carried(item, pack)
    }
    names = dict(_names(items)) if "patch" in pack.data or "remove" in pack.data else {}
    for word in pack.data.get("remove", ()):
        pieces[REMOVE + names.get(_spelt(word), word)] = {}
    for word, patch in pack.data.get("patch", {}).items():
        ref = names.get(_spelt(word), word)
        key = ref if ref in pieces else PATCH + ref
        pieces[key] = overlaid(pieces.get(key, {}), patch)
        if key == ref and f"{group_of(ref)}/{id_of(pieces[key])}" != ref:
            pieces[key]["id"] = ref.partition("/")[2]
    return pieces


def overlaid(base: Data, patch: Data) -> Data:
    """What a patch makes of an item: its keys replace the item's, except that fields and limits merge by name."""
    result = base | patch
    for key in (key for key in KEYED if key in base and key in patch):
        if isinstance(patch[key], list):
            result[key] = list({declared_id(each): each for each in (*base[key], *patch[key])}.values())
        else:
            result[key] = base[key] | patch[key]
    return result


def texts_in(data: Any) -> Iterator[str]:
    if isinstance(data, str):
        yield data
    elif isinstance(data, dict | list):
        for item in data.values() if isinstance(data, dict) else data:
            yield from texts_in(item)


def art_path(data: Data | None) -> str:
    art = (data or {}).get("art", "")
    return str(art.get("file", "") if isinstance(art, dict) else art)


def is_carried(item: Item, pack: Pack) -> bool:
    """It is the pack's own, but comes from data that has no form."""
    return item.spot.origin.pack == pack.id and not set(item.spot.path[:1]) & {*_CUT_OR_DERIVED}


def _spelt(reference: str) -> str:
    group, _, name = reference.partition("/")
    return f"{slug(group)}/{slug(name)}"


def _names(items: Mapping[str, Item]) -> Iterator[tuple[str, str]]:
    yield from ((f"{item.group}/{slug(name)}", ref) for ref, item in items.items() for name in item.names)
    yield from ((ref, ref) for ref in items)
