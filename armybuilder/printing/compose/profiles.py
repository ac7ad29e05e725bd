"""An army's stats as tables: each different profile once, and profiles with the same columns together."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from armybuilder.printing.compose.decks import figure_cards
from armybuilder.printing.compose.loadouts import taken
from armybuilder.printing.compose.selections import unit_rules
from armybuilder.printing.compose.texts import as_markdown
from armybuilder.printing.content import Card, Cell, Passage, Row, Table
from catalog.packs.armies import Army
from catalog.play.figures import Figure


def stat_tables(army: Army, figures: Iterable[Figure]) -> tuple[Table, ...]:
    merged: dict[tuple[str, tuple[str, ...]], dict[Row, None]] = {}
    for figure in sorted(figures, key=lambda figure: (figure.at, figure.brought, figure.result is not None)):
        for card in figure_cards(army, figure, lambda name: None):
            causes = _causes(army, figure, card)
            for title, columns, row in _rows(figure, card):
                changed = row.note_changed or any(isinstance(cell, Cell) and cell.changed for cell in row.cells)
                name = f"{card.title} ({causes})" if changed and causes else card.title
                label = f"{name}: {row.label}" if row.label else name
                if figure.entry.imported and row.label and not changed:
                    label = row.label
                merged.setdefault((title, columns), {})[replace(row, label=label)] = None
    return tuple(Table(columns, tuple(rows), title) for (title, columns), rows in merged.items())


def imported_rules(figure: Figure, card: Card) -> list[Passage]:
    """An imported unit's rules, and those of its profiles that are only text."""
    rows = (row for table in card.tables if not table.columns for row in table.rows)
    return [*(Passage(row.label, as_markdown(row.note)) for row in rows), *unit_rules(figure.stats)]


def _rows(figure: Figure, card: Card) -> Iterator[tuple[str, tuple[str, ...], Row]]:
    """The card's badges and stats as one row, which also names its rules, and then the rows of its tables."""
    numbers = [(badge.label, Cell(badge.value)) for badge in card.badges]
    numbers += [(stat.label, Cell(stat.value, stat.changed)) for stat in card.stats]
    own = {field.label for field in figure.entry.kind.fields.values() if field.type == "prose"}
    rules = ", ".join(passage.heading for passage in card.passages if passage.heading and passage.heading not in own)
    tables = card.tables
    if figure.entry.imported:
        rules = ", ".join(dict.fromkeys(rule.heading for rule in imported_rules(figure, card)))
        tables = tuple(table for table in tables if table.columns)
    note = " · ".join(filter(None, (card.subtitle, rules)))
    if numbers or not figure.entry.imported:
        yield "", tuple(label for label, _ in numbers), Row(tuple(cell for _, cell in numbers), note=note)
    yield from ((table.title, table.columns, row) for table in tables for row in table.rows)


def _causes(army: Army, figure: Figure, card: Card) -> str:
    """The roll and the options that can have changed this card's stats."""
    bearers = [part.placed for part in figure.profile.parts] or [figure.profile.placed]
    options = {option.name for bearer in bearers for option, _ in taken(army, bearer) if option.item.at("changes")}
    rolled = [figure.result.name] if figure.result and figure.result.effects else []
    return ", ".join([*rolled, *(passage.heading for passage in card.passages if passage.heading in options)])
