"""How a print is laid on paper."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from typing import Any

from rapidfuzz import process

from armybuilder.printing.errors import PrintError

CARD_SIZES = {
    "poker": (63.0, 88.0),
    "poker-us": (63.5, 88.9),
    "bridge": (57.15, 88.9),
    "euro": (59.0, 92.0),
    "mini-us": (41.0, 63.0),
    "tarot": (70.0, 120.0),
}
PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
LAYOUTS = ("grid", "duplex", "fold", "single")
_NARROWEST, _LOWEST, _LONGEST = 40, 55, 200
_FURTHEST_OFFSET = 10
_NUMBER = r"\s*([+-]?\d+(?:\.\d+)?)\s*"
_SWITCHES = {"true": True, "yes": True, "on": True, "1": True, "false": False, "no": False, "off": False, "0": False}


def _unknown(what: str, value: str, choices: Iterable[str], also: str = "") -> PrintError:
    names = list(choices)
    near = process.extractOne(value, names, score_cutoff=70)
    guess = f" Did you mean {near[0]}?" if near else ""
    return PrintError(f'"{value}" is not a {what}.{guess} Choose from {", ".join(names)}{also}.')


@dataclass(frozen=True)
class PrintSettings:
    """`card` is a named size or millimetres, as in 70x100. `single` always has bleed.

    `back_offset` moves duplex backs right and down, in millimetres, as seen from the back.
    """

    card: str = "poker"
    paper: str = "a4"
    layout: str = "grid"
    bleed: bool = False
    cut_marks: bool = True
    back_offset: tuple[float, float] = (0.0, 0.0)

    def __post_init__(self) -> None:
        if self.paper not in PAPERS:
            raise _unknown("paper size", self.paper, PAPERS)
        if self.layout not in LAYOUTS:
            raise _unknown("layout", self.layout, LAYOUTS)
        width, height = self.card_size
        if not (_NARROWEST <= width <= _LONGEST and _LOWEST <= height <= _LONGEST):
            raise PrintError(
                f"A card of {width:g} x {height:g} mm cannot be printed. "
                f"Choose a size from {_NARROWEST}x{_LOWEST} to {_LONGEST}x{_LONGEST}."
            )
        if not all(abs(length) <= _FURTHEST_OFFSET for length in self.back_offset):
            raise PrintError(f"The back offset is at most {_FURTHEST_OFFSET} mm each way. Print the calibration page.")

    @property
    def card_size(self) -> tuple[float, float]:
        if self.card in CARD_SIZES:
            return CARD_SIZES[self.card]
        if custom := re.fullmatch(f"{_NUMBER}[x×]{_NUMBER}(?:mm)?", self.card):
            return float(custom[1]), float(custom[2])
        raise _unknown("card size", self.card, CARD_SIZES, ", or give millimetres such as 70x100")

    @property
    def paper_size(self) -> tuple[float, float]:
        return PAPERS[self.paper]


def parse_settings(typed: Mapping[str, object]) -> PrintSettings:
    """From a form or command-line options. Blank values keep their defaults, and other keys are ignored."""
    values: dict[str, Any] = {}
    for name in (field.name for field in fields(PrintSettings)):
        text = "" if (value := typed.get(name)) is None else str(value).strip().lower()
        if not text:
            continue
        if name in ("bleed", "cut_marks"):
            if text not in _SWITCHES:
                raise _unknown(f"value for {name}", text, ("yes", "no"))
            values[name] = _SWITCHES[text]
        elif name == "back_offset":
            if not (pair := re.fullmatch(f"{_NUMBER},{_NUMBER}", text.strip("()[]"))):
                raise PrintError(f'"{text}" is not a back offset. Give millimetres right and down, such as 1.5,-2.')
            values[name] = (float(pair[1]), float(pair[2]))
        else:
            values[name] = text
    return PrintSettings(**values)
