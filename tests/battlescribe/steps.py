"""Small games in BattleScribe's vocabulary. An id is its name in lower case."""

import json
from xml.etree.ElementTree import Element, SubElement, tostring

from catalog.exchange.battlescribe.importing import import_game
from catalog.packs.armies import check
from catalog.packs.games import Game
from catalog.packs.imported.details import details, title
from catalog.packs.rosters import roster_from

CATEGORIES = ("Leader", "Troops", "Mounted")


def named(name, **more):
    return {"id": name.lower(), "name": name, **more}


def entry(name, points=0, *children, type="upgrade", tags=(), **more):
    links = [{"id": f"{name}-{tag}", "targetId": tag, "primary": tag == tags[0]} for tag in tags]
    parts = {"costs": [{"typeId": "pts", "value": points}], "selectionEntries": list(children), "categoryLinks": links}
    return named(name, type=type, **parts, **more)


def unit(name, points=0, *children, **more):
    return entry(name, points, *children, type="unit", **more)


def link(target, **more):
    return {"id": f"to-{target}", "targetId": target, **more}


def query(type, value, scope, child="", **more):
    """A condition, repeat or constraint."""
    return {"type": type, "value": value, "scope": scope, "childId": child, "field": "selections", **more}


def deep(*parts, **more):
    return query(*parts, includeChildSelections=True, **more)


def limit(type, value, scope="parent", **more):
    return query(type, value, scope, id=f"{type}-{scope}", **more)


def change(type, field, value, *conditions, **more):
    return {"type": type, "field": field, "value": value, "conditions": list(conditions), **more}


def profile(name, type, **cells):
    row = [{"name": key, "typeId": key, "$text": text} for key, text in cells.items()]
    return named(f"{name} profile", typeName=type, characteristics=row) | {"name": name}


def system(**more):
    parts = {
        "battleScribeVersion": "2.03",
        "costTypes": [{"id": "pts", "name": "pts", "defaultCostLimit": -1}],
        "categoryEntries": [named(name) for name in CATEGORIES],
        "forceEntries": [named("Warband", categoryLinks=[link(name.lower()) for name in CATEGORIES])],
    }
    return {"gameSystem": named("Fens", **parts | more)}


def catalogue(*roots, name="Reavers", **more):
    return {"catalogue": named(name, gameSystemId="fens", selectionEntries=list(roots), **more)}


def xml(file):
    def fill(element, data):
        for key, value in data.items():
            if isinstance(value, list):
                wrapper = SubElement(element, key)
                plain = key[6].lower() + key[7:] if key.startswith("shared") else key
                for item in value:
                    fill(SubElement(wrapper, plain.replace("ies", "ys")[:-1]), item)
            elif key == "$text":
                element.text = value
            else:
                element.set(key, json.dumps(value) if isinstance(value, bool) else str(value))
        return element

    ((tag, data),) = file.items()
    return tostring(fill(Element(tag, xmlns=f"http://www.battlescribe.net/schema/{tag}Schema"), data))


def file_name(file):
    ((tag, data),) = file.items()
    return data["id"] + (".cat" if tag == "catalogue" else ".gst")


def game_of(*files):
    return Game(import_game([(file_name(file), xml(file)) for file in files]))


def game(*roots, **more):
    return game_of(system(**more), catalogue(*roots))


def army(game, *units, **more):
    return check(game, roster_from({"faction": "Reavers", "units": list(units), **more}))


def taking(name, /, *options, **more):
    return {"unit": name, "options": list(options), **more}


def option(name, count=1, *options):
    return {"option": name, "count": count, "options": list(options)}


def points(game, *units, **more):
    built = army(game, *units, **more)
    assert said(built) == []
    return built.totals["pts"]


def said(army):
    return [finding.message for finding in army.findings]


def titles(army):
    return [title(army.state, placed) for placed in army.force.descendants()]


def cells(army):
    """The texts of each profile, by its name."""
    compiled = army.game.data.compiled(army.faction)
    found = (detail for placed in army.force.descendants() for detail in details(army.state, compiled, placed))
    return {detail.name: [text for _, text in detail.cells] for detail in found}
