"""The games and armies that are timed. Each army, and the generated game, comes from a seed."""

import json
from dataclasses import dataclass
from pathlib import Path
from random import Random

from armybuilder.cli.inputs import open_army, open_game
from catalog.packs.armies import Army, check
from catalog.packs.games import Game
from catalog.packs.sources import bundled_ids
from catalog.packs.writing import typed_roster
from catalog.suggestions.advice import advise

# The usual size of things. A larger subject has so many times as much of each.
UNITS, OPTIONS, LINES, PLAYERS, ARMIES = 40, 20, 12, 8, 5
FACTIONS, TYPES = 4, ("Foot", "Horse", "Machine", "Monster")
STATS = ("Move", "Attack", "Defence", "Wounds")
SOUNDS = ("ar", "bel", "cor", "dun", "esh", "fal", "gor", "hal", "is", "kar", "lum", "mor", "nar", "os", "tur", "vey")


@dataclass(frozen=True)
class Subject:
    """`pack` is how the command line names the game."""

    name: str
    pack: str
    army: Army
    times: int = 1

    @property
    def game(self) -> Game:
        return self.army.game

    @property
    def roster(self) -> dict:
        return {key: value for key, value in typed_roster(self.army).items() if key not in ("pack", "release")}


def bundled(seed: int) -> list[Subject]:
    """Every pack that no other builds on, with a surprise army on the terms of its fullest legal example."""
    games = [open_game(pack) for pack in bundled_ids()]
    bases = {base.id for game in games for base in game.pack.bases}
    subjects = []
    for game in (game for game in games if game.pack.id not in bases):
        examples = [check(game, each["roster"]) for each in game.pack.get("examples") if each["verdict"] == "legal"]
        fullest = max(examples, key=lambda army: army.meters[-1].amount)
        army = advise(fullest, "surprise", seed).suggestions[0].army
        subjects.append(Subject(game.pack.id, game.pack.id, army))
    return subjects


def imported(roster: Path, data: Path) -> Subject:
    return Subject("imported", str(data), open_army(roster, str(data)).army)


def generated(folder: Path, seed: int, times: int, units: int = UNITS, lines: int = LINES) -> Subject:
    """Its army is a twentieth over its limit, so that there is something to report and to mend."""
    random, name = Random(seed), f"generated-{units * times}-{lines * times}"
    (path := folder / f"{name}.json").write_text(json.dumps(_pack(random, name, units * times, OPTIONS * times)))
    game = open_game(str(path))
    faction = game.with_role("faction")[0]
    own = [unit for unit in game.with_role("unit") if faction in unit.factions]
    chosen = [
        {"unit": unit.name, "count": random.randint(1, 3), "options": [random.choice(unit.item.get("options"))]}
        for unit in random.choices(own, k=lines * times)
    ]
    roster = {"name": "Timed", "faction": faction.name, "units": chosen}
    limit = check(game, roster).totals["gold"] * 19 // 20
    return Subject(f"{times}×", str(path), check(game, roster | {"limits": {"gold": str(limit)}}), times)


def _names(random: Random, count: int) -> list[str]:
    names: dict[str, None] = {}
    while len(names) < count:
        names[" ".join("".join(random.choices(SOUNDS, k=3)).title() for _ in range(2))] = None
    return list(names)


def _pack(random: Random, name: str, units: int, options: int) -> dict:
    factions, gear, traits, places, troops = (_names(random, n) for n in (FACTIONS, options, options, options, units))

    def text() -> str:
        return " ".join(_names(random, 6)).capitalize() + "."

    def change() -> list[dict]:
        return [{"field": random.choice(STATS), "add": 1}]

    def unit(number: int, name: str) -> dict:
        fields = {"faction": factions[number % FACTIONS], "type": random.choice(TYPES), "max": random.randint(6, 12)}
        fields |= {"gold": random.randrange(20, 150, 5), "abilities": random.sample(traits, random.randint(1, 2))}
        fields |= {stat.lower(): random.randint(1, 9) for stat in STATS}
        return {"name": name, "fields": fields, "options": random.sample(gear, 3)}

    gold = {"label": "Gold", "type": "cost"}
    unit_fields = [
        {"label": "Faction", "to": "faction"},
        {"label": "Type", "choices": TYPES},
        gold,
        {"label": "Max", "type": "limit"},
        *({"label": stat, "type": "number"} for stat in STATS),
        {"label": "Abilities", "to": "trait", "many": True},
    ]
    draws = [{"name": "Sides", "from": "faction", "per_player": 1}, {"name": "Field", "from": "place", "count": 3}]
    return {
        "name": name,
        "licence": "CC0 1.0",
        "credit": "Generated",
        "currencies": [{"name": "gold"}],
        "kinds": [
            {"name": "Faction", "role": "faction", "fields": [{"label": "Moods", "dice": "d6", "to": "trait"}]},
            {"name": "Trait"},
            {"name": "Place"},
            {"name": "Gear", "plural": "Gear", "role": "option", "fields": [gold]},
            {"name": "Unit", "role": "unit", "group_by": "type", "fields": unit_fields},
        ],
        "formats": [{"name": "Standard", "limits": {"gold": 1000}, "draws": draws}],
        "rules": [
            {"at_most": "1/2", "of": "Monster", "measured_in": "gold"},
            {"at_most": 1, "of": "Machine", "per": "150 gold"},
            {"at_least": 1, "of": "Foot"},
        ],
        "rolls": {"name": "Mood", "table": "faction.moods"},
        "combat": {"dice": "2d6", "hit": "roll + attacker.attack >= 7 + defender.defence"},
        "sheets": {"wounds": "wounds"},
        "entries": {
            "faction": [
                {"name": name, "fields": {"moods": dict(enumerate(random.sample(traits, 6), 1))}} for name in factions
            ],
            "trait": [{"name": name, "text": text(), "changes": change()} for name in traits],
            "place": [{"name": name, "text": text()} for name in places],
            "gear": [{"name": name, "fields": {"gold": random.randint(1, 9)}, "changes": change()} for name in gear],
            "unit": [unit(*each) for each in enumerate(troops)],
        },
    }
