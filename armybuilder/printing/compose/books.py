"""The army book: a whole pack to read."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from armybuilder.printing.compose.cards import badges_text, entry_card, rule_of
from armybuilder.printing.compose.papers import rules_section, sheet_of
from armybuilder.printing.compose.texts import as_markdown
from armybuilder.printing.content import Passage
from armybuilder.printing.documents import Block, Glossary, Profile, Prose, Section, Sheet
from catalog.describing import costs_text, limits_text
from catalog.packs.compiler import PART
from catalog.packs.games import Game
from catalog.packs.model import Entry

# A longer list of options is given by its groups, whose members are in their own chapter.
MOST_OPTIONS_NAMED = 12


def book(game: Game, faction: Entry | None = None) -> Sheet:
    """The whole pack or, with a faction, all but what belongs only to others."""
    ways = tuple(Passage(format.name, format.text, limits_text(game, format)) for format in game.formats.values())
    sections = [rules_section(game, "Rules"), Section("Formats", (Glossary(ways),))]
    for owner in [faction] if faction else game.with_role("faction"):
        members = [e for e in game.entries.values() if owner in (e.factions if faction else e.factions[:1])]
        about = (Prose(owner.text),) if owner.text else ()
        sections.append(Section(owner.name, (*about, *_blocks(game, members))))
    for kind in sorted(game.kinds.values(), key=lambda kind: kind.role != "unit"):
        shared = [entry for entry in game.by_kind[kind.id] if not entry.factions and kind.role != "faction"]
        title = kind.plural if len(shared) == len(game.by_kind[kind.id]) else f"{kind.plural} open to all"
        sections.append(Section(title, tuple(_blocks(game, shared))))
    subtitle = faction.name if faction else "Army book"
    return replace(sheet_of(game, game.pack.name, subtitle, sections, faction), book=True)


def _blocks(game: Game, entries: Sequence[Entry]) -> Iterator[Block]:
    """Entries that are only words and a price go in a glossary, and those that are only a dice table share a row."""
    words = []
    for entry in entries:
        card = entry_card(game, entry)
        if [bool(table.die) for table in card.tables] == [True] and not (card.stats or card.passages or card.badges):
            yield replace(card.tables[0], columns=(f"{card.title}: {card.tables[0].columns[0]}",))
        elif card.tables or card.stats or entry.kind.role == "unit":
            passages = (*card.passages, *_options(game, entry))
            yield Profile(card.title, card.subtitle, badges_text(card), card.stats, card.tables, passages)
        else:
            rule = rule_of(game, entry)
            # Outside a faction's chapter, the chapter's own title is the kind.
            about = card.subtitle if entry.factions else card.subtitle.removeprefix(entry.kind.name).lstrip(" ·")
            words.append(replace(rule, cost=" · ".join(filter(None, (about, badges_text(card) or rule.cost)))))
    if words:
        yield Glossary(tuple(words))


def _options(game: Game, entry: Entry) -> Iterator[Passage]:
    definitions, definition = game.compiler.definitions, game.compiler.definition(entry.ref)
    offers = definitions.menu(definition).offers if definition else {}
    if part := offers.get(f"{PART}1"):
        offers = definitions.menu(part.definition).offers
    names = []
    for offer in offers.values():
        price = costs_text(game, offer.definition.costs)
        by_group = offer.groups and len(offers) > MOST_OPTIONS_NAMED
        names.append(offer.groups[0].name if by_group else offer.definition.name + f" ({price})" * bool(price))
    if names:
        yield Passage("Options", as_markdown(", ".join(dict.fromkeys(names))))
