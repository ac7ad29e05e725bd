"""The part of the format that can be evaluated. Anything else is listed on import, and leaves a roster unverified."""

from catalog.engine.definitions import Limit, Operation, Wording
from catalog.engine.findings import Severity
from catalog.packs.imported.elements import Element, number
from catalog.packs.problems import quoted

COMPARISONS = ("atLeast", "atMost", "greaterThan", "lessThan", "equalTo", "notEqualTo", "always", "never")
ARITHMETIC: dict[str, Operation] = {
    "increment": "add",
    "decrement": "add",
    "multiply": "multiply",
    "divide": "multiply",
    "floor": "at_least",
    "ceil": "at_most",
}
WORDING: dict[str, Operation] = {"set": "set", "append": "append", "prepend": "prepend", "replace": "replace"}
_TYPES = {
    "modifier": {*ARITHMETIC, *WORDING, "add", "remove", "set-primary", "unset-primary"},
    "condition": {*COMPARISONS, "instanceOf", "notInstanceOf", "before"},
    "localConditionGroup": set(COMPARISONS),
    "conditionGroup": {"", "and", "or", "not", "count"},
    "constraint": {"min", "max", "exactly"},
}
_WORDS = {"localConditionGroup": "local condition group", "conditionGroup": "condition group"}
CHECKED = frozenset({*_TYPES, "association", "repeat"})


def unsupported(element: Element) -> str:
    """What it is called, if it cannot be evaluated."""
    tag, type = element.tag, element["type"]
    if tag == "association":
        return "an association between selections"
    if tag in _TYPES and type not in _TYPES[tag]:
        return f"a {_WORDS.get(tag, tag)} of the type {quoted(type)}"
    if tag == "constraint" and element.flag("negative"):
        return "a negative constraint"
    if tag in ("constraint", "repeat", "condition") and element["value"] and number(element["value"]) is None:
        return f'a {tag} with the value "{element["value"][:40]}"'
    return ""


def reason(what: str) -> str:
    return f"it uses {what}, which is not supported"


def unchecked(name: str, what: str, owner: str) -> Limit:
    """Stands for a rule that cannot be evaluated. `owner` is the tag of the element that has it."""
    message = f"{name}: a rule cannot be checked, because {reason(what)}."
    unchosen = owner not in ("selectionEntry", "forceEntry")
    return Limit("unsupported", Wording(name), severity=Severity.UNVERIFIED, message=message, unchosen=unchosen)
