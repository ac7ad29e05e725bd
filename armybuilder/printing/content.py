"""What is printed on a card. Every string is plain text, except `Passage.text`, which is Markdown."""

import hashlib
from dataclasses import dataclass, field
from typing import Literal

ThemeName = Literal["parchment", "banner", "grimoire", "circuit", "ink"]
CardLayout = Literal["unit", "piece", "text"]
BadgeShape = Literal["coin", "shield", "seal", "hex", "diamond"]

DEFAULT_COLOUR = "#35506b"


@dataclass(frozen=True)
class Art:
    """A picture from `images.take_art`. The focal point, in fractions from the top left, survives any crop."""

    data: bytes = field(repr=False, compare=False)
    focus: tuple[float, float] = (0.5, 0.4)
    digest: str = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "digest", hashlib.sha256(self.data).hexdigest())


@dataclass(frozen=True)
class Badge:
    """A headline number. A blank value leaves room to write one in."""

    value: str
    label: str = ""
    icon: str = ""
    shape: BadgeShape = "coin"
    fill: str = ""


@dataclass(frozen=True)
class Mark:
    """A seal in a corner of the foot, holding a few characters or else an icon. `meaning` says it in words."""

    text: str = ""
    icon: str = ""
    fill: str = ""
    meaning: str = ""


@dataclass(frozen=True)
class Stat:
    label: str
    value: str
    icon: str = ""
    changed: bool = False


@dataclass(frozen=True)
class Cell:
    text: str
    changed: bool = False


@dataclass(frozen=True)
class Row:
    """On a sheet, neighbouring rows with one `owner` name it once."""

    cells: tuple[Cell | str, ...]
    label: str = ""
    note: str = ""
    note_changed: bool = False
    owner: str = ""

    @property
    def changed(self) -> bool:
        return self.note_changed or any(isinstance(cell, Cell) and cell.changed for cell in self.cells)


@dataclass(frozen=True)
class Table:
    """`columns` heads the cells only: row labels get a column of their own. With a `die`, they are its rolls."""

    columns: tuple[str, ...]
    rows: tuple[Row, ...]
    title: str = ""
    die: str = ""


@dataclass(frozen=True)
class Passage:
    heading: str = ""
    text: str = ""
    cost: str = ""


@dataclass(frozen=True)
class Back:
    """Drawn in its card's theme and colour, with the card's emblem unless it has its own."""

    title: str = ""
    subtitle: str = ""
    emblem: str = ""


@dataclass(frozen=True)
class Strip:
    """What differs between copies of a card. With `write_in`, `heading` captions an empty box."""

    label: str = ""
    heading: str = ""
    text: str = ""
    write_in: bool = False


@dataclass(frozen=True)
class Card:
    """One physical card: repeat it for copies. Colours are any CSS hex or name; icons come from `icons.icon_names`."""

    title: str
    subtitle: str = ""
    badges: tuple[Badge, ...] = ()
    marks: tuple[Mark, ...] = ()
    stats: tuple[Stat, ...] = ()
    tables: tuple[Table, ...] = ()
    passages: tuple[Passage, ...] = ()
    colour: str = DEFAULT_COLOUR
    emblem: str = "shield"
    theme: ThemeName = "parchment"
    layout: CardLayout = "unit"
    art: Art | None = None
    stamp: str = ""
    credit: str = ""
    homebrew: bool = False
    back: Back | None = None
    strip: Strip | None = None
