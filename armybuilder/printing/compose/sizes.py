"""The size of card that suits a print, judged without typesetting it."""

from collections.abc import Collection
from math import ceil

from armybuilder.printing.content import Card

LARGER = "tarot"
# About what fits under the title of a poker card.
_LINES, _LETTERS = 18, 52


def mostly_continue(cards: Collection[Card]) -> bool:
    """Whether most of those that have tables would run on to a second poker card."""
    lengths = [_lines(card) for card in cards if card.tables]
    return 2 * sum(length > _LINES for length in lengths) > len(lengths)


def _lines(card: Card) -> int:
    rows = [row for table in card.tables for row in table.rows]
    texts = [*(row.note for row in rows), *(f"{passage.heading} {passage.text}" for passage in card.passages)]
    return len(card.tables) + len(rows) + sum(ceil(len(text) / _LETTERS) for text in texts)
