"""Publishes a pack file, for pages and the API alike."""

from dataclasses import dataclass

from django.db import transaction

from armybuilder.accounts.models import User
from armybuilder.jobs import warming
from armybuilder.jobs.drafting import checked_pictures
from armybuilder.printing.compose.layouts import lint_layouts
from catalog.library.access import readable
from catalog.library.mixes import JOINER
from catalog.library.models import Release
from catalog.library.publishing import publish_as
from catalog.library.releases import with_digest
from catalog.library.uploads import as_sent, read_upload, with_pictures
from catalog.lint import lint
from catalog.packs.games import Game
from catalog.packs.model import IMPORTED
from catalog.packs.problems import BadInput, Problem


@dataclass(frozen=True, slots=True)
class Published:
    """`new` is false when the site had exactly this already."""

    release: Release
    new: bool
    warnings: tuple[Problem, ...]


def publish_file(user: User, name: str, content: bytes, visibility: str, notes: str = "") -> Published:
    """The packs of a mixed army arrive as one file; each of them that the site lacks is published."""
    pack = with_pictures(read_upload(user, name, content, visibility), checked_pictures)
    game = Game(pack)
    lint_layouts(game)
    problems = tuple(as_sent(problem, name) for problem in lint(game))
    if errors := [problem for problem in problems if problem.severity == "error"]:
        raise BadInput(*errors)
    unsupported = pack.get(IMPORTED, {}).get("unsupported", [])
    problems = (*(Problem(what, severity="warning") for what in unsupported), *problems)
    with transaction.atomic():
        before = set(with_digest(pack.digest).values_list("pk", flat=True))
        releases = []
        if JOINER in pack.id and pack.bases:
            for part in pack.bases:
                if known := readable(user).filter(digest=part.digest).last():
                    before.add(known.pk)
                releases.append(known or publish_as(user, part, visibility, notes))
        else:
            releases.append(publish_as(user, pack, visibility, notes))
    new = [release for release in releases if release.pk not in before]
    for release in new:
        warming.release_published(release)
    return Published((new or releases)[-1], bool(new), problems)
