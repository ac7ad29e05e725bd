"""What a pack holds once it is laid over its bases."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from catalog.engine.dice import Dice
from catalog.engine.formulas import Formula
from catalog.engine.numbers import Number
from catalog.engine.values import Ref, Stats, Value, listed
from catalog.packs import sentences
from catalog.packs.documents import Pack
from catalog.packs.layers import Item, Layered
from catalog.packs.spots import Spot
from catalog.packs.vocabulary import Vocabulary
from catalog.packs.words import slug

FieldType = Literal["number", "text", "prose", "flag", "choice", "link", "cost", "limit", "grid", "rows", "table"]
KindRole = Literal["unit", "option", "faction", "reference"]
# The section of a pack that holds imported data.
IMPORTED = "battlescribe"
LONGEST_STAT = len("2D6+1")


def are_stats(texts: Sequence[str]) -> bool:
    """Whether all are as short as `4+` and `2D6`, and some have a digit."""
    return all(len(text) <= LONGEST_STAT for text in texts) and any(map(str.isdigit, "".join(texts)))


@dataclass(frozen=True, slots=True)
class Currency:
    id: str
    name: str
    short: str
    icon: str
    hidden: bool = False


@dataclass(frozen=True, slots=True)
class Choice:
    name: str
    tag: str
    aliases: tuple[str, ...]
    icon: str


@dataclass(eq=False, slots=True)
class Field:
    """`to` is the id of the kind that a link, a table's results or a grid's cells name."""

    id: str
    label: str
    short: str
    type: FieldType
    spot: Spot
    aliases: tuple[str, ...] = ()
    help: str = ""
    unit: str = ""
    prefix: str = ""
    icon: str = ""
    required: bool = False
    hidden: bool = False
    many: bool = False
    rated: bool = False
    choices: tuple[Choice, ...] = ()
    to: str = ""
    currency: str = ""
    columns: Mapping[str, Field] = field(default_factory=dict)
    dice: Dice | None = None
    formula: Formula | None = None
    default: Value = None


@dataclass(eq=False, slots=True)
class Kind:
    id: str
    name: str
    plural: str
    role: KindRole
    fields: Mapping[str, Field]
    item: Item


@dataclass(frozen=True, slots=True)
class Art:
    """`focus` is in percent from the left and from the top."""

    content: bytes
    focus: tuple[int, int]
    credit: str


@dataclass(eq=False, slots=True)
class Entry:
    """`ref` is `kind/id`. `stats` has every field as written: before changes, and without those worked out."""

    ref: str
    id: str
    kind: Kind
    name: str
    pack: Pack
    item: Item
    stats: Stats = field(default_factory=dict)
    tags: frozenset[str] = frozenset()
    factions: tuple[Entry, ...] = ()
    brings: tuple[tuple[Entry, int], ...] = ()
    art: Art | None = None

    @property
    def text(self) -> str:
        """An option or a trait that has no words of its own says what it changes."""
        prose = (self.stats.get(each.id) for each in self.kind.fields.values() if each.type == "prose")
        if (written := str(self.item.get("text", ""))) or self.kind.role in ("unit", "faction") or any(prose):
            return written
        return " ".join(sentences.change(change.value) for change in self.item.each("changes"))

    @property
    def short(self) -> str:
        return str(self.item.get("short", self.name))

    @property
    def imported(self) -> bool:
        return "source" in self.item.keys

    @property
    def buyable(self) -> bool:
        return bool(self.item.get("buyable", True))


@dataclass(frozen=True, slots=True)
class Allowance:
    """A format's limit in one currency: agreed by the players, fixed, or `amount` for each `per` of another limit."""

    default: Number | None = None
    fixed: bool = False
    follows: Currency | None = None
    amount: Number = 1
    per: Number = 1


@dataclass(frozen=True, slots=True)
class Switch:
    id: str
    name: str
    text: str


@dataclass(eq=False, slots=True)
class Format:
    id: str
    name: str
    text: str
    one_faction: bool
    limits: Mapping[str, Allowance]
    switches: tuple[Switch, ...]
    item: Item


@dataclass(eq=False)
class Content:
    """Entries are keyed by `ref` and all else by id, each in the order of declaration."""

    pack: Pack
    layers: Layered
    vocabulary: Vocabulary = field(default_factory=Vocabulary)
    currencies: dict[str, Currency] = field(default_factory=dict)
    kinds: dict[str, Kind] = field(default_factory=dict)
    entries: dict[str, Entry] = field(default_factory=dict)
    formats: dict[str, Format] = field(default_factory=dict)
    by_kind: dict[str, list[Entry]] = field(default_factory=dict)
    _kept: dict[Hashable, Any] = field(default_factory=dict)

    def kept[T](self, key: Hashable, make: Callable[[], T]) -> T:
        """Works something out once. A cache anywhere else would keep every draft's game alive."""
        if key not in self._kept:
            self._kept[key] = make()
        found: T = self._kept[key]
        return found

    @cached_property
    def imported(self) -> bool:
        return bool(self.layers.last(IMPORTED))

    @cached_property
    def options_by_tag(self) -> dict[str, list[Entry]]:
        found: dict[str, list[Entry]] = {}
        for option in self.with_role("option"):
            for tag in option.tags:
                found.setdefault(tag, []).append(option)
        return found

    def kinds_with(self, role: KindRole) -> list[str]:
        return [kind.id for kind in self.kinds.values() if kind.role == role]

    def with_role(self, role: KindRole) -> list[Entry]:
        return [entry for kind in self.kinds_with(role) for entry in self.by_kind[kind]]

    def is_unit(self, ref: str) -> bool:
        return ref in self.entries and self.entries[ref].kind.role == "unit"

    def holds_stats(self, kind: Kind, text: Field) -> bool:
        values = (str(entry.stats[text.id] or "") for entry in self.by_kind[kind.id])
        return text.type == "text" and self.kept(("holds stats", kind, text.id), lambda: are_stats(list(values)))

    def mentioned(self, value: Value) -> list[Entry]:
        """The entries that a value names, at any depth."""
        if isinstance(value, Ref):
            return [self.entries[value.id]]
        if not isinstance(value, tuple | dict):
            return []
        inner = value.values() if isinstance(value, dict) else value
        return [entry for item in inner if isinstance(item, Ref | tuple | dict) for entry in self.mentioned(item)]

    def named_by(self, entry: Entry) -> list[Entry]:
        return self.kept(("named by", entry), lambda: self.mentioned(entry.stats))

    def linked(self, entry: Entry) -> list[Entry]:
        """The reference entries that its link fields name. It inherits their rules, changes and options."""
        links = (link for link in entry.kind.fields.values() if link.type == "link")
        found = (self.entries[ref.id] for f in links for ref in listed(entry.stats[f.id]) if isinstance(ref, Ref))
        return [other for other in found if other.kind.role == "reference"]

    def look(self, entry: Entry | None, key: Literal["colour", "icon"]) -> str:
        """An entry's colour or icon: its own, else its faction's, else the pack's."""
        owners = (entry, *entry.factions[:1]) if entry else ()
        return str(next(filter(None, (owner.item.get(key) for owner in owners)), self.layers.last(key).value or ""))

    def named(self, group: str, word: str) -> str | None:
        """The id of the currency, format or entry of a kind that a player means by `word`."""
        terms = [term for term in self.vocabulary.meanings(word) if term.group == group and not term.removed]
        exact = [term for term in terms if term.id == slug(word)]
        return (exact or terms)[0].id if terms else None
