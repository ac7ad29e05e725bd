"""Reads one of a pack's play declarations once: to use it, or to report everything that is wrong with it."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from catalog.packs.games import Game
from catalog.packs.model import Field
from catalog.packs.problems import BadInput
from catalog.packs.spots import Fault, Spot


class Faults(list[Fault]):
    @contextmanager
    def caught(self) -> Iterator[None]:
        try:
            yield
        except Fault as fault:
            self.append(fault)


class Declaration[T]:
    def __init__(self, key: str, read: Callable[[Game, Spot, Faults], T]) -> None:
        self._key = key
        self._read = read

    def of(self, game: Game) -> T | None:
        """None for a game that declares nothing. Half a declaration would give wrong answers, so a fault refuses."""
        declared, faults = self._cached(game)
        if faults:
            raise refusal(faults)
        return declared

    def lint(self, game: Game) -> T | None:
        """Records the faults, and gives as much as could be read."""
        declared, faults = self._cached(game)
        for fault in faults:
            fault.record()
        return declared

    def _cached(self, game: Game) -> tuple[T | None, Faults]:
        return game.kept(self._key, lambda: self._with_faults(game))

    def _with_faults(self, game: Game) -> tuple[T | None, Faults]:
        faults = Faults()
        if spot := game.layers.last(self._key):
            with faults.caught():
                return self._read(game, spot, faults), faults
        return None, faults


def refusal(faults: Iterable[Fault]) -> BadInput:
    return BadInput(*(fault.spot.problem(str(fault)) for fault in faults))


def unit_fields(game: Game) -> dict[str, Field]:
    return {key: field for kind in game.kinds.values() if kind.role == "unit" for key, field in kind.fields.items()}
