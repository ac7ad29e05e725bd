"""Compiles modifiers to the engine's effects."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

from catalog.engine.definitions import HEADING, Aspect, Effect, Limit, Operation, Splice, Wording
from catalog.engine.findings import Severity
from catalog.engine.numbers import Number, exact
from catalog.engine.queries import SELF, AllOf, Is, Predicate, Quantity, Query, Ratio, Unreadable
from catalog.packs.imported.codex import GROUP
from catalog.packs.imported.conditions import Conditions
from catalog.packs.imported.elements import Element, number
from catalog.packs.imported.support import ARITHMETIC, WORDING, reason, unchecked, unsupported
from catalog.packs.problems import quoted

HIDDEN = "not available in this army as it stands"
LABELS = ("name", "page", "annotation", "description", "readme", "defaultAmount")
_MESSAGES = {"error": Severity.ERROR, "warning": Severity.WARNING, "info": Severity.NOTE}
_TAGGING: dict[str, Operation] = {"add": "add", "remove": "remove", "set-primary": "set", "unset-primary": "remove"}
_STEPS = ("self", "entries", "forces", "recursive", "")


@dataclass(frozen=True, slots=True)
class _Modifier:
    """With the conditions and repeats of the groups around it."""

    element: Element
    when: Predicate | None
    repeat: Quantity | None


def compiled(conditions: Conditions, holder: Element, owner: str, name: str) -> tuple[list[Effect], list[Limit]]:
    """The effects of an entry, group, force or category, and the messages that it can raise."""
    effects, messages = [], []
    for modifier in _flattened(conditions, holder, owner, [], None):
        element = modifier.element
        if (what := unsupported(element)) and _is_wordy(element):
            messages.append(replace(unchecked(name, what, owner), when=modifier.when))
        elif element["field"] in _MESSAGES:
            text = element["value"].replace("{this}", name).strip()
            messages.append(
                Limit(
                    id=element["field"],
                    wording=Wording(name),
                    when=modifier.when,
                    severity=_MESSAGES[element["field"]],
                    message=text if name in text else f"{name}: {text}",
                    unchosen=owner in (GROUP, "categoryEntry"),
                    waivable=True,
                )
            )
        else:
            effects.append(_aimed(conditions, element, _effect(conditions, modifier), owner))
    return effects, messages


def for_details(conditions: Conditions, holder: Element) -> list[Effect]:
    """The effects of a profile or rule on its own texts, `hidden` among them."""
    return [_on_text(conditions, m, "detail") for m in _flattened(conditions, holder, "selectionEntry", [], None)]


def _is_wordy(element: Element) -> bool:
    """A cost or a limit raises its own doubt, when it is worked out. Nothing else would."""
    return element["field"] in ("hidden", "category", *LABELS, *_MESSAGES) or _profiles(element) is not None


def _flattened(
    conditions: Conditions, holder: Element, owner: str, outer: list[Predicate], times: Quantity | None
) -> Iterator[_Modifier]:
    for element in holder.all("modifiers", "modifierGroups"):
        tests = outer + conditions.when(element, owner)
        repeat = conditions.repeat(element, owner)
        if times is not None:
            repeat = times if repeat is None else Ratio(times, Ratio(1, repeat))
        if element.tag == "modifierGroup":
            yield from _flattened(conditions, element, owner, tests, repeat)
        else:
            yield _Modifier(
                element, None if not tests else tests[0] if len(tests) == 1 else AllOf(tuple(tests)), repeat
            )


def _effect(conditions: Conditions, modifier: _Modifier) -> Effect:
    element, when, repeat = modifier.element, modifier.when, modifier.repeat
    field, type, value = element["field"], element["type"], element["value"]
    if _profiles(element) is not None:
        return replace(_on_text(conditions, modifier, "detail"), column=_profiles(element))
    if field in LABELS:
        return _on_text(conditions, modifier, "label")
    if field == "hidden":
        return Effect("hidden", "", "set", HIDDEN if element.flag("value") else "", when=when, repeat=repeat)
    if field == "category" and type in _TAGGING:
        tag = HEADING + value if type == "unset-primary" else value
        return Effect("tag", tag, _TAGGING[type], when=when, repeat=repeat)
    amount: Quantity | None = _amount(element)
    if amount is None or (type != "set" and type not in ARITHMETIC):
        amount = Unreadable(reason(unsupported(element) or f"a modifier that would {type} {quoted(value)} as a number"))
    currency = conditions.currencies.get(field)
    aspect: Aspect = "cost" if currency else "limit"
    return Effect(aspect, currency or field, ARITHMETIC.get(type, "set"), quantity=amount, when=when, repeat=repeat)


def _on_text(conditions: Conditions, modifier: _Modifier, aspect: Aspect) -> Effect:
    element, type = modifier.element, modifier.element["type"]
    position = number(element["position"])
    # New Recruit changes the number in "3+". BattleScribe leaves that text alone.
    anywhere = conditions.codex.new_recruit or element["affects"]
    splice = Splice(
        element.attributes.get("join", " "),
        element["arg"],
        int(position) if position is not None else 0 if anywhere else None,
    )
    effect = Effect(aspect, element["field"], "set", when=modifier.when, repeat=modifier.repeat, splice=splice)
    if type in WORDING:
        return replace(effect, operation=WORDING[type], value=element["value"])
    if type in ARITHMETIC:
        return replace(effect, operation=ARITHMETIC[type], value=_amount(element) or 0)
    return replace(effect, quantity=Unreadable(reason(unsupported(element) or f'"{type}" on text')))


def _amount(element: Element) -> Number | None:
    value = number(element["value"])
    if value is None or element["type"] not in ("decrement", "divide"):
        return value
    return -value if element["type"] == "decrement" else exact(1 / Fraction(value)) if value else None


def _profiles(element: Element) -> str | None:
    """The type of the profiles that it is for: empty for all of them, and None if it is not for profiles."""
    _, found, type = f".{element['affects']}.".partition(".profiles.")
    return type.removesuffix(".") if found else None


def _aimed(conditions: Conditions, element: Element, effect: Effect, owner: str) -> Effect:
    if not element["scope"] and not element["affects"]:
        return effect
    scope = conditions.scope(element["scope"], owner) if element["scope"] else SELF
    steps = f".{element['affects']}.".partition(".profiles.")[0].split(".")
    tags = frozenset(step for step in steps if step not in _STEPS)
    if "entries" in steps or "forces" in steps:
        reach = Query(
            tags,
            scope,
            deep="recursive" in steps,
            forces="entries" not in steps,
            inner_forces="forces" in steps,
            inclusive="self" in steps,
        )
        return replace(effect, reach=reach, relayed=True)
    tests = (*([effect.when] if effect.when else ()), *([Is(tags, scope)] if tags else ()))
    return replace(effect, scope=scope, relayed=True, when=AllOf(tests) if tests else None)
