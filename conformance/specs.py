"""Runs BattleScribe conformance specs strictly: an expectation that is not checked fails its spec."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import yaml

from catalog.exchange.battlescribe.writing import ros
from catalog.packs.imported.elements import number
from conformance.actions import Session
from conformance.observing import observed
from conformance.setups import Data, game_of

Check = tuple[str, Callable[[], None]]
_REFERENCE = re.compile(r"\$\{\{\s*steps\.([^.\s]+)\.(\w+)(?:\.(\S+))?\s*\}\}")
_STEP_KEYS = {"id", "action", "expectedState", "expectedFile", "engines", "skipEngines"}
_BY_POSITION = ("forces", "childForces", "selections", "children")
_IDENTITIES = ("typeId", "entryId", "id", "name")


def checks(folder: Path) -> Iterator[Check]:
    for path in [folder] if folder.is_file() else sorted(folder.rglob("*.y*ml")):
        yield path.stem, partial(run, path)


def run(path: Path) -> None:
    spec = yaml.load(path.read_bytes(), yaml.CBaseLoader)
    session = Session(game_of(spec), spec["id"])
    outputs: dict[str, Data] = {}

    def output(match: re.Match[str]) -> str:
        value = outputs[match[1]][match[2]]
        return str(value[match[3]] if match[3] else value)

    for at, step in enumerate(spec["steps"], 1):
        if "action" in step:
            arguments = {key: _REFERENCE.sub(output, value) for key, value in step.items() if isinstance(value, str)}
            outputs[step.get("id", "")] = session.act(arguments)
        else:
            assert step.keys() <= _STEP_KEYS, f"step {at}: {', '.join(step.keys() - _STEP_KEYS)} is not checked"
        if "expectedFile" in step:
            expected = step["expectedFile"]
            assert isinstance(expected, dict) and expected.keys() == {"content"}, f"step {at}: no file to compare with"
            assert ros(session.army()).decode() == expected["content"], f"step {at}: the exported text differs"
        if "expectedState" in step:
            _expect_roster(step["expectedState"], observed(session.army(), empty=not session.forces), f"step {at}")


def _expect_roster(expected: Data, seen: Data, where: str) -> None:
    expected = {key: value for key, value in expected.items() if key != "engines"}
    if not expected.keys() & {"errors", "errorsContain", "errorCount"}:
        expected["errors"] = []
    for key in expected.keys() & {"errors", "errorsContain"}:
        left = list(seen["errors"])
        for error in expected.pop(key):
            assert error.keys() <= {"on", "from"}, f"{where}: an error's {', '.join(error)} is not checked"
            same = [each for each in left if _is_error(error, each)]
            assert same, f"{where}: expected the error {error}, found {seen['errors']}"
            left.remove(same[0])
        assert key == "errorsContain" or not left, f"{where}: did not expect {left}"
    _expect(expected, seen, where)


def _is_error(expected: Data, seen: Data) -> bool:
    owners = (seen["on"], seen["on"].partition(" ")[0])
    return expected.get("on", seen["on"]) in owners and expected.get("from", seen["from"]) == seen["from"]


def _expect(expected: Data, seen: Data, where: str) -> None:
    for key, value in {"hidden": "false", **expected}.items():
        assert key in seen, f"{where}: {key} is not checked"
        if isinstance(value, list):
            _expect_list(key, value, seen[key], f"{where}, {key}")
        else:
            same = value == seen[key] or (key == "value" and "typeId" in seen and _same_number(value, seen[key]))
            assert same, f"{where}: {key} should be {value!r}, and is {seen[key]!r}"


def _same_number(first: str, second: str) -> bool:
    return number(first) is not None and number(first) == number(second)


def _expect_list(key: str, expected: list[Any], seen: list[Data], where: str) -> None:
    names = [each["name"] for each in seen]
    assert key == "characteristics" or len(expected) == len(seen), f"{where}: expected {len(expected)}, found {names}"
    left = list(seen)
    for item in expected:
        by = "name" if key in ("profiles", "rules", "characteristics") else next(filter(item.get, _IDENTITIES), "")
        same = left if key in _BY_POSITION or by not in item else [each for each in left if each[by] == item[by]]
        assert same, f"{where}: expected {item[by]}, found {names}"
        left = [each for each in left if each is not same[0]]
        _expect(item, same[0], f"{where}, {same[0]['name']}")
