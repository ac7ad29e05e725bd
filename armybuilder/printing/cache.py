"""A bounded folder of rendered things, named by their content and shared between processes."""

import hashlib
import marshal
import os
import sys
import tempfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

from armybuilder.printing.assets import FOLDER
from armybuilder.printing.fonts import font_files

_TALLY_UNIT = 1024


class Rendered(NamedTuple):
    """A sheet is just `pdf`. A card's side is `pages` of deflated drawing operators, whose fonts are in `pdf`.

    `art` is a JPEG. It never passes through WeasyPrint, so it cannot reach the resources that a batch shares.
    """

    pdf: bytes
    missing_glyphs: str = ""
    pages: tuple[bytes, ...] = ()
    art: bytes = b""
    art_size: tuple[int, int] = (0, 0)
    strip_tops: tuple[float, ...] = ()


@cache
def code_version() -> str:
    """Changes with anything but the content that could change a rendering."""
    fonts = [(name, path.stat().st_size) for name, path in font_files().items()]
    digest = hashlib.sha256(repr((sys.version_info[:2], version("weasyprint"), fonts)).encode())
    for path in sorted([*FOLDER.glob("*.*"), *Path(__file__).parent.glob("*.py")]):
        digest.update(path.read_bytes())
    return digest.hexdigest()


@dataclass(frozen=True)
class Cache:
    """When the folder outgrows `max_bytes`, what was printed longest ago goes first."""

    folder: Path
    max_bytes: int = 512 * 2**20

    def _path(self, key: str) -> Path:
        return self.folder / f"{key}.print"

    @property
    def _tally(self) -> Path:
        """Grows by a byte for each `_TALLY_UNIT` that any process writes."""
        return self.folder / "written"

    def read(self, key: str) -> Rendered | None:
        path = self._path(key)
        try:
            data = path.read_bytes()
        except FileNotFoundError:
            return None
        if data[:4] != _checksum(data[4:]):
            path.unlink(missing_ok=True)
            return None
        with suppress(OSError):
            os.utime(path)
        return Rendered(*marshal.loads(data[4:]))

    def write(self, entries: Mapping[str, Rendered]) -> None:
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        for key, rendered in entries.items():
            data = marshal.dumps(tuple(rendered))
            with tempfile.NamedTemporaryFile(dir=self.folder, suffix=".print", delete=False) as file:
                file.write(_checksum(data) + data)
            with self._tally.open("ab") as tally:
                tally.write(bytes(len(data) // _TALLY_UNIT + 1))
            # Another process may have trimmed the file already.
            with suppress(FileNotFoundError):
                Path(file.name).replace(self._path(key))

    def trim(self) -> None:
        """Listing a full cache takes longer than a preview, so it waits until the headroom is used up."""
        headroom = self.max_bytes // 16
        try:
            if self._tally.stat().st_size * _TALLY_UNIT < headroom:
                return
            self._tally.unlink()
        except FileNotFoundError:
            return
        total = 0
        for _, size, path in sorted(self._entries(), reverse=True):
            total += size
            if total > self.max_bytes - headroom:
                path.unlink(missing_ok=True)

    def discard_unused(self, since: datetime) -> int:
        unused = [path for used, _, path in self._entries() if used < since.timestamp()]
        for path in unused:
            path.unlink(missing_ok=True)
        return len(unused)

    def _entries(self) -> Iterator[tuple[float, int, Path]]:
        """When each was last used, its size and its file."""
        for path in self.folder.glob("*.print"):
            with suppress(FileNotFoundError):
                status = path.stat()
                yield status.st_mtime, status.st_size, path


def _checksum(data: bytes) -> bytes:
    return zlib.crc32(data).to_bytes(4)
