"""A pack as a document: its files, the packs that it builds on, and the digest that names this exact content."""

import hashlib
import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from catalog.packs import schemas
from catalog.packs.problems import Problem
from catalog.packs.reading import Source
from catalog.packs.words import slug


@dataclass(frozen=True, eq=False)
class Pack:
    """`problems` are those met while reading it. `images` has the pictures that its entries name, by path."""

    files: Sequence[tuple[Source, dict[str, Any]]]
    bases: Sequence[Pack] = ()
    images: Mapping[str, bytes] = field(default_factory=dict)
    problems: Sequence[Problem] = ()
    # What has already been read of its imported data, kept so that it need not be read again.
    opened: Sequence[object] = ()

    def get(self, key: str, default: Any = "") -> Any:
        return next((data[key] for _, data in self.files if key in data), default)

    @cached_property
    def id(self) -> str:
        return str(self.get("id") or slug(self.get("name")))

    @property
    def name(self) -> str:
        return str(self.get("name") or self.id)

    @property
    def version(self) -> str:
        return str(self.get("version", "1"))

    @property
    def homebrew(self) -> bool:
        return bool(self.get("homebrew", bool(self.bases)))

    @cached_property
    def layers(self) -> tuple[Pack, ...]:
        """Every pack that it is made of, each once, bases first."""
        found = {layer.id: layer for base in self.bases for layer in base.layers}
        return (*found.values(), self)

    @cached_property
    def data(self) -> dict[str, Any]:
        """All its files as one document, with each base and picture pinned by its digest."""
        whole: dict[str, Any] = {"schema": schemas.VERSION, "id": self.id}
        for _, data in self.files:
            whole = _merged(whole, data)
        whole.pop("$schema", None)
        if self.bases:
            whole["builds_on"] = [{"pack": base.id, "digest": base.digest} for base in self.bases]
        if self.images:
            whole["images"] = {path: digest_of(content) for path, content in self.images.items()}
        return whole

    @cached_property
    def canonical(self) -> bytes:
        return json.dumps(self.data, sort_keys=True, separators=(",", ":"), ensure_ascii=False).encode()

    @cached_property
    def digest(self) -> str:
        return digest_of(self.canonical)


def digest_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def stored_pack(canonical: bytes, bases: Sequence[Pack], images: Mapping[str, bytes]) -> Pack:
    """Opens a release. It was checked when it was written."""
    data = json.loads(canonical)
    return Pack([(Source(data["id"]), data)], bases, images)


def clashes(files: Sequence[tuple[Source, dict[str, Any]]]) -> Iterator[Problem]:
    """Lists join across a pack's files; anything else may be given in only one."""
    given: dict[tuple[str, ...], str] = {}
    for source, data in files:
        paths = [(key,) for key, value in data.items() if not isinstance(value, list) and key not in _SHARED]
        for path in paths + [("patch", key) for key in data.get("patch", ())]:
            if path in given:
                yield source.problem(path, f'"{path[-1]}" is already given in {given[path]}. Keep one.')
            given[path] = source.name


_SHARED = ("$schema", "schema", "entries", "patch")


def _merged(first: Any, second: Any) -> Any:
    if isinstance(first, dict) and isinstance(second, dict):
        return first | {key: _merged(first.get(key), value) for key, value in second.items()}
    return first + second if isinstance(first, list) and isinstance(second, list) else second
