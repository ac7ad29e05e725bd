"""The words that people put above columns, whatever the game."""

import json
from functools import cache
from importlib import resources

from catalog.packs.words import slug

# What an entry has besides its fields, as far as a cell can hold it.
KEYS = ("id", "name", "short", "aliases", "text", "tags", "colour", "icon", "credit", "unique", "buyable")


def squeezed(heading: str) -> str:
    """`Hit Points`, `hit_points` and `HitPoints` are one heading."""
    return slug(heading).replace("-", "")


@cache
def words_for(meaning: str) -> tuple[str, ...]:
    return tuple(_usual()[meaning])


def usual_meaning(heading: str) -> str:
    return _meanings().get(squeezed(heading), "")


@cache
def _usual() -> dict[str, list[str]]:
    return dict(json.loads((resources.files("catalog.exchange") / "headings.json").read_bytes()))


@cache
def _meanings() -> dict[str, str]:
    return {squeezed(word): meaning for meaning, words in _usual().items() for word in words}
