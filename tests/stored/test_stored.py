"""Every later version must open what format version 1 stored."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path
from urllib.request import Request, urlopen

from catalog.lint import sound_game
from catalog.packs.armies import check
from catalog.packs.reading import Source
from catalog.packs.rosters import parse_roster
from catalog.packs.sources import open_pack
from tests.site import serving

HERE = Path(__file__).parent


def test_the_stored_pack_and_roster_open():
    roster = parse_roster(Source("roster.yaml", (HERE / "roster.yaml").read_text()))
    army = check(sound_game(open_pack(str(HERE / "pack.yaml"))), roster.document)
    assert (army.verdict, list(army.totals.values())) == ("legal", [280])


def test_the_stored_database_is_served(tmp_path):
    keys = json.loads((HERE / "keys.json").read_text())
    with closing(sqlite3.connect(tmp_path / "armybuilder.sqlite3")) as database:
        database.executescript((HERE / "database.sql").read_text())
    with serving(tmp_path) as server:

        def read(path, **headers):
            with urlopen(Request(f"{server.url}/api/v1/{path}", headers=headers)) as response:
                return json.load(response)

        army = read(f"rosters/{keys['army']}/")
        assert (army["check"]["totals"], army["can_undo"]) == ({"gold": "330"}, True)
        assert read(f"matches/{keys['player']}/players/1/")["verdict"] == "legal"
        assert read(f"packs/{keys['unlisted']}/")["name"] == "Club night"
        assert read("drafts/notes/", Authorization=keys["token"])["name"] == "Notes"
