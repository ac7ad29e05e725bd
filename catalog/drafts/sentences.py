"""Rules, changes, options and conditions as the sentences that a rulebook would print. Half-made ones read too."""

from collections.abc import Callable
from typing import Any

from catalog.drafts.merging import Clash
from catalog.drafts.pieces import Data, as_list
from catalog.packs.words import capitalised, joined

_BOUNDS = {"at_least": "at least", "at_most": "at most", "exactly": "exactly"}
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
_TESTS = {"is": "the unit is", "faction": "the army is", "format": "the format is"}


def in_words(data: Any) -> str:
    """Any piece of a document on one line."""
    if isinstance(data, dict):
        return ", ".join(f"{key.replace('_', ' ')} {text}" for key, item in data.items() if (text := in_words(item)))
    if isinstance(data, list):
        return ("; " if any(isinstance(item, dict) for item in data) else ", ").join(filter(None, map(in_words, data)))
    return ("yes" if data else "no") if isinstance(data, bool) else str(data or "")


def rule(data: Data) -> str:
    parts = []
    if bounds := _bounds(data):
        subject, share = _any_of(data, "of"), "/" in bounds or "%" in bounds
        if currency := data.get("measured_in"):
            pot = f"the {currency} {'spent' if data.get('based_on') == 'spent' else 'limit'}"
            subject = (f"of {pot}" if share else currency) + (f" on {subject}" if subject else "")
        elif data.get("each"):
            subject = f"of each {subject or 'unit'}"
        elif share:
            subject = f"of the units as {subject or '…'}"
        elif subject.lower() == "unit":
            subject = "units"
        parts.append(_spaced(bounds, subject, _after("other than", data, "except"), _after("for every", data, "per")))
    if data.get("requires"):
        parts.append(f"{joined(as_list(data['requires']))} must be taken too")
    if data.get("excludes"):
        parts.append(f"{_any_of(data, 'excludes')} cannot be taken")
    said = joined(parts) + (" in one unit" if parts and data.get("within") == "unit" else "")
    said = said or (f'say "{data["message"]}"' if data.get("message") else "")
    cause = f"if {_any_of(data, 'if_taken')} is taken, " if data.get("if_taken") else ""
    softly = f" (only a {data['severity']})" if data.get("severity") in ("warning", "note") else ""
    return _sentence(_spaced(cause + said, _when(data)) + softly) if said or cause else ""


def change(data: Data) -> str:
    targets = {"field": "{}", "cost": "the {} cost", "limit": "the {} limit"}
    target = next((form.format(data[key].replace("_", " ")) for key, form in targets.items() if data.get(key)), "…")
    forms = {"set": "set {0} to {1}", "add": "add {1} to {0}", "multiply": "multiply {0} by {1}"}
    forms["remove"] = "take {1} from {0}"
    doing = [form.format(target, text) for key, form in forms.items() if (text := in_words(data.get(key)))]
    doing += [f"give the tag {data['tag']}"] if data.get("tag") else []
    rest = {"of": "for all", "except": "other than", "rows": "in rows where", "for_each": "for every"}
    rest |= {"copy": "copying the row where", "at_least": "down to", "at_most": "up to"}
    return _sentence(_spaced(joined(doing), *(_after(words, data, key) for key, words in rest.items()), _when(data)))


def option(data: Data) -> str:
    price = joined(f"{amount} {currency}" for currency, amount in data.get("cost", {}).items() if amount)
    ending = _spaced(price and f"for {price}", _after("starting with", data, "default"), _when(data))
    if data.get("option") or not (data.get("from") or data.get("group") or _bounds(data)):
        return _sentence(_spaced(data.get("option", ""), _bounds(data) and f"({_bounds(data)})", ending))
    names = [
        item if isinstance(item, str) else item.get("option") or item.get("group") for item in data.get("from", ())
    ]
    picks = f"pick {_bounds(data) or 'any'} of {joined(filter(None, names), 'or') or '…'}"
    return _sentence(_spaced(f"{data['group']}:" if data.get("group") else "", picks, ending))


def condition(data: Any) -> str:
    if isinstance(data, list):
        return joined(filter(None, map(condition, data)))
    if not isinstance(data, dict) or data.get("reads"):
        return str(data["reads"]) if data else ""
    amount = _spaced(_bounds(data), data.get("measured_in", ""))
    holders = {"taken": "the army", "has": "the unit"}
    parts = [
        _spaced(who, "has", amount and f"{amount} of", _any_of(data, key))
        for key, who in holders.items()
        if data.get(key)
    ]
    parts += [f"the army has {amount}"] if amount and not parts else []
    parts += [_after(words, data, key) for key, words in _TESTS.items()]
    parts += [(switch := _any_of(data, "switch")) and f"{switch} is on", data.get("formula", "")]
    parts += [(denied := condition(data.get("not"))) and f"it is not so that {denied}"]
    parts += [joined(filter(None, map(condition, data.get("any", ()))), "or")]
    return joined(str(part) for part in parts if part)


def field(data: Data) -> str:
    names = ", ".join(
        str(each.get("name") or each.get("label", "")) if isinstance(each, dict) else each
        for each in data.get("choices") or data.get("columns", ())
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
    return f"{data.get('label', '…')}: {implied or FIELD_TYPES.get(data.get('type', 'text'), '').lower()}"


def clash(found: Clash) -> str:
    done = "deleted this" if found.theirs is None else f'made this "{in_words(found.theirs)[:300]}"'
    return f"Another author {done} meanwhile. Yours is shown; save again to keep it."


SAYERS: dict[str, Callable[[Any], str]] = {
    "rule": rule,
    "change": change,
    "option": option,
    "condition": condition,
    "field": field,
}


def _bounds(data: Data) -> str:
    return joined(f"{words} {data[key]}" for key, words in _BOUNDS.items() if data.get(key))


def _any_of(data: Data, key: str) -> str:
    return joined(map(str, as_list(data.get(key))), "or")


def _after(words: str, data: Data, key: str) -> str:
    return f"{words} {_any_of(data, key)}" if data.get(key) else ""


def _when(data: Data) -> str:
    return (said := condition(data.get("when"))) and f"when {said}"


def _spaced(*parts: str) -> str:
    return " ".join(filter(None, parts))


def _sentence(text: str) -> str:
    return text and capitalised(text) + "."
