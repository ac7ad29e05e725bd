"""Finds the nodes that a query is about."""

from collections.abc import Sequence

from catalog.engine.definitions import Aspect, Role
from catalog.engine.nodes import Placed, Sent
from catalog.engine.queries import TOP, Query

# Looking up an enum's member is slow enough to show in the loops here.
_FORCE = Role.FORCE


def matches(query: Query, scope: Placed) -> list[Placed]:
    if not query.deep and not query.inner_forces:
        found = [placed for placed in _roots(scope, query) if _fits(query, placed)]
    else:
        found = [p for p in _candidates(scope, query.tags) if _fits(query, p) and _near(query, scope, p)]
    return [scope, *found] if query.inclusive and _fits(query, scope) else found


def gathered(placed: Placed) -> dict[Aspect, list[Sent]]:
    """Its own effects, those aimed at it, and those around it whose queries match it, each aspect's in order."""
    found = list(placed.received)
    scope: Placed | None = placed
    while scope is not None:
        if scope.broadcasts or scope.relays:
            around = (*((effect, times, None) for effect, times in scope.broadcasts.items()), *scope.relays)
            found += [sent for sent in around if sent[0].reach and _reaches(sent[0].reach, scope, placed)]
        scope = scope.parent
    by_aspect: dict[Aspect, list[Sent]] = {aspect: [*own] for aspect, own in placed.definition.inward.items()}
    for sent in found:
        by_aspect.setdefault(sent[0].aspect, []).append(sent)
    for effects in by_aspect.values():
        if len(effects) > 1:
            effects.sort(key=lambda sent: sent[0].order)
    return by_aspect


def kindred(query: Query, owner: Placed, found: list[Placed]) -> list[Placed]:
    if query.kin == "route":
        route = owner.route
        return [placed for placed in found if placed.route[: len(route)] == route]
    if query.kin == "heading":
        return [placed for placed in found if _filed(placed) == _filed(owner)]
    return found


def index_of(scope: Placed) -> dict[str, list[Placed]]:
    """Everything inside a node, by tag."""
    if scope.index is None:
        index: dict[str, list[Placed]] = {}
        for placed in scope.descendants():
            for tag in placed.tags:
                if tag in index:
                    index[tag].append(placed)
                else:
                    index[tag] = [placed]
        scope.index = index
    return scope.index


def outermost(query: Query, scope: Placed) -> list[Placed]:
    """The matches that are not inside another, so that no cost is counted twice."""
    if query.deep and query.inner_forces is None and not (query.tags or query.without or query.forces):
        return _choices(scope)
    found = matches(query, scope)
    among = set(found)
    kept = []
    for placed in found:
        outer = placed.parent
        while outer is not None and outer not in among:
            outer = outer.parent
        if outer is None:
            kept.append(placed)
    return kept


def _candidates(scope: Placed, tags: frozenset[str]) -> Sequence[Placed]:
    """Only a force holds enough to repay an index."""
    if not tags or scope.definition.role is not _FORCE:
        return scope.descendants()
    index = index_of(scope)
    if len(tags) == 1:
        (tag,) = tags
        return index.get(tag, ())
    return list({placed: None for tag in sorted(tags) for placed in index.get(tag, ())})


def _choices(scope: Placed) -> list[Placed]:
    found: list[Placed] = []
    for child in scope.children:
        found += _choices(child) if child.definition.role is _FORCE else (child,)
    return found


def _reaches(query: Query, scope: Placed, placed: Placed) -> bool:
    """Whether `placed`, which is `scope` or somewhere inside it, is one of the query's matches."""
    return _fits(query, placed) and (query.inclusive if placed is scope else _near(query, scope, placed))


def _fits(query: Query, placed: Placed) -> bool:
    return (
        not (query.tags and query.tags.isdisjoint(placed.tags))
        and (placed.definition.role is _FORCE) == query.forces
        and not (query.without and query.without & placed.tags)
    )


def _roots(scope: Placed, query: Query) -> list[Placed]:
    """The roster holds only forces, so its own choices are those of its forces."""
    if scope.parent is None and not query.forces:
        return [placed for force in scope.children for placed in force.children]
    return scope.children


def _near(query: Query, scope: Placed, placed: Placed) -> bool:
    """Whether the query looks past all that lies between the scope and a node."""
    inner_forces = query.deep if query.inner_forces is None else query.inner_forces
    if query.deep and inner_forces:
        return True
    between = placed.parent
    while between is not scope and between is not None:
        if between.definition.role is not _FORCE:
            if not query.deep:
                return False
        elif not inner_forces:
            return scope.parent is None and between.parent is scope and not query.forces
        between = between.parent
    return True


def _filed(placed: Placed) -> str:
    return (placed.scope(TOP) or placed).heading
