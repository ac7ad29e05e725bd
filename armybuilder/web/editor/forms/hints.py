"""What a schema does not say about its form: what comes first, what it is called, and what it starts with.

Each table is keyed by `holder.key` or by the key alone. A key with no hint still gets a control.
"""

from collections.abc import Iterable, Mapping
from typing import Any

from catalog.drafts.implied import cost_field
from catalog.drafts.pieces import Data
from catalog.packs.games import Game
from catalog.packs.model import Kind
from catalog.packs.words import capitalised

HIDDEN = ("$schema", "schema", "release", "pack", "key", "picture", "source")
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
    "rolls": "name table from",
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
    "number": "unit icon",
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
    "field.unit": "Written after it",
    "field.prefix": "Written before it",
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
    "change.set": "Set to",
    "change.add": "Add",
    "change.multiply": "Multiply by",
    "change.remove": "Take away",
    "change.of": "For all",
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
    "limits-item.per": "For each",
    "rolls.of": "Who rolls",
    "rolls.except": "Who does not",
    "rolls.table": "Each figure rolls on",
    "rolls.from": "Whose table, if all share one",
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
    "field.unit": 'Such as + for 4+, or " for inches.',
    "field.to": "The kind of entry that it names. A table with none has plain text for its results.",
    "entry.art": "A picture for its card.",
    "icon": "A small drawing, such as a sword or a heart.",
    "format.limits": "The most that an army may spend. A currency with no limit here can be spent freely.",
    "limits-item.default": "What an army starts with. Its player can give another.",
    "limits-item.amount": "For a limit that follows another: 2, in 2 supply for each 1 slot.",
    "limits-item.per": "The limit that it follows: 1 slot.",
    "change.field": "On an option, it is the stat of the unit that takes it.",
    "change.add": "A number such as 2 or -1, or what a list gains.",
    "change.set": "Its new value. Text after = is a formula.",
    "change.remove": "What a list loses.",
    "rolls.table": 'A table is a field of the type "A dice table". Add one under Kinds and fields.',
    "rolls.from": "Leave it blank if each unit has, or links to, its own.",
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


def common(name: str, value: Mapping[str, Any], kind: Kind | None) -> list[str]:
    if name == "entry" and kind:
        return _BY_ROLE[kind.role].split()
    return f"{_COMMON.get(name, '')} {_BY_TYPE.get(str(value.get('type')), '') if name == 'field' else ''}".split()


def in_order(name: str, keys: Iterable[str], first: list[str]) -> list[str]:
    order = _READING.get(name, "").split() or first
    return sorted(keys, key=lambda key: order.index(key) if key in order else len(order))


def label(holder: str, key: str) -> str:
    return hint(_LABELS, holder, key) or capitalised(key.replace("_", " "))


def unset(holder: str, key: str) -> str:
    """What leaving it blank means."""
    return hint(_UNSET, holder, key)


def help_for(holder: str, key: str) -> str:
    return hint(_HELP, holder, key)


def one_of(key: str) -> str:
    return _ONE.get(key, key.removesuffix("s").replace("_", " "))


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
            "some other change": {},
        },
        "option": {
            "an option": option,
            "a pick-one group": {"group": "", "exactly": "1", "from": [option, option]},
            "a group to pick from": {"group": "", "at_most": "2", "from": [option, option]},
        },
        "tables-item": {"a field as a table": {"field": ""}, "a table of stats": {"columns": "", "rows": [{}]}},
        "step": {
            "a draw": {"name": "", "from": "", "count": ""},
            "a deal to each player": {"name": "", "from": "", "per_player": "1"},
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


def hint(table: Mapping[str, str], holder: str, key: str) -> str:
    return table.get(f"{holder}.{key}") or table.get(key, "")
