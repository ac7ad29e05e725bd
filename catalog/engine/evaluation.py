"""Checks every limit of a roster. A broken limit is reported; it never stops anything."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from catalog.engine.definitions import Limit, Role
from catalog.engine.findings import Finding, Severity, Verdict, by_weight, verdict_of
from catalog.engine.links import Definitions
from catalog.engine.matching import index_of, kindred, matches
from catalog.engine.nodes import Placed, Roster
from catalog.engine.numbers import Number, Unknown
from catalog.engine.queries import Budget, Quantity, Query, Scaled
from catalog.engine.state import State
from catalog.engine.watches import Watch
from catalog.engine.wording import breach_message

# The limits that need not be checked again in a scope.
_Reported = set[tuple[Limit, object]]


@dataclass(frozen=True, slots=True)
class Breach:
    """A finding with the limit behind it, and by how much that is missed."""

    limit: Limit
    finding: Finding
    gap: Number = 0
    owner: Placed | None = None


@dataclass(frozen=True, slots=True)
class Evaluation:
    state: State
    findings: tuple[Finding, ...]
    breaches: tuple[Breach, ...]

    @property
    def verdict(self) -> Verdict:
        return verdict_of(self.findings)


def evaluate(definitions: Definitions, roster: Roster, known: Sequence[Finding] = ()) -> Evaluation:
    """A node that nothing offers makes the verdict at best unverified.

    `known` is what the caller found while reading the roster, and then stands for those nodes too.
    """
    state = State(definitions, roster)
    findings = list(known)
    breaches: list[Breach] = []
    reported: _Reported = set()
    entry = Role.ENTRY
    for placed in state.placed:
        state.costs(placed)
        if placed.definition.role is entry and (reason := state.hidden(placed)):
            message = f"{_named(placed.definition.name, placed.parent)}: {reason}. Remove it."
            findings.append(Finding(Severity.ERROR, "available", message, placed.where()))
        for limit in placed.definition.limits:
            _check(state, limit, placed, reported, breaches)
        if placed.definition.children and (watched := state.watched(placed)):
            _check_offers(state, placed, watched, reported, breaches)
    state.try_stats()
    findings += [breach.finding for breach in breaches]
    for node in () if known else state.unresolved:
        findings.append(Finding(Severity.UNVERIFIED, "unresolved", f"{node.entry} is not on offer.", (node.key,)))
    return Evaluation(state, by_weight(findings + state.doubts), tuple(breaches))


def _check_offers(
    state: State, parent: Placed, watched: Sequence[Watch], reported: _Reported, breaches: list[Breach]
) -> None:
    chosen = set[str]().union(*{child.offer.tags for child in parent.children})
    quota = Role.QUOTA
    for offer, if_chosen, otherwise in watched:
        if offer.definition.role is quota:
            limits = otherwise if index_of(state.root).keys().isdisjoint(offer.tags) else if_chosen
        else:
            limits = if_chosen if offer.definition.id in chosen else otherwise
        if limits and not (offer.groups and state.closed(offer.groups, parent)):
            owner = state.imagine(offer, parent)
            for limit in limits:
                # One that is waivable asks this itself, and only when it is broken.
                if limit.waivable or not state.hidden(owner):
                    _check(state, limit, owner, reported, breaches)


def _check(state: State, limit: Limit, owner: Placed, reported: _Reported, breaches: list[Breach]) -> None:
    query = limit.query
    if (scope := owner.scope(query.scope) if query else owner) is None:
        return
    key = limit, (scope, owner.route) if query and query.kin else scope
    if key in reported:
        return
    try:
        if limit.when is not None and not state.holds(limit.when, owner):
            return
        if query is not None:
            found = _breaches(state, limit, query, owner, scope)
        elif limit.waivable and state.hidden(owner):
            return
        else:
            found = [Breach(limit, Finding(_severity(state, limit), limit.id, limit.message, owner.where()), 0, owner)]
    except Unknown as reason:
        message = f"{limit.wording.subject}: this rule cannot be checked, because {reason}."
        found = [Breach(limit, Finding(Severity.UNVERIFIED, limit.id, message, owner.where()), 0, owner)]
    breaches += found
    # A plain number gives every owner in the scope the same answer, so the others need not ask.
    if found or (
        not limit.waivable and limit.when is None and isinstance(limit.value, int) and not state.effects(owner, "limit")
    ):
        reported.add(key)


def _breaches(state: State, limit: Limit, query: Query, owner: Placed, scope: Placed) -> list[Breach]:
    allowed = state.allowance(limit, owner)
    if not limit.separately:
        if limit.bound == "least" and allowed <= 0 and query.currency is None:
            return []
        actual = state.count(query, owner)
        if actual <= allowed if limit.bound == "most" else actual >= allowed:
            return []
        if limit.waivable and (allowed == -1 or state.hidden(owner)):
            return []
        found = kindred(query, owner, matches(query, scope))
        return [_breach(state, limit, owner, scope, limit.wording.subject, found, actual, allowed)]
    by_entry: dict[str, list[Placed]] = {}
    for placed in matches(query, scope):
        by_entry.setdefault(placed.definition.id, []).append(placed)
    return [
        _breach(state, limit, owner, scope, found[0].definition.name, found, actual, allowed)
        for found in by_entry.values()
        if (actual := state.total(query, scope, found)) != allowed and (actual > allowed) == (limit.bound == "most")
    ]


def _breach(
    state: State,
    limit: Limit,
    owner: Placed,
    scope: Placed,
    subject: str,
    found: Sequence[Placed],
    actual: Number,
    allowed: Number,
) -> Breach:
    culprits = found if limit.bound == "most" and not limit.overall else ()
    where = tuple(dict.fromkeys(key for placed in culprits for key in placed.where())) or owner.where()
    numbers = breach_message(limit, _named(subject, scope), actual, allowed)
    finding = Finding(
        _severity(state, limit), limit.id, limit.message or numbers, where, numbers if limit.message else ""
    )
    return Breach(limit, finding, max(actual - allowed, allowed - actual), owner)


def _named(subject: str, scope: Placed | None) -> str:
    """Names the entries around an option: `Spearmen, Weapon`."""
    names = [subject]
    while scope is not None and scope.definition.role is Role.ENTRY:
        if scope.definition.name != names[-1]:
            names.append(scope.definition.name)
        scope = scope.parent
    return ", ".join(reversed(names))


def _severity(state: State, limit: Limit) -> Severity:
    """An unresolved choice might be the very thing that is missing, so it leaves only a plain excess certain."""
    certain = limit.bound == "most" and limit.query is not None and limit.when is None and _is_fixed(limit.value)
    return (
        Severity.UNVERIFIED if state.unresolved and limit.severity is Severity.ERROR and not certain else limit.severity
    )


def _is_fixed(quantity: Quantity) -> bool:
    if isinstance(quantity, Scaled):
        return _is_fixed(quantity.quantity)
    return isinstance(quantity, int | Fraction | Budget)
