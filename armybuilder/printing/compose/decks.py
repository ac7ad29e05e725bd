"""Which cards an army or a pack prints, and how many of each."""

from collections.abc import Sequence
from dataclasses import replace

from armybuilder.printing.compose.cards import entry_card
from armybuilder.printing.compose.gathering import gathered
from armybuilder.printing.compose.loadouts import Pictures, line_cards
from armybuilder.printing.compose.texts import plain
from armybuilder.printing.content import Card, Strip
from armybuilder.printing.printer import refuse_too_many
from catalog.packs.armies import Army
from catalog.packs.games import Game
from catalog.packs.model import Entry
from catalog.play.figures import Figure, Profile, figures


def figure_cards(army: Army, figure: Figure, pictures: Pictures) -> list[Card]:
    """The figure's unit with what it rolled applied. There are several when its parts differ."""
    profile = figure.profile
    if figure.brought:
        return [entry_card(army.game, profile.entry, profile.stats)]
    stats = {profile.placed: profile.stats} | {part.placed: part.stats for part in profile.parts}
    return line_cards(army, figure.line, pictures, stats.__getitem__)


def army_cards(army: Army, pictures: Pictures, *, per_figure: bool = True) -> list[Card]:
    made: dict[Profile, list[Card]] = {}
    deck: list[tuple[Figure, Card]] = []
    for figure in figures(army):
        if figure.profile not in made:
            made[figure.profile] = figure_cards(army, figure, pictures)
        strip = _strip(figure, numbered=per_figure)
        deck += [(figure, replace(card, strip=strip) if strip else card) for card in made[figure.profile]]
    cards = gathered(army, deck)
    cards += [card for line in army.lines if line.entry is None for card in line_cards(army, line, pictures)]
    return cards if per_figure else list(dict.fromkeys(cards))


def carded(game: Game) -> list[Entry]:
    """What a whole pack prints: its units, and every other kind that has a card layout."""
    return [e for e in game.entries.values() if e.kind.role == "unit" or e.kind.item.at("card") or e.item.at("card")]


def entry_cards(game: Game, counted: Sequence[tuple[Entry, int]]) -> list[Card]:
    refuse_too_many(sum(copies for _, copies in counted))
    return [card for entry, copies in counted for card in [entry_card(game, entry)] * copies]


def _strip(figure: Figure, *, numbered: bool) -> Strip | None:
    if figure.table is None:
        return None
    label = f"{figure.number}/{figure.count}" if numbered and figure.count > 1 else ""
    if figure.result is None:
        return Strip(label, f"{figure.table.label} ({figure.table.dice.name})", write_in=True)
    return Strip(label, figure.result.name, plain(figure.result.text))
