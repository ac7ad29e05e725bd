"""What an imported army's selections print that no entry of its pack holds: their names, changes and rules."""

from collections import Counter
from collections.abc import Iterator, Mapping

from armybuilder.printing.compose.texts import as_markdown, counted
from armybuilder.printing.content import Passage
from catalog.engine.definitions import Role
from catalog.engine.nodes import Placed
from catalog.engine.values import Stats, Value, listed
from catalog.packs.armies import Army
from catalog.packs.display import shown
from catalog.packs.imported.details import Detail, cell_text, details
from catalog.packs.imported.tables import ROW_NAME, RULE_TEXT, RULES, table_id


def selection_names(army: Army, placed: Placed) -> list[str]:
    """What is chosen under a unit or force, with what each choice has in brackets. Like choices are added up."""
    found: Counter[tuple[str, str]] = Counter()
    for child in _selections(army, placed):
        inner = ", ".join(selection_names(army, child))
        found[army.title(child), f" ({inner})" if inner else ""] += child.number
    return [
        f"{number} × {name}{inner} in all" if number % placed.number else counted(name, number // placed.number) + inner
        for (name, inner), number in found.items()
    ]


def unmodified(army: Army, placed: Placed, stats: Stats) -> Stats:
    """The rows of a unit's tables as its data writes them, before any modifier."""
    written: dict[tuple[str, Value], dict[str, Value]] = {}
    for detail in _details(army, placed, *placed.descendants()):
        changed = {table_id(cell.name): cell_text(cell) for cell, text in detail.cells if text != cell_text(cell)}
        written.setdefault((table_id(detail.type_name), detail.name), {}).update(changed)
    return {
        key: tuple(
            {**row, **written.get((key, row.get(ROW_NAME)), {})}
            for row in listed(stats[key])
            if isinstance(row, Mapping)
        )
        for key, field in army.game.entries[placed.definition.id].kind.fields.items()
        if field.type == "rows"
    }


def unit_rules(stats: Stats) -> list[Passage]:
    rows = (row for row in listed(stats[RULES]) if isinstance(row, Mapping))
    return [Passage(shown(row.get(ROW_NAME)), as_markdown(shown(row.get(RULE_TEXT)))) for row in rows]


def force_rules(army: Army) -> Iterator[Passage]:
    """The rules and profiles that each force has apart from its units."""
    for force in army.forces:
        if army.game.imported and (placed := army.placed_at(force.path)):
            chosen = (each for child in _selections(army, placed) for each in (child, *child.descendants()))
            for detail in _details(army, placed, *chosen):
                cells = (
                    f"{cell.name}: {text}" if len(detail.cells) > 1 else text for cell, text in detail.cells if text
                )
                text = detail.text or "; ".join(cells)
                yield Passage(detail.name, as_markdown(text.replace("**", "").replace("^^", "").strip()))


def _selections(army: Army, placed: Placed) -> list[Placed]:
    return [c for c in placed.children if c.definition.role is Role.ENTRY and c.definition.id not in army.game.entries]


def _details(army: Army, *nodes: Placed) -> list[Detail]:
    assert army.game.data is not None
    compiled = army.game.data.compiled(army.force_of(nodes[0]).faction)
    return [detail for node in nodes for detail in details(army.state, compiled, node)]
