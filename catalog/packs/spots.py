"""A piece of a document that remembers where it stands, so that any fault in it has a file and a line."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from catalog.packs.problems import Problem
from catalog.packs.reading import Path, Source


@dataclass(frozen=True, slots=True, eq=False)
class Origin:
    """The file and pack that a piece comes from. `sees` has that pack's id and those of all its bases."""

    source: Source
    pack: str = ""
    sees: frozenset[str] = frozenset()
    problems: list[Problem] = field(default_factory=list)
    # What has been suggested for each unknown word, as a search of every name is slow.
    advice: dict[tuple[str, str], str] = field(default_factory=dict)


class Spot(NamedTuple):
    """What is absent is a spot too, with no value: it is false, and empty."""

    value: Any
    origin: Origin
    path: Path = ()

    def __bool__(self) -> bool:
        return self.value is not None

    def at(self, key: str) -> Spot:
        value = self.value.get(key) if isinstance(self.value, dict) else None
        return Spot(value, self.origin, (*self.path, key))

    def get(self, key: str, default: Any = None) -> Any:
        value = self.value.get(key) if isinstance(self.value, dict) else None
        return default if value is None else value

    def main(self, key: str) -> Spot:
        """Where `x` is short for `{key: x}`, this is x either way."""
        return self.at(key) if isinstance(self.value, dict) else self

    def each(self) -> Iterator[Spot]:
        """The items of a list; a lone value counts as a list of one."""
        if isinstance(self.value, list):
            for at, item in enumerate(self.value):
                if item is not None:
                    yield Spot(item, self.origin, (*self.path, at))
        elif self.value is not None:
            yield self

    def items(self) -> Iterator[tuple[str, Spot]]:
        if isinstance(self.value, dict):
            for key, item in self.value.items():
                yield key, Spot(item, self.origin, (*self.path, key))

    def texts(self) -> tuple[str, ...]:
        return tuple(str(item.value) for item in self.each())

    def refuse(self, keys: Iterable[str], why: str) -> None:
        """For keys that would have no effect here. `why` follows the key in a sentence."""
        for key in keys:
            if self.get(key) is not None:
                raise Fault(self.at(key), f'"{key}" {why}')

    def problem(self, message: str, severity: str = "error") -> Problem:
        return self.origin.source.problem(self.path, message, severity)

    def complain(self, message: str, severity: str = "error") -> None:
        self.origin.problems.append(self.problem(message, severity))


class Fault(Exception):
    """Abandons one rule, change or value. Whoever catches it records it and carries on with the next."""

    def __init__(self, spot: Spot, message: str, advice: Callable[[], str] = str) -> None:
        """Advice can be slow to find, and is not needed by a caller that goes on to try another reading."""
        super().__init__(message)
        self.spot = spot
        self._advice = advice

    def __str__(self) -> str:
        return super().__str__() + self._advice()

    def record(self) -> None:
        self.spot.complain(str(self))


@contextmanager
def recorded() -> Iterator[None]:
    try:
        yield
    except Fault as fault:
        fault.record()
