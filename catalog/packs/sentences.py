"""Rules, changes, options, conditions and fields as a rulebook would print them. Half-made ones read too.

Each takes what fits the schema, as its author wrote it. `owner` names the unit or option that has it.
"""

import re
from collections.abc import Mapping
from typing import Any

from catalog.packs.words import capitalised, joined

Data = Mapping[str, Any]
FIELD_TYPES = {
    "number": "A number",
    "text": "A line of text",
    "prose": "Rules text",
    "flag": "Yes or no",
    "choice": "A choice from a list",
    "link": "A link to other entries",
    "cost": "A cost",
    "limit": "The most in one army",
    "grid": "A number for each entry of a kind",
    "rows": "Rows, such as weapons",
    "table": "A dice table",
}
_BOUNDS = {"at_least": "at least", "at_most": "at most", "exactly": "exactly"}
_TESTS = {"is": "the unit is", "faction": "the army is", "format": "the format is"}
_TARGETS = {"field": "{}", "cost": "the {} cost", "limit": "the {} limit"}
_OPERATIONS = {
    "set": "set {target} to {value}",
    "remove": "take {value} from {target}",
    "add": "add {value} to {target}",
    "multiply": "multiply {target} by {value}",
}
_FURTHER = {
    "rows": " in rows where",
    "copy": " on a copy of the row where",
    "for_each": " for every",
    "at_least": ", down to",
    "at_most": ", up to",
}
# The `kind/` that tells apart two meanings of a word. A reader does not need it.
_GROUP = re.compile(r"^[a-z][a-z_-]*/(?=\w)")
_UNSAID = "…"


def in_words(data: Any) -> str:
    """Any piece of a document on one line."""
    if isinstance(data, dict):
        return ", ".join(f"{key.replace('_', ' ')} {text}" for key, item in data.items() if (text := in_words(item)))
    if isinstance(data, list):
        return ("; " if any(isinstance(item, dict) for item in data) else ", ").join(filter(None, map(in_words, data)))
    return ("yes" if data else "no") if isinstance(data, bool) else "" if data is None else str(data)


def rule(data: Data, owner: str = "") -> str:
    parts = [_count(data, owner)] if _bounds(data) else []
    if required := _names(data, "requires"):
        parts.append(f"{joined(required)} must be taken{' too' * bool(owner or data.get('if_taken'))}")
    if data.get("excludes"):
        parts.append(f"{joined(_names(data, 'excludes'))} cannot be taken")
    said = joined(parts) + (" in the same unit" if parts and data.get("within") == "unit" else "")
    said = said or (f'say "{data["message"]}"' if data.get("message") else "")
    cause = f"if {_any_of(data, 'if_taken')} is taken, " if data.get("if_taken") else ""
    softly = f" (only a {data['severity']})" if data.get("severity") in ("warning", "note") else ""
    return _sentence(_spaced(cause + (said or _UNSAID), _when(data)) + softly) if said or cause else ""


def change(data: Data) -> str:
    targets = (
        form.format(re.sub("[_.]", " ", data[key])) for key, form in _TARGETS.items() if data.get(key) is not None
    )
    target = next(targets, _UNSAID)
    doing = [_operation(key, target, data[key]) for key in _OPERATIONS if in_words(data.get(key))]
    doing += [f"give the tag {data['tag']}"] if data.get("tag") else []
    further = "".join(f"{words} {data[key]}" for key, words in _FURTHER.items() if in_words(data.get(key)))
    said = _spaced(joined(doing), _after("for each", data, "of"), _after("other than", data, "except")) + further
    return _sentence(_spaced(said.lstrip(", "), _when(data)))


def option(data: Data | str) -> str:
    if isinstance(data, str):
        data = {"option": data}
    price = joined(f"{amount} {currency}" for currency, amount in data.get("cost", {}).items() if in_words(amount))
    if data.get("option") or not (data.get("from") or data.get("group") or _bounds(data)):
        said = _spaced(_any_of(data, "option"), _bounds(data) and f"({_bounds(data)})", price and f"for {price}")
    else:
        members = [m.get("option") or m.get("group") if isinstance(m, dict) else m for m in _all(data, "from")]
        picks = f"pick {_bounds(data) or 'any'} from {_any_of({'from': members}, 'from') or _UNSAID}"
        said = f"{data['group']}: {picks}" if data.get("group") else picks
    default = joined(_names(data, "default"))
    return _sentence(_spaced(said + (default and f", starting with {default}"), _when(data)))


