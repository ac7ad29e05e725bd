"""Rosters that players saved: each folder has `roster.ros` and `data`, and `totals.json` has what they came to."""

import json
from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from pathlib import Path

from armybuilder.cli.inputs import open_army, open_game
from catalog.engine.definitions import Role
from catalog.exchange.battlescribe.reading import read_roster, saved_roster
from catalog.exchange.battlescribe.writing import rosz
from catalog.packs.armies import check
from conformance.setups import Data
from conformance.specs import Check


def checks(folder: Path) -> Iterator[Check]:
    for name, saved in json.loads((folder / "totals.json").read_text()).items():
        yield name, partial(run, folder / name, saved)


def run(folder: Path, saved: Data) -> None:
    army = open_army(folder / "roster.ros", str(folder / "data")).army
    open_game.cache_clear()
    for finding in army.findings:
        print(f"{folder.name}: {finding.severity}: {finding.message}")
    chosen = sum(placed.definition.role is Role.ENTRY for placed in army.state.placed)
    assert chosen == saved["selections"], f"{chosen} of {saved['selections']} choices resolve"
    totals = {army.game.currencies[key].name: total for key, total in army.totals.items()}
    for name, total in saved["totals"].items():
        assert totals[name] == Fraction(total), f"{name} should be {total}, and is {totals[name]}"
    again = check(army.game, read_roster(army.game, "again.rosz", saved_roster("again.rosz", rosz(army))))
    assert again.document == army.document, "it changes when it is written and read again"
