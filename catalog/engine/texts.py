"""Applies an effect to text, or to the numbers inside it."""

import re
from collections.abc import Callable
from fractions import Fraction

from catalog.engine.definitions import Effect, Splice
from catalog.engine.numbers import Number, Unknown, exact, parse_number, power, show_number
from catalog.engine.values import Value

LONGEST = 100_000
_NUMBERS = re.compile(r"[+-]?\d{1,15}(?:\.\d{1,9})?", re.ASCII)


def spliced(effect: Effect, splice: Splice, text: str, value: Value, times: int) -> str:
    if isinstance(value, int | Fraction):
        if splice.position is None and parse_number(text.strip()) is None:
            return text
        return _at(_NUMBERS, text, splice.position or 0, lambda match: _number(effect, match, value, times))
    words = str(value or "")
    copies = text.count(splice.find) if effect.operation == "replace" else times
    if len(text) + copies * (len(words) + len(splice.separator)) > LONGEST:
        raise Unknown(f"it makes a text of more than {LONGEST:,} characters")
    if effect.operation == "replace":
        if not splice.find:
            return text or words
        return _at(re.compile(re.escape(splice.find)), text, splice.position or 0, lambda match: words)
    parts = [text, *[words] * times] if effect.operation == "append" else [*[words] * times, text]
    return splice.separator.join(filter(None, parts))


def _at(pattern: re.Pattern[str], text: str, position: int, change: Callable[[re.Match[str]], str]) -> str:
    found = list(pattern.finditer(text))
    if position:
        found = [found[position - (position > 0)]] if abs(position) <= len(found) else []
    starts = {match.start() for match in found}
    return pattern.sub(lambda match: change(match) if match.start() in starts else match[0], text)


def _number(effect: Effect, match: re.Match[str], value: Number, times: int) -> str:
    """A sign that was written stays written: D6+1 becomes D6+0, and never D60."""
    number: Number = Fraction(match[0])
    if effect.operation == "add":
        number += value * times
    elif effect.operation == "multiply":
        number *= power(value, times)
    else:
        number = max(number, value) if effect.operation == "at_least" else min(number, value)
    signed = match[0][0] == "+" or (match[0][0] == "-" and match.start() > 0)
    return ("+" if signed and number >= 0 else "") + show_number(exact(number))
