"""Turns a spec's setup into the JSON form of a game's files, with the defaults that specs leave out."""

import json
from typing import Any

from catalog.exchange.battlescribe.importing import import_game
from catalog.packs.games import Game

Data = dict[str, Any]
_QUERY = {"field": "selections", "scope": "self", "shared": "false"}
_DEFAULTS: dict[str, Data] = {
    "selectionEntries": {"type": "unit"},
    "sharedSelectionEntries": {"type": "unit"},
    "catalogueLinks": {"importRootEntries": "true"},
    "constraints": _QUERY | {"scope": "parent"},
    "conditions": _QUERY,
    "repeats": _QUERY,
}


def game_of(spec: Data) -> Game:
    setup = spec["setup"]
    if unknown := setup.keys() - {"gameSystem", "catalogues"}:
        raise AssertionError(f"the setup has {', '.join(sorted(unknown))}, which this runner cannot provide")
    catalogues = setup.get("catalogues") or []
    files = [{"gameSystem": {"id": spec["id"], "name": spec["id"], **_filled(setup["gameSystem"])}}]
    for number, catalogue in enumerate(catalogues, 1):
        name = f"{spec['id']}-{number}" if len(catalogues) > 1 else spec["id"]
        files.append({"catalogue": {"id": f"cat-{number}", "name": name, **_filled(catalogue), "gameSystemId": ""}})
    return Game(import_game([(f"{at}.json", json.dumps(file).encode()) for at, file in enumerate(files)]))


def _filled(data: Data) -> Data:
    return {
        key: [_DEFAULTS.get(key, {}) | _filled(item) for item in value] if isinstance(value, list) else value
        for key, value in data.items()
    }
