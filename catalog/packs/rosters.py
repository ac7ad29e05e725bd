"""Reads a roster document."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from catalog.packs import schemas
from catalog.packs.problems import BadInput, Problem
from catalog.packs.reading import Source, as_typed, decode, parse
from catalog.packs.sources import read_file
from catalog.packs.spots import Origin, Spot, recorded
from catalog.packs.validation import checked
from catalog.packs.values import read_number

# A roster as its schema describes it.
Document = dict[str, Any]
# Marks a force or unit whose choices are all written out. `FRESH` marks an option in one that has just been picked.
EXACT, FRESH = "exact", "fresh"
LONGEST = 4_000_000
MOST_VALUES = 100_000
MOST_IN_A_LINE: int = schemas.schema(schemas.ROSTER)["$defs"]["unit"]["properties"]["count"]["maximum"]


@dataclass(frozen=True, slots=True)
class RosterFile:
    document: Document
    source: Source


def open_roster(path: Path) -> RosterFile:
    return parse_roster(decode(str(path), read_file(path)))


def parse_roster(source: Source) -> RosterFile:
    if len(source.text) > LONGEST:
        raise BadInput(Problem(f"A roster may have at most {LONGEST:,} characters.", source.name))
    data, problems = parse(source, MOST_VALUES)
    return RosterFile(_checked(data, source, problems), source)


def roster_from(data: object) -> Document:
    """A roster that a program has already parsed."""
    return _checked(as_typed(data, MOST_VALUES), Source(""), [])


def _checked(data: object, source: Source, problems: list[Problem]) -> Document:
    if isinstance(data, dict) and data.keys() & {"kinds", "entries", "builds_on"}:
        raise BadInput(source.problem((), "This is a pack, not a roster."))
    document = checked(data, schemas.ROSTER, source, problems)
    for _, limit in Spot(document, Origin(source, problems=problems)).at("limits").items():
        with recorded():
            if limit.value and str(limit.value).lower() != "none" and read_number(limit) < 0:
                limit.complain(f"A limit cannot be below 0, and this one is {limit.value}.")
    if problems:
        raise BadInput(*problems)
    return document
