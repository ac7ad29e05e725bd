"""Which units an army can add, and what adding one would break."""

import math
from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass

from armybuilder.rosters.forces import placed_of
from catalog.engine.evaluation import Breach
from catalog.engine.findings import Severity
from catalog.engine.numbers import Number, show_number
from catalog.packs.armies import Army, Line, check
from catalog.packs.forces import Force, part_at
from catalog.packs.model import Entry
from catalog.packs.options import PICKS
from catalog.packs.vocabulary import ALLY
from catalog.packs.words import capitalised


def addable(army: Army, force: Force | None = None) -> list[Entry]:
    """The army's own and shared units, then those of other factions that it may take."""
    state, placed = army.state, placed_of(army, force or army.forces[0])
    offers = state.definitions.menu(placed.definition).offers

    def hidden(unit: Entry) -> str:
        offer = offers[unit.ref]
        return state.hidden(state.imagine(offer, placed)) if unit.imported else offer.definition.hidden

    units = [unit for unit in army.game.with_role("unit") if unit.ref in offers and not hidden(unit)]
    return sorted(units, key=lambda unit: ALLY in offers[unit.ref].tags)


def prices(army: Army, unit: Entry, force: Force) -> Mapping[str, Number]:
    """What one costs in this army, before options."""
    placed = placed_of(army, force)
    return army.state.costs(army.state.imagine(army.state.definitions.menu(placed.definition).offers[unit.ref], placed))


@dataclass(frozen=True, slots=True)
class Forecast:
    """`costs` take in the options that the unit starts with."""

    costs: Mapping[str, Number]
    warnings: list[str]


def forecast(army: Army, unit: Entry, force: Force) -> Forecast:
    document = deepcopy(army.document) if force.path else dict(army.document)
    part_at(document, force.path)["units"] = [*force.document["units"], unit.ref]
    after = check(army.game, document)
    added = [line for line in after.lines if line.force.path == force.path][-1]
    return Forecast(added.costs, _warnings(army, after, added))


def _warnings(army: Army, after: Army, added: Line) -> list[str]:
    """Each rule that one more of the unit would break, or break by more. Options still to be picked do not count."""
    before = {_identity(breach): breach.gap for breach in sorted(army.evaluation.breaches, key=lambda b: b.gap)}
    worse = [
        _in_advance(after, breach)
        for breach in sorted(after.evaluation.breaches, key=lambda breach: breach.limit.overall)
        if breach.limit.severity is Severity.ERROR
        and breach.limit.id != PICKS
        and not (army.game.imported and breach.limit.bound == "least" and _is_in(after, breach, added))
        and (breach.gap or breach.finding.severity is Severity.ERROR)
        and breach.gap > before.get(_identity(breach), -1)
    ]
    barred = after.state.hidden(added.placed) if added.placed else ""
    return [capitalised(barred), *worse] if barred else worse


def _is_in(army: Army, breach: Breach, line: Line) -> bool:
    return any(army.line_at(where) is line for where in breach.finding.where)


def _identity(breach: Breach) -> tuple[object, ...]:
    return breach.limit, breach.finding.where[:1] if breach.limit.separately else ()


def _in_advance(after: Army, breach: Breach) -> str:
    limit, words = breach.limit, breach.limit.wording
    if limit.message:
        return limit.message
    exactly = show_number(breach.gap)
    gap = exactly if words.unit and "/" not in exactly else math.ceil(breach.gap)
    subject = "This unit" if limit.separately else words.subject
    if limit.bound == "least":
        return f"{subject}: would need {gap} more{words.reason}"
    if limit.value == 0 and not (breach.owner and after.state.effects(breach.owner, "limit")):
        return f"{subject}: none allowed{words.reason}"
    return f"{subject}: would be {gap} {'over' if words.unit else 'too many'}{words.reason}"
