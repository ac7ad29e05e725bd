"""What a schema does not say about its form: what comes first, what it is called, and which names to offer.

Each table is keyed by `holder.key` or by the key alone. A key with no hint still gets a control.
"""

from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

from armybuilder.printing.icons import icon_names
from catalog.drafts.implied import cost_field
from catalog.drafts.pieces import Data
from catalog.packs.fields import readable
from catalog.packs.games import Game
from catalog.packs.model import Kind
from catalog.packs.words import capitalised

_T = TypeVar("_T")
MOST_OFFERED = 500
HIDDEN = ("$schema", "schema", "release", "pack", "key", "picture")
# These hold unless they are said not to, so a blank is not a no.
TRUE_BY_DEFAULT = ("buyable", "count_down", "homebrew")
# The rest of their form depends on these.
RESHAPING = ("field.type", "change.field", "kind.role")

_COMMON = {
    "about": "name summary credit licence theme colour icon",
    "currency": "name short icon",
    "kind": "name plural role fields",
    "format": "name text limits rules draws",
    "field": "label type",
    "card": "layout subtitle badges stats tables text",
    "art": "file focus credit",
    "limits-item": "default",
    "step": "name",
    "condition": "",
    "combat": "inputs steps dice hit damage",
    "roster": "name format faction units",
    "players": "at_least at_most",
    "sheets": "wounds badges panels",
    "match": "distinct_factions players counts starts_with",
    "rerolls": "attacker defender",
}
_BY_ROLE = {
    "unit": "name fields text art options",
    "option": "name fields text changes",
    "faction": "name fields colour icon text",
    "reference": "name fields text icon",
}
_BY_TYPE = {
    "number": "icon",
    "choice": "choices many",
    "link": "to many",
    "cost": "currency",
    "grid": "over",
    "rows": "columns",
    "table": "dice to",
}
# The order in which their parts make a sentence.
_READING = {
    "rule": "if_taken at_least at_most exactly measured_in based_on of each except per round requires excludes within",
    "option": "group option at_least at_most exactly from default cost",
}
_LABELS = {
    "kind.role": "What these are",
    "kind.group_by": "Group the catalogue by",
    "entry.fields": "Stats",
    "entry.text": "Rules text",
    "entry.options": "Options",
    "field.to": "Links to",
    "field.over": "One number for each",
    "field.many": "Can hold several",
    "card": "Card layout",
    "art.file": "Picture",
    "art.credit": "Artist",
    "draws": "Setup draws",
    "short": "Short name",
    "when": "Only when",
    "if": "Only if",
    "rule.if_taken": "If the army takes",
    "rule.requires": "it must also take",
    "rule.excludes": "it cannot take",
    "rule.of": "of",
    "rule.except": "other than",
    "rule.per": "for every",
    "rule.measured_in": "measured in",
    "rule.based_on": "based on",
    "rule.within": "counted within the",
    "rule.each": "for each of them on its own",
    "change.field": "Stat",
    "change.set": "set to",
    "change.add": "add",
    "change.multiply": "multiply by",
    "change.remove": "take away",
    "change.of": "for all",
    "option.from": "Pick from",
    "option.group": "Heading",
    "condition.taken": "the army has",
    "condition.has": "the unit has",
    "condition.is": "the unit is",
    "condition.faction": "the faction is",
    "condition.format": "the format is",
    "condition.switch": "this switch is on",
    "condition.not": "it is not so that",
    "condition.any": "any of these holds",
    "limits-item.default": "Limit",
}
_UNSET = {
    "kind.role": "Reference",
    "field.type": "Automatic",
    "field.currency": "The one named like the field",
    "limits-item.default": "The players agree on one",
    "theme": "The usual",
    "layout": "To suit the fields",
    "severity": "Error",
    "buyable": "Yes",
}
# Where the schema speaks to those who write files.
_HELP = {
    "colour": "Its colour on cards and pages.",
    "buyable": "No, for a unit that only another brings.",
    "draws": "What is dealt or drawn at random to set the table, in order.",
    "step.count": "How many to draw at random. Left blank, all are taken.",
    "entry.options": "Upgrades and equipment that a player can give it.",
    "option.option": "Pick one that exists, or type a new name. A tag stands for all that have it.",
    "option.cost": "Left blank, it is the option's own cost.",
    "field.type": "What it holds. Automatic is a line of text.",
}
_ONE = {
    "changes": "change",
    "choices": "choice",
    "switches": "switch",
    "from": "option",
    "any": "condition",
    "draws": "step",
    "reference": "section",
    "brings": "unit",
    "cannot": "case",
    "mix": "sort",
    "starts_with": "number",
}
_SOURCES = {
    "words": "of except if_taken requires excludes taken has is only from rolls.from",
    "kinds": "field.to field.over",
    "currencies": "currency measured_in change.cost change.limit",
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
CLOSED = ("kinds", "currencies", "factions", "formats", "fields")
LICENCES = ("CC BY 4.0", "CC BY-SA 4.0", "CC BY-NC 4.0", "CC BY-NC-SA 4.0", "CC0 1.0", "All rights reserved")


def common(name: str, value: Mapping[str, Any], kind: Kind | None) -> list[str]:
    if name == "entry" and kind:
        return _BY_ROLE[kind.role].split()
    return f"{_COMMON.get(name, '')} {_BY_TYPE.get(str(value.get('type')), '') if name == 'field' else ''}".split()


def in_order(name: str, keys: Iterable[str], first: list[str]) -> list[str]:
    order = _READING.get(name, "").split() or first
    return sorted(keys, key=lambda key: order.index(key) if key in order else len(order))


def label(holder: str, key: str) -> str:
    return _hint(_LABELS, holder, key) or capitalised(key.replace("_", " "))


def unset(holder: str, key: str) -> str:
    """What leaving it blank means."""
    return _hint(_UNSET, holder, key) or ""


def help_for(holder: str, key: str) -> str:
    return _hint(_HELP, holder, key) or ""


def one_of(key: str) -> str:
    return _ONE.get(key, key.removesuffix("s").replace("_", " "))


def source(holder: str, key: str) -> str:
    return _hint(_SOURCE_OF, holder, key) or ""


def starters(name: str, game: Game) -> dict[str, Data]:
    """The usual sorts of a thing, each with the keys that it needs."""
    currency = next((currency.name for currency in game.currencies.values()), "")
    option: Data = {"option": ""} | ({"cost": {}} if currency else {})
    sorts: dict[str, dict[str, Data]] = {
        "rule": {
            "a maximum": {"at_most": "", "of": ""},
            "a minimum": {"at_least": "", "of": ""},
            "a share": {"at_most": "1/3", "of": "", "measured_in": currency},
            "one for every…": {"at_most": "1", "of": "", "per": ""},
            "a requirement": {"if_taken": "", "requires": ""},
            "an exclusion": {"if_taken": "", "excludes": ""},
        },
        "change": {
            "a change to a stat": {"field": "", "add": ""},
            "a change to a cost": {"cost": currency, "add": ""},
            "another change": {},
        },
        "option": {
            "an option": option,
            "a pick-one group": {"group": "", "exactly": "1", "from": [option, option]},
            "a group to pick from": {"group": "", "at_most": "2", "from": [option, option]},
        },
        "tables-item": {"a field as a table": {"field": ""}, "a table of stats": {"columns": "", "rows": [{}]}},
        "step": {
            "a draw": {"name": "", "from": "", "count": ""},
            "a number": {"name": "", "number": ""},
            "a note": {"note": ""},
        },
    }
    return sorts.get(name, {})


def following(key: str, value: Data, game: Game) -> Data:
    """What a thing usually needs once its `key` has been given the value that it now has."""
    if key == "type" and value[key] == "table" and "label" in value and not value.get("dice"):
        return {"dice": "d6"}
    if key == "role" and value[key] in ("unit", "option") and not value.get("fields"):
        return {"fields": [cost_field(currency.name) for currency in game.currencies.values()]}
    return {}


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
        case "fields":
            names = [name for each in ([kind] if kind else kinds) for name in readable(each.fields)]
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


def _hint(table: Mapping[str, _T], holder: str, key: str) -> _T | None:
    return table.get(f"{holder}.{key}") or table.get(key)
