"""The size of card that suits a print, judged without typesetting it."""

from collections.abc import Collection
from math import ceil

from armybuilder.printing.content import Card

LARGER = "tarot"
# About what fits under the title of a poker card.
_LINES, _LETTERS = 20, 52


def continues(card: Card) -> bool:
    """Whether it is likely to run on to a second poker card."""
    rows = [row for table in card.tables for row in table.rows]
    texts = [*(row.note for row in rows), *(f"{passage.heading} {passage.text}" for passage in card.passages)]
    return 1.5 * (len(card.tables) + len(rows)) + sum(ceil(len(text) / _LETTERS) for text in texts) > _LINES


def mostly_continue(cards: Collection[Card]) -> bool:
    """Of those that have tables."""
    long = [continues(card) for card in cards if card.tables]
    return 2 * sum(long) > len(long)
