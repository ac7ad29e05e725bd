"""An army's stats as tables: each different profile once, and profiles with the same columns together."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from armybuilder.printing.compose.loadouts import OPTIONS, taken
from armybuilder.printing.content import Card, Cell, Passage, Row, Table
from catalog.packs.armies import Army
from catalog.packs.display import BLANK
from catalog.play.figures import Figure

_MOST_COLUMNS = 10
# A card's figures by their label. Two with one label are told apart by their order.
_Numbers = dict[tuple[str, int], Cell]
# Rows that stay together, and the names of the cards that have them.
_Owners = dict[tuple[Row, ...], dict[str, None]]


def stat_tables(army: Army, cards: Iterable[tuple[Figure, Card]]) -> tuple[Table, ...]:
    """First the badges and stats of every card, then their tables, and last their dice tables."""
    numbers: dict[tuple[Row, tuple[Cell, ...]], _Numbers] = {}
    merged: dict[tuple[str, tuple[str, ...]], _Owners] = {}
    dice: dict[Table, None] = {}
    for figure, card in cards:
        causes = _causes(army, figure, card)
        varied = f"{card.title} ({causes})" if causes else card.title
        if own := _numbers(card):
            label = varied if any(stat.changed for stat in card.stats) else card.title
            numbers[Row((), label, _note(figure, card)), tuple(own.values())] = own
        for table in card.tables:
            if table.die:
                dice[replace(table, columns=(f"{card.title}: {table.columns[0]}",))] = None
                continue
            name = varied if any(row.changed for row in table.rows) else card.title
            owned = tuple(replace(row, owner=name) for row in table.rows)
            for rows in [(row,) for row in table.rows] if figure.entry.imported else [owned]:
                merged.setdefault((table.title, table.columns), {}).setdefault(rows, {})[name] = None
    tables = (_merged(title, heads, owners) for (title, heads), owners in merged.items())
    return (*_number_tables([(row, own) for (row, _), own in numbers.items()]), *tables, *dice)


def named_rules(figure: Figure, card: Card) -> list[Passage]:
    """The paragraphs of a card that are rules with a name, and not a field or the list of its options."""
    own = {field.label for field in figure.entry.kind.fields.values() if field.type in ("prose", "text")}
    return [passage for passage in card.passages if passage.heading not in ("", OPTIONS, *own)]


def _numbers(card: Card) -> _Numbers:
    cells = [(badge.label, Cell(badge.value)) for badge in card.badges]
    cells += [(stat.label, Cell(stat.value, stat.changed)) for stat in card.stats]
    seen: Counter[str] = Counter()
    numbers = {}
    for label, cell in cells:
        seen[label] += 1
        numbers[label, seen[label]] = cell
    return numbers


def _note(figure: Figure, card: Card) -> str:
    rules = ", ".join(dict.fromkeys(rule.heading for rule in named_rules(figure, card)))
    return " · ".join(filter(None, (card.subtitle, rules)))


def _number_tables(rows: Sequence[tuple[Row, _Numbers]]) -> Iterator[Table]:
    """Cards with different stats share a table for as long as its columns fit."""
    groups: list[tuple[_Numbers, list[tuple[Row, _Numbers]]]] = []
    for row, own in rows:
        fitting = (group for group in groups if len(group[0] | own) <= max(_MOST_COLUMNS, len(group[0])))
        if (group := next(fitting, None)) is None:
            groups.append(group := ({}, []))
        group[0].update(own)
        group[1].append((row, own))
    for heads, members in groups:
        filled = (replace(row, cells=tuple(own.get(head, BLANK) for head in heads)) for row, own in members)
        yield Table(tuple(label for label, _ in heads), tuple(filled))


def _merged(title: str, heads: tuple[str, ...], owners: _Owners) -> Table:
    """Imported units share their profiles, so a row names its units only where another row has the same label."""
    labels = Counter(rows[0].label for rows in owners if not rows[0].owner)
    return Table(
        heads,
        tuple(
            row if row.owner or labels[row.label] == 1 else replace(row, label=f"{row.label} ({', '.join(names)})")
            for rows, names in owners.items()
            for row in rows
        ),
        title,
    )


def _causes(army: Army, figure: Figure, card: Card) -> str:
    """The roll and the options that can have changed this card's stats."""
    bearers = [part.placed for part in figure.profile.parts] or [figure.profile.placed]
    options = {option.name for bearer in bearers for option, _ in taken(army, bearer) if option.item.at("changes")}
    rolled = [figure.result.name] if figure.result and figure.result.effects else []
    return ", ".join([*rolled, *(passage.heading for passage in card.passages if passage.heading in options)])
