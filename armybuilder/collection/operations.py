"""Reads and changes the models that a visitor owns. Nobody can reach anyone else's."""

from collections.abc import Mapping

from django.db import transaction
from django.db.models import F, QuerySet

from armybuilder.accounts.visitors import Visitor
from armybuilder.collection.models import Collection
from armybuilder.rosters.models import Roster
from armybuilder.rosters.operations import army_of
from catalog.library.models import Release, StoredPack
from catalog.library.releases import game_of
from catalog.packs.armies import check
from catalog.packs.games import Game
from catalog.packs.problems import BadInput, quoted, suggestion
from catalog.packs.rosters import Document
from catalog.suggestions.advice import Advice, advise, usual_goal
from catalog.suggestions.stock import figures_by_unit

MOST_MODELS = 9999


def owned_by(visitor: Visitor, release: Release) -> dict[str, int]:
    """Empty until some are recorded. It takes at most one query."""
    return _collections(visitor, release).values_list("counts", flat=True).first() or {}


@transaction.atomic
def record(visitor: Visitor, release: Release, counts: Mapping[str, int]) -> None:
    """Sets the counts that are given, by a unit's ref or name, and leaves the rest."""
    game = game_of(release)
    given = {_unit(game, word, count): count for word, count in counts.items()}
    collection = _collections(visitor, release).select_for_update(of=["self"]).first()
    collection = collection or Collection(pack=StoredPack.objects.get(slug=release.game_slug))
    # What was recorded before signing in becomes the account's.
    collection.owner, collection.browser = visitor.user, "" if visitor.user else visitor.browser
    collection.counts = {ref: count for ref, count in (collection.counts | given).items() if count}
    collection.save()


@transaction.atomic
def record_army(visitor: Visitor, roster: Roster) -> None:
    """Raises each count to what the army needs."""
    owned = owned_by(visitor, roster.release)
    needed = figures_by_unit(army_of(roster)).items()
    record(visitor, roster.release, {ref: min(n, MOST_MODELS) for ref, n in needed if n > owned.get(ref, 0)})


def forget(visitor: Visitor, release: Release) -> None:
    _collections(visitor, release).delete()


def advice_for(
    visitor: Visitor,
    release: Release,
    document: Document,
    *,
    goal: str = "",
    seed: int | None = None,
    only_owned: bool,
    game: Game | None = None,
) -> Advice:
    """`game` is for a mix that is not stored, of which `release` is a part."""
    army = check(game or game_of(release), document)
    return advise(army, goal or usual_goal(army), seed, owned_by(visitor, release) if only_owned else None)


def _collections(visitor: Visitor, release: Release) -> QuerySet[Collection]:
    found = Collection.objects.filter(visitor.holds, pack__slug=release.game_slug)
    return found.order_by(F("owner").asc(nulls_last=True))


def _unit(game: Game, word: str, count: int) -> str:
    meant = [word] if word in game.entries else [term.tag for term in game.vocabulary.meanings(word)]
    units = [game.entries[ref] for ref in meant if game.is_unit(ref)]
    if len(units) != 1:
        advice = suggestion(word[:300], (unit.ref if units else unit.name for unit in units or game.with_role("unit")))
        raise BadInput(f"{quoted(word)} does not name one unit in {game.pack.name}.{advice}")
    if not 0 <= count <= MOST_MODELS:
        raise BadInput(f"{units[0].name}: give a number of models from 0 to {MOST_MODELS:,}.")
    return units[0].ref
