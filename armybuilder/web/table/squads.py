"""What the play view shows of an army: each line's cards and rules, and something to track for each figure."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from armybuilder.printing.compose.cards import emblem_of, rule_of
from armybuilder.printing.compose.decks import figure_cards
from armybuilder.printing.compose.gathering import is_setting
from armybuilder.printing.compose.loadouts import Pictures, option_names, taken
from armybuilder.printing.content import Card, Passage
from catalog.packs.armies import Army
from catalog.packs.model import Entry
from catalog.packs.problems import BadInput
from catalog.play.aids import wound_boxes
from catalog.play.figures import Figure, figures

MOST_FIGURES = 500


@dataclass(frozen=True, slots=True)
class Piece:
    """A figure, or one part of it. `id` outlasts edits to other lines. `health` is None where the game gives none."""

    id: str
    name: str
    result: str
    health: int | None


@dataclass(frozen=True, slots=True)
class Squad:
    """A line's own figures, or those of one unit that it brings.

    `cards` and `rules` have their places in the `Muster`'s. A card that an earlier squad shows is None.
    """

    name: str
    detail: str
    icon: str
    cards: Sequence[tuple[int, Card | None]]
    rules: Sequence[tuple[int, str]]
    pieces: Sequence[Piece]


@dataclass(frozen=True, slots=True)
class Muster:
    squads: Sequence[Squad]
    army_rules: Sequence[tuple[int, str]]
    rules: Sequence[Passage]
    cards: Sequence[Card]


def muster(army: Army, pictures: Pictures) -> Muster:
    if len(everyone := figures(army)) > MOST_FIGURES:
        raise BadInput(f"This army has {len(everyone):,} figures, and the play view holds {MOST_FIGURES}. Split it.")
    rules: dict[Passage, int] = {}
    cards: dict[Card, int] = {}

    def numbered(entries: Sequence[Entry]) -> list[tuple[int, str]]:
        passages = (rule_of(army.game, entry) for entry in dict.fromkeys(entries) if entry.kind.role != "faction")
        return [(rules.setdefault(rule, len(rules)), rule.heading) for rule in passages if rule.text]

    squads = []
    for _, group in groupby(everyone, lambda figure: (figure.at, figure.entry, figure.brought)):
        members = list(group)
        first, distinct = members[0], {figure.profile: figure for figure in members}.values()
        if first.brought:
            detail = [f"Comes with {first.line.name}"]
        else:
            detail = [first.entry.name] * (first.entry.name != first.name) + option_names(army, first.profile.placed)
        own = dict.fromkeys(card for figure in distinct for card in figure_cards(army, figure, pictures))
        shown = [(cards[card], None) if card in cards else (cards.setdefault(card, len(cards)), card) for card in own]
        setting = all(is_setting(first, card) for card in own)
        squads.append(
            Squad(
                name=first.name,
                detail=", ".join(detail),
                icon=emblem_of(army.game, first.entry),
                cards=shown,
                rules=numbered([entry for figure in distinct for entry in _in_use(army, figure)]),
                pieces=[] if setting else [piece for figure in members for piece in _pieces(army, figure)],
            )
        )
    army_rules = numbered([option for option, _ in taken(army, army.force)])
    return Muster(squads, army_rules, list(rules), list(cards))


def _in_use(army: Army, figure: Figure) -> Iterator[Entry]:
    visible = [field.id for field in figure.entry.kind.fields.values() if not field.hidden]
    for bearer in figure.profile.parts or (figure.profile,):
        yield from (entry for key in visible for entry in army.game.mentioned(bearer.stats[key]))
        yield from (option for option, _ in taken(army, bearer.placed))
    if figure.result and figure.result.entry:
        yield figure.result.entry


def _pieces(army: Army, figure: Figure) -> Iterator[Piece]:
    name = f"{figure.name} {figure.number}" if figure.count > 1 else figure.name
    names = [f"{name}, {part.name}" for part in figure.profile.parts] or [name]
    boxes = wound_boxes(army.game, figure)
    for at, each in enumerate(names):
        id = f"{figure.line.document['key']} {figure.entry.ref} {figure.number} {at}"
        health = boxes[at] if len(boxes) == len(names) else None
        yield Piece(id, each, figure.result.name if figure.result else "", health or None)
