"""A host's bans, caps and prices, made into a small pack on top of the game."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from catalog.engine.numbers import parse_number, show_number
from catalog.packs import schemas
from catalog.packs.documents import Pack
from catalog.packs.games import Game
from catalog.packs.model import Entry, Field
from catalog.packs.problems import BadInput, Problem, suggestion
from catalog.packs.reading import Source
from catalog.packs.validation import checked
from catalog.packs.words import joined

RULES = ("ban", "cap", "price")
MOST_RULES = 60
LARGEST_CAP = 1000


@dataclass(frozen=True, slots=True)
class HouseRule:
    """`of` is a unit or option. `amount` is a cap's number, or a price: `55`, or `55 gold` where there is a choice."""

    rule: str
    of: str
    amount: str = ""


def subjects(game: Game) -> dict[str, Entry]:
    """What a house rule can be about, each by the word that means it alone."""
    entries = [*game.with_role("unit"), *game.with_role("option")]
    return {entry.name if _meanings(game, entry.name) == [entry] else entry.ref: entry for entry in entries}


def read_rules(game: Game, typed: Sequence[HouseRule]) -> list[HouseRule]:
    """The rules with ids for names, or everything that is wrong with them."""
    if len(typed) > MOST_RULES:
        raise BadInput(f"A match may have at most {MOST_RULES} house rules. For more, publish a homebrew pack.")
    found: dict[tuple[str, str, str], HouseRule] = {}
    faults = []
    for number, given in enumerate(typed, 1):
        try:
            rule = _read(game, given)
            if found.setdefault((rule.rule, rule.of, rule.amount.partition(" ")[2]), rule) != rule:
                raise BadInput(f"{game.entries[rule.of].name} already has another {rule.rule}. Keep one.")
        except BadInput as error:
            faults.append(f"House rule {number}: {error}")
    if faults:
        raise BadInput(*faults)
    return list(found.values())


def layer(game: Game, rules: Iterable[HouseRule]) -> Pack:
    """`rules` are what `read_rules` gives. A cap replaces the entry's own limit, if it has one."""
    added: list[dict[str, Any]] = []
    patch: dict[str, Any] = {}
    for rule in rules:
        entry = game.entries[rule.of]
        amount, _, currency = rule.amount.partition(" ")
        own_limit = next((field for field in entry.kind.fields.values() if field.type == "limit"), None)
        if field := _price_fields(entry)[currency] if rule.rule == "price" else rule.rule == "cap" and own_limit:
            patch.setdefault(entry.ref, {"fields": {}})["fields"][field.id] = amount
        else:
            banned = {"message": f"{entry.name}: banned by the house rules. Remove it."} if rule.rule == "ban" else {}
            rule_id = f"house-{rule.rule}-{entry.id}"[:100]
            added.append({"id": rule_id, "at_most": amount or "0", "of": entry.ref, **banned})
    base = game.pack
    data = {
        "id": f"{base.id[:80]}-house-rules",
        "name": f"{base.name[:270]} with house rules",
        "version": base.version,
        "homebrew": base.homebrew,
        "rules": added,
        "patch": patch,
    }
    source = Source("House rules")
    problems: list[Problem] = []
    pack = Pack([(source, checked(data, schemas.PACK, source, problems))], [base])
    if errors := [problem for problem in (*problems, *Game(pack).layers.problems) if problem.file == source.name]:
        raise BadInput(*errors)
    return pack


def in_words(game: Game, rule: HouseRule) -> str:
    name = game.entries[rule.of].name
    amount, _, currency = rule.amount.partition(" ")
    if rule.rule == "price":
        return f"{name}: {amount} {game.currencies[currency].name}"
    return f"{name}: banned" if rule.rule == "ban" else f"{name}: at most {amount}"


def _meanings(game: Game, word: str) -> list[Entry]:
    meant = [word] if word in game.entries else [term.tag for term in game.vocabulary.meanings(word)]
    return [entry for ref in meant if (entry := game.entries.get(ref)) and entry.kind.role in ("unit", "option")]


def _read(game: Game, given: HouseRule) -> HouseRule:
    word, amount = given.of.strip(), given.amount.strip()
    if given.rule not in RULES:
        raise BadInput(f'"{given.rule}" is not a house rule.{suggestion(given.rule, RULES)}')
    if not word:
        raise BadInput("Name the unit or option that it is about.")
    if not (found := _meanings(game, word)):
        raise BadInput(f'{game.pack.name} has no unit or option "{word}".{suggestion(word, subjects(game))}')
    if len(found) > 1:
        raise BadInput(f'"{word}" has more than one meaning. Write {joined((entry.ref for entry in found), "or")}.')
    rule = HouseRule(given.rule, found[0].ref)
    if rule.rule == "price":
        return replace(rule, amount=_price(game, found[0], amount))
    if rule.rule == "ban":
        if amount:
            raise BadInput(f"A ban takes no number. Clear it, or make this a cap or a price for {found[0].name}.")
        return rule
    if not isinstance(most := parse_number(amount), int) or not 0 <= most <= LARGEST_CAP:
        raise BadInput(f"The cap on {found[0].name} needs a whole number from 0 to {LARGEST_CAP:,}.")
    return replace(rule, amount=str(most)) if most else replace(rule, rule="ban")


def _price_fields(entry: Entry) -> dict[str, Field]:
    return {field.currency: field for field in entry.kind.fields.values() if field.type == "cost"}


def _price(game: Game, entry: Entry, typed: str) -> str:
    if not (fields := _price_fields(entry)):
        raise BadInput(f"{entry.name} has no price in this game. Ban it or cap it instead.")
    number, _, word = typed.partition(" ")
    if (price := parse_number(number)) is None or price < 0:
        raise BadInput(f"The price of {entry.name} needs a number of 0 or more, such as 55 or 12.5.")
    paid_in = [key for key, field in fields.items() if entry.stats[field.id] is not None] or list(fields)
    currency = game.named("currency", word) if word else paid_in[0] if len(paid_in) == 1 else None
    if currency not in fields:
        ways = joined((f"{number} {game.currencies[key].name}" for key in fields), "or")
        raise BadInput(f"Say what {entry.name} is paid in. Write {ways}.")
    return f"{show_number(price)} {currency}"
