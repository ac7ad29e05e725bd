"""An army's cost curve: how many of its cards have each price."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from catalog.engine.numbers import Number, show_number
from catalog.packs.armies import Army
from catalog.packs.model import Currency


@dataclass(frozen=True, slots=True)
class Curve:
    """`bars` has (price, cards), cheapest first. `unpriced` counts the cards whose price is blank, which is not 0."""

    currency: Currency
    bars: tuple[tuple[Number, int], ...]
    unpriced: int

    @property
    def cards(self) -> int:
        return sum(cards for _, cards in self.bars)

    @property
    def average(self) -> Fraction:
        return Fraction(sum(price * cards for price, cards in self.bars), self.cards)


def cost_curves(army: Army) -> list[Curve]:
    """One for each currency that prices a card of the army. A price is one figure's, with its options and changes."""
    curves = (_curve(army, currency) for currency in army.game.currencies.values())
    return [curve for curve in curves if curve.bars]


def report(curve: Curve) -> dict[str, Any]:
    return {
        "currency": curve.currency.name,
        "bars": [{"price": show_number(price), "cards": cards} for price, cards in curve.bars],
        "average": show_number(curve.average),
        "unpriced": curve.unpriced,
    }


def _curve(army: Army, currency: Currency) -> Curve:
    cards: Counter[Number] = Counter()
    unpriced = 0
    for line in army.lines:
        if (entry := line.entry) is None:
            continue
        listed = [entry.stats[field.id] for field in entry.kind.fields.values() if field.currency == currency.id]
        if line.costs[currency.id] or any(price is not None for price in listed):
            cards[Fraction(line.costs[currency.id], line.count)] += line.count
        elif listed:
            unpriced += line.count
    return Curve(currency, tuple(sorted(cards.items())), unpriced)
