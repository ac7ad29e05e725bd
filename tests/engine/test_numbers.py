from fractions import Fraction
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from catalog.engine.dice import outcomes, parse_dice, roll
from catalog.engine.numbers import parse_number, show_number


@given(st.fractions(-1000, 1000, max_denominator=500))
def test_a_number_reads_back_as_it_is_shown(number):
    assert parse_number(show_number(number)) == number


def test_a_number_is_a_decimal_where_that_is_exact():
    assert [show_number(number) for number in (12, Fraction(25, 2), Fraction(7, 12))] == ["12", "12.5", "7/12"]


@pytest.mark.parametrize("text", ["", "1/0", "1e3", "nan", "1,5", "1_000", "²", "9" * 16])
def test_what_is_not_a_plain_number_is_not_guessed(text):
    assert parse_number(text) is None


def test_two_dice_are_summed_and_d66_is_tens_and_units():
    assert list(outcomes(parse_dice("2d6")).values()) == [1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1]
    assert list(outcomes(parse_dice("D66"))) == [tens * 10 + units for tens in range(1, 7) for units in range(1, 7)]


@pytest.mark.parametrize("text", ["d1", "0d6", "11d6", "d101", "six"])
def test_dice_are_bounded(text):
    assert parse_dice(text) is None


def test_a_seed_gives_the_same_rolls_on_every_python():
    source = Random(1)
    assert [roll(parse_dice("d6"), source) for _ in range(5)] == [1, 6, 5, 2, 3]
