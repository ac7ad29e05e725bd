"""Makes the stored database again: `python -m tests.stored.make`. After a release, never: later ones must open it."""

import json
import os
import sqlite3
from pathlib import Path
from tempfile import TemporaryDirectory

import django
import yaml
from django.core.management import call_command

HERE = Path(__file__).parent


def fill():
    from tests.library.shelving import Person, homebrew

    author = Person("author")

    def post(path, body):
        response = author.post(f"/api/v1/{path}", body, "application/json", HTTP_HOST="localhost")
        assert response.status_code < 300, response.text
        return response.json()

    author.defaults["HTTP_HOST"] = "localhost"
    author.publish(yaml.safe_load((HERE / "pack.yaml").read_text()) | {"licence": "CC0"})
    unlisted = author.publish(homebrew("Club night", "border-wars"), "unlisted")["url"].split("/")[4]
    army = post("rosters/", yaml.safe_load((HERE / "roster.yaml").read_text()))["key"]
    post(f"rosters/{army}/edits/", {"revision": 1, "action": "add", "target": "unit/archers"})
    post("drafts/", {"name": "Notes", "builds_on": ["border-wars"]})
    match = post("matches/", {"pack": "border-wars", "house_rules": [{"rule": "ban", "of": "Giant"}]})
    player = post(f"matches/{match['invitation']}/players/", {"name": "Player", "faction": "Humans"})["key"]
    post(f"matches/{player}/submissions/", {"link": army})
    return {"token": author.defaults["HTTP_AUTHORIZATION"], "army": army, "player": player, "unlisted": unlisted}


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        for name in [name for name in os.environ if name.startswith("ARMYBUILDER_")]:
            del os.environ[name]
        os.environ.update(ARMYBUILDER_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="armybuilder.settings")
        django.setup()
        call_command("migrate", verbosity=0)
        (HERE / "keys.json").write_text(json.dumps(fill(), indent=2) + "\n")
        dump = sqlite3.connect(Path(folder, "armybuilder.sqlite3")).iterdump()
        (HERE / "database.sql").write_text("\n".join(dump) + "\n")
