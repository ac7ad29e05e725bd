"""Exact numbers: integers where possible, fractions otherwise, never floats."""

import re
from decimal import Context, Decimal
from fractions import Fraction

Number = int | Fraction

LARGEST = 10**18
MOST_MULTIPLICATIONS = 64
_NUMBER = re.compile(r"[+-]?(?:\d{1,15}(?:\.\d{1,9}|/0*[1-9]\d{0,8})?|\.\d{1,9})", re.ASCII)


class Unknown(Exception):
    """A value cannot be worked out. The message says why, in words for the player."""


def exact(number: Number) -> Number:
    if abs(number.numerator) > LARGEST or number.denominator > LARGEST:
        raise Unknown("a number grew too large")
    return number.numerator if number.denominator == 1 else number


def power(factor: Number, times: int) -> Number:
    if times > MOST_MULTIPLICATIONS:
        raise Unknown(f"it multiplies more than {MOST_MULTIPLICATIONS} times over")
    result: Number = factor**times
    return result


def parse_number(text: str) -> Number | None:
    """Reads `12`, `-0.5` or `1/3`; anything else gives None."""
    if not _NUMBER.fullmatch(text):
        return None
    if text.isdigit():
        return int(text)
    number = Fraction(text)
    return number.numerator if number.denominator == 1 else number


def show_number(number: Number) -> str:
    """Writes a decimal where one is exact (`12.5`) and a fraction where none is (`7/12`)."""
    if number.denominator == 1:
        return str(number.numerator)
    if 10**60 % number.denominator:
        return str(number)
    return format(Context(prec=200).divide(Decimal(number.numerator), Decimal(number.denominator)), "f")
