"""A roster checked against its game: the verdict, the totals, and each line in its place."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from catalog.engine.definitions import Role
from catalog.engine.evaluation import Evaluation, evaluate
from catalog.engine.findings import Finding, Severity, Verdict
from catalog.engine.links import LinkError
from catalog.engine.nodes import Placed, Roster
from catalog.engine.numbers import Number, Unknown, show_number
from catalog.engine.state import State
from catalog.engine.values import Stats
from catalog.packs.forces import Force, flattened
from catalog.packs.games import Game
from catalog.packs.model import Currency, Entry, Format, Switch
from catalog.packs.problems import BadInput
from catalog.packs.reading import Source
from catalog.packs.resolving import resolve
from catalog.packs.rosters import Document
from catalog.packs.words import capitalised, joined
lazy from catalog.packs.imported.details import title
lazy from catalog.packs.imported.tables import unit_stats


@dataclass(frozen=True, slots=True)
class Meter:
    """A total to keep in view, with its limit if it has one."""

    label: str
    amount: Number
    limit: Number | None
    currency: Currency | None = None

    @property
    def over(self) -> bool:
        return self.limit is not None and self.amount > self.limit


@dataclass(frozen=True)
class Line:
    """One item of a force's `units`. `entry` and `placed` are None when it is not a unit of the game."""

    path: str
    document: Document
    entry: Entry | None
    # An imported game may check each copy of the unit on its own.
    copies: Sequence[Placed]
    force: Force
    army: Army = field(repr=False, compare=False)

    @property
    def placed(self) -> Placed | None:
        return self.copies[0] if self.copies else None

    @cached_property
    def costs(self) -> Mapping[str, Number]:
        spent, currencies = self.army.state.spent, self.army.game.currencies if self.copies else ()
        return {currency: sum(spent(copy, currency) for copy in self.copies) for currency in currencies}

    @property
    def count(self) -> int:
        return int(self.document.get("count", 1))

    @property
    def name(self) -> str:
        return str(self.document.get("name") or (self.entry.name if self.entry else self.document["unit"]))


@dataclass(frozen=True)
class Army:
    """`document` is the roster in full, as `resolve` writes it. Nothing here is ever stored but that."""

    game: Game
    document: Document
    format: Format
    faction: Entry | None
    switches: Sequence[Switch]
    roster: Roster
    evaluation: Evaluation
    # Every force, each followed by those within it.
    forces: Sequence[Force]

    @property
    def name(self) -> str:
        return str(self.document.get("name") or (f"{self.faction.name} army" if self.faction else "Unnamed army"))

    @property
    def verdict(self) -> Verdict:
        return self.evaluation.verdict

    @property
    def findings(self) -> Sequence[Finding]:
        return self.evaluation.findings

    @property
    def faults(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.is_fault]

    @property
    def state(self) -> State:
        return self.evaluation.state

    @property
    def force(self) -> Placed:
        """The first force."""
        return self.state.root.children[0]

    @cached_property
    def totals(self) -> dict[str, Number]:
        """By currency id."""
        return {currency: self.state.spent(self.state.root, currency) for currency in self.game.currencies}

    @cached_property
    def lines(self) -> list[Line]:
        """The lines of every force, the first force's first."""
        lines = []
        for force in self.forces:
            for at, unit in enumerate(force.document["units"]):
                copies = self._nodes.get(path := f"{force.prefix}units/{at}", ())
                lines.append(Line(path, unit, self.game.entries[unit["unit"]] if copies else None, copies, force, self))
        return lines

    @cached_property
    def meters(self) -> list[Meter]:
        """Each currency in use, then the number of units."""
        meters = [
            Meter(capitalised(currency.name), spent, limit, currency)
            for currency, spent in zip(self.game.currencies.values(), self.totals.values(), strict=True)
            if (limit := self.state.budget(currency.id)) is not None or spent or currency.id in self.format.limits
            if not currency.hidden or (limit is not None and spent > limit)
        ]
        kinds = [kind for kind in self.game.kinds.values() if kind.role == "unit"]
        # Where there are parts, "unit" may well be the game's word for one of those.
        named = len(kinds) == 1 or any(kind.item.at("parts") for kind in kinds)
        label = joined(kind.plural for kind in kinds) if named else "Units"
        return [*meters, Meter(label, sum(line.count for line in self.lines), min(self._most_units(), default=None))]

    def line_at(self, where: str) -> Line | None:
        """The line that one of a finding's places is in."""
        force, units, rest = where.partition("units/")
        return self._lines_by_path.get(force + units + rest.partition("/")[0])

    def placed_at(self, path: str) -> Placed | None:
        """The force, unit or option at a path of the document."""
        return self._nodes[path][0] if path in self._nodes else None

    def force_of(self, placed: Placed) -> Force:
        while placed.parent is not None and placed.definition.role is not Role.FORCE:
            placed = placed.parent
        return next(force for force in self.forces if force.path == placed.node.key)

    def stats(self, placed: Placed) -> Stats:
        """A unit's stats as it stands. Those of an imported unit take in the profiles and rules of its options."""
        entry = self.game.entries.get(placed.definition.id)
        if self.game.data is None or entry is None or not entry.imported:
            return self.state.stats(placed)
        return unit_stats(self.state, self.game.data.compiled(self.force_of(placed).faction), entry, placed)

    def title(self, placed: Placed) -> str:
        """Its name, as any change has left it."""
        if self.game.data is None:
            return placed.definition.name
        return title(self.state, placed)

    @cached_property
    def _lines_by_path(self) -> dict[str, Line]:
        return {line.path: line for line in self.lines}

    @cached_property
    def _nodes(self) -> dict[str, list[Placed]]:
        nodes: dict[str, list[Placed]] = {}
        for placed in self.state.placed[1:]:
            nodes.setdefault(placed.node.key, []).append(placed)
        return nodes

    def _most_units(self) -> list[Number]:
        found = []
        for limit in self.force.definition.limits:
            if limit.overall and limit.bound == "most" and limit.query and limit.query.currency is None:
                try:
                    if limit.severity == "error" and (limit.when is None or self.state.holds(limit.when, self.force)):
                        found.append(self.state.allowance(limit, self.force))
                except Unknown:
                    continue
        return found


