"""What is timed: for each area, a function that sets the stage and yields each feature with a call that uses it."""

import secrets
from collections.abc import Iterator
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path

from PIL import Image

from benchmarks.measuring import Call
from benchmarks.site import Site, post
from benchmarks.subjects import LINES, Subject
from catalog.library.releases import publish
from catalog.packs.model import Entry

Cases = Iterator[tuple[str, Call]]


@dataclass(frozen=True)
class Stage:
    """A subject on the site, at the address `slug`, with a user of its own signed in."""

    site: Site
    subject: Subject
    slug: str
    folder: Path

    @property
    def roster(self) -> dict:
        return self.subject.roster | {"pack": self.slug}

    @property
    def usual_roster(self) -> dict:
        """Where a larger subject has more armies, they are not also longer."""
        return self.roster | ({"units": self.roster["units"][:LINES]} if self.subject.times > 1 else {})

    @property
    def units(self) -> list[Entry]:
        """The army's, the one with the most options last."""
        lines = sorted(self.subject.army.lines, key=lambda line: len(str(line.document)))
        return [line.entry for line in lines if line.entry]

    def new_army(self) -> str:
        return self.site.json(post("/api/v1/rosters/", self.roster))["key"]


def photograph() -> tuple[str, bytes]:
    """As large as a phone takes, and never the same twice."""
    noise = Image.frombytes("RGB", (400, 300), secrets.token_bytes(400 * 300 * 3))
    noise.resize((4000, 3000)).save(file := BytesIO(), "JPEG")
    return "photo.jpg", file.getvalue()


def staged(site: Site, subject: Subject, folder: Path) -> Stage:
    site.sign_up(secrets.token_hex(6))
    return Stage(site, subject, publish(subject.game.pack).address, folder)
