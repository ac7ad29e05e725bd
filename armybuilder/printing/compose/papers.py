"""What every sheet of a game has in common, and the sheets that need no army."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from armybuilder.printing.compose.cards import entry_card, rule_of
from armybuilder.printing.compose.decks import carded
from armybuilder.printing.compose.layouts import theme_of
from armybuilder.printing.content import DEFAULT_COLOUR, Card, Passage, Row, Table
from armybuilder.printing.documents import Block, Glossary, Profile, Prose, Section, Sheet
from catalog.describing import limits_text
from catalog.packs.display import shown
from catalog.packs.games import Game
from catalog.packs.model import Entry, Kind
from catalog.play.setups import Drawn, Setup


def sheet_of(game: Game, title: str, subtitle: str, sections: Iterable[Section], faction: Entry | None = None) -> Sheet:
    pack = game.pack
    return Sheet(
        title=title,
        subtitle=subtitle,
        sections=tuple(section for section in sections if section.blocks),
        theme=theme_of(game),
        colour=game.look(faction, "colour") or DEFAULT_COLOUR,
        emblem=game.look(faction, "icon") or "shield",
        stamp=f"{pack.name} {pack.version}",
        credit=" · ".join(dict.fromkeys(filter(None, (layer.get("credit") for layer in reversed(pack.layers))))),
        homebrew=pack.homebrew,
    )


def rules_sheet(game: Game) -> Sheet:
    return sheet_of(game, game.pack.name, "Rules reference", [_rules(game, "")])


def book(game: Game, faction: Entry | None = None) -> Sheet:
    """The whole pack or, with a faction, all but what belongs only to others."""
    ways = (Passage(format.name, format.text, limits_text(game, format)) for format in game.formats.values())
    sections = [_rules(game, "Rules"), Section("Formats", (Glossary(tuple(ways)),))]
    entries = [e for e in game.entries.values() if faction is None or faction in e.factions or not e.factions]
    for owner in [faction] if faction else game.with_role("faction"):
        members = [
            entry
            for entry in entries
            if owner is (faction if faction in entry.factions else next(iter(entry.factions), None))
        ]
        about = (Prose(owner.text),) if owner.text else ()
        sections.append(Section(owner.name, (*about, *(_profile(entry_card(game, entry)) for entry in members))))
    for kind in game.kinds.values():
        if kind.role != "faction":
            sections.append(
                Section(
                    kind.plural, tuple(_kind(game, kind, [e for e in entries if e.kind is kind and not e.factions]))
                )
            )
    return replace(
        sheet_of(game, game.pack.name, faction.name if faction else "Army book", sections, faction), book=True
    )


def setup_sheet(table: Setup) -> Sheet:
    numbers = [f"**{n.setting.name}: {n.value}.** {n.setting.text}" for n in table.numbers.values()]
    numbers += [f"**{drawn.draw.name}.** {drawn.draw.text}" for drawn in table.draws.values() if drawn.draw.text]
    facts = [
        f"{table.players} player{'s' * (table.players != 1)}",
        *(s.name for s in table.switches),
        f"seed {table.seed}",
    ]
    sections = [
        Section("", tuple(Prose(text) for text in (table.format.text,) if text)),
        Section("On the table", tuple(_drawn(table.game, drawn) for drawn in table.draws.values() if drawn.picks)),
        Section("Notes", tuple(Prose(note) for note in (*numbers, *table.notes))),
    ]
    return sheet_of(table.game, table.format.name, " · ".join(facts), sections)


def pick_details(game: Game, entry: Entry) -> str:
    """What an entry's badges and marks say, in a line."""
    card = entry_card(game, entry)
    said = [f"{badge.label} {badge.value}" for badge in card.badges if badge.value]
    return ", ".join([*said, *(mark.text or mark.icon for mark in card.marks)])


def _drawn(game: Game, drawn: Drawn) -> Table:
    rows = [
        Row(
            (f"Player {pick.player}" if pick.player else "", pick_details(game, pick.entry), str(pick.copies or "")),
            pick.entry.name,
        )
        for pick in drawn.picks
    ]
    return Table(("For", "Details", "Copies"), tuple(rows), drawn.draw.name)


def _rules(game: Game, title: str) -> Section:
    text = "\n\n".join(f"### {spot.get('title')}\n\n{spot.get('text')}" for spot in game.layers.every("reference"))
    return Section(title, (Prose(text, columns=2),) if text else ())


def _profile(card: Card) -> Profile:
    cost = ", ".join(f"{badge.label} {badge.value}" for badge in card.badges if badge.value)
    return Profile(card.title, card.subtitle, cost, card.stats, card.tables, card.passages)


def _kind(game: Game, kind: Kind, entries: Sequence[Entry]) -> Iterator[Block]:
    """Entries that are only words go in a glossary."""
    printed = set(carded(game))
    words = []
    for entry in entries:
        card = entry_card(game, entry)
        if card.tables or (entry in printed and (card.stats or kind.role == "unit" or len(card.badges) > 1)):
            yield _profile(card)
        else:
            rule = rule_of(game, entry)
            costs = (
                f"{shown(entry.stats[f.id])} {f.short}"
                for f in kind.fields.values()
                if f.type == "cost" and entry.stats[f.id] is not None
            )
            words.append(replace(rule, cost=", ".join(filter(None, (*costs, rule.cost)))))
    if words:
        yield Glossary(tuple(words))
