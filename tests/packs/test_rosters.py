import json

import pytest

from catalog.packs.armies import check, report
from catalog.packs.problems import BadInput
from catalog.packs.reading import Source
from catalog.packs.rosters import open_roster, parse_roster, roster_from
from tests.packs.mustering import army, said, verdict


def test_names_and_ids_match_in_any_case_and_are_written_back_as_ids(border_wars):
    checked = army(border_wars, "{Unit: SPEARMEN, Options: [tower_shield]}, unit/giant", "Limits: {Gold: 300}")
    assert checked.document == {
        "format": "standard",
        "faction": "faction/humans",
        "limits": {"gold": "300"},
        "units": [{"unit": "unit/spearmen", "options": [{"option": "gear/tower-shield"}]}, {"unit": "unit/giant"}],
    }


def test_a_misspelt_unit_is_kept_and_reported_with_its_line(border_wars):
    file = parse_roster(Source("army.yaml", "units:\n  - Giant\n  - Spearmn\n"))
    result = report(check(border_wars, file.document), file.source)
    (finding,) = result["findings"]
    assert (result["verdict"], result["totals"]) == ("unverified", {"gold": "150"})
    assert finding["message"] == '"Spearmn" is not a unit in Border Wars. Did you mean Spearmen?'
    assert finding["where"] == [{"path": "units/1", "unit": "Spearmn", "line": 3}]


def test_an_unknown_unit_may_be_what_is_missing_but_cannot_excuse_an_excess(house):
    game = house("rules: [{at_least: 1, of: Foot}]")
    assert verdict(game, "Spearmn") == "unverified"
    assert verdict(game, "Spearmn, 2 Giant") == "illegal"


@pytest.mark.parametrize(
    ("more", "meant"),
    [
        ("format: standrd", "standard"),
        ("faction: Humens", "Humans"),
        ("with: wintr", "winter"),
        ("limits: {gld: 1}", "gold"),
    ],
)
def test_a_misspelt_setting_gets_a_suggestion(border_wars, more, meant):
    assert verdict(border_wars, "Giant", more) == "unverified"
    assert said(border_wars, "Giant", more)[0].endswith(f"Did you mean {meant}?")


def test_a_limit_that_cannot_be_lifted_says_so(border_wars):
    assert said(border_wars, "Giant", "limits: {gold: none}") == [
        "Standard sets the gold limit at 500, so none is not used."
    ]


def test_every_fault_of_a_roster_file_is_reported_at_once():
    with pytest.raises(BadInput) as error:
        parse_roster(
            Source("a.yaml", "limits: {gold: -5}\nunits:\n  - {unit: Giant, count: two}\n  - {count: 1}\ntotal: 9")
        )
    assert [problem.line for problem in error.value.problems] == [1, 3, 4, 5]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_reads_the_same(tmp_path, encoding):
    (tmp_path / "a.yaml").write_bytes("name: Épée\r\nunits:\r\n  - Giant\r\n".encode(encoding))
    assert open_roster(tmp_path / "a.yaml").document == {"name": "Épée", "units": ["Giant"]}


def test_a_file_in_an_old_encoding_is_refused_with_the_fix(tmp_path):
    (tmp_path / "a.yaml").write_bytes("units: []\nname: Épée".encode("cp1252"))
    with pytest.raises(BadInput, match=r"line 2: .* Save the file as UTF-8"):
        open_roster(tmp_path / "a.yaml")


@pytest.mark.parametrize(
    "text",
    [
        "".join(f"key{number}: 1\n" for number in range(500)),
        "name: a\n" * 5000,
        f"units: [{'{count: 1}, ' * 1000}]",
    ],
    ids=["unknown keys", "one key", "missing names"],
)
def test_checking_stops_after_a_hundred_faults(text):
    with pytest.raises(BadInput, match="more than 100 faults") as error:
        parse_roster(Source("a.yaml", text))
    assert len(error.value.problems) <= 101


@pytest.mark.parametrize("data", [{"units": [{"count": "x"}] * 2000}, dict.fromkeys(map(str, range(2000)), "x")])
def test_what_is_too_long_is_one_fault_whatever_it_holds(data):
    with pytest.raises(BadInput, match="the most is 1,000") as error:
        roster_from(data)
    assert len(error.value.problems) == 1


@pytest.mark.parametrize("name", ["a.json", "a.yaml", ""])
def test_values_are_counted_alike_in_every_form_and_commas_are_not(name):
    def read(data):
        return parse_roster(Source(name, json.dumps(data))).document if name else roster_from(data)

    assert len(read({"units": [{"unit": "Giant", "notes": "," * 10_000}] * 30})["units"]) == 30
    with pytest.raises(BadInput, match="at most 100,000 values"):
        read({"units": ["a"] * 99_999})


def test_the_size_of_a_roster_is_bounded(border_wars):
    with pytest.raises(BadInput, match="the most is 1,000"):
        roster_from({"units": ["Giant"] * 1001})
    with pytest.raises(BadInput, match="at most 20,000 choices"):
        check(border_wars, {"units": [{"unit": "Catapult", "options": ["Fire pot"] * 200}] * 101})
