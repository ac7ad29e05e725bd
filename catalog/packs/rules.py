"""Compiles rules, written in the words of a rulebook, to the engine's limits."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from typing import Literal

from catalog.engine.definitions import Limit, Wording
from catalog.engine.findings import Severity
from catalog.engine.numbers import Number, parse_number, show_number
from catalog.engine.queries import ROSTER, AllOf, Between, Budget, Predicate, Quantity, Query, Scaled, Unreadable
from catalog.packs.building import so_much
from catalog.packs.conditions import amount, army_amount, condition, refuse_crossed_bounds, refuse_unit_tests
from catalog.packs.model import Content, Currency, Entry
from catalog.packs.spots import Fault, Spot
from catalog.packs.values import read_number
from catalog.packs.vocabulary import BEARER, UNIT
from catalog.packs.words import capitalised, joined, slug

Bound = Literal["least", "most"]
_SHARE = re.compile(r"(\S+)\s*%|(\d+\s*/\s*\d+)")
_BOUNDS: dict[str, tuple[Bound, ...]] = {"at_least": ("least",), "at_most": ("most",), "exactly": ("least", "most")}
_COUNTING = ("of", "except", "each", "measured_in", "per", "round", "based_on")


def limits(content: Content, spots: Iterable[Spot], owner: Entry | None) -> list[Limit]:
    """`owner` is the unit or option that has these rules; without one they are the army's."""
    found: list[Limit] = []
    for spot in spots:
        try:
            found += _rule(content, spot, owner)
        except Fault as fault:
            fault.record()
            found.append(unreadable(fault, owner))
    return found


def unreadable(fault: Fault, owner: Entry | None) -> Limit:
    reason = Unreadable(f"the pack has a fault: {str(fault).rstrip('.?')}")
    return Limit("unreadable", Wording(owner.name if owner else "The army"), Query(), value=reason)


def bounds(spot: Spot) -> Iterator[tuple[Bound, Spot]]:
    refuse_crossed_bounds(spot)
    for key, both in _BOUNDS.items():
        if (parse_number(str(spot.get(key, "")).rstrip("% ")) or 0) < 0:
            raise Fault(spot.at(key), f'"{key}" cannot be below 0. For no limit, leave it out.')
        yield from ((bound, spot.at(key)) for bound in both if spot.at(key))


def basis(content: Content, spot: Spot, *, spent: bool, scope: str = ROSTER) -> tuple[Quantity, Number, str]:
    """What `500 gold` or `2 Spearmen` measures, its step, and its words."""
    step, word = so_much(spot)
    if currency := content.currencies.get(content.named("currency", word) or ""):
        words = f"{show_number(step)} {currency.name}{' spent' if spent else ''}"
        return _in_currency(currency, spent), step, words
    term = content.vocabulary.find(spot, word=word)
    return Query(frozenset({term.tag}), scope, each=scope != ROSTER), step, f"{show_number(step)} {term.name}"


def _in_currency(currency: Currency, spent: bool) -> Quantity:
    return Query(currency=currency.id) if spent else Budget(currency.id, currency.name)


def _rule(content: Content, spot: Spot, owner: Entry | None) -> list[Limit]:
    _refuse_idle_keys(spot, owner)
    tests: list[Predicate] = []
    reason = ""
    if spot.at("when"):
        when = condition(content, spot.at("when"))
        tests.append(when.predicate)
        reason = f" when {when.says}"
    scope = BEARER if spot.get("within") == "unit" else ROSTER
    cause = owner.name if owner else ""
    if spot.at("if_taken"):
        tags, names = content.vocabulary.tags(spot.at("if_taken"))
        tests.append(Between(Query(tags, scope), 1))
        cause = joined(names, "or")
    found = [*_pairings(content, spot, scope, cause), *_counts(content, spot, owner, scope, cause)]
    if not found:
        if not spot.at("message"):
            raise Fault(spot, "This rule says nothing. Give at_least, at_most, exactly, requires, excludes or message.")
        found = [Limit("message", Wording(cause or "The army"))]
    return [
        replace(
            limit,
            id=spot.get("id", limit.id),
            when=AllOf(tuple(tests)) if tests else None,
            severity=Severity(spot.get("severity", "error")),
            message=spot.get("message", ""),
            wording=replace(limit.wording, reason=limit.wording.reason + reason),
        )
        for limit in found
    ]


