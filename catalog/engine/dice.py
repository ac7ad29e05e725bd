"""Dice: `d6`, `2d6` (summed) and `d66` (a tens die and a units die)."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cache
from random import Random

_DICE = re.compile(r"([1-9]|10)?d(100|[2-9]|[1-9][0-9])", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Dice:
    """Each die is multiplied by its weight, and the results are added."""

    name: str
    sides: int
    weights: tuple[int, ...]


def parse_dice(text: str) -> Dice | None:
    if not (match := _DICE.fullmatch(text)):
        return None
    if not match[1] and match[2] == "66":
        return Dice("D66", 6, (10, 1))
    return Dice(text.upper(), int(match[2]), (1,) * int(match[1] or 1))


@cache
def outcomes(dice: Dice) -> dict[int, int]:
    """Each total, in rising order, with the number of ways to roll it."""
    ways = Counter({0: 1})
    for weight in dice.weights:
        before, ways = ways, Counter()
        for total, count in before.items():
            for face in range(1, dice.sides + 1):
                ways[total + face * weight] += count
    return dict(sorted(ways.items()))


def below(size: int, source: Random) -> int:
    # random() is the only method whose sequence Python promises to keep, so a seed outlives an upgrade.
    return int(source.random() * size)


def roll(dice: Dice, source: Random) -> int:
    return sum(weight * (below(dice.sides, source) + 1) for weight in dice.weights)
