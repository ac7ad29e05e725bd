"""A draft's health. Finding the cards that continue means laying them out, so the worker does that part."""

from dataclasses import asdict
from datetime import datetime, timedelta
from typing import Literal

from django.db import transaction
from django.tasks import task
from django.utils import timezone

from armybuilder.jobs.deadlines import ends_within
from armybuilder.printing.compose.health import lint_cards
from armybuilder.printing.compose.layouts import lint_layouts
from catalog.drafts.models import Draft
from catalog.drafts.opening import game_of_draft, pack_from, pieces_of
from catalog.drafts.pieces import Flaw, flaw_of
from catalog.health import health
from catalog.packs.games import Game
from catalog.packs.problems import BadInput

LONGEST_CHECK = timedelta(minutes=10)


def flaws_of(draft: Draft) -> list[Flaw]:
    """What `lint` reports, errors first, with the cards' problems if they were checked at this revision."""
    game = game_of_draft(draft)
    found = game.kept("flaws", lambda: _examined(game))
    cards = [Flaw(**flaw) for flaw in draft.card_check["flaws"]] if cards_status(draft) == "done" else []
    return sorted(dict.fromkeys(found + cards), key=lambda flaw: flaw.severity != "error")


def _examined(game: Game) -> list[Flaw]:
    lint_layouts(game)
    return [flaw_of(problem) for problem in health(game)]


def cards_status(draft: Draft) -> Literal["unchecked", "running", "done"]:
    check = draft.card_check
    if check.get("revision") != draft.revision:
        return "unchecked"
    if "flaws" in check:
        return "done"
    return "running" if timezone.now() < datetime.fromisoformat(check["deadline"]) else "unchecked"


def check_cards(draft: Draft) -> None:
    if cards_status(draft) != "unchecked":
        return
    if any(flaw.severity == "error" and flaw.ref != "examples" for flaw in flaws_of(draft)):
        raise BadInput("Put the draft's errors right before its cards are laid out.")
    with transaction.atomic():
        draft.card_check = {"revision": draft.revision, "deadline": (timezone.now() + LONGEST_CHECK).isoformat()}
        draft.save(update_fields=["card_check"])
        run_check.enqueue(draft.pk, draft.revision)


@task(priority=-5)
def run_check(pk: int, revision: int) -> None:
    unchanged = Draft.objects.filter(pk=pk, revision=revision)
    if draft := unchanged.first():
        game = Game(pack_from(draft, pieces_of(draft)))
        with ends_within(LONGEST_CHECK):
            lint_cards(game)
        unchanged.update(card_check={"revision": revision, "flaws": [asdict(flaw_of(p)) for p in game.layers.problems]})
