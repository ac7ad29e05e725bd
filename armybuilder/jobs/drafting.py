"""What is done to a draft with more than the catalog: taking in files and pictures, and readying a release's cards."""

from collections.abc import Mapping
from typing import Any

from armybuilder.accounts.models import User
from armybuilder.jobs.warming import release_published
from armybuilder.printing.compose.layouts import lint_layouts
from armybuilder.printing.content import Art
from armybuilder.printing.errors import PrintError
from armybuilder.printing.images import embeddable, take_art
from catalog.drafts import releasing, starting
from catalog.drafts.models import Draft
from catalog.library.models import Release, Visibility
from catalog.library.releases import with_digest
from catalog.library.uploads import as_sent, read_upload, with_pictures
from catalog.packs.documents import Pack, digest_of
from catalog.packs.layers import layered
from catalog.packs.problems import BadInput, Problem

MOST_PICTURES = 5000


def add_art(draft: Draft, upload: bytes) -> str:
    """Gives the path for an entry's `art` to name."""
    if draft.pictures.count() >= MOST_PICTURES:
        raise BadInput(f"A draft can have at most {MOST_PICTURES:,} pictures.")
    content = take_art(upload).data
    starting.add_picture(draft, path := f"art/{digest_of(content)[:16]}.jpg", content)
    return path


def start_from_file(user: User, name: str, content: bytes) -> Draft:
    pack = with_pictures(read_upload(user, name, content, Visibility.PUBLIC), checked_pictures)
    # A draft could not hold what these errors leave out. Any others can be put right in the editor.
    if errors := [as_sent(problem, name) for problem in layered(pack).problems if problem.severity == "error"]:
        raise BadInput(*errors)
    return starting.from_pack(user, pack)


def publish(draft: Draft, user: User, **terms: Any) -> Release:
    release = releasing.publish(draft, user, check=lint_layouts, **terms)
    release_published(release)
    return release


def checked_pictures(pack: Pack) -> Mapping[str, bytes]:
    """A picture that a site has cleaned before stays as it is, so that an exported pack keeps its digest."""
    if with_digest(pack.digest).exclude(number=None).exists():
        return pack.images
    pictures, faults = {}, []
    for path, content in pack.images.items():
        try:
            clean = take_art(content).data
            pictures[path] = content if embeddable(Art(content))[0] == content else clean
        except PrintError as error:
            faults.append(Problem(str(error), path))
    if faults:
        raise BadInput(*faults)
    return pictures