def _refuse_idle_keys(spot: Spot, owner: Entry | None) -> None:
    given = [bound.value for _, bound in bounds(spot)]
    if not given:
        spot.refuse(_COUNTING, "needs at_least, at_most or exactly beside it.")
    if not spot.at("per"):
        spot.refuse(("round",), 'needs "per" beside it.')
        if not spot.at("measured_in") or not any(map(_SHARE.fullmatch, given)):
            spot.refuse(("based_on",), 'needs "per", or a share with "measured_in", beside it.')
    if not given and not any(map(spot.at, ("if_taken", "requires", "excludes"))):
        spot.refuse(("within",), "needs something to count beside it.")
    if owner is None:
        refuse_unit_tests(spot.at("when"))
        if spot.get("within") == "unit":
            raise Fault(spot.at("within"), "Only the rule of a unit, an option or their kind can count within a unit.")


def _pairings(content: Content, spot: Spot, scope: str, cause: str) -> Iterator[Limit]:
    reason, way_out = (f" with {cause}", f", or remove {cause}") if cause else ("", "")
    kinds: tuple[tuple[str, Bound, int], ...] = (("requires", "least", 1), ("excludes", "most", 0))
    for key, bound, value in kinds:
        for word in spot.at(key).each():
            term = content.vocabulary.find(word)
            query = Query(frozenset({term.tag}), scope, each=scope != ROSTER)
            yield Limit(
                slug(f"{cause} {key} {term.name}"), Wording(term.name, "", reason, way_out), query, bound, value
            )


def _counts(content: Content, spot: Spot, owner: Entry | None, scope: str, cause: str) -> Iterator[Limit]:
    tags, names = content.vocabulary.tags(spot.at("of"))
    without, excepted = content.vocabulary.tags(spot.at("except"))
    currency = None
    if spot.at("measured_in"):
        currency = content.currencies[content.vocabulary.find(spot.at("measured_in"), "currency").id]
    about_owner = owner is not None and not tags
    if owner is not None and not tags:
        tags, names = frozenset({owner.ref}), [owner.name]
    elif not tags and (currency is None or without):
        tags, names = frozenset({UNIT}), ["Units"]
    subject = capitalised(joined(names, "or") or (currency.name if currency else ""))
    subject += f" other than {joined(excepted)}" if excepted else ""
    query = Query(tags, scope, currency.id if currency else None, without, each=scope != ROSTER)
    unit_kinds = {f"kind/{kind}" for kind in content.kinds_with("unit")}
    overall = not without and not spot.get("each") and (not tags or UNIT in tags or tags >= unit_kinds)
    conditional = cause and (spot.at("if_taken") or (not about_owner and not (owner and tags & owner.tags)))
    for bound, given in bounds(spot):
        value, reason = _value(content, spot, given, currency, scope, owner)
        yield Limit(
            id=slug(f"at {bound} {given.value} {subject}"),
            wording=Wording(
                subject,
                currency.name if currency else "",
                reason + (f" with {cause}" if conditional else ""),
                f", or remove {cause}" if conditional else "",
            ),
            query=query,
            bound=bound,
            value=value,
            separately=spot.get("each", False),
            unchosen=about_owner and bound == "least",
            overall=overall,
        )


def _value(
    content: Content, rule: Spot, given: Spot, currency: Currency | None, scope: str, owner: Entry | None
) -> tuple[Quantity, str]:
    spent = rule.get("based_on") == "spent"
    if rule.at("per"):
        quantity, step, words = basis(content, rule.at("per"), spent=spent, scope=scope)
        times = read_number(given)
        return Scaled(quantity, times, step, rule.get("round") == "up"), f" ({show_number(times)} per {words})"
    if not (match := _SHARE.fullmatch(str(given.value))):
        return (amount if owner else army_amount)(content, given), ""
    share = (
        Fraction(read_number(given, text=match[1]), 100)
        if match[1]
        else read_number(given, text=re.sub(r"\s", "", match[2]))
    )
    if currency is None:
        return Scaled(Query(frozenset({UNIT})), share), f" ({given.value} of all units)"
    words = f"the {currency.name} spent" if spent else f"the {currency.name} limit"
    return Scaled(_in_currency(currency, spent), share), f" ({given.value} of {words})"