def check(game: Game, document: Document) -> Army:
    resolved = resolve(game, document)
    roster = resolved.roster()
    try:
        evaluation = evaluate(game.compiler.definitions, roster, resolved.findings)
    except LinkError as error:
        raise BadInput(f"{game.pack.name}: {error}") from None
    doubted = (where.rpartition("/")[2] for finding in resolved.findings for where in finding.where)
    if not {"format", "faction"}.isdisjoint(doubted):
        # It was judged by another format's or faction's rules, so nothing else that was found can be trusted.
        doubts = tuple(finding for finding in resolved.findings if finding.severity is not Severity.ERROR)
        evaluation = replace(evaluation, findings=doubts, breaches=())
    elif game.imported:
        # Such data often gives a link the very limit that its target has.
        said = {(each.severity, each.message, each.detail, each.where): each for each in evaluation.findings}
        evaluation = replace(evaluation, findings=tuple(said.values()))
    forces = list(flattened(resolved.forces))
    return Army(
        game, resolved.document, resolved.format, resolved.faction, resolved.switches, roster, evaluation, forces
    )


def sample_stats(game: Game, entry: Entry) -> Stats:
    """Those of a unit that has just been added to an empty army."""
    factions = entry.factions or game.with_role("faction")
    faction = {"faction": factions[0].ref} if factions else {}
    army = check(game, {**faction, "units": [entry.ref], "exact": True})
    return army.stats(placed) if (placed := army.lines[0].placed) else entry.stats


def report(army: Army, source: Source) -> dict[str, Any]:
    """What `check --json` prints."""
    names = {key: currency.name for key, currency in army.game.currencies.items()}
    return {
        "file": source.name or None,
        "name": army.name,
        "pack": army.game.pack.id,
        "release": army.game.pack.digest,
        "verdict": army.verdict.value,
        "totals": {names[key]: show_number(total) for key, total in army.totals.items()},
        "limits": {
            meter.currency.name: show_number(meter.limit)
            for meter in army.meters
            if meter.currency and meter.limit is not None
        },
        "findings": [
            {
                "severity": finding.severity.value,
                "rule": finding.rule,
                "message": finding.message,
                "detail": finding.detail,
                "where": [_place(army, where, source) for where in finding.where],
            }
            for finding in army.findings
        ],
    }


def _place(army: Army, where: str, source: Source) -> dict[str, Any]:
    line = army.line_at(where)
    path = tuple(int(step) if step.isdecimal() else step for step in where.split("/"))
    return {"path": where, "unit": line.name if line else None, "line": source.line(path)}
