"""Compiles an author's `when` to a predicate, and to words that say it to a player."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from catalog.engine.numbers import parse_number
from catalog.engine.queries import FORCE, ROSTER, AllOf, AnyOf, Between, Is, Not, Predicate, Quantity, Query, Stat
from catalog.packs.fields import read_formula, stat_names
from catalog.packs.model import Content
from catalog.packs.spots import Fault, Spot
from catalog.packs.values import read_number
from catalog.packs.vocabulary import BEARER
from catalog.packs.words import joined

_NUMBER_LIKE = re.compile(r"|[−+-]?\d[\w,. %]*")


class Condition(NamedTuple):
    predicate: Predicate
    says: str
    denies: str


def condition(content: Content, spot: Spot) -> Condition:
    if isinstance(spot.value, list):
        parts = [condition(content, inner) for inner in spot.each()]
    else:
        parts = list(_parts(content, spot))
    if not parts:
        raise Fault(spot, "This condition tests nothing. Give taken, has, is, faction, format, switch or formula.")
    whole = parts[0]
    if len(parts) > 1:
        says = joined(part.says for part in parts)
        whole = Condition(AllOf(tuple(part.predicate for part in parts)), says, joined((p.denies for p in parts), "or"))
    reads = spot.get("reads")
    return Condition(whole.predicate, reads, f"it is not so that {reads}") if reads else whole


def refuse_unit_tests(spot: Spot) -> None:
    """For a condition of the army's own, where there is no unit for it to be about."""
    for part in spot.each():
        part.refuse(("has", "is", "formula"), 'is about one unit, but this is for the whole army. Use "taken".')
        for inner in (part.at("not"), part.at("any")) if isinstance(part.value, dict) else (part,):
            refuse_unit_tests(inner)


def army_amount(content: Content, spot: Spot) -> Quantity:
    if isinstance(quantity := amount(content, spot), Stat) and quantity.formula.paths:
        raise Fault(spot, "This formula reads a unit's stats, but it is for the whole army. Give a number.")
    return quantity


def with_parts(tags: frozenset[str]) -> frozenset[str]:
    """Matches a unit's parts too. Parts have tags of their own, so that they are not counted as units."""
    return tags | part_tags(tags)


def part_tags(tags: frozenset[str]) -> frozenset[str]:
    return frozenset(f"part:{tag}" for tag in tags)


def amount(content: Content, spot: Spot) -> Quantity:
    """A number, or a formula over the unit's stats."""
    text = spot.value
    if not isinstance(text, str) or _NUMBER_LIKE.fullmatch(text) or parse_number(text) is not None:
        return read_number(spot)
    return Stat(read_formula(spot, stat_names(content), text.removeprefix("=")), BEARER)


def refuse_crossed_bounds(spot: Spot) -> None:
    if spot.at("exactly"):
        spot.refuse(("at_least", "at_most"), 'cannot be given with "exactly". Keep one.')
    least, most = (parse_number(str(spot.get(key, ""))) for key in ("at_least", "at_most"))
    # A share beside a plain number can go either way, depending on the army.
    alike = ("/" in str(spot.get("at_least"))) == ("/" in str(spot.get("at_most")))
    if least is not None and most is not None and alike and least > most:
        raise Fault(spot, f"Nothing is at least {spot.get('at_least')} and at most {spot.get('at_most')}. Swap them.")


def _parts(content: Content, spot: Spot) -> Iterator[Condition]:
    vocabulary = content.vocabulary
    bounded = spot.at("at_least") or spot.at("at_most")
    if not bounded:
        spot.refuse(("measured_in",), "needs at_least or at_most beside it.")
    if spot.at("taken") or (bounded and not spot.at("has")):
        yield _count(content, spot, spot.at("taken"), ROSTER, "the army")
    if spot.at("has"):
        yield _count(content, spot, spot.at("has"), BEARER, "the unit")
    if spot.at("is"):
        tags, names = vocabulary.tags(spot.at("is"))
        yield _is(Is(with_parts(tags), BEARER, as_defined=True), "the unit", names)
    factions = content.kinds_with("faction") or ["faction"]
    for key, groups, subject in (("faction", factions, "the army"), ("format", ["format"], "the format")):
        if spot.at(key):
            tags, names = vocabulary.tags(spot.at(key), *groups)
            yield _is(Is(tags, FORCE), subject, names)
    if spot.at("switch"):
        tags, names = vocabulary.tags(spot.at("switch"), "switch")
        yield Condition(Is(tags, ROSTER), f"{joined(names, 'or')} is on", f"{joined(names)} is off")
    if formula := spot.at("formula"):
        test = read_formula(formula, stat_names(content))
        yield Condition(Stat(test, BEARER), test.text, f"not ({test.text})")
    if spot.at("not"):
        inner = condition(content, spot.at("not"))
        yield Condition(Not(inner.predicate), inner.denies, inner.says)
    if spot.at("any"):
        if not (options := [condition(content, inner) for inner in spot.at("any").each()]):
            raise Fault(spot.at("any"), '"any" needs at least one condition.')
        says, denies = joined((option.says for option in options), "or"), joined(option.denies for option in options)
        yield Condition(AnyOf(tuple(option.predicate for option in options)), says, denies)


def _is(predicate: Predicate, subject: str, names: list[str]) -> Condition:
    return Condition(predicate, f"{subject} is {joined(names, 'or')}", f"{subject} is not {joined(names, 'or')}")


def _count(content: Content, spot: Spot, words: Spot, scope: str, subject: str) -> Condition:
    tags, names = content.vocabulary.tags(words)
    currency = content.vocabulary.find(spot.at("measured_in"), "currency") if spot.at("measured_in") else None
    if not tags and not currency:
        raise Fault(spot, 'Say what is counted, with "taken", "has" or "measured_in".')
    query = Query(tags, scope, currency.id if currency else None, each=scope == BEARER)
    what = " of ".join(filter(None, (currency.name if currency else "", joined(names, "or"))))
    least, most = spot.at("at_least"), spot.at("at_most")
    refuse_crossed_bounds(spot)
    if not least and not most:
        return Condition(Between(query, 1), f"{subject} has {what}", f"{subject} has no {what}")
    bounds = joined(f"{word} {bound.value}" for word, bound in (("at least", least), ("at most", most)) if bound)
    between = Between(query, amount(content, least) if least else None, amount(content, most) if most else None)
    return Condition(between, f"{subject} has {bounds} {what}", f"{subject} does not have {bounds} {what}")
