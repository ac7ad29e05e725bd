from fractions import Fraction

import pytest

from catalog.packs.armies import report
from catalog.packs.reading import Source
from tests.packs.mustering import army, said, verdict


@pytest.fixture
def market(house):
    """A game in which a Penny and a Farthing each cost 1, so that a count is a price."""
    return lambda rule: house(f"""
        remove: [rule/army-size]
        rules: [{{{rule}}}]
        entries:
          unit:
            - {{name: Penny, fields: {{gold: 1}}}}
            - {{name: Farthing, fields: {{gold: 1}}}}
            - {{name: Mite, fields: {{gold: 0.1}}}}
    """)


def limit(gold):
    return f"limits: {{gold: {gold}}}"


def test_two_categories_share_half_of_2000_without_rounding(market):
    game = market("at_most: 50%, of: [Penny, Farthing], measured_in: gold")
    assert verdict(game, "650 Penny, 350 Farthing", limit(2000)) == "legal"
    assert verdict(game, "650 Penny, 351 Farthing", limit(2000)) == "illegal"


def test_a_third_of_300_allows_exactly_100(market):
    game = market("at_most: 1/3, of: Penny, measured_in: gold")
    assert verdict(game, "100 Penny", limit(300)) == "legal"
    assert verdict(game, "101 Penny", limit(300)) == "illegal"


def test_a_quarter_of_750_needs_188(market):
    game = market("at_least: 25%, of: Penny, measured_in: gold")
    assert verdict(game, "188 Penny", limit(750)) == "legal"
    assert said(game, "187 Penny", limit(750)) == [
        "Penny: 187 gold spent, at least 187.5 needed (25% of the gold limit). Spend 0.5 more."
    ]


def test_a_share_is_of_the_limit_unless_it_says_of_what_is_spent(market):
    rule = "at_most: 25%, of: Penny, measured_in: gold"
    assert verdict(market(rule), "700 Penny", limit(3000)) == "legal"
    assert verdict(market(f"{rule}, based_on: spent"), "700 Penny", limit(3000)) == "illegal"


def test_one_per_1000_follows_the_limit_and_not_what_is_spent(market):
    game = market("at_most: 1, of: Farthing, per: 1000 gold")
    assert verdict(game, "1000 Penny, 997 Penny, 2 Farthing", limit(2000)) == "legal"
    assert verdict(game, "2 Farthing", limit(1999)) == "illegal"


def test_a_share_of_no_limit_asks_for_one(house):
    game = house("formats: [{name: Open}]\nrules: [{at_most: 50%, of: Giant, measured_in: gold}]")
    assert verdict(game, "Giant", "format: open") == "unverified"
    assert said(game, "Giant", "format: open") == [
        "Giant: this rule cannot be checked, because the army has no gold limit. Set one."
    ]


def test_a_blank_limit_must_be_agreed(house):
    game = house("formats: [{name: Open, limits: {gold: }}]")
    assert verdict(game, "Giant", "format: open") == "unverified"
    assert verdict(game, "Giant", f"format: open\n{limit(150)}") == "legal"


def test_three_tenths_are_exactly_three_tenths(market):
    checked = army(market("at_least: 0"), "3 Mite", limit("0.3"))
    assert checked.verdict == "legal"
    assert checked.totals == {"gold": Fraction(3, 10)}
    assert report(checked, Source(""))["totals"] == {"gold": "0.3"}


def test_two_cost_fields_in_one_currency_add_up(house):
    game = house("patch: {kind/unit: {fields: [{label: Crew, currency: gold, default: 7}]}}")
    assert army(game, "Giant").totals == {"gold": 157}
