"""Faults in what a user gave us, each with its place."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice

lazy from rapidfuzz import fuzz, process, utils

MOST_LISTED = 8
MOST_FAULTS = 100
LONGEST_QUOTED = 60


@dataclass(frozen=True, slots=True)
class Problem:
    message: str
    file: str = ""
    line: int | None = None
    severity: str = "error"

    def __str__(self) -> str:
        place = ", ".join(part for part in (self.file, self.line and f"line {self.line}") if part)
        return f"{place}: {self.message}" if place else self.message


class BadInput(Exception):
    """Input that cannot be used, with everything that is wrong with it."""

    def __init__(self, *problems: Problem | str) -> None:
        found = dict.fromkeys(Problem(problem) if isinstance(problem, str) else problem for problem in problems)
        self.problems = in_order(found)
        super().__init__("\n".join(map(str, self.problems)))


def in_order(problems: Iterable[Problem]) -> tuple[Problem, ...]:
    return tuple(sorted(set(problems), key=lambda problem: (problem.file, problem.line or 0, problem.message)))


def bounded(faults: Iterable[Problem]) -> list[Problem]:
    """A file with too many faults is refused, and the rest of them are not looked for."""
    found = list(islice(faults, MOST_FAULTS + 1))
    if len(found) > MOST_FAULTS:
        message = f"There are more than {MOST_FAULTS} faults, so checking stopped here. Mend these, and try again."
        raise BadInput(*found[:-1], replace(found[-1], message=message))
    return found


def quoted(text: object) -> str:
    whole = " ".join(str(text).split())
    return f'"{whole[:LONGEST_QUOTED]}{"…" * (len(whole) > LONGEST_QUOTED)}"'


def closest(word: str, choices: Iterable[str]) -> str | None:
    return _closest(word[:LONGEST_QUOTED], tuple(choices))


@lru_cache(64)
def _closest(word: str, choices: tuple[str, ...]) -> str | None:
    """An army with a misspelt name is checked again on every edit."""
    best = process.extractOne(word, choices, scorer=fuzz.WRatio, processor=utils.default_process, score_cutoff=70)
    return best[0] if best else None


def suggestion(word: str, choices: Iterable[str]) -> str:
    """A sentence to follow a complaint: the nearest choice or, when there are only a few, all of them."""
    names = list(dict.fromkeys(choices))
    if best := closest(word, names):
        return f" Did you mean {best}?"
    return f" Choose from: {', '.join(names)}." if 0 < len(names) <= MOST_LISTED else ""
