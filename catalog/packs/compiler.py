"""Turns a game's entries and formats into the engine's definitions, each once and only when it is needed."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from fractions import Fraction

from catalog.engine.definitions import Definition, Effect, Limit, Role, Wording
from catalog.engine.links import Definitions
from catalog.engine.numbers import Number
from catalog.engine.queries import ROSTER, Budget, Query, Scaled
from catalog.packs import changes, options, rules
from catalog.packs.conditions import part_tags
from catalog.packs.fields import field_named
from catalog.packs.layers import Item
from catalog.packs.model import Content, Entry, Format, Kind, Switch
from catalog.packs.reading import Path
from catalog.packs.spots import Fault, Origin, Spot, recorded
from catalog.packs.vocabulary import ALLY, BEARER, UNIT
from catalog.packs.words import capitalised, joined

FORCE_ID = "@force"
PART = "part/"
MOST_PARTS = 20


class Compiler:
    passes = 1

    def __init__(self, content: Content) -> None:
        self.content = content
        self.definitions = Definitions(self.definition)
        self._entries: dict[str, Definition] = {}
        self._forces: dict[tuple[Format, Entry | None, bool], Definition] = {}
        self._options: dict[tuple[Item, ...], tuple[Definition, ...]] = {}
        self._changes: dict[tuple[Item, Kind], list[Effect | Fault]] = {}
        self._army_rules: dict[tuple[Origin, Path], list[Limit]] = {}
        self._links: dict[tuple[Entry, str, bool], Definition] = {}
        self._budgets = {
            currency.id: Limit(
                id=f"{currency.id}-limit",
                wording=Wording(capitalised(currency.name), currency.name),
                query=Query(currency=currency.id),
                value=Budget(currency.id, currency.name),
                overall=True,
            )
            for currency in content.currencies.values()
        }

    def definition(self, ref: str) -> Definition | None:
        if ref not in self._entries and ref in self.content.entries:
            self._entries.setdefault(ref, self._compile(self.content.entries[ref]))
        return self._entries.get(ref)

    def root(self, switches: Iterable[Switch], limited: Collection[str]) -> Definition:
        """The top of a roster: its switches, and a limit for each currency that has or needs one."""
        return Definition(
            id="@roster",
            name="The army",
            role=Role.FORCE,
            tags=frozenset(f"switch/{switch.id}" for switch in switches),
            limits=tuple(limit for currency, limit in self._budgets.items() if currency in limited),
        )

    def force(self, format: Format, faction: Entry | None, first: bool = True) -> Definition:
        """Only a roster's `first` force carries the rules of the whole army, so that they apply once."""
        if (key := (format, faction, first)) not in self._forces:
            self._forces.setdefault(key, self._force(*key))
        return self._forces[key]

    def army_limits(self, rule: Spot) -> list[Limit]:
        """A rule is the same in every format and for every faction that has it."""
        if (key := (rule.origin, rule.path)) not in self._army_rules:
            self._army_rules[key] = rules.limits(self.content, [rule], None)
        return self._army_rules[key]

    def allies(self, faction: Entry) -> frozenset[str]:
        with recorded():
            return self.content.vocabulary.tags(faction.item.at("allies"), *self.content.kinds_with("faction"))[0]
        return frozenset()

    def _force(self, format: Format, faction: Entry | None, first: bool) -> Definition:
        written = self.written_force(format, faction, first)
        return replace(written, children=(*self._units(format, faction), *written.children))

    def written_force(self, format: Format, faction: Entry | None, first: bool = True) -> Definition:
        """A force with what the pack's own documents say of it, but for its units."""
        content, layers = self.content, self.content.layers
        items = (format.item, faction.kind.item, faction.item) if faction else (format.item,)
        limits = [limit for rule in layers.rules * first + _lists(items, "rules") for limit in self.army_limits(rule)]
        compiled = _compiled(content, layers.every("changes") * first + _lists(items, "changes"), None)
        effects = _effects(compiled, None, limits)
        options.check_army_options(content, _lists(items, "options"))
        for currency, allowance in format.limits.items():
            if follows := allowance.follows:
                quantity = Scaled(Budget(follows.id, follows.name, agreed=True), allowance.amount, allowance.per)
                effects.append(Effect("budget", currency, "set", quantity=quantity, scope=ROSTER, order=-1))
        return Definition(
            id=FORCE_ID,
            name="The army",
            role=Role.FORCE,
            tags=frozenset({f"format/{format.id}", *([faction.ref] if faction else [])}),
            children=self._offered(items),
            limits=tuple(limits),
            effects=tuple(effects),
        )

    def _units(self, format: Format, faction: Entry | None) -> Iterator[Definition]:
        """Every unit is on offer, so that one from the wrong faction is named and not just unknown."""
        allies = self.allies(faction) if faction else frozenset()
        for unit in self._own_units():
            hidden, foreign = "", False
            if faction and unit.factions and faction not in unit.factions:
                if format.one_faction and allies.isdisjoint(unit.tags):
                    owners = joined(owner.name for owner in unit.factions)
                    hidden = f"belongs to {owners}, and this army is {faction.name}"
                else:
                    foreign = True
            # Forces with the same links share one menu.
            if (key := (unit, hidden, foreign)) not in self._links:
                tags = frozenset({ALLY} if foreign else ())
                self._links[key] = Definition(unit.ref, target=unit.ref, tags=tags, hidden=hidden)
            yield self._links[key]

    def _own_units(self) -> list[Entry]:
        return self.content.with_role("unit")

    def _compile(self, entry: Entry) -> Definition:
        content, fields = self.content, entry.kind.fields.values()
        playable = entry.kind.role in ("unit", "option")
        inherited = dict.fromkeys(item for other in content.linked(entry) for item in (other.kind.item, other.item))
        items = (entry.kind.item, *inherited, entry.item) if playable else ()
        limits = [*_own_limits(entry), *rules.limits(content, _lists(items, "rules"), entry)]
        effects = _effects((each for item in items for each in self._changes_of(item, entry)), entry, limits)
        effects += [Effect("stat", f.id, "set", f.formula, order=changes.LAST) for f in fields if f.formula]
        if when := entry.item.keys.get("when"):
            with recorded():
                effects += options.availability(content, when)
        costs: dict[str, Number] = {}
        for field in fields:
            if field.type == "cost" and isinstance(price := entry.stats[field.id], int | Fraction):
                costs[field.currency] = costs.get(field.currency, 0) + price
        definition = Definition(
            id=entry.ref,
            name=entry.name,
            tags=entry.tags | {UNIT, BEARER} if entry.kind.role == "unit" else entry.tags,
            costs=costs,
            stats=entry.stats,
            children=self._offered(items),
            limits=tuple(limits),
            effects=tuple(effects),
            hidden="" if entry.buyable else "cannot be bought, as it comes into play with something else",
        )
        if parts := entry.kind.item.keys.get("parts"):
            with recorded():
                return _in_parts(definition, entry, parts)
        return definition

    def _offered(self, items: Iterable[Item]) -> tuple[Definition, ...]:
        key = tuple(item for item in items if "options" in item.keys)
        if key not in self._options:
            self._options[key] = options.offered(self.content, _lists(key, "options"))
        return self._options[key]

    def _changes_of(self, item: Item, owner: Entry) -> list[Effect | Fault]:
        """A kind's or a reference's changes are the same for every entry of one kind that has them."""
        if "changes" not in item.keys:
            return []
        if (key := (item, owner.kind)) not in self._changes:
            self._changes[key] = _compiled(self.content, item.each("changes"), owner)
        return self._changes[key]


