"""What an import would do, as data to preview and then apply."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from catalog.exchange.columns import Column
from catalog.exchange.listings import Listing, Remark
from catalog.packs.differences import Difference
from catalog.packs.model import Entry, Kind


@dataclass(frozen=True, slots=True)
class Declaration:
    """A currency or a kind to add, or a field to add to `kind` or to replace there."""

    group: Literal["currencies", "kinds", "fields"]
    data: Mapping[str, Any]
    sentence: str
    kind: Kind | None = None


@dataclass(frozen=True, slots=True)
class Edit:
    """What one row does to one entry. `keys` and `fields` are as a pack document holds them, and None clears."""

    kind: Kind
    id: str
    name: str
    file: str
    row: int
    entry: Entry | None = None
    keys: Mapping[str, Any] = field(default_factory=dict)
    fields: Mapping[str, Any] = field(default_factory=dict)
    differences: tuple[Difference, ...] = ()

    @property
    def ref(self) -> str:
        return f"{self.kind.id}/{self.id}"


@dataclass(frozen=True, slots=True)
class Sheet:
    """A listing, the kind that it lists, and how its columns were matched."""

    listing: Listing
    kind: Kind
    columns: tuple[Column, ...]


@dataclass(frozen=True, slots=True)
class Plan:
    """With any of `faults`, it cannot be applied. With any of `removal_faults`, `missing` cannot be removed."""

    sheets: tuple[Sheet, ...] = ()
    declarations: tuple[Declaration, ...] = ()
    created: tuple[Edit, ...] = ()
    changed: tuple[Edit, ...] = ()
    unchanged: tuple[Edit, ...] = ()
    missing: tuple[Entry, ...] = ()
    faults: tuple[Remark, ...] = ()
    removal_faults: tuple[Remark, ...] = ()
    unknown: tuple[Remark, ...] = ()
    unread: tuple[Remark, ...] = ()
    notes: tuple[Remark, ...] = ()
