"""A roster checked against its game: the verdict, the totals, and each line in its place."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from catalog.engine.evaluation import Evaluation, evaluate
from catalog.engine.findings import Finding, Verdict
from catalog.engine.nodes import Node, Placed, Roster
from catalog.engine.numbers import Number, Unknown, show_number
from catalog.engine.state import State
from catalog.packs.compiler import FORCE_ID
from catalog.packs.games import Game
from catalog.packs.model import Currency, Entry, Format, Switch
from catalog.packs.reading import Source
from catalog.packs.resolving import resolve
from catalog.packs.rosters import Document
from catalog.packs.words import capitalised, joined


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


@dataclass(frozen=True, slots=True)
class Line:
    """One item of a roster's `units`. `entry` and `placed` are None when it is not a unit of the game."""

    path: str
    document: Document
    entry: Entry | None
    placed: Placed | None
    costs: Mapping[str, Number]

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
    def state(self) -> State:
        return self.evaluation.state

    @property
    def force(self) -> Placed:
        return self.state.root.children[0]

    @property
    def totals(self) -> dict[str, Number]:
        """By currency id."""
        return {currency: self.state.spent(self.force, currency) for currency in self.game.currencies}

    @cached_property
    def lines(self) -> list[Line]:
        by_path = {placed.node.key: placed for placed in self.force.children}
        lines = []
        for at, unit in enumerate(self.document["units"]):
            placed = by_path.get(path := f"units/{at}")
            costs = {key: self.state.spent(placed, key) for key in self.game.currencies} if placed else {}
            lines.append(Line(path, unit, self.game.entries[unit["unit"]] if placed else None, placed, costs))
        return lines

    @cached_property
    def meters(self) -> list[Meter]:
        """Each currency in use, then the number of units."""
        meters = [
            Meter(capitalised(currency.name), spent, limit, currency)
            for currency, spent in zip(self.game.currencies.values(), self.totals.values(), strict=True)
            if (limit := self.state.budget(currency.id)) is not None or spent or currency.id in self.format.limits
        ]
        kinds = [kind for kind in self.game.kinds.values() if kind.role == "unit"]
        # Where there are parts, "unit" may well be the game's word for one of those.
        named = len(kinds) == 1 or any(kind.item.at("parts") for kind in kinds)
        label = joined(kind.plural for kind in kinds) if named else "Units"
        return [*meters, Meter(label, sum(line.count for line in self.lines), min(self._most_units(), default=None))]

    def line_at(self, where: str) -> Line | None:
        """The line that one of a finding's places is in."""
        steps = where.split("/")
        return self.lines[int(steps[1])] if steps[0] == "units" else None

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
    full, compiler = resolved.document, game.compiler
    root = compiler.root(resolved.force, resolved.switches, {*resolved.limits, *resolved.format.limits})
    units = [_node(unit, "unit", f"units/{at}") for at, unit in enumerate(full["units"])]
    roster = Roster(root, [Node(FORCE_ID, 1, units + _options(full, ""))], resolved.limits)
    evaluation = evaluate(compiler.definitions, roster, resolved.findings)
    if any(finding.where in (("format",), ("faction",)) for finding in resolved.findings):
        # It was judged by another format's or faction's rules, so nothing else that was found can be trusted.
        evaluation = replace(evaluation, findings=tuple(resolved.findings), breaches=())
    return Army(game, full, resolved.format, resolved.faction, resolved.switches, roster, evaluation)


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


def _node(choice: Document, key: str, path: str) -> Node:
    children = _options(choice, f"{path}/") if "options" in choice else ()
    return Node(choice[key], choice.get("count", 1), children, path)


def _options(parent: Document, path: str) -> list[Node]:
    """A count of 0 records that a default was taken off."""
    nodes = []
    for at, typed in enumerate(parent.get("options", ())):
        option = {"option": typed} if isinstance(typed, str) else typed
        if option.get("count", 1):
            nodes.append(_node(option, "option", f"{path}options/{at}"))
    return nodes
