"""The drop-down filters above a list of entries."""

from collections.abc import Sequence
from dataclasses import dataclass

from catalog.packs.building import value_tags
from catalog.packs.display import shown
from catalog.packs.fields import field_named
from catalog.packs.games import Game
from catalog.packs.model import Entry, Field, Kind

MOST_FILTERS = 4


@dataclass(frozen=True, slots=True)
class Filter:
    """`choices` are tags with their names."""

    label: str
    choices: list[tuple[str, str]]


def filters_for(game: Game, kind: Kind, entries: Sequence[Entry]) -> list[Filter]:
    """One for each choice or link field by which these entries differ."""
    filters = []
    for field in kind.fields.values():
        if field.type in ("choice", "link") and not field.hidden:
            used = {
                tag for entry in entries if entry.kind is kind for tag in value_tags(game, field, entry.stats[field.id])
            }
            choices = [(tag, name) for tag, name in _choices(game, field) if tag in used]
            if len(choices) > 1:
                filters.append(Filter(field.label, choices))
    return filters[:MOST_FILTERS]


def heading(entry: Entry) -> str:
    """What an entry is listed under: its first value of the kind's `group_by`, else its kind."""
    if not (spot := entry.kind.item.at("group_by")):
        return entry.kind.plural
    value = entry.stats[field_named(entry.kind.fields, spot.value, spot).id]
    return shown(value[0] if isinstance(value, tuple) and value else value) or entry.kind.plural


def _choices(game: Game, field: Field) -> list[tuple[str, str]]:
    if field.type == "choice":
        return [(choice.tag, choice.name) for choice in field.choices]
    return [(entry.ref, entry.name) for entry in game.by_kind[field.to]]
