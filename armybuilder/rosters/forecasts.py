"""Which units an army can add, and what adding one would break."""

import math
from collections.abc import Mapping

from catalog.engine.evaluation import Breach
from catalog.engine.findings import Severity
from catalog.engine.numbers import Number, show_number
from catalog.packs.armies import Army, check
from catalog.packs.model import Entry
from catalog.packs.options import PICKS
from catalog.packs.vocabulary import ALLY
from catalog.packs.words import capitalised


def addable(army: Army) -> list[Entry]:
    """The army's own and shared units, then those of other factions that it may take."""
    offers = army.state.definitions.menu(army.force.definition).offers
    units = [
        unit for unit in army.game.with_role("unit") if unit.ref in offers and not offers[unit.ref].definition.hidden
    ]
    return sorted(units, key=lambda unit: ALLY in offers[unit.ref].tags)


def prices(army: Army, unit: Entry) -> Mapping[str, Number]:
    """What one costs in this army, before options."""
    offer = army.state.definitions.menu(army.force.definition).offers[unit.ref]
    return army.state.costs(army.state.imagine(offer, army.force))


def forecast(army: Army, unit: Entry) -> list[str]:
    """Each rule that one more of the unit would break, or break by more. Options still to be picked do not count."""
    after = check(army.game, {**army.document, "units": [*army.document["units"], unit.ref]})
    before = {_identity(breach): breach.gap for breach in army.evaluation.breaches}
    worse = [
        _in_advance(breach)
        for breach in sorted(after.evaluation.breaches, key=lambda breach: breach.limit.overall)
        if breach.limit.severity is Severity.ERROR
        and breach.limit.id != PICKS
        and (breach.gap or breach.finding.severity is Severity.ERROR)
        and breach.gap > before.get(_identity(breach), -1)
    ]
    placed = after.lines[-1].placed
    barred = after.state.hidden(placed) if placed else ""
    return [capitalised(barred), *worse] if barred else worse


def _identity(breach: Breach) -> tuple[object, ...]:
    return breach.limit, breach.finding.where[:1] if breach.limit.separately else ()


def _in_advance(breach: Breach) -> str:
    limit, words = breach.limit, breach.limit.wording
    if limit.message:
        return limit.message
    exactly = show_number(breach.gap)
    gap = exactly if words.unit and "/" not in exactly else math.ceil(breach.gap)
    subject = "This unit" if limit.separately else words.subject
    if limit.bound == "least":
        return f"{subject}: would need {gap} more{words.reason}"
    return f"{subject}: would be {gap} {'over' if words.unit else 'too many'}{words.reason}"
