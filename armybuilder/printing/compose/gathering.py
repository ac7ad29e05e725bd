"""Keeps an imported army's deck short, by gathering on one last card what its units would otherwise repeat."""

from collections.abc import Sequence
from dataclasses import replace

from armybuilder.printing.compose.loadouts import OPTIONS
from armybuilder.printing.compose.profiles import named_rules
from armybuilder.printing.compose.selections import unit_rules
from armybuilder.printing.compose.sizes import continues
from armybuilder.printing.compose.texts import as_markdown
from armybuilder.printing.content import Card, Passage
from catalog.packs.armies import Army
from catalog.play.figures import Figure

TITLE = "Army rules"


def gathered(army: Army, deck: Sequence[tuple[Figure, Card]]) -> list[Card]:
    """A long card only names its rules. A choice such as the size of the battle has no card of its own."""
    cards: list[Card] = []
    choices: dict[Passage, None] = {}
    rules: dict[Passage, None] = {}
    for figure, card in deck:
        if is_setting(figure, card):
            chosen = (passage.text for passage in card.passages if passage.heading == OPTIONS)
            cost = ", ".join(f"{badge.value} {badge.label}" for badge in card.badges)
            choices[Passage(card.title, next(chosen, ""), cost)] = None
            rules |= dict.fromkeys(named_rules(figure, card))
        elif figure.entry.imported and continues(card) and (own := unit_rules(figure.stats)):
            names = Passage(TITLE, as_markdown(", ".join(dict.fromkeys(rule.heading for rule in own))))
            cards.append(replace(card, passages=(*(passage for passage in card.passages if passage not in own), names)))
            rules |= dict.fromkeys(own)
        else:
            cards.append(card)
    if passages := (*choices, *sorted(rules, key=lambda rule: rule.heading.casefold())):
        first = deck[0][1]
        last = Card(TITLE, army.name, passages=passages, layout="text", stamp=first.stamp, credit=first.credit)
        look = replace(last, colour=first.colour, emblem=first.emblem, theme=first.theme)
        cards.append(replace(look, homebrew=first.homebrew, back=first.back))
    return cards


def is_setting(figure: Figure, card: Card) -> bool:
    """The data calls it an upgrade, not a unit or a model, and gives it no profile of numbers."""
    return figure.entry.imported and not card.tables and "upgrade" in figure.profile.placed.definition.tags
