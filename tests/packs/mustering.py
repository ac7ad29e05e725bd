"""Rosters in one line."""

from catalog.packs.armies import check
from catalog.packs.reading import Source
from catalog.packs.rosters import parse_roster


def army(game, units="", more=""):
    """`units` and `more` are YAML. `4 Spearmen` is short for a line with a count."""
    document = parse_roster(Source("army.yaml", f"units: [{units}]\n{more}")).document
    return check(game, {**document, "units": [_counted(unit) for unit in document["units"]]})


def said(game, units="", more=""):
    return [finding.message for finding in army(game, units, more).findings]


def verdict(game, units="", more=""):
    return army(game, units, more).verdict


def stats(game, units, more=""):
    """Those of the first line."""
    checked = army(game, units, more)
    return checked.state.stats(checked.lines[0].placed)


def _counted(unit):
    if isinstance(unit, str) and unit[0].isdigit():
        count, name = unit.split(maxsplit=1)
        return {"unit": name, "count": int(count)}
    return unit
