"""The cards of one line of an army: its unit with the options that it took."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction

from armybuilder.printing.columns import grid_cells
from armybuilder.printing.compose.cards import entry_card, rule_of
from armybuilder.printing.compose.selections import selection_names, unit_rules, unmodified
from armybuilder.printing.compose.texts import as_markdown, counted
from armybuilder.printing.content import Art, Card, Passage, Table
from catalog.engine.nodes import Placed
from catalog.engine.numbers import Number, exact
from catalog.engine.values import Stats
from catalog.packs.armies import Army, Line
from catalog.packs.compiler import PART
from catalog.packs.imported.tables import RULES
from catalog.packs.model import Entry
from catalog.packs.words import joined

OPTIONS = "Options"
# Gives the picture that a roster names, or None if there is no such picture.
Pictures = Callable[[str], bytes | None]


@dataclass(frozen=True, slots=True)
class Loadout:
    """What a unit, or those of its parts that are alike, has. `parts` is empty when that is the whole unit."""

    bearer: Placed
    options: tuple[tuple[Entry, int], ...]
    parts: tuple[str, ...] = ()


def taken(army: Army, placed: Placed) -> tuple[tuple[Entry, int], ...]:
    """The options under a unit or the army, at any depth, with how many it has of each."""
    found = []
    for child in placed.children:
        entry = army.game.entries.get(child.definition.id)
        if entry and entry.kind.role == "option":
            found += [(entry, child.node.amount), *((inner, n * child.node.amount) for inner, n in taken(army, child))]
    return tuple(found)


def loadouts(army: Army, placed: Placed) -> list[Loadout]:
    alike: dict[frozenset[tuple[Entry, int]], list[Placed]] = {}
    for part in placed.children:
        if part.definition.id.startswith(PART):
            alike.setdefault(frozenset(taken(army, part)), []).append(part)
    return [
        Loadout(
            parts[0], taken(army, parts[0]), tuple(part.definition.name for part in parts) if len(alike) > 1 else ()
        )
        for parts in alike.values() or [[placed]]
    ]


def option_names(army: Army, placed: Placed) -> list[str]:
    """Each option by name or, where a unit's parts differ, each part with its options."""
    names = selection_names(army, placed) if army.game.imported else []
    for loadout in loadouts(army, placed):
        options = [counted(option.name, count) for option, count in loadout.options]
        names += [f"{joined(loadout.parts)}: {', '.join(options)}"] if loadout.parts and options else options
    return names


def line_cards(
    army: Army, line: Line, pictures: Pictures, stats: Callable[[Placed], Stats] | None = None
) -> list[Card]:
    """A line that is not a unit of the game still gets a card, which says so."""
    if line.entry is None or line.placed is None:
        missing = Passage("Not found", "This game has no such unit, so there is nothing to show.")
        return [Card(line.name, "Unresolved", passages=(missing,), theme="ink", layout="text")]
    picture = pictures(line.document["picture"]) if "picture" in line.document else None
    cards = []
    for loadout in loadouts(army, line.placed):
        now = {**(stats or army.stats)(loadout.bearer), **_prices(line, line.entry)}
        if line.entry.imported:
            card = _imported_card(army, line.entry, line.placed, now)
        else:
            card = entry_card(army.game, line.entry, now)
        subtitle = (line.entry.name * (line.name != line.entry.name), joined(loadout.parts), card.subtitle)
        options = (rule_of(army.game, option, counted(option.name, count)) for option, count in loadout.options)
        cards.append(
            replace(
                card,
                title=line.document.get("name") or card.title,
                subtitle=" · ".join(filter(None, subtitle)),
                passages=(*card.passages, *options),
                art=Art(picture) if picture else card.art,
            )
        )
    return cards


def _imported_card(army: Army, entry: Entry, placed: Placed, now: Stats) -> Card:
    """Profiles that are only text become paragraphs, as rules do, which can run on from one card to the next."""
    card = entry_card(army.game, entry, {**now, RULES: ()}, unmodified(army, placed, now))
    names = selection_names(army, placed)
    chosen = [Passage(OPTIONS, as_markdown(", ".join(names)))] if names else []
    worded = (Passage(row.label, as_markdown(row.note)) for t in card.tables if not t.columns for row in t.rows)
    return replace(
        card,
        title=army.title(placed),
        tables=tuple(sorted((table for table in card.tables if table.columns), key=_has_words)),
        passages=(*worded, *unit_rules(now), *chosen, *card.passages),
    )


def _has_words(table: Table) -> bool:
    """A unit's own profile is plain numbers, and goes above its weapons."""
    return any(row.note or any(cell.wordy for cell in grid_cells(row, 0)) for row in table.rows)


def _prices(line: Line, entry: Entry) -> dict[str, Number]:
    """A card's cost is what one figure costs here, with its options."""
    costs = (
        field for field in entry.kind.fields.values() if field.type == "cost" and entry.stats[field.id] is not None
    )
    return {field.id: exact(Fraction(line.costs[field.currency], line.count)) for field in costs}
