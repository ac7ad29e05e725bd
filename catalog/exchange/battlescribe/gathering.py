"""Finds BattleScribe's files in folders and zips, within the limits on a game's size."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path, PurePosixPath

from catalog.packs.problems import BadInput, Problem
from catalog.packs.reading import LARGEST_FILE, expect_size

PLAIN, ZIPPED, ARCHIVES = (".gst", ".cat"), (".gstz", ".catz"), (".bsr", ".zip")
ROSTERS = (".ros", ".rosz")
LARGEST_GAME = 128 * 2**20
MOST_FILES = 500
MOST_MEMBERS = 20_000
_JSON_FORM = re.compile(rb'\W*"(?:gameSystem|catalogue)"\s*:')
_BAD_ZIP = (zipfile.BadZipFile, zlib.error, OSError, RuntimeError, NotImplementedError, EOFError, ValueError)

Named = tuple[str, bytes]


@dataclass
class _Allowance:
    size: int = LARGEST_GAME
    files: int = MOST_FILES

    def take(self, name: str, size: int) -> None:
        self.size -= size
        self.files -= 1
        expect_size(name, size)
        if self.size < 0 or self.files < 0:
            limits = f"{MOST_FILES} files and {LARGEST_GAME // 2**20} MB"
            raise BadInput(Problem(f"A game may have at most {limits}, once unpacked.", name))


def suffix(name: str | Path) -> str:
    return PurePosixPath(name).suffix.lower()


def holds_game(path: Path) -> bool:
    """Whether a file or folder is BattleScribe data, and not a pack."""
    try:
        if path.is_dir():
            return not (path / "pack.yaml").exists() and any(_is_data(file) for file in _under(path))
        if suffix(path) == ".zip":
            with zipfile.ZipFile(path) as archive:
                return any(_members(archive, (*PLAIN, *ZIPPED)))
        return path.is_file() and (suffix(path) == ".bsr" or _is_data(path))
    except _BAD_ZIP:
        return False


def from_paths(paths: Iterable[Path]) -> list[Named]:
    allowance, files = _Allowance(), []
    try:
        for path in paths:
            files += sorted(filter(_is_data, _under(path))) if path.is_dir() else [path]
        for file in files:
            _take(allowance, str(file), file.stat().st_size)
        return data_files((str(file), file.read_bytes()) for file in files)
    except OSError as error:
        raise BadInput(Problem(f"Cannot be read: {error.strerror}.", str(error.filename))) from None


def data_files(given: Iterable[Named]) -> list[Named]:
    """The game's own files, with every zip opened."""
    allowance = _Allowance()
    found: list[Named] = []
    for name, content in given:
        if suffix(name) in ARCHIVES:
            for inner, packed in _unzipped(name, content, (*PLAIN, *ZIPPED), allowance):
                allowance.files += _is_zip(packed)
                found += _opened(inner, packed, allowance) if _is_zip(packed) else [(inner, packed)]
        elif _is_zip(content):
            found += _opened(name, content, allowance)
        else:
            allowance.take(name, len(content))
            found.append((name, content))
    return found


def roster_xml(name: str, content: bytes) -> bytes:
    if not _is_zip(content):
        return content
    if len(found := _unzipped(name, content, (".ros", ".xml", ""), _Allowance(LARGEST_FILE * 2))) != 1:
        raise BadInput(Problem(f"A zipped roster holds one .ros file, and this has {len(found)}.", name))
    return found[0][1]


def _take(allowance: _Allowance, name: str, size: int) -> None:
    if suffix(name) not in ARCHIVES:
        allowance.take(name, size)
    elif size > LARGEST_GAME:
        raise BadInput(Problem(f"The zip is larger than {LARGEST_GAME // 2**20} MB.", name))


def _is_zip(content: bytes) -> bool:
    return content.startswith(b"PK")


def _is_aside(name: str) -> bool:
    return any(part.startswith((".", "__")) or part == "backups" for part in PurePosixPath(name).parts)


def _under(folder: Path) -> Iterator[Path]:
    files = islice(folder.rglob("*"), MOST_MEMBERS * 10)
    return (file for file in files if not _is_aside(file.relative_to(folder).as_posix()) and file.is_file())


def _is_data(file: Path) -> bool:
    if suffix(file) != ".json":
        return suffix(file) in (*PLAIN, *ZIPPED, ".bsr")
    with file.open("rb") as opened:
        return bool(_JSON_FORM.match(opened.read(200)))


def _members(archive: zipfile.ZipFile, suffixes: tuple[str, ...]) -> Iterator[zipfile.ZipInfo]:
    for member in archive.infolist()[:MOST_MEMBERS]:
        if member.is_dir() or _is_aside(member.filename):
            continue
        if suffix(member.filename) == ".json" and ".cat" in suffixes:
            with archive.open(member) as opened:
                if _JSON_FORM.match(opened.read(200)):
                    yield member
        elif suffix(member.filename) in suffixes:
            yield member


def _opened(name: str, content: bytes, allowance: _Allowance) -> list[Named]:
    """The one file of a .gstz or .catz, under the name by which its owner knows it."""
    if not (found := _unzipped(name, content, (*PLAIN, ".xml", ""), allowance)):
        raise BadInput(Problem("This zip holds no .gst or .cat file.", name))
    return [(name, found[0][1])] if len(found) == 1 else found


def _unzipped(name: str, content: bytes, suffixes: tuple[str, ...], allowance: _Allowance) -> list[Named]:
    """Nothing is unpacked until all the sizes are known to fit, and no member is read past its stated size."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            members = list(_members(archive, suffixes))
            for member in members:
                allowance.take(f"{name}/{member.filename}", member.file_size)
            return [(f"{name}/{each.filename}", archive.open(each).read(each.file_size + 1)) for each in members]
    except _BAD_ZIP as error:
        raise BadInput(Problem(f"This zip cannot be opened ({error}).", name)) from None
