"""A pack's `rolls`: which table each figure rolls on, and what each result does to it."""

from collections.abc import Mapping
from dataclasses import dataclass

from catalog.engine.definitions import Effect
from catalog.engine.dice import Dice, outcomes
from catalog.engine.values import Ref, Stats, Value
from catalog.packs import changes
from catalog.packs.fields import field_named
from catalog.packs.games import Game
from catalog.packs.model import Entry, Field
from catalog.packs.spots import Fault, Spot
from catalog.packs.values import rolls_of
from catalog.packs.words import field_id
from catalog.play.declarations import Declaration, Faults, unit_fields


@dataclass(frozen=True, slots=True, eq=False)
class Result:
    """A row of a table. `entry` is None where the row is plain text."""

    name: str
    entry: Entry | None = None
    effects: tuple[Effect, ...] = ()

    @property
    def text(self) -> str:
        return self.entry.text if self.entry else ""


@dataclass(frozen=True, slots=True, eq=False)
class RollTable:
    """`label` is what one result is called. `results` has every roll that the dice can make."""

    label: str
    owner: Entry
    dice: Dice
    results: Mapping[int, Result]


@dataclass(frozen=True, slots=True)
class Rolls:
    """`tables` are by their owner's ref, and `results` by the ref or the text of a row."""

    label: str
    field: Field
    link: Field | None
    shared: Entry | None
    of: frozenset[str]
    without: frozenset[str]
    tables: Mapping[str, RollTable]
    results: Mapping[str, Result]

    @property
    def id(self) -> str:
        return field_id(self.label)

    def table_for(self, entry: Entry, tags: frozenset[str], stats: Stats) -> RollTable | None:
        """`tags` and `stats` are the figure's own, as an option may have changed what it is."""
        if (self.of and self.of.isdisjoint(tags)) or not self.without.isdisjoint(tags):
            return None
        if self.link is None:
            return self.tables.get((self.shared or entry).ref)
        linked = stats.get(self.link.id)
        return self.tables.get(linked.id) if isinstance(linked, Ref) else None


def _read(game: Game, spot: Spot, faults: Faults) -> Rolls:
    label, of, without = str(spot.get("name", "")), frozenset[str](), frozenset[str]()
    if field_id(label) in unit_fields(game):
        faults.append(Fault(spot.at("name"), f'Units already have a field "{label}". Give the result another name.'))
    with faults.caught():
        of = game.vocabulary.tags(spot.at("of"))[0]
    with faults.caught():
        without = game.vocabulary.tags(spot.at("except"))[0]
    shared = _shared(game, spot.at("from")) if spot.at("from") else None
    link, field = _table_field(game, spot.at("table"), shared)
    owners = [shared] if shared else game.by_kind[link.to] if link else game.with_role("unit")
    kinds = [game.kinds[field.to]] if field.to else []
    results = {entry.ref: _result(game, entry, faults) for kind in kinds for entry in game.by_kind[kind.id]}
    tables = {}
    for owner in owners:
        rows, own = owner.stats.get(field.id), owner.kind.fields.get(field.id)
        if isinstance(rows, Mapping) and own and own.dice:
            by_roll = {roll: _row(results, row) for rolls, row in rows.items() for roll in rolls_of(rolls)}
            tables[owner.ref] = RollTable(label, owner, own.dice, {roll: by_roll[roll] for roll in outcomes(own.dice)})
    return Rolls(label, field, link, shared, of, without, tables, results)


def _shared(game: Game, spot: Spot) -> Entry:
    term = game.vocabulary.find(spot, *game.kinds, what="entry")
    if term.removed:
        raise Fault(spot, f"{term.name} has been removed, so nothing can roll on its table.")
    return game.entries[term.tag]


def _table_field(game: Game, spot: Spot, shared: Entry | None) -> tuple[Field | None, Field]:
    first, _, second = str(spot.value or "").partition(".")
    link, field = None, field_named(shared.kind.fields if shared else unit_fields(game), first, spot)
    if second:
        if shared or field.type != "link" or field.many:
            raise Fault(spot, f"Before the dot comes a unit's link to one entry, which {field.label} is not.")
        link, field = field, field_named(game.kinds[field.to].fields, second, spot)
    if field.type != "table":
        raise Fault(spot, f'{field.label} is a {field.type} field. Name a table: a field that has "dice".')
    return link, field


def _result(game: Game, entry: Entry, faults: Faults) -> Result:
    effects = []
    for spot in entry.item.at("changes").each():
        with faults.caught():
            effects += [
                effect for effect in changes.effects(game, spot, entry) if effect.aspect == "stat" and not effect.reach
            ]
    return Result(entry.name, entry, tuple(effects))


def _row(results: dict[str, Result], row: Value) -> Result:
    """A row whose entry a later pack removed is blank."""
    key, name = (row.id, row.name) if isinstance(row, Ref) else (str(row or ""), str(row or "Nothing"))
    return results.setdefault(key, Result(name))


ROLLS = Declaration("rolls", _read)
