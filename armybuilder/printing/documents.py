"""What is printed on a reference sheet or in a book. Only `Prose.text` and `Passage.text` are Markdown."""

from dataclasses import dataclass
from typing import Literal

from armybuilder.printing.content import DEFAULT_COLOUR, Badge, Passage, Stat, Table, ThemeName


@dataclass(frozen=True)
class Finding:
    severity: Literal["error", "warning", "note"]
    message: str


@dataclass(frozen=True)
class Verdict:
    state: Literal["legal", "illegal", "unverified"]
    summary: str = ""
    findings: tuple[Finding, ...] = ()


@dataclass(frozen=True)
class ListRow:
    """`wounds` holds a number of boxes to tick for each figure. A row that is not a unit has a `count` of 0."""

    name: str
    count: int = 1
    detail: str = ""
    options: tuple[str, ...] = ()
    cost: str = ""
    wounds: tuple[int, ...] = ()


@dataclass(frozen=True)
class ArmyList:
    rows: tuple[ListRow, ...]
    total: str = ""


@dataclass(frozen=True)
class HeatCell:
    """`heat` runs from 0 to 1; None leaves the cell unshaded."""

    text: str
    heat: float | None = None


@dataclass(frozen=True)
class HeatMap:
    columns: tuple[str, ...]
    rows: tuple[str, ...]
    cells: tuple[tuple[HeatCell, ...], ...]
    title: str = ""
    note: str = ""


@dataclass(frozen=True)
class Glossary:
    entries: tuple[Passage, ...]


@dataclass(frozen=True)
class Prose:
    text: str
    columns: Literal[1, 2] = 1


@dataclass(frozen=True)
class Profile:
    """An entry in full, as an army book shows it. It is listed in the book's bookmarks."""

    title: str
    subtitle: str = ""
    cost: str = ""
    stats: tuple[Stat, ...] = ()
    tables: tuple[Table, ...] = ()
    passages: tuple[Passage, ...] = ()


@dataclass(frozen=True)
class QrCode:
    """It floats at the right of the blocks that follow it."""

    url: str
    caption: str = ""


@dataclass(frozen=True)
class Tokens:
    """Badges to cut out: repeat one for copies."""

    badges: tuple[Badge, ...]


@dataclass(frozen=True)
class Zone:
    label: str
    note: str = ""
    icon: str = ""


@dataclass(frozen=True)
class Panel:
    """Zones to lay cards or tokens on, each as wide as the page and tall enough for a poker card."""

    zones: tuple[Zone, ...]


Block = Verdict | ArmyList | Table | HeatMap | Glossary | Prose | Profile | QrCode | Tokens | Panel


@dataclass(frozen=True)
class Section:
    title: str
    blocks: tuple[Block, ...]


@dataclass(frozen=True)
class Sheet:
    """With `book`, it gains a cover and a page of contents."""

    title: str
    sections: tuple[Section, ...]
    subtitle: str = ""
    theme: ThemeName = "parchment"
    colour: str = DEFAULT_COLOUR
    emblem: str = "shield"
    stamp: str = ""
    credit: str = ""
    homebrew: bool = False
    book: bool = False
