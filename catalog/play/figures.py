"""An army figure by figure, each with what it rolled and the stats that it plays with."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from catalog.engine.definitions import Effect
from catalog.engine.nodes import Node, Placed
from catalog.engine.values import Stats
from catalog.packs.armies import Army, Line
from catalog.packs.compiler import PART
from catalog.packs.display import as_json
from catalog.packs.model import Entry
from catalog.packs.problems import BadInput
from catalog.play.tables import ROLLS, Result, RollTable

MOST_FIGURES = 5_000


@dataclass(frozen=True, slots=True, eq=False)
class Part:
    name: str
    placed: Placed
    stats: Stats


@dataclass(frozen=True, slots=True, eq=False)
class Profile:
    """A unit with its options and one result. Like figures of a line share one, so it can key a cache.

    `placed.children` are its options. `stats["base"]` has its stats before any change.
    """

    entry: Entry
    placed: Placed
    result: Result | None
    stats: Stats
    parts: tuple[Part, ...]


@dataclass(frozen=True, slots=True)
class Figure:
    """Figure `number` of `count`, from 1, on the line at index `at`.

    One that is `brought` is a card that comes with the line. It rolls at the table, so no roll is kept for it.
    `note` says why a roll in the roster was not used.
    """

    line: Line
    at: int
    number: int
    count: int
    profile: Profile
    table: RollTable | None
    brought: bool = False
    roll: int | None = None
    note: str = ""

    @property
    def entry(self) -> Entry:
        return self.profile.entry

    @property
    def stats(self) -> Stats:
        return self.profile.stats

    @property
    def result(self) -> Result | None:
        return self.profile.result

    @property
    def name(self) -> str:
        return self.entry.name if self.brought else self.line.name

    @property
    def status(self) -> Literal["rolled", "unrolled", "no-roll"]:
        return "rolled" if self.result else "unrolled" if self.table else "no-roll"


def figures(army: Army) -> list[Figure]:
    """Each line's own figures, then those that it brings. A line whose unit is unknown has none."""
    total = sum(line.count * (1 + sum(count for _, count in line.entry.brings)) for line in army.lines if line.entry)
    if total > MOST_FIGURES:
        raise BadInput(f"This army has {total:,} figures, and the most is {MOST_FIGURES:,}. Split it into several.")
    return [figure for at, line in enumerate(army.lines) for figure in _of_line(army, line, at)]


def profile(army: Army, entry: Entry, placed: Placed, result: Result | None = None) -> Profile:
    effects = result.effects if result else ()
    parts = tuple(
        Part(part.definition.name, part, _stats(army, part, effects))
        for part in placed.children
        if part.definition.id.startswith(PART)
    )
    return Profile(entry, placed, result, _stats(army, placed, effects), parts)


def figure_json(figure: Figure) -> dict[str, Any]:
    def values(stats: Stats) -> dict[str, object]:
        return {key: as_json(stats[key]) for key, field in figure.entry.kind.fields.items() if not field.hidden}

    return {
        "unit": figure.entry.name,
        "name": figure.name,
        "line": figure.at,
        "number": figure.number,
        "brought": figure.brought,
        "status": figure.status,
        "roll": figure.roll,
        "result": figure.result.name if figure.result else None,
        "note": figure.note,
        "fields": values(figure.stats),
        "parts": [{"name": part.name, "fields": values(part.stats)} for part in figure.profile.parts],
    }


def _of_line(army: Army, line: Line, at: int) -> Iterator[Figure]:
    if line.entry is None or line.placed is None:
        return
    plain = profile(army, line.entry, line.placed)
    table, rolls = _table(army, plain), line.document.get("rolls", ())
    profiles: dict[Result, Profile] = {}
    for number in range(1, line.count + 1):
        roll = rolls[number - 1] if number <= len(rolls) else None
        if table and (result := table.results.get(roll or 0)):
            if result not in profiles:
                profiles[result] = profile(army, line.entry, line.placed, result)
            yield Figure(line, at, number, line.count, profiles[result], table, roll=roll)
        else:
            why = f"{table.dice.name} cannot roll that" if table else "this figure does not roll"
            note = "" if roll is None else f"The roll of {roll} is not used, as {why}."
            yield Figure(line, at, number, line.count, plain, table, note=note)
    for entry, each in line.entry.brings:
        brought, count = profile(army, entry, _summoned(army, entry)), each * line.count
        table = _table(army, brought)
        yield from (Figure(line, at, number, count, brought, table, brought=True) for number in range(1, count + 1))


def _table(army: Army, plain: Profile) -> RollTable | None:
    rolls = ROLLS.of(army.game)
    return rolls.table_for(plain.entry, plain.placed.tags, plain.stats) if rolls else None


def _summoned(army: Army, entry: Entry) -> Placed:
    """In the army without being counted, so that it has its own changes and the army's."""
    offer = army.state.definitions.menu(army.force.definition).offers[entry.ref]
    placed = Placed(Node(entry.ref), offer, army.force)
    placed.received = [(effect, 1, None) for effect in offer.definition.outward if effect.reach is None]
    return placed


def _stats(army: Army, placed: Placed, effects: Sequence[Effect]) -> Stats:
    """A twin takes the extra effects, so that they fall into order with the rest and formula fields come last."""
    if not effects:
        return army.stats(placed)
    twin = Placed(placed.node, placed.offer, placed.parent)
    twin.tags, twin.children = placed.tags, placed.children
    twin.received = [*placed.received, *((effect, 1, None) for effect in effects)]
    return army.state.stats(twin)