def condition(data: Any, denied: bool = False) -> str:
    """To follow "when"."""
    if not data:
        return ""
    if isinstance(data, list):
        return joined(filter(None, (condition(inner, denied) for inner in data)), "or" if denied else "and")
    if data.get("reads"):
        return _claim(data["reads"], denied)
    no = " not" * denied
    parts = [_holding(who, data, key, denied) for key, who in (("taken", "army"), ("has", "unit")) if data.get(key)]
    parts += [_holding("army", data, "taken", denied)] if _bounds(data) and not parts else []
    parts += [_after(words + no, data, key) for key, words in _TESTS.items()]
    parts += [(switch := _any_of(data, "switch")) and f"{switch} is{no} on"]
    parts += [(formula := in_words(data.get("formula"))) and _claim(formula, denied)]
    parts += [condition(data.get("not"), not denied)]
    parts += [
        joined(filter(None, (condition(inner, denied) for inner in _all(data, "any"))), "and" if denied else "or")
    ]
    return joined(filter(None, parts), "or" if denied else "and")


def field(data: Data) -> str:
    names = ", ".join(
        str(each.get("name") or each.get("label", "")) if isinstance(each, dict) else each
        for each in _all(data, "choices") or _all(data, "columns")
    )
    sorts = {
        "formula": f"worked out as {data.get('formula')}",
        "dice": f"a {data.get('dice')} table",
        "over": f"a number for each {data.get('over')}",
        "columns": f"rows of {names}",
        "choices": f"{'any' if data.get('many') else 'one'} of {names}",
        "to": f"{'links' if data.get('many') else 'a link'} to {data.get('to')}",
        "currency": f"a cost in {data.get('currency')}",
    }
    implied = next((words for key, words in sorts.items() if data.get(key)), "")
    return f"{data.get('label', _UNSAID)}: {implied or FIELD_TYPES.get(data.get('type', 'text'), '').lower()}"


def _count(data: Data, owner: str) -> str:
    bounds = _bounds(data)
    subject = _any_of(data, "of") or owner
    subject = "" if subject.lower() in ("unit", "units") else subject
    share = ("/" in bounds or "%" in bounds) and not data.get("per")
    spent = data.get("based_on") == "spent"
    if currency := data.get("measured_in"):
        on = _spaced("on", "each" * bool(data.get("each")), subject or ("unit" if data.get("each") else "units"))
        counted = _spaced(
            f"of the {currency} {'spent' if spent else 'limit'}" if share else currency,
            on * bool(subject or data.get("except") or data.get("each")),
        )
    elif share:
        counted = f"of the units {'may' if bounds.startswith('at most') else 'must'} be {subject or _UNSAID}"
    elif data.get("each"):
        counted = f"of each {subject or 'unit'}"
    else:
        counted = subject or ("unit" if bounds.endswith(" 1") else "units")
    if bounds == "at most 0" and not currency and not data.get("each"):
        bounds = "no"
    per = data.get("per") and f"for every {data['per']}{' spent' * spent}{', rounded up' * (data.get('round') == 'up')}"
    return _spaced(bounds, counted, _after("other than", data, "except"), per or "")


def _operation(key: str, target: str, value: Any) -> str:
    text = in_words(value).removeprefix("=")
    if key == "add" and re.fullmatch(r"-[\d./]+", text):
        key, text = "remove", text[1:]
    text = f"({text})" if isinstance(value, dict) else f'"{text}"' if text.endswith(".") else text
    return _OPERATIONS[key].format(target=target, value=text)


def _holding(who: str, data: Data, key: str, denied: bool) -> str:
    names, currency = _any_of(data, key), data.get("measured_in")
    if not (bounds := _bounds(data)):
        return f"the {who} has {'no ' * denied}{names}"
    what = " of ".join(filter(None, (currency, names)))
    return _spaced(f"the {who}", "does not have" if denied else "has", bounds, what)


def _claim(text: str, denied: bool) -> str:
    return f"it is not so that {text}" if denied else text


def _bounds(data: Data) -> str:
    given = {words: text for key, words in _BOUNDS.items() if (text := in_words(data.get(key)))}
    if list(given) == ["at least", "at most"]:
        return f"from {given['at least']} to {given['at most']}"
    return joined(f"{words} {text}" for words, text in given.items())


def _all(data: Data, key: str) -> list[Any]:
    """One item may stand for a list."""
    value = data.get(key)
    return [item for item in (value if isinstance(value, list) else [value]) if item]


def _names(data: Data, key: str) -> list[str]:
    return [_GROUP.sub("", str(word)) for word in _all(data, key)]


def _any_of(data: Data, key: str) -> str:
    return joined(_names(data, key), "or")


def _after(words: str, data: Data, key: str) -> str:
    return f"{words} {_any_of(data, key)}" if data.get(key) else ""


def _when(data: Data) -> str:
    return (said := condition(data.get("when"))) and f"when {said}"


def _spaced(*parts: str) -> str:
    return " ".join(filter(None, parts))


def _sentence(text: str) -> str:
    return text and capitalised(text) + "." * (not text.endswith(('."', _UNSAID)))
