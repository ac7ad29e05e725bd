"""Works formulas out for every attacker against every defender, once for each different set of things that they read.

Ten thousand pairs differ in few ways for any one formula, so a column holds a small code for each pair, and the work
for each pair is done by `zip` and `map`.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from typing import Any

from catalog.engine.functions import member
from catalog.engine.numbers import Unknown
from catalog.engine.values import Stats, Value
from catalog.play.combat import SIDES

Path = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Column:
    """Each pair's code is its index in `values`. Where a formula failed, the value is the `Unknown` that says why."""

    codes: Sequence[int]
    values: Sequence[Any]


class Pairings:
    """Pairs run through the defenders for each attacker in turn."""

    def __init__(self, attackers: Sequence[Stats], defenders: Sequence[Stats], constants: Stats) -> None:
        self._sides = dict(zip(SIDES, (attackers, defenders), strict=True))
        self._constants = constants
        self._size = len(attackers) * len(defenders)
        self.columns: dict[str, Column] = {}

    def work_out(self, function: Callable[[Stats], object], paths: Iterable[Path]) -> Column:
        """`paths` must hold everything that the function reads."""
        paths = sorted(paths)
        read = {name: self.columns[name] for name, *_ in paths if name in self.columns}
        read |= {side: self._side(side, own) for side in SIDES if (own := [p[1:] for p in paths if p[0] == side])}

        def guarded(*values: Any) -> object:
            if failure := next((value for value in values if isinstance(value, Unknown)), None):
                return failure
            try:
                return function({**self._constants, **dict(zip(read, values, strict=True))})
            except Unknown as reason:
                return reason

        return self.combine(guarded, list(read.values()))

    def combine(self, function: Callable[..., object], columns: Sequence[Column]) -> Column:
        varying = [at for at, column in enumerate(columns) if len(column.values) > 1]
        keys = list(zip(*(columns[at].codes for at in varying), strict=True)) if varying else [()] * self._size
        distinct = dict.fromkeys(keys, 0)
        arguments = [column.values[0] if column.values else None for column in columns]
        found = []
        for key in distinct:
            for at, code in zip(varying, key, strict=True):
                arguments[at] = columns[at].values[code]
            found.append(function(*arguments))
        codes, values = _coded(found, map(repr, found))
        distinct.update(zip(list(distinct), codes, strict=True))
        return Column(list(map(distinct.__getitem__, keys)), values)

    def _side(self, side: str, paths: Sequence[Path]) -> Column:
        """One fighter's stats stand for those of all that look the same along these paths."""
        everyone = self._sides[side]
        codes, values = _coded(everyone, (repr([_read(stats, path) for path in paths]) for stats in everyone))
        attackers, defenders = map(len, self._sides.values())
        return Column([c for c in codes for _ in range(defenders)] if side == SIDES[0] else codes * attackers, values)


def _read(stats: Mapping[str, Value], path: Path) -> Value:
    start: Value = stats
    return reduce(member, path, start)


def _coded(values: Sequence[Any], looks: Iterable[str]) -> tuple[list[int], list[Any]]:
    seen: dict[str, int] = {}
    codes = [seen.setdefault(look, len(seen)) for look in looks]
    return codes, list(dict(zip(codes, values, strict=True)).values())
