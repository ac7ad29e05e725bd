import json

import pytest
from click.testing import CliRunner

from armybuilder.cli.lint import command
from catalog.balance import ODDS, balance
from catalog.health import health
from catalog.packs.documents import Pack
from catalog.packs.games import Game
from catalog.packs.reading import Source
from catalog.packs.sources import bundled_ids, bundled_pack


def document(*rules, **giant):
    fields = [{"label": "Type", "choices": ["Foot", "Beast"]}, {"label": "Gold", "type": "cost"}]
    fields += [{"label": "Max", "type": "limit"}, {"label": "Might", "type": "number"}]
    units = [
        {"name": "Spearmen", "fields": {"type": "Foot", "gold": "40", "max": "4"}},
        {"name": "Giant", "fields": {"type": "Beast", "gold": "150"} | giant},
    ]
    return {
        "name": "Tried",
        "currencies": [{"name": "gold"}],
        "kinds": [{"name": "Unit", "role": "unit", "fields": fields}, {"name": "Gear", "role": "option"}],
        "formats": [{"name": "Standard", "limits": {"gold": "500"}}],
        "entries": {"unit": units},
        "rules": list(rules),
    }


def game_of(data):
    return Game(Pack([(Source("tried"), data)]))


def said(data):
    return " ".join(problem.message for problem in health(game_of(data)))


@pytest.mark.parametrize("pack", bundled_ids())
def test_the_bundled_packs_are_healthy(pack):
    assert health(Game(bundled_pack(pack))) == ()


@pytest.mark.parametrize(
    ("rules", "reason"),
    [
        ([{"at_least": "3", "of": "Foot"}, {"at_most": "2", "of": "unit"}], "another rule allows at most 2 Units"),
        ([{"at_least": "5", "of": "Foot"}], "their own limits allow only 4"),
        (
            [
                {"at_least": "50%", "of": "Beast", "measured_in": "gold"},
                {"at_most": "1/3", "of": "Giant", "measured_in": "gold"},
            ],
            "another rule allows at most 1/3",
        ),
    ],
)
def test_rules_that_no_army_can_keep_are_reported(rules, reason):
    assert reason in said(document(*rules))


@pytest.mark.parametrize(
    "data",
    [
        document(gold="501"),
        document(max="0"),
        document({"at_most": "25%", "of": "Beast", "measured_in": "gold"}),
        document({"if_taken": "Giant", "requires": "Spearmen"}, {"if_taken": "Spearmen", "excludes": "Giant"}),
    ],
)
def test_a_unit_that_can_never_be_taken_is_reported(data):
    assert "Giant can never be taken" in said(data)


@pytest.mark.parametrize(
    "rule",
    [
        {"at_most": "1", "of": "Giant", "per": "2 Spearmen"},
        {"at_most": "1/3", "of": "Giant"},
        {"at_most": "0", "of": "Giant", "when": {"not": {"taken": "Spearmen"}}},
        {"if_taken": "Giant", "requires": "Spearmen"},
        {"at_least": "4", "of": "Foot"},
    ],
)
def test_a_unit_that_only_needs_company_is_not(rule):
    assert said(document(rule)) == ""


def test_lint_reports_the_same(tmp_path):
    data = document(gold="501")
    data["entries"]["gear"] = [{"name": "Club"}]
    (path := tmp_path / "tried.json").write_text(json.dumps(data))
    output = CliRunner().invoke(command, [str(path)]).output
    assert "Giant can never be taken" in output and "Nothing offers Club" in output


def test_a_unit_that_is_priced_far_from_the_trend_is_an_outlier():
    data = document()
    prices = {n: 300 if n == 5 else 10 * n for n in range(1, 12)}
    data["entries"]["unit"] = [
        {"name": f"U{n}", "fields": {"might": str(n), "gold": str(p)}} for n, p in prices.items()
    ]
    assert [point.entry.name for point in balance(game_of(data), "gold", "might") if point.outlier] == ["U5"]


def test_a_unit_that_cannot_be_bought_is_not_called_cheap():
    charted = [point.entry.name for point in balance(Game(bundled_pack("runes-of-war-gold")), "gold", ODDS)]
    assert "Sumarol" in charted and "Fire Imp" not in charted


def test_costs_can_be_set_against_the_odds():
    game = Game(bundled_pack("hex-skirmish-starter"))
    attacks = {point.entry.name: point.measure for point in balance(game, "gold", ODDS)}
    assert attacks["Catapult"] > attacks["Spearmen"] > 0
