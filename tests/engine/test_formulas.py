from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from catalog.engine.formulas import BadFormula, parse_formula
from catalog.engine.numbers import Unknown
from catalog.engine.values import Ref

STATS = {
    "move": 6,
    "armour": None,
    "class": "Hero",
    "attacks": {"Hero": 3, "Foot": 4},
    "arms": ({"name": "Bow", "damage": 2}, {"name": "Axe", "damage": 5}),
    "abilities": (Ref("ability/fearless", "Fearless", 2),),
    "base": {"move": 4},
}


@pytest.mark.parametrize(
    ("text", "result"),
    [
        ("1 + 2 * 3 - 7 % 4", 4),
        ("0.1 + 0.2", Fraction(3, 10)),
        ("Move / 4", Fraction(3, 2)),
        ("move - base.move", 2),
        ("-armour + 1", None),
        ("armour < 1 or armour >= 1", False),
        ("1 < move <= 6 and not false", True),
        ('class == "HERO"', True),
        ('class not in ["Foot", "Horse"]', True),
        ('"fearless" in abilities', True),
        ("1 if armour == blank else 2", 1),
        ("attacks[class]", 3),
        ("ceil(attacks / 2) + 1", {"Hero": 3, "Foot": 3}),
        ("sum(arms.damage)", 7),
        ("min(armour, attacks, 9) + max(arms.damage)", 8),
        ("count(where(arms, damage > 2))", 1),
        ("[floor(5/2), round(5/2), abs(-2), clamp(9, 1, 6)]", (2, 3, 2, 6)),
        ("[given(0), given(armour), first(armour, 8)]", (True, False, 8)),
        ('rating(abilities, "Fearless") + rating(abilities, "Fly")', 2),
        ("move.__class__", None),
    ],
)
def test_a_formula_is_worked_out_exactly(text, result):
    assert parse_formula(text)(STATS) == result


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("move = 6", "compare with =="),
        ("2 ** 8", "cannot contain"),
        ("1e9", "cannot contain"),
        ("arms.pop()", "cannot contain"),
        ("sqrt(4)", 'no function "sqrt"'),
        ("clamp(1, 2)", "takes 3"),
        ("where(arms)", "takes a rows field and a test"),
        ("1 + " * 200 + "1", "at most 600 characters"),
        ("-" * 50 + "1", "at most 40 deep"),
    ],
)
def test_anything_else_is_refused(text, message):
    with pytest.raises(BadFormula, match=message):
        parse_formula(text)


@pytest.mark.parametrize(
    ("text", "reason"),
    [("1 / 0", "divides by zero"), ("class * 9", '"Hero" is not a number'), ("9999999999 * 9999999999", "too large")],
)
def test_what_cannot_be_worked_out_says_why(text, reason):
    with pytest.raises(Unknown, match=reason):
        parse_formula(text)(STATS)


FORMS = ["({} + {})", "({} / {})", "({} % {})", "({} < {})", "({} in {})", "({})[{}]", "max({}, {})", "[{}, {}]"]
FORMS += ["rating({}, {})", "first({}, round({}))", "where(arms, {} == {})"]
FORMULAS = st.recursive(
    st.sampled_from([*STATS, "0", "2.5", '"x"', "true"]),
    lambda inner: st.builds(str.format, st.sampled_from(FORMS), inner, inner),
    max_leaves=6,
)


@given(FORMULAS | st.text(max_size=20))
def test_any_text_gives_an_exact_value_or_a_reason(text):
    try:
        assert not isinstance(parse_formula(text)(STATS), float)
    except (BadFormula, Unknown) as reason:
        assert str(reason)
