"""Armies built on a draft as it stands, and the examples made of them."""

from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404

from armybuilder.accounts.models import User
from armybuilder.accounts.visitors import Visitor
from armybuilder.printing.compose.layouts import lint_layouts
from armybuilder.rosters import access, operations
from armybuilder.rosters.models import Roster
from catalog.drafts import editing
from catalog.drafts.models import Draft
from catalog.drafts.opening import game_of_draft
from catalog.drafts.trials import Refused, flaws_in
from catalog.engine.findings import Severity
from catalog.library.models import Purpose, Release
from catalog.library.releases import snapshot
from catalog.packs.armies import check
from catalog.packs.problems import BadInput
from catalog.packs.rosters import Document

_NOT_IN_EXAMPLES = ("pack", "release", "notes", "key", "picture")


def armies_of(draft: Draft, user: User, search: str = "") -> QuerySet[Roster]:
    return access.owned(Visitor(user), search).filter(release__pack=draft.pack, release__purpose=Purpose.PLAYTEST)


def army_with(draft: Draft, user: User, key: str) -> Roster:
    if (roster := armies_of(draft, user).filter(edit_key=key).first()) is None:
        raise Http404("You have no such playtest army.")
    return roster


def start(draft: Draft, user: User, document: Document) -> Roster:
    with transaction.atomic():
        return operations.create(Visitor(user), _pinned(draft), document)


def is_behind(draft: Draft, roster: Roster) -> bool:
    return roster.release.digest != game_of_draft(draft).pack.digest


def bring_up_to_date(draft: Draft, roster: Roster) -> None:
    """It is an edit like any other, so the builder can undo it."""
    release = _pinned(draft)
    operations.replace(roster, roster.document, "Moved to the latest draft", based_on=roster.revision, release=release)


def save_example(draft: Draft, user: User, roster: Roster, verdict: str = "") -> None:
    """`verdict` is the one that it should get; the default is what it gets now."""
    army = check(game_of_draft(draft), roster.document)
    document = _shareable(army.document)
    example: Document = {"verdict": verdict or army.verdict.value, "roster": document}
    broken = [*dict.fromkeys(finding.rule for finding in army.findings if finding.severity is Severity.ERROR)]
    example |= {"breaks": broken} if broken and example["verdict"] == army.verdict else {}
    examples = (editing.read(draft, "examples") or {}).get("examples", [])
    kept = [other for other in examples if other["roster"] != document]
    editing.save(draft, user, {"examples": {"examples": [*kept, example]}}, based_on=draft.revision, check=lint_layouts)


def _shareable(document: Document) -> Document:
    nested = ("units", "forces", "subforces")
    return {
        key: [_shareable(inner) for inner in value] if key in nested else value
        for key, value in document.items()
        if key not in _NOT_IN_EXAMPLES
    }


def _pinned(draft: Draft) -> Release:
    game = game_of_draft(draft)
    if errors := flaws_in(game, lint_layouts):
        raise Refused(errors)
    if not game.with_role("unit"):
        raise BadInput("There is nothing to put in an army yet. Add a unit first.")
    return snapshot(game.pack, draft.pack, Purpose.PLAYTEST)
