"""A print from start to finish: what it is of, what was asked for, and the file that comes out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from armybuilder import folders
from armybuilder.printing.cache import Cache
from armybuilder.printing.calibration import calibration_pdf
from armybuilder.printing.compose import books, decks, papers, references, sizes
from armybuilder.printing.compose.heat import heat_blocks
from armybuilder.printing.compose.loadouts import Pictures
from armybuilder.printing.content import Card, ThemeName
from armybuilder.printing.documents import Sheet
from armybuilder.printing.errors import NotCachedError, PrintError
from armybuilder.printing.pictures import print_pngs
from armybuilder.printing.printer import Parts, Printout, cards_in, print_pdf
from armybuilder.printing.rendering import Progress
from armybuilder.printing.settings import PrintSettings
from catalog.packs.armies import Army
from catalog.packs.cards import changed_cards
from catalog.packs.games import Game
from catalog.packs.model import Entry
from catalog.play import setups
from catalog.play.dealing import Setup
from catalog.play.fighters import Fighter
from catalog.searching import entry_named, search

PARTS = ("cards", "sheet", "aids", "rules", "calibration")
OUTPUTS: Mapping[str, tuple[str, str]] = {
    "pdf": ("pdf", "application/pdf"),
    "png": ("zip", "application/zip"),
    "tts": ("zip", "application/zip"),
}


@dataclass(frozen=True)
class Subject:
    """A game, narrowed by any of the rest. `older` keeps only the cards that have changed since that release."""

    game: Game
    army: Army | None = None
    pictures: Pictures = lambda name: None
    view_url: str = ""
    enemies: Sequence[Fighter] = ()
    setup: Setup | None = None
    faction: str = ""
    entries: Sequence[str] = ()
    older: Game | None = None

    @property
    def title(self) -> str:
        return self.army.name if self.army else self.setup.format.name if self.setup else self.game.pack.name


@dataclass(frozen=True)
class Order:
    """The "sheet" of an army is its reference sheet, of a setup its setup sheet, and of a pack its army book.

    With `any_size`, no size of card was asked for, and an imported game's long cards get a larger one.
    """

    parts: Sequence[str] = ("cards",)
    per: Literal["figure", "type"] = "figure"
    theme: ThemeName | Literal[""] = ""
    output: str = "pdf"
    settings: PrintSettings = field(default_factory=PrintSettings)
    any_size: bool = False


def face_cache() -> Cache:
    return Cache(folders.cache_folder())


def parts_of(subject: Subject, order: Order) -> list[Card | Sheet]:
    game, army = subject.game, subject.army
    parts: list[Card | Sheet] = []
    if "sheet" in order.parts and order.output == "pdf":
        parts.append(_sheet(subject))
    if "rules" in order.parts and order.output == "pdf" and (army or subject.setup or "sheet" not in order.parts):
        parts.append(papers.rules_sheet(game))
    if "aids" in order.parts and order.output == "pdf" and army:
        parts.append(references.aids_sheet(army))
    if "cards" in order.parts or order.output != "pdf":
        parts += _cards(subject, per_figure=order.per == "figure")
    parts = [part for part in parts if isinstance(part, Card) or part.sections]
    if not parts:
        raise PrintError(f"There is nothing to print. {_why_empty(subject, order)}")
    return [replace(part, theme=order.theme) for part in parts] if order.theme else parts


def settings_for(subject: Subject, order: Order, parts: Parts) -> PrintSettings:
    if order.any_size and subject.game.imported and sizes.mostly_continue(cards_in(parts)):
        return replace(order.settings, card=sizes.LARGER)
    return order.settings


def fulfil(
    subject: Subject, order: Order, *, render: bool = True, processes: int = 1, progress: Progress | None = None
) -> Printout:
    """With `render` off, as in a web thread, it raises NotCachedError unless the print only needs assembling."""
    if "calibration" in order.parts:
        return Printout(calibration_pdf(order.settings), 2, ())
    parts = parts_of(subject, order)
    settings = settings_for(subject, order, parts)
    if order.output == "pdf":
        return print_pdf(
            parts, settings, face_cache(), title=subject.title, render=render, processes=processes, progress=progress
        )
    if not render:
        raise NotCachedError("Pictures are always drawn by the worker.")
    return print_pngs(
        cards_in(parts), settings, face_cache(), tabletop=order.output == "tts", processes=processes, progress=progress
    )


def _faction(subject: Subject) -> Entry | None:
    return entry_named(subject.game, subject.faction, "faction") if subject.faction else None


def _sheet(subject: Subject) -> Sheet:
    if army := subject.army:
        return references.army_sheet(
            army, subject.view_url, heat_blocks(army, subject.enemies) if subject.enemies else ()
        )
    return papers.setup_sheet(subject.setup) if subject.setup else books.book(subject.game, _faction(subject))


def _cards(subject: Subject, *, per_figure: bool) -> list[Card]:
    game = subject.game
    if subject.army:
        return decks.army_cards(subject.army, subject.pictures, per_figure=per_figure)
    if subject.setup:
        counted = setups.setup_cards(subject.setup)
    elif subject.entries:
        picked = [entry_named(game, word) for word in subject.entries]
        counted = [(entry, max(1, setups.copies_of(game, entry))) for entry in picked]
    elif faction := _faction(subject):
        counted = setups.faction_cards(game, faction)
    else:
        carded = set(decks.carded(game))
        counted = [(entry, setups.copies_of(game, entry)) for entry in search(game) if entry in carded]
    if subject.older:
        changed = set(changed_cards(subject.older, game, (entry for entry, _ in counted)))
        counted = [(entry, copies) for entry, copies in counted if entry in changed]
    return decks.entry_cards(game, counted if per_figure else [(entry, 1) for entry, copies in counted if copies])


def _why_empty(subject: Subject, order: Order) -> str:
    if not order.parts:
        return "Choose at least one thing to include."
    if "cards" not in order.parts:
        return "This game has none of what was chosen."
    if subject.army:
        return "Add some units first."
    return "No card has changed between the two releases." if subject.older else "This selection has no cards."
