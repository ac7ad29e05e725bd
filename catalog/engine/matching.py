"""Finds the nodes that a query is about."""

from catalog.engine.definitions import Role
from catalog.engine.nodes import Placed
from catalog.engine.queries import Query

# Looking up an enum's member is slow enough to show in the loops here.
_FORCE = Role.FORCE


def matches(query: Query, scope: Placed) -> list[Placed]:
    if not query.deep:
        found = _roots(scope, query)
    elif not query.tags:
        found = scope.descendants()
    else:
        index = scope.index if scope.index is not None else _index(scope)
        found = list({placed: None for tag in sorted(query.tags) for placed in index.get(tag, ())})
    return [placed for placed in found if _fits(query, placed)]


def reaches(query: Query, scope: Placed, placed: Placed) -> bool:
    """Whether `placed`, which is somewhere inside `scope`, is one of the query's matches."""
    return _fits(query, placed) and (query.deep or placed.parent is scope or _is_root_of(scope, placed))


def outermost(query: Query, scope: Placed) -> list[Placed]:
    """The matches that are not inside another, so that no cost is counted twice."""
    if query.deep and not (query.tags or query.without or query.forces):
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


def _choices(scope: Placed) -> list[Placed]:
    found: list[Placed] = []
    for child in scope.children:
        found += _choices(child) if child.definition.role is _FORCE else (child,)
    return found


def _fits(query: Query, placed: Placed) -> bool:
    return (
        (placed.definition.role is _FORCE) == query.forces
        and not (query.tags and query.tags.isdisjoint(placed.tags))
        and query.without.isdisjoint(placed.tags)
    )


def _roots(scope: Placed, query: Query) -> list[Placed]:
    """The roster holds only forces, so its own choices are those of its forces."""
    if scope.parent is None and not query.forces:
        return [placed for force in scope.children for placed in force.children]
    return scope.children


def _is_root_of(scope: Placed, placed: Placed) -> bool:
    return scope.parent is None and placed.parent is not None and placed.parent.parent is scope


def _index(scope: Placed) -> dict[str, list[Placed]]:
    index: dict[str, list[Placed]] = {}
    scope.index = index
    for placed in scope.descendants():
        for tag in placed.tags:
            if tag in index:
                index[tag].append(placed)
            else:
                index[tag] = [placed]
    return index
