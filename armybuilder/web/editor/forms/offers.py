"""The names that a control offers, which come from the pack being edited."""

from collections.abc import Iterable
from typing import Any

from armybuilder.printing.icons import icon_names
from armybuilder.web.editor.forms.hints import hint
from catalog.packs.games import Game
from catalog.packs.model import Field, Kind
from catalog.play.declarations import unit_fields

MOST_OFFERED = 500
_SOURCES = {
    "words": "of except if_taken requires excludes taken has is only from rolls.from",
    "kinds": "field.to field.over",
    "currencies": "currency measured_in change.cost change.limit",
    "stats": "change.field",
    "tables": "rolls.table",
    "fields": "field group_by subtitle stats card.text emblem rows-item.fields wounds sort_by",
    "units": "brings-item.unit units-item.unit",
    "options": "option",
    "factions": "faction allies",
    "formats": "format",
    "switches": "switch with",
    "licences": "licence",
    "dice": "dice",
    "icons": "icon",
}
_SOURCE_OF = {key: source for source, keys in _SOURCES.items() for key in keys.split()}
# Nothing else would do in their place, so they are picked and not typed.
CLOSED = ("kinds", "currencies", "factions", "formats", "fields", "stats", "tables")
LICENCES = ("CC BY 4.0", "CC BY-SA 4.0", "CC BY-NC 4.0", "CC BY-NC-SA 4.0", "CC0 1.0", "All rights reserved")


def source(holder: str, key: str) -> str:
    return hint(_SOURCE_OF, holder, key)


def offered(game: Game, source: str, kind: Kind | None) -> list[str]:
    """`kind` is the one whose fields are meant, if that is known."""
    kinds = list(game.kinds.values())
    fields = [field for each in kinds for field in each.fields.values()]
    match source:
        case "words" | "options":
            wanted = [each for each in kinds if source == "words" or each.role == "option"]
            fields = [field for each in wanted for field in each.fields.values()]
            entries = [entry for each in wanted for entry in game.by_kind[each.id]]
            terms = [(each.name, each.item.ref) for each in wanted]
            terms += [(choice.name, choice.tag) for field in fields for choice in field.choices]
            terms += [(field.label, f"flag/{field.id}") for field in fields if field.type == "flag"]
            terms += [(tag, f"tag/{tag}") for entry in entries for tag in entry.item.at("tags").texts()]
            terms += [(entry.name, entry.ref) for entry in entries]
            names = [name if len(game.vocabulary.meanings(name)) == 1 else tag for name, tag in terms[:MOST_OFFERED]]
        case "kinds":
            names = [each.name for each in kinds]
        case "currencies":
            names = [currency.name for currency in game.currencies.values()]
        case "fields" | "stats" | "tables":
            names = list(labelled(game, source, kind))
        case "units":
            names = [entry.name for entry in game.with_role("unit")]
        case "factions":
            names = [entry.name for entry in game.with_role("faction")]
        case "formats":
            names = [format.name for format in game.formats.values()]
        case "switches":
            names = [switch.name for format in game.formats.values() for switch in format.switches]
        case _:
            names = list({"licences": LICENCES, "dice": ("d6", "2d6", "d66"), "icons": icon_names()}.get(source, ()))
    return list(dict.fromkeys(names))[:MOST_OFFERED]


def by_name(game: Game, word: Any) -> Any:
    """A document may name an entry by its ref. Its author knows it by its name, if no other has that."""
    entry = game.entries.get(word) if isinstance(word, str) else None
    return entry.name if entry and len(game.vocabulary.meanings(entry.name)) == 1 else word


def labelled(game: Game, source: str, kind: Kind | None) -> dict[str, str]:
    """A document names a field by its id, but its author knows it by its label."""
    kinds = game.kinds.values()
    match source:
        case "fields":
            return _with_columns(field for each in ([kind] if kind else kinds) for field in each.fields.values())
        case "stats":
            fields = (field for each in kinds if each.role in ("unit", "option") for field in each.fields.values())
            return _with_columns(f for f in fields if f.type not in ("cost", "limit", "table") and not f.formula)
        case "tables":
            return _tables(game)
    return {}


def _with_columns(fields: Iterable[Field]) -> dict[str, str]:
    found = {}
    for field in fields:
        found[field.id] = field.label
        found |= {f"{field.id}.{column.id}": f"{field.label}: {column.label}" for column in field.columns.values()}
    return found


def _tables(game: Game) -> dict[str, str]:
    """What a figure could roll on: a table of its own, of what it links to, or of one entry that all share."""
    tables = [(kind, field) for kind in game.kinds.values() for field in kind.fields.values() if field.type == "table"]
    links = [field for field in unit_fields(game).values() if field.type == "link" and not field.many]
    found = {table.id: f"Its own {table.label}" for kind, table in tables if kind.role == "unit"}
    for kind, table in tables:
        found |= {f"{k.id}.{table.id}": f"Its {k.label.lower()}'s {table.label}" for k in links if k.to == kind.id}
    for kind, table in tables:
        found.setdefault(table.id, f"One {kind.name.lower()}'s {table.label}, for all")
    return found
