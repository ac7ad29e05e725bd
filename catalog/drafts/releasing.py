"""Publishes a draft as its pack's next release."""

from dataclasses import dataclass, replace

from catalog.drafts.history import Author, commit, locked
from catalog.drafts.merging import Outdated
from catalog.drafts.models import Draft
from catalog.drafts.opening import base_game, game_of_draft, pack_from, pieces_of
from catalog.drafts.pieces import Flaw, flaw_of
from catalog.drafts.trials import Check, Refused, conformed, flaws_in
from catalog.library.models import Release
from catalog.library.publishing import publish_as
from catalog.library.releases import game_of, numbered
from catalog.lint import failed_examples
from catalog.packs.comparing import Comparison, compare
from catalog.packs.games import Game
from catalog.packs.problems import in_order


@dataclass(frozen=True, slots=True)
class Outlook:
    """What publishing now would do. A first release is compared with its bases. `errors` stand in the way."""

    last: Release | None
    number: int
    version: str
    comparison: Comparison
    errors: list[Flaw]


def outlook(draft: Draft, check: Check) -> Outlook:
    game, last = game_of_draft(draft), numbered(draft.pack).first()
    comparison = compare(game_of(last) if last else base_game(game.pack.bases), game)
    if last is None:
        comparison = of_contents(comparison)
    return Outlook(last, _next(last), _version(draft, last), comparison, _errors(game, check))


def of_contents(comparison: Comparison) -> Comparison:
    """Two different packs differ in name and credit too, which is no news."""
    return replace(comparison, changes=tuple(c for c in comparison.changes if not c.ref.startswith("pack/")))


def publish(
    draft: Draft,
    author: Author,
    *,
    visibility: str,
    check: Check,
    based_on: int | None = None,
    notes: str = "",
    **about: str,
) -> Release:
    """`about` may give a licence, credit and version, which the draft keeps. `based_on` is what was looked over."""
    checked_at = draft.revision
    if errors := _errors(game_of_draft(draft), check):
        raise Refused(errors)
    with locked(draft):
        if draft.revision != checked_at or based_on not in (None, draft.revision):
            raise Outdated
        pieces, flaws = pieces_of(draft), list[Flaw]()
        given = {key: text for key, text in about.items() if text}
        given.setdefault("version", _version(draft, numbered(draft.pack).first()))
        if given["version"] == game_of_draft(draft).pack.version:
            del given["version"]
        pieces["about"] = conformed("about", pieces["about"] | given, flaws)
        if flaws:
            raise Refused(flaws)
        release = publish_as(author, pack_from(draft, pieces), visibility, notes)
        commit(
            draft,
            author,
            f"Set the licence, credit or version for release {release.number}",
            {"about": pieces["about"]},
        )
    return release


def _errors(game: Game, check: Check) -> list[Flaw]:
    def found() -> list[Flaw]:
        return flaws_in(game, check) or [*map(flaw_of, in_order(failed_examples(game)))]

    return game.kept(("obstacles", check), found)


def _next(last: Release | None) -> int:
    return (last.number or 0) + 1 if last else 1


def _version(draft: Draft, last: Release | None) -> str:
    """It follows the releases' numbers, unless the authors have a numbering of their own."""
    pack = game_of_draft(draft).pack
    return (
        str(_next(last)) if last and last.digest != pack.digest and pack.version == str(last.number) else pack.version
    )
