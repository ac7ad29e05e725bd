"""Whatever is typed, the answer is a result or `BadInput`."""

import copy
import json
from contextlib import suppress

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from catalog.lint import lint
from catalog.packs import schemas
from catalog.packs.armies import check, report
from catalog.packs.games import Game
from catalog.packs.problems import BadInput
from catalog.packs.reading import Source, decode, parse
from catalog.packs.rosters import parse_roster, roster_from
from catalog.packs.sources import open_pack
from tests.conftest import SAMPLE_PACK

SAMPLE = parse(Source("a.yaml", SAMPLE_PACK.read_text()))[0]
SHAPES = schemas.schema(schemas.PACK)["$defs"]
NAMES = ["Spearmen", "Knights", "Catapult", "Raiders", "Giant", "Lance", "Fire pot", "Tower shield", "Nobody"]
WORDS = st.sampled_from(
    [
        *NAMES,
        *("gold", "move", "type", "abilities", "Foot", "Orcs", "unit", "gear", "Winter", "Brace 2", "true", "link"),
        *("0", "1", "-1", "1/3", "50%", "2 gold", "=move / 0", "=abilities", "d6", "", "-", "table", "rows", "spent"),
    ]
)
KEYS = st.sampled_from(
    sorted(
        {key for name in ("rule", "change", "field", "entry", "kind") for key in SHAPES[name]["properties"]}
        | {*SHAPES["option"]["then"]["properties"], *SHAPES["condition"]["else"]["properties"]}
    )
)
VALUES = st.recursive(
    WORDS | st.none(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=4),
    max_leaves=6,
)
OPTIONS = st.lists(st.fixed_dictionaries({"option": st.sampled_from(NAMES), "count": st.integers(0, 4)}), max_size=3)
UNITS = st.lists(
    st.fixed_dictionaries({"unit": st.sampled_from(NAMES), "count": st.integers(1, 4), "options": OPTIONS}), max_size=5
)


def slots(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from slots(value[key])


@given(st.binary(max_size=40) | st.text("[]{}:,-&*!|>?#'\"\n\t au1", max_size=30).map(str.encode), st.booleans())
def test_any_bytes_are_a_roster_or_bad_input(content, is_json):
    try:
        assert isinstance(parse_roster(decode("a.json" if is_json else "a.yaml", content)).document, dict)
    except BadInput as error:
        assert all(problem.file and problem.message for problem in error.problems)


@given(st.dictionaries(st.sampled_from(["units", "options", "limits", "with", "faction", "format"]), VALUES))
def test_any_roster_data_is_judged_or_refused(border_wars, data):
    with suppress(BadInput):
        assert report(check(border_wars, roster_from(data)), Source(""))["verdict"]


@settings(max_examples=50, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.data())
def test_a_damaged_pack_is_linted_and_still_judges(write, data):
    pack = copy.deepcopy(SAMPLE)
    for _ in range(data.draw(st.integers(1, 3))):
        places = list(slots(pack))
        holder, key = places[data.draw(st.integers(0, len(places) - 1))]
        holder[data.draw(st.just(key) | KEYS) if isinstance(holder, dict) else key] = data.draw(VALUES)
    with suppress(BadInput):
        game = Game(open_pack(write("damaged.json", json.dumps(pack))))
        assert all(problem.file and problem.line for problem in lint(game))
        assert check(game, {"units": data.draw(UNITS)}).meters


@given(UNITS)
def test_a_written_out_roster_reads_back_the_same(border_wars, units):
    first = check(border_wars, roster_from({"units": units}))
    second = check(border_wars, roster_from(first.document))
    assert (second.document, second.verdict, second.totals) == (first.document, first.verdict, first.totals)


@given(UNITS)
def test_neither_order_nor_splitting_lines_changes_the_result(border_wars, units):
    singly = [{**unit, "count": 1} for unit in reversed(units) for _ in range(unit["count"])]
    first, second = (check(border_wars, {"faction": "Humans", "units": lines}) for lines in (units, singly))
    assert (first.verdict, first.totals) == (second.verdict, second.totals)
    assert first.totals["gold"] == sum(line.costs.get("gold", 0) for line in first.lines)
