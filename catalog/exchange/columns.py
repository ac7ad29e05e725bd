"""Matches headings to what an entry can hold, and names them again on the way out."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal

from catalog.engine.numbers import parse_number
from catalog.exchange.headings import KEYS, squeezed, usual_meaning, words_for
from catalog.exchange.listings import Listing
from catalog.packs.games import Game
from catalog.packs.model import Field, Kind
from catalog.packs.values import rolls_of
from catalog.packs.words import capitalised

IGNORE = "ignore"
NEW = "new"
AGAINST = re.compile(r"(?:vs?|versus|against)\b\.?\s*", re.IGNORECASE)

How = Literal["label", "alias", "mapping", "position", "worked out", "ignored", "unknown"]
_ANNOTATED = re.compile(r"(.+?)\s*[(\[][^()\[\]]*[)\]]")
_ENTRY = "Entry "


@dataclass(frozen=True, slots=True)
class Target:
    """One of an entry's own keys, or a field by its id. `part` is one cell of a grid, or one row of a table."""

    key: str = ""
    field: str = ""
    part: str = ""


@dataclass(frozen=True, slots=True)
class Column:
    index: int
    heading: str
    target: Target | None
    how: How


def targets(game: Game, kind: Kind) -> dict[str, Target]:
    """All that a column can hold, by the heading that an export gives it. These are also a mapping's choices."""
    words = _words(game, kind)

    def heading(target: Target, *choices: str) -> str:
        return next((word for word in choices if words.get(squeezed(word), (None,))[0] == target), choices[-1])

    found = {heading(Target(k), capitalised(words_for(k)[0]), _ENTRY + k): Target(k) for k in KEYS}
    for field in kind.fields.values():
        label = heading(Target(field=field.id), field.label, field.id)
        if not field.formula:
            found[label] = Target(field=field.id)
            found |= {f"{label}: {part}": Target(field=field.id, part=part) for part in _parts(game, field)}
    return found


def matched(game: Game, kind: Kind, listing: Listing, mapping: Mapping[str, str]) -> list[Column]:
    """`mapping` is keyed by squeezed headings."""
    words = _words(game, kind)
    columns = []
    for index, heading in enumerate(listing.headings):
        word = mapping.get(squeezed(heading), NEW)
        target, how = _find(words, kind, heading if squeezed(word) == NEW else word)
        if squeezed(word) == IGNORE:
            target, how = None, "ignored"
        elif target and target.field and kind.fields[target.field].formula:
            target, how = None, "worked out"
        elif target and squeezed(word) != NEW:
            how = "mapping"
        columns.append(Column(index, heading, target, how))
    return _with_a_name(_without_weaker_rivals(columns), listing, mapping)


def _parts(game: Game, field: Field) -> list[str]:
    return [entry.name for entry in game.by_kind[field.to]] if field.type == "grid" else []


def _words(game: Game, kind: Kind) -> dict[str, tuple[Target, How]]:
    """Each line outranks those above it."""
    fields = list(kind.fields.values())
    grids = [field for field in fields if field.type == "grid" and not field.formula]
    ranked: list[tuple[str, Target, How]] = []
    for grid in grids:
        starts = [grid.label, grid.short, grid.id, *grid.aliases, *([""] if len(grids) == 1 else [])]
        for entry in game.by_kind[grid.to]:
            part = Target(field=grid.id, part=entry.name)
            names = (entry.short, *entry.item.names)
            ranked += [(f"{start} {vs} {n}", part, "label") for start in starts for vs in ("", "vs") for n in names]
    ranked += [(word, Target(key), "alias") for key in KEYS for word in words_for(key)]
    ranked += [(word, Target("name"), "alias") for word in (kind.name, kind.plural, f"{kind.name} name")]
    ranked += [(word, Target(key), "label") for key in KEYS for word in (words_for(key)[0], _ENTRY + key)]
    for field in fields:
        currency = [game.currencies[field.currency].name] if field.currency else []
        ranked += [(word, Target(field=field.id), "alias") for word in (*currency, field.short, *field.aliases)]
    ranked += [(field.label, Target(field=field.id), "label") for field in fields]
    ranked += [(field.id, Target(field=field.id), "label") for field in fields]
    return {squeezed(word): (target, how) for word, target, how in ranked}


def _find(words: Mapping[str, tuple[Target, How]], kind: Kind, heading: str) -> tuple[Target | None, How]:
    if found := words.get(squeezed(heading)):
        return found
    if (bare := _ANNOTATED.fullmatch(heading)) and (found := words.get(squeezed(bare[1]))):
        return found[0], "alias"
    tables = [field for field in kind.fields.values() if field.type == "table"]
    label, _, rolls = heading.replace(":", " ").rpartition(" ")
    for table in tables if rolls_of(rolls) else ():
        if squeezed(label) == squeezed(table.label) or (not label and len(tables) == 1):
            return Target(field=table.id, part=rolls), "label"
    return None, "unknown"


def _without_weaker_rivals(columns: list[Column]) -> list[Column]:
    """`Unit` is the name only where there is no `Name`."""

    def rank(column: Column) -> int:
        return ("mapping", "label", "alias").index(column.how)

    best: dict[Target, int] = {}
    for column in columns:
        if column.target:
            best[column.target] = min(rank(column), best.get(column.target, rank(column)))
    return [replace(c, target=None, how="unknown") if c.target and rank(c) > best[c.target] else c for c in columns]


def _with_a_name(columns: list[Column], listing: Listing, mapping: Mapping[str, str]) -> list[Column]:
    """Failing a heading for them, the names are the first column of words, unless that is something else."""
    if listing.title or any(column.target == Target("name") for column in columns):
        return columns
    for column in columns:
        if column.target == Target("id") or all(parse_number(t) is not None for t in listing.texts(column.index)):
            continue
        if column.how == "unknown" and squeezed(column.heading) not in mapping and not usual_meaning(column.heading):
            columns[column.index] = replace(column, target=Target("name"), how="position")
        break
    return columns
