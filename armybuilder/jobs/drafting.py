"""What is done to a draft with more than the catalog: taking in files and pictures, and readying a release's cards."""

import zipfile
from pathlib import Path, PurePath
from tempfile import TemporaryDirectory
from typing import Any

from armybuilder.accounts.models import User
from armybuilder.jobs.warming import release_published
from armybuilder.printing.compose.layouts import lint_layouts
from armybuilder.printing.content import Art
from armybuilder.printing.images import embeddable, take_art
from catalog.drafts import releasing, starting
from catalog.drafts.models import Draft
from catalog.library.models import Release
from catalog.packs.documents import Pack, digest_of
from catalog.packs.problems import BadInput
from catalog.packs.sources import DOCUMENTS, open_pack

LARGEST_ZIP = 64 * 2**20
MOST_PICTURES = 5000


def add_art(draft: Draft, upload: bytes) -> str:
    """Gives the path for an entry's `art` to name."""
    if draft.pictures.count() >= MOST_PICTURES:
        raise BadInput(f"A draft can have at most {MOST_PICTURES:,} pictures.")
    content = take_art(upload).data
    starting.add_picture(draft, path := f"art/{digest_of(content)[:16]}.jpg", content)
    return path


def start_from_file(user: User, name: str, content: bytes) -> Draft:
    pack = _opened(name, content)
    images = {path: embeddable(Art(picture))[0] for path, picture in pack.images.items()}
    return starting.from_pack(user, Pack(pack.files, pack.bases, images, pack.problems))


def publish(draft: Draft, user: User, **terms: Any) -> Release:
    release = releasing.publish(draft, user, check=lint_layouts, **terms)
    release_published(release)
    return release


def _opened(name: str, content: bytes) -> Pack:
    suffix = PurePath(name).suffix.lower()
    if suffix not in (".zip", *DOCUMENTS) or len(content) > LARGEST_ZIP:
        raise BadInput(f"Choose a pack's zip, YAML or JSON file, of at most {LARGEST_ZIP // 2**20} MB.")
    with TemporaryDirectory() as folder:
        path = Path(folder, "upload.zip")
        if suffix == ".zip":
            path.write_bytes(content)
        else:
            # Inside a zip, a document can name no file of the server's.
            with zipfile.ZipFile(path, "w") as archive:
                archive.writestr(f"pack{suffix}", content)
        try:
            pack = open_pack(str(path))
            starting.expect_readable(pack)
        except BadInput as error:
            raise BadInput(*(str(problem).replace(str(path), name) for problem in error.problems)) from None
    return pack
