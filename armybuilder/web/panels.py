"""What the builder's panels show: the army's forces and lines, and where the money went."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction

from armybuilder.printing.compose.cards import emblem_of
from armybuilder.printing.compose.loadouts import option_names
from armybuilder.printing.compose.texts import counted
from armybuilder.rosters import forces
from armybuilder.web.filters import heading
from catalog.describing import costs_text
from catalog.engine.findings import Finding
from catalog.engine.numbers import Number, show_number
from catalog.packs.armies import Army, Line, Meter
from catalog.packs.forces import Force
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
class ForceRow:
    """`slot` is what opens it."""

    force: Force
    slot: str
    cost: str
    detail: str
    rows: list[LineRow]


def force_slot(force: Force) -> str:
    return force.path.replace("/", "-") or "army"


def force_rows(army: Army, rows: list[LineRow]) -> list[ForceRow]:
    found = []
    for force in army.forces:
        placed = army.placed_at(force.path)
        costs = {key: army.state.spent(placed, key) for key in army.game.currencies} if placed else {}
        detail = [force.faction.name] if force.faction else []
        if force.depth:
            detail += [f"within {outer.name}" for outer in army.forces if force in outer.subforces]
        own = [row for row in rows if row.line.force is force]
        found.append(ForceRow(force, force_slot(force), costs_text(army.game, costs), ", ".join(detail), own))
    return found


def force_kinds(army: Army) -> list[tuple[str, list[tuple[str, str]]]]:
    """Where a force can go, with the target and name of each kind that can go there."""
    places = [("Alongside the others", [(format.id, format.name) for format in army.game.formats.values()])]
    for force in army.forces:
        if kinds := [(forces.within(force) + kind.id, kind.name) for kind in forces.inner_kinds(army, force)]:
            places.append((f"Within {force.name}", kinds))
    return places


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
            for force in reversed(army.forces):
                if where.startswith(f"{force.prefix}options") or (force.path and where == force.path):
                    return force_slot(force)
        return ""

    return [(finding, target(finding)) for finding in army.findings[:FINDINGS_SHOWN]]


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
