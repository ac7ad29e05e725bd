"""What is shown beside a form: a card, a sample setup, a picture."""

from armybuilder.printing.compose.cards import entry_card
from armybuilder.printing.content import Card
from armybuilder.web.editor.pages import url_of
from catalog.drafts.models import Draft
from catalog.drafts.trials import entry_at
from catalog.packs.documents import digest_of
from catalog.packs.games import Game
from catalog.packs.problems import BadInput
from catalog.packs.words import slug
from catalog.play.dealing import Setup
from catalog.play.draws import has_setup
from catalog.play.setups import setup


def card(game: Game, ref: str) -> Card | None:
    """An entry's own card; for a kind or the pack's details, a sample of what they look like."""
    group, _, id = ref.partition("/")
    samples = game.by_kind.get(id, []) if group == "kind" else game.with_role("unit") if ref == "about" else []
    entry = entry_at(game, ref) or next(iter(samples), None)
    return entry_card(game, entry) if entry else None


def sample_setup(game: Game, ref: str) -> Setup | None:
    """One seed, so that it changes only with what is typed. What stops it being drawn is among the doubts."""
    group, _, id = ref.partition("/")
    format = game.formats.get(slug(id)) if group == "format" else None
    try:
        return setup(game, format.id, seed=1) if format and has_setup(format) else None
    except BadInput:
        return None


def picture_url(draft: Draft, game: Game, path: str) -> str:
    if not path:
        return ""
    digest = draft.pictures.filter(path=path).values_list("image", flat=True).first()
    inherited = (digest_of(layer.images[path]) for layer in game.pack.layers if path in layer.images)
    return url_of(draft, "draft-art", found) if (found := digest or next(inherited, "")) else ""