def _compiled(content: Content, spots: Iterable[Spot], owner: Entry | None) -> list[Effect | Fault]:
    found: list[Effect | Fault] = []
    for spot in spots:
        try:
            found += changes.effects(content, spot, owner)
        except Fault as fault:
            fault.record()
            found.append(fault)
    return found


def _effects(compiled: Iterable[Effect | Fault], owner: Entry | None, limits: list[Limit]) -> list[Effect]:
    """A change that could not be read joins the limits, as a rule that cannot be checked."""
    effects = []
    for each in compiled:
        if isinstance(each, Fault):
            limits.append(rules.unreadable(each, owner))
        else:
            effects.append(each)
    return effects


def _lists(items: Iterable[Item], key: str) -> list[Spot]:
    return [spot for item in items for spot in item.each(key)]


def _own_limits(entry: Entry) -> Iterator[Limit]:
    query = Query(frozenset({entry.ref}))
    if entry.item.get("unique"):
        yield Limit(f"{entry.id}-unique", Wording(entry.name, reason=", as it is unique"), query, value=1)
    for field in entry.kind.fields.values():
        if field.type == "limit" and isinstance(most := entry.stats[field.id], int):
            yield Limit(f"{entry.id}-{field.id}", Wording(entry.name), query, value=most)


def _in_parts(definition: Definition, entry: Entry, spot: Spot) -> Definition:
    """Moves a unit's options to its parts, each of which has its own copy of the stats."""
    count = entry.stats[field_named(entry.kind.fields, spot.get("field"), spot.at("field")).id] or 1
    if not isinstance(count, int) or not 1 <= count <= MOST_PARTS:
        raise Fault(entry.item.spot, f"{entry.name} should have from 1 to {MOST_PARTS} parts.")
    if count == 1:
        return definition
    parts = tuple(
        Definition(
            id=f"{PART}{number}",
            name=(name := f"{spot.get('name')} {number}"),
            tags=part_tags(definition.tags) | {BEARER},
            stats=definition.stats,
            children=definition.children,
            limits=options.exactly_one(f"{PART}{number}", name),
            effects=tuple(effect for effect in definition.effects if effect.aspect == "stat" and not effect.reach),
            default=1,
        )
        for number in range(1, count + 1)
    )
    return replace(definition, children=parts)
