"""A pack's imported data, compiled once for that pack and for all that build on it."""

from collections.abc import Mapping
from functools import cache, cached_property
from typing import Any
from weakref import WeakKeyDictionary

from catalog.engine.links import Definitions
from catalog.packs.documents import Pack
from catalog.packs.imported.codex import Codex
from catalog.packs.imported.conditions import Conditions
from catalog.packs.imported.definitions import Compiled, Later
from catalog.packs.imported.files import DataFile, unpacked
from catalog.packs.model import IMPORTED
from catalog.packs.problems import BadInput

# For each cost type that a game has, the id and the name of its currency.
Currencies = tuple[tuple[str, str, str], ...]


class Catalogues:
    """It holds nothing that homebrew can change, and not the pack itself, which could then never be freed."""

    def __init__(self, name: str, section: Mapping[str, Any]) -> None:
        self._name = name
        self._packed = {file.get("id"): file for file in section.get("files") or () if file}
        self.later: Later = {}
        self.definitions = Definitions(lambda key: self.later[key]())
        self.file = cache(self._file)
        self.compiled = cache(self._compiled)

    @cached_property
    def system(self) -> DataFile:
        if (file := self.file(next(iter(self._packed), ""))) is None:
            raise BadInput(f"{self._name} has lost its game system. Import the game again.")
        return file

    def _file(self, id: str) -> DataFile | None:
        return unpacked(file.get("name"), file.get("content")) if (file := self._packed.get(id)) else None

    def _compiled(self, catalogue: str | None, currencies: Currencies) -> Compiled:
        codex = Codex(self.system, None if catalogue is None else self.file(catalogue), self.file)
        ids, names = {type: id for type, id, _ in currencies}, {type: name for type, _, name in currencies}
        return Compiled(Conditions(codex, ids, names), self.later)


_by_pack: WeakKeyDictionary[Pack, Catalogues] = WeakKeyDictionary()


def catalogues_of(pack: Pack) -> Catalogues:
    owner = next(layer for layer in reversed(pack.layers) if layer.get(IMPORTED))
    return _by_pack.get(owner) or _by_pack.setdefault(owner, Catalogues(owner.name, owner.get(IMPORTED)))
