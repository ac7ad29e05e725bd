"""The builder's list of units to add.

Each warning takes a check of the whole army, so a `lazy` list warns only of the units in view. An imported game's list
is long too, and opens a category at a time.
"""

import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from django.http import HttpRequest

from armybuilder.rosters import forces, forecasts
from armybuilder.web.filters import filters_for, heading
from armybuilder.web.queries import page_of, param
from catalog.describing import costs_text
from catalog.packs.armies import Army
from catalog.packs.forces import Force
from catalog.packs.model import Entry
from catalog.packs.vocabulary import ALLY
from catalog.searching import search

UNITS_A_PAGE = 50
MOST_IN_VIEW = 16
# Units on the page times choices in the army.
MOST_JUDGED_AT_ONCE = 500


@dataclass(frozen=True, slots=True)
class UnitRow:
    """`slot` names the place of its warning in the page."""

    entry: Entry
    heading: str
    slot: str
    cost: str
    taken: int
    warnings: list[str]


def unit_list(request: HttpRequest, army: Army) -> dict[str, Any]:
    """`menu` changes whenever what is on offer does, and the list is then `stale`."""
    usable = [force for force in army.forces if force.definition]
    force = next((force for force in usable if force.path == param(request, "force")), army.forces[0])
    addable = forecasts.addable(army, force)
    words, category, imported = param(request, "q"), param(request, "category"), army.game.imported
    found = _grouped(army, force, search(army.game, words, request.GET.getlist("tag"), addable))
    categories = []
    if imported and not words and len(found) > MOST_IN_VIEW:
        categories = sorted((name, len(list(members))) for name, members in groupby(found, lambda pair: pair[0]))
        found = [pair for pair in found if pair[0] == category]
    page = page_of(request, found, UNITS_A_PAGE)
    lazy = imported or len(page) * len(army.state.placed) > MOST_JUDGED_AT_ONCE
    menu = str(zlib.crc32(repr([lazy, [unit.ref for unit in addable], [(f.path, f.name) for f in usable]]).encode()))
    stale = lazy and param(request, "menu") != menu
    seen = request.GET.getlist("seen")[:MOST_IN_VIEW]
    only_seen = lazy and "hints" in request.GET and not stale
    units = [
        _row(army, force, name, unit, judged=not lazy or unit.ref in seen)
        for name, unit in page
        if unit.ref in seen or not only_seen
    ]
    return {
        "page": page,
        "units": units,
        "filters": filters_for(army.game, addable[0].kind, addable)[:2] if addable and not imported else [],
        "any_units": bool(addable),
        "lazy": lazy,
        "categories": categories,
        "category": category,
        "menu": menu,
        "stale": stale,
        "force": force,
        "force_choices": army.forces,
    }


def _grouped(army: Army, force: Force, units: Iterable[Entry]) -> list[tuple[str, Entry]]:
    """Units under their headings. Where factions may mix, those come first."""
    offers = army.state.definitions.menu(forces.placed_of(army, force).definition).offers
    groups: dict[str, list[Entry]] = {}
    for unit in units:
        by_faction = unit.factions and (force.faction is None or ALLY in offers[unit.ref].tags)
        groups.setdefault(unit.factions[0].name if by_faction else heading(unit), []).append(unit)
    return [(name, unit) for name, members in groups.items() for unit in members]


def _row(army: Army, force: Force, name: str, unit: Entry, *, judged: bool) -> UnitRow:
    """Once judged, an imported unit's price takes in the options that it starts with."""
    costs, warnings = forecasts.prices(army, unit, force), []
    if judged:
        forecast = forecasts.forecast(army, unit, force)
        costs, warnings = forecast.costs if unit.imported else costs, forecast.warnings
    taken = sum(line.count for line in army.lines if line.entry is unit)
    return UnitRow(unit, name, f"{unit.kind.id}-{unit.id}", costs_text(army.game, costs), taken, warnings)
