from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from catalog.lint import sound_game
from catalog.packs.armies import check
from catalog.packs.rosters import roster_from
from catalog.packs.sources import open_pack
from catalog.play.curves import cost_curves, report

MARKET = """
name: Market
currencies: [{name: gold}, {name: favour}]
kinds:
  - {name: Gear, role: option, fields: [{label: Gold, type: cost}]}
  - {name: Unit, role: unit, fields: [{label: Gold, type: cost}], options: [gear]}
  - {name: Guest, role: unit, fields: [{label: Favour, type: cost}]}
entries:
  gear: [{name: Hat, fields: {gold: 0.5}}]
  unit: [{name: Page, fields: {gold: 0}}, {name: Guard, fields: {gold: 3}}, {name: Stranger}]
  guest: [{name: Envoy, fields: {favour: 2}}]
"""


@pytest.fixture(scope="module")
def army(tmp_path_factory):
    (path := tmp_path_factory.mktemp("curves") / "market.yaml").write_text(MARKET)
    game = sound_game(open_pack(str(path)))
    return lambda *units: check(game, roster_from({"units": list(units)}))


def test_each_currency_counts_only_the_cards_that_it_prices(army):
    gold, favour = cost_curves(army({"unit": "Guard", "count": 2}, "Envoy", "Page", "Guard"))
    assert (gold.bars, gold.average) == (((0, 1), (3, 3)), Fraction(9, 4))
    assert (favour.bars, favour.unpriced) == (((2, 1),), 0)


def test_a_price_includes_options_and_a_blank_is_not_zero(army):
    (curve,) = cost_curves(army({"unit": "Guard", "count": 2, "options": ["Hat"]}, "Page", "Stranger", "Nobody"))
    assert report(curve) == {
        "currency": "gold",
        "bars": [{"price": "0", "cards": 1}, {"price": "3.5", "cards": 2}],
        "average": "7/3",
        "unpriced": 1,
    }


def test_an_army_with_no_prices_has_no_curve(army):
    assert cost_curves(army()) == cost_curves(army("Stranger")) == []


@given(st.lists(st.tuples(st.sampled_from(["Page", "Guard", "Envoy"]), st.integers(1, 9)), min_size=1, max_size=8))
def test_the_curves_add_up_to_the_army(army, lines):
    checked = army(*({"unit": unit, "count": count} for unit, count in lines))
    curves = cost_curves(checked)
    assert sum(curve.cards for curve in curves) == sum(count for _, count in lines)
    assert all(curve.average * curve.cards == checked.totals[curve.currency.id] for curve in curves)
