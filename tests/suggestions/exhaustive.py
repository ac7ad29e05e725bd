"""Small random games, and the best answers in them, found by trying every army. It shares no code with the search."""

from itertools import product
from random import Random

import yaml

from catalog.packs.armies import check
from catalog.packs.games import Game
from catalog.packs.sources import open_pack

# A line has at most this many figures, and every unit's limit is below it.
MOST = 4
RULES = (
    lambda r, names: {"at_most": r.randint(4, 8), "of": "unit"},
    lambda r, names: {"at_least": r.randint(1, 3), "of": "Foot"},
    lambda r, names: {"at_most": 1, "of": "Hero", "per": "2 Foot"},
    lambda r, names: {"at_most": r.choice(["1/3", "50%"]), "of": "Horse", "measured_in": "gold"},
    lambda r, names: {"at_least": "25%", "of": "Foot", "measured_in": "gold"},
    lambda r, names: dict(zip(("if_taken", "requires"), r.sample(names, 2), strict=True)),
    lambda r, names: dict(zip(("if_taken", "excludes"), r.sample(names, 2), strict=True)),
)


def small_game(folder, seed):
    """Five units. The first may take a shield, and the second must pick a weapon."""
    random, names = Random(seed), ["Alpha", "Bravo", "Charlie", "Delta", "Echo"]
    types = random.sample(["Foot", "Foot", "Horse", "Hero", random.choice(["Foot", "Horse"])], 5)
    units = [
        {"name": name, "fields": {"type": type, "gold": random.randint(15, 120), "max": random.randint(1, MOST - 1)}}
        for name, type in zip(names, types, strict=True)
    ]
    units[0]["options"] = ["Shield"]
    units[1]["options"] = [{"group": "Weapon", "exactly": 1, "from": ["Axe", "Lance"]}]
    fields = [{"label": "Type", "choices": ["Foot", "Horse", "Hero"]}, {"label": "Max", "type": "limit"}]
    price = {"label": "Gold", "type": "cost"}
    pack = {
        "name": f"Small {seed}",
        "currencies": [{"name": "gold"}],
        "kinds": [
            {"name": "Gear", "role": "option", "fields": [price]},
            {"name": "Unit", "role": "unit", "fields": [*fields, price]},
        ],
        "formats": [{"name": "Standard", "limits": {"gold": random.randrange(200, 501, 50)}}],
        "rules": [rule(random, names) for rule in random.sample(RULES, 3)],
        "entries": {
            "gear": [{"name": name, "fields": {"gold": random.randint(2, 19)}} for name in ("Shield", "Axe", "Lance")],
            "unit": units,
        },
    }
    (path := folder / f"small-{seed}.yaml").write_text(yaml.safe_dump(pack))
    return Game(open_pack(str(path)))


# Each kind of figure that can be in a legal army.
FIGURES = (
    ("Alpha", None),
    ("Alpha", "Shield"),
    ("Bravo", "Axe"),
    ("Bravo", "Lance"),
    ("Charlie", None),
    ("Delta", None),
    ("Echo", None),
)


def roster(lines):
    return {"units": [{"unit": u, "count": n, "options": [o] if o else []} for (u, o), n in lines if n]}


def legal_armies(game):
    """The cost of every legal army, by how many it has of each of `FIGURES`."""
    most = {unit.name: unit.stats["max"] for unit in game.with_role("unit")}
    found = {}
    for counts in product(*(range(most[unit] + 1) for unit, _ in FIGURES)):
        if sum(counts[:2]) <= most["Alpha"] and sum(counts[2:4]) <= most["Bravo"]:
            army = check(game, roster(zip(FIGURES, counts, strict=True)))
            if army.verdict == "legal":
                found[counts] = army.totals["gold"]
    return found


def random_lines(random, most):
    """One line for each unit, which may have no figures. Bravo may lack its weapon."""
    options = (random.choice([None, "Shield"]), random.choice([None, "Axe", "Lance"]), None, None, None)
    units = dict.fromkeys(unit for unit, _ in FIGURES)
    return [(kind, random.randint(1, most) * (random.random() < 0.6)) for kind in zip(units, options, strict=True)]


def fullest(legal, lines):
    """The most that can be spent by adding figures, and options to whole lines. None if nothing legal is larger."""
    ways = [[k for k in FIGURES if k[0] == unit and option in (None, k[1])] for (unit, option), _ in lines]
    floors = [dict(zip(kinds, (n for _, n in lines), strict=True)) for kinds in product(*ways)]
    start = (
        tuple(dict(lines).get(kind, 0) for kind in FIGURES) if all(k in FIGURES or not n for k, n in lines) else None
    )
    larger = (
        cost
        for counts, cost in legal.items()
        if counts != start
        and any(all(n >= floor.get(kind, 0) for kind, n in zip(FIGURES, counts, strict=True)) for floor in floors)
    )
    return max(larger, default=None)


def fewest_edits(legal, lines):
    """An edit adds or removes a figure, or changes one option of a line. None if no army is legal."""

    def edits(line, wanted):
        (_, had), count = line
        costs = []
        for kept_as in wanted:
            kept = min(count, wanted[kept_as])
            added = {option: n - kept * (option == kept_as) for option, n in wanted.items()}
            # A figure that is added may copy a line's option. Otherwise its line takes the option as one more edit.
            picks = sum(1 for option, n in added.items() if n and option and not (count and option == had))
            picks -= bool(kept and kept_as != had and kept_as and added[kept_as])
            costs.append(count - kept + bool(kept and kept_as != had) + sum(added.values()) + picks)
        return min(costs)

    def distance(counts):
        target = dict(zip(FIGURES, counts, strict=True))
        return sum(edits(line, {o: n for (u, o), n in target.items() if u == line[0][0]}) for line in lines)

    return min(map(distance, legal), default=None)
