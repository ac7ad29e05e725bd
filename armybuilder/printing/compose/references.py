"""An army's reference sheet: the list, its verdict, its stats, and each rule in use once."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Literal, cast

from armybuilder.printing import documents
from armybuilder.printing.compose.cards import rule_of
from armybuilder.printing.compose.decks import figure_cards
from armybuilder.printing.compose.layouts import layout_of
from armybuilder.printing.compose.loadouts import option_names, taken
from armybuilder.printing.compose.papers import sheet_of
from armybuilder.printing.compose.profiles import named_rules, stat_tables
from armybuilder.printing.compose.selections import force_rules
from armybuilder.printing.compose.tables import dice_table
from armybuilder.printing.compose.texts import as_markdown
from armybuilder.printing.content import Badge, BadgeShape, Card, Passage, Table
from armybuilder.printing.documents import Block, Glossary, ListRow, Section, Sheet
from catalog.describing import costs_text, totals_text
from catalog.engine.nodes import Placed
from catalog.engine.numbers import Number
from catalog.engine.values import is_blank
from catalog.packs.armies import Army, Line
from catalog.packs.display import shown
from catalog.packs.model import Entry
from catalog.play import aids
from catalog.play.figures import Figure, figures
from catalog.play.tables import RollTable

_WRITE_IN = "_" * 24
_MARKS: dict[str, Literal["error", "note"]] = {"error": "error", "note": "note"}


def army_sheet(army: Army, view_url: str = "", odds: Sequence[Block] = ()) -> Sheet:
    everyone = figures(army)
    distinct = list({figure.profile: figure for figure in everyone}.values())
    tables = list(dict.fromkeys(figure.table for figure in distinct if figure.table))
    link = [documents.QrCode(view_url, "This army online")] if view_url else []
    notes = [documents.Prose(as_markdown(line)) for line in army.document.get("notes", "").splitlines() if line.strip()]
    ordered = sorted(distinct, key=lambda figure: (figure.at, figure.brought, figure.result is not None))
    cards = [(figure, card) for figure in ordered for card in figure_cards(army, figure, lambda name: None)]
    rules = tuple(_rules(army, distinct, tables, cards))
    forces = list(_lists(army, everyone))
    only = forces.pop().blocks if len(forces) == 1 else ()
    sections = [
        Section("The army", (*link, _verdict(army), *only, *notes)),
        *forces,
        Section("Profiles", stat_tables(army, cards)),
        Section(f"{tables[0].label} tables" if tables else "", tuple(map(_dice_table, tables))),
        Section("Rules in use", (Glossary(rules),) if rules else ()),
        Section("Odds", tuple(odds)),
    ]
    about = (
        army.game.pack.name,
        army.format.name,
        army.faction.name if army.faction else "",
        *(s.name for s in army.switches),
    )
    return sheet_of(army.game, army.name, " · ".join(filter(None, about)), sections, army.faction)


def aids_sheet(army: Army) -> Sheet:
    found = aids.aids(army)
    sections = []
    for panel in found.panels:
        zones = tuple(documents.Zone(zone.name, zone.text, zone.icon) for zone in panel.zones)
        sections.append(Section(panel.title, (documents.Panel(zones),)))
    for badges in found.badges:
        each = (
            Badge(str(value), "", badges.icon, cast(BadgeShape, badges.shape))
            for value, count in badges.counts
            for _ in range(count)
        )
        sections.append(Section(badges.title, (documents.Tokens(tuple(each)),)))
    return sheet_of(army.game, army.name, "To cut out", sections, army.faction)


def _verdict(army: Army) -> documents.Verdict:
    findings = (
        documents.Finding(_MARKS.get(f.severity, "warning"), f"{f.message} {f.detail}".strip()) for f in army.findings
    )
    return documents.Verdict(army.verdict.value, totals_text(army), tuple(findings))


def _lists(army: Army, everyone: Sequence[Figure]) -> Iterator[Section]:
    """A list for each force, whose total leaves out the forces within it."""
    by_line = {at: list(members) for at, members in groupby(everyone, lambda figure: figure.at)}
    for force in army.forces:
        lines = {at: line for at, line in enumerate(army.lines) if line.force is force}
        rows = [row for at, line in lines.items() for row in _rows(army, line, by_line.get(at, []))]
        placed = army.placed_at(force.path)
        units = {key: sum(line.costs.get(key, 0) for line in lines.values()) for key in army.totals}
        inner = [army.placed_at(each.path) for each in force.subforces]
        totals = {key: _spent(army, [placed], key) - _spent(army, inner, key) for key in units}
        if army.game.imported:
            totals = {key: total for key, total in totals.items() if not army.game.currencies[key].hidden}
        if placed and (options := option_names(army, placed)):
            cost = costs_text(army.game, {key: total - units[key] for key, total in totals.items()})
            rows.insert(0, ListRow("Army options", 0, options=tuple(options), cost=cost))
        title = " · ".join(filter(None, (force.name, force.faction.name if force.faction else "")))
        listing = documents.ArmyList(tuple(rows), costs_text(army.game, totals))
        yield Section(title, (listing,))


def _spent(army: Army, forces: Sequence[Placed | None], currency: str) -> Number:
    return sum(army.state.spent(force, currency) for force in forces if force)


def _rows(army: Army, line: Line, members: Sequence[Figure]) -> Iterator[ListRow]:
    """A row for the line or, where figures roll, one for each figure."""
    if line.entry is None or line.placed is None:
        yield ListRow(line.name, line.count, "Not a unit of this game")
        return
    options, cost = tuple(option_names(army, line.placed)), costs_text(army.game, line.costs)
    for (entry, brought), group in groupby(members, lambda figure: (figure.entry, figure.brought)):
        alike = list(group)
        detail = f"Comes with {line.name}" if brought else entry.name * (entry.name != line.name)
        row = ListRow(alike[0].name, len(alike), detail, () if brought else options, "" if brought else cost)
        if alike[0].table is None:
            yield replace(row, wounds=tuple(n for figure in alike for n in aids.wound_boxes(army.game, figure)))
            continue
        for figure in alike:
            yield replace(
                row,
                name=f"{row.name} {figure.number}" if len(alike) > 1 else row.name,
                count=1,
                options=(*row.options, _rolled(army, figure)),
                cost="" if brought else costs_text(army.game, line.costs, line.count),
                wounds=aids.wound_boxes(army.game, figure),
            )


def _rolled(army: Army, figure: Figure) -> str:
    assert figure.table is not None
    if figure.result is None:
        return f"{figure.table.label}: {_WRITE_IN}"
    before = army.state.stats(figure.profile.placed)
    fields = [f for f in figure.entry.kind.fields.values() if not f.hidden and figure.stats[f.id] != before[f.id]]
    effects = ", ".join(f"{field.label} {shown(figure.stats[field.id], field)}" for field in fields)
    return f"{figure.table.label}: {figure.result.name}" + (f" ({effects})" if effects else "")


def _dice_table(table: RollTable) -> Table:
    results = {}
    for result, rolls in groupby(table.results, table.results.__getitem__):
        first, *rest = rolls
        results[f"{first}–{rest[-1]}" if rest else str(first)] = result.name
    return dice_table(table.owner.name, table.dice.name, results)


def _rules(
    army: Army, distinct: Sequence[Figure], tables: Sequence[RollTable], cards: Sequence[tuple[Figure, Card]]
) -> Iterator[Passage]:
    """Units whose own rule reads the same share one paragraph."""
    game = army.game
    own: dict[str, dict[str, None]] = {}
    used: list[Entry] = [option for option, _ in taken(army, army.force)]
    for figure in distinct:
        shown_fields = [field for field in figure.entry.kind.fields.values() if not field.hidden]
        worded = [f for f in layout_of(game, figure.entry.kind, figure.entry).text if f.type == "text"]
        for part in figure.profile.parts or (figure.profile,):
            stats = part.stats
            used += [entry for field in shown_fields for entry in game.mentioned(stats[field.id])]
            used += [option for option, _ in taken(army, part.placed)]
            prose = [shown(stats[f.id]) for f in shown_fields if f.type == "prose" and not is_blank(stats[f.id])]
            lines = [as_markdown(f"{f.label}: {shown(stats[f.id], f)}") for f in worded if not is_blank(stats[f.id])]
            for text in filter(None, (figure.entry.text, *prose, *lines)):
                own.setdefault(text, {})[figure.entry.name] = None
    used += [result.entry for table in tables for result in table.results.values() if result.entry]
    yield from (Passage(", ".join(names), text) for text, names in own.items())
    rules = [rule_of(game, entry) for entry in dict.fromkeys(used) if entry.kind.role != "faction"]
    imported = (rule for figure, card in cards if figure.entry.imported for rule in named_rules(figure, card))
    rules += dict.fromkeys([*force_rules(army), *imported])
    yield from sorted((rule for rule in rules if rule.text), key=lambda rule: rule.heading.casefold())
