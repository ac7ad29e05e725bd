"""What an author should know about a pack's cards."""

from armybuilder.printing.compose.cards import entry_card
from armybuilder.printing.compose.decks import carded
from armybuilder.printing.compose.orders import face_cache
from armybuilder.printing.errors import PrintError
from armybuilder.printing.images import embeddable
from armybuilder.printing.printer import MAX_CARDS, prepare
from armybuilder.printing.rendering import Progress
from armybuilder.printing.settings import PrintSettings
from catalog.packs.games import Game


def lint_cards(game: Game, *, processes: int = 1, progress: Progress | None = None) -> None:
    """Records pictures that cannot be used, cards that continue at poker size, and glyphs that no font has."""
    cards = {}
    for entry in carded(game)[:MAX_CARDS]:
        card = entry_card(game, entry)
        try:
            if card.art:
                embeddable(card.art)
            cards[entry] = card
        except PrintError as error:
            entry.item.at("art").complain(str(error))
    spots = {entry.name: entry.item.spot for entry in cards}
    try:
        for notice in prepare(
            list(cards.values()), PrintSettings(), face_cache(), processes=processes, progress=progress
        ):
            spots[notice.title].complain(str(notice), "warning")
    except PrintError as error:
        game.layers.roots[-1].complain(f"The cards were not checked. {error}", "warning")
