"""What the builder's panels show: the army's lines, the units to add, and where the money went."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from armybuilder.printing.compose.cards import emblem_of
from armybuilder.printing.compose.loadouts import counted, option_names
from armybuilder.rosters import forecasts
from armybuilder.web.filters import heading
from catalog.describing import costs_text
from catalog.engine.findings import Finding
from catalog.engine.numbers import Number, show_number
from catalog.packs.armies import Army, Line, Meter
from catalog.packs.model import Entry
from catalog.packs.vocabulary import ALLY
from catalog.play.curves import cost_curves
from catalog.play.figures import Figure, figures
from catalog.play.rolls import roll_label

SLICE_COLOURS = 8
FINDINGS_SHOWN = 50
MOST_ROLLING = 1000


@dataclass(frozen=True, slots=True)
class LineRow:
    """`severity` is that of the weightiest finding about the line. `figures` are those that roll."""

    line: Line
    key: int
    cost: str
    detail: str
    icon: str
    severity: str
    figures: list[Figure]


@dataclass(frozen=True, slots=True)
class UnitRow:
    """`slot` names the place of its warning in the page."""

    entry: Entry
    heading: str
    slot: str
    cost: str
    taken: int
    warnings: list[str]


def line_rows(army: Army) -> list[LineRow]:
    worst: dict[str, str] = {}
    for finding in army.findings:
        for where in finding.where:
            if line := army.line_at(where):
                worst.setdefault(line.path, finding.severity)
    rolling: dict[str, list[Figure]] = {}
    for figure in figures(army) if roll_label(army.game) and army.meters[-1].amount <= MOST_ROLLING else ():
        if figure.table and not figure.brought:
            rolling.setdefault(figure.line.path, []).append(figure)
    rows = []
    for line in army.lines:
        entry = line.entry
        detail = [entry.name] if entry and entry.name != line.name else []
        detail += option_names(army, line.placed) if line.placed and line.placed.children else []
        results = Counter(figure.result.name for figure in rolling.get(line.path, ()) if figure.result)
        detail += [counted(name, count) for name, count in results.items()]
        cost, icon = costs_text(army.game, line.costs), emblem_of(army.game, entry) if entry else ""
        severity, members = worst.get(line.path, ""), rolling.get(line.path, [])
        rows.append(LineRow(line, line.document["key"], cost, ", ".join(detail), icon, severity, members))
    return rows


def linked_findings(army: Army) -> list[tuple[Finding, str]]:
    """Each finding with what to open for it: a line's key, the army's options, or nothing."""

    def target(finding: Finding) -> str:
        for where in finding.where:
            if line := army.line_at(where):
                return str(line.document["key"])
            if where.startswith("options"):
                return "army"
        return ""

    return [(finding, target(finding)) for finding in army.findings[:FINDINGS_SHOWN]]


def grouped(army: Army, units: Iterable[Entry]) -> list[tuple[str, Entry]]:
    """Units under their headings. Where factions may mix, those come first."""
    offers = army.state.definitions.menu(army.force.definition).offers
    groups: dict[str, list[Entry]] = {}
    for unit in units:
        by_faction = unit.factions and (army.faction is None or ALLY in offers[unit.ref].tags)
        groups.setdefault(unit.factions[0].name if by_faction else heading(unit), []).append(unit)
    return [(name, unit) for name, members in groups.items() for unit in members]


def unit_rows(army: Army, units: Iterable[tuple[str, Entry]]) -> list[UnitRow]:
    return [
        UnitRow(
            entry=unit,
            heading=name,
            slot=f"{unit.kind.id}-{unit.id}",
            cost=costs_text(army.game, forecasts.prices(army, unit, army.forces[0])),
            taken=sum(line.count for line in army.lines if line.entry is unit),
            warnings=forecasts.forecast(army, unit),
        )
        for name, unit in units
    ]


def gauges(army: Army) -> list[tuple[Meter, int]]:
    """Each meter with how full it is, in percent."""
    return [(meter, _percent(meter.amount, meter.limit) if meter.limit else 100 * meter.over) for meter in army.meters]


def spending(army: Army) -> list[dict[str, object]]:
    """For each currency: its shares by heading, and the number of units at each price."""
    charts = []
    for curve in cost_curves(army):
        shares: dict[str, Number] = {}
        for line in army.lines:
            if line.entry and line.costs[curve.currency.id] > 0:
                shares[heading(line.entry)] = shares.get(heading(line.entry), 0) + line.costs[curve.currency.id]
        if not shares:
            continue
        whole = max(sum(shares.values()), army.state.budget(curve.currency.id) or 0)
        tallest = max(count for _, count in curve.bars)
        charts.append(
            {
                "currency": curve.currency,
                "shares": [
                    (name, show_number(cost), _percent(cost, whole), at % SLICE_COLOURS)
                    for at, (name, cost) in enumerate(shares.items())
                ],
                "bars": [(show_number(price), count, _percent(count, tallest)) for price, count in curve.bars],
                "average": show_number(round(curve.average, 1)),
            }
        )
    return charts


def _percent(part: Number, whole: Number) -> int:
    return max(0, min(100, round(Fraction(part, whole) * 100)))
