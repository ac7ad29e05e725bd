"""Finds and reads a pack: a bundled id, a YAML or JSON file, a folder of them, or a zip."""

import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from importlib import resources
from pathlib import Path, PurePosixPath
from typing import Any

from catalog.packs import schemas
from catalog.packs.documents import Pack, clashes
from catalog.packs.problems import BadInput, Problem, suggestion
from catalog.packs.reading import LARGEST_FILE, Source, decode, parse
from catalog.packs.spots import Origin, Spot
from catalog.packs.validation import checked
from catalog.packs.words import slug

DOCUMENTS = (".yaml", ".yml", ".json")
BASES_FOLDER = "bases"
MOST_FILES = 6000
LARGEST_PACK = 256 * 2**20
MOST_LAYERS = 20


@dataclass(frozen=True)
class _Folder:
    """A pack's files by their paths inside it, whether they lie on disk or in a zip."""

    label: str
    documents: list[str]
    read: Callable[[str], bytes]
    base: Callable[[str], _Folder | None]
    identity: str


def bundled_ids() -> list[str]:
    return sorted(folder.name for folder in _bundled_root().iterdir() if (folder / "pack.yaml").is_file())


@cache
def bundled_pack(pack_id: str) -> Pack:
    """The test suite lints the bundled packs, so they are not validated again each time that they are read."""
    return _read(_on_disk(_bundled_root() / pack_id, pack_id), (), {}, trusted=True)


def open_pack(reference: str, beside: Path = Path()) -> Pack:
    """Faults that leave the rest readable are in the pack's `problems`; any other raises `BadInput`."""
    if slug(reference) in bundled_ids() and reference.lower() == slug(reference):
        return bundled_pack(slug(reference))
    if (folder := _find(beside, reference)) is not None:
        return _read(folder, (), {})
    if slug(reference) in bundled_ids():
        return bundled_pack(slug(reference))
    raise BadInput(f'"{reference}" is neither a bundled pack nor a file.{suggestion(reference, bundled_ids())}')


def read_file(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(LARGEST_FILE + 1)
    except (OSError, ValueError) as error:
        raise BadInput(Problem(f"Cannot be read: {getattr(error, 'strerror', error)}.", str(path))) from None


def file_inside(folder: Path, name: str) -> bytes:
    """A document may name the files beside it, and no others."""
    if not (folder / name).resolve().is_relative_to(folder.resolve()):
        raise BadInput(Problem(f"Lies outside {folder.resolve()}. Move it there.", name))
    return read_file(folder / name)


def _bundled_root() -> Path:
    return Path(str(resources.files("catalog.fixtures")))


def _find(beside: Path, reference: str) -> _Folder | None:
    for path in (beside / (reference + suffix) for suffix in ("", *DOCUMENTS, ".zip")):
        try:
            if path.exists():
                return _zipped(path) if path.suffix.lower() == ".zip" else _on_disk(path, str(path))
        except OSError:
            break
    return None


def _is_document(name: str) -> bool:
    path = PurePosixPath(name)
    aside = path.parts[0] == BASES_FOLDER or any(part.startswith((".", "__")) for part in path.parts)
    return path.suffix.lower() in DOCUMENTS and not aside


def _on_disk(path: Path, label: str) -> _Folder:
    def base(reference: str) -> _Folder | None:
        return _find(path / BASES_FOLDER, reference) or _find(path.parent, reference)

    identity = str(path.resolve())
    if not path.is_dir():
        folder = str(Path(label).parent)
        return _Folder(folder, [path.name], lambda name: file_inside(path.parent, name), base, identity)
    names = []
    for count, file in enumerate(path.rglob("*")):
        if count > MOST_FILES * 10:
            raise BadInput(Problem(f"A pack may have at most {MOST_FILES:,} files.", label))
        if _is_document(name := file.relative_to(path).as_posix()) and file.is_file():
            names.append(name)
    return _Folder(label, names, lambda name: file_inside(path, name), base, identity)


def _zipped(path: Path) -> _Folder:
    try:
        with zipfile.ZipFile(path) as archive:
            members = [info for info in archive.infolist() if not info.is_dir() and "__MACOSX" not in info.filename]
            if len(members) > MOST_FILES or sum(info.file_size for info in members) > LARGEST_PACK:
                limits = f"{MOST_FILES:,} files and {LARGEST_PACK // 2**20} MB"
                raise BadInput(Problem(f"A zipped pack may unpack to at most {limits}.", str(path)))
            files = {info.filename.replace("\\", "/"): archive.read(info) for info in members}
    except (zipfile.BadZipFile, zlib.error, OSError, RuntimeError, NotImplementedError, EOFError) as error:
        raise BadInput(Problem(f"This zip cannot be opened ({error}).", str(path))) from None
    tops = {name.partition("/")[0] for name in files}
    root = f"{tops.pop()}/" if len(tops) == 1 and all("/" in name for name in files) else ""

    def folder(prefix: str) -> _Folder | None:
        def read(name: str) -> bytes:
            if prefix + name not in files:
                raise BadInput(Problem("Is not in the zip.", name))
            return files[prefix + name]

        names = [name.removeprefix(prefix) for name in files if name.startswith(prefix)]
        label = f"{path}/{prefix}".rstrip("/")
        return _Folder(label, [*filter(_is_document, names)], read, base, label) if names else None

    def base(reference: str) -> _Folder | None:
        return folder(f"{root}{BASES_FOLDER}/{reference}/")

    if (found := folder(root)) is None:
        raise BadInput(Problem("This zip is empty.", str(path)))
    return found


def _read(folder: _Folder, dependents: tuple[_Folder, ...], known: dict[str, Pack], trusted: bool = False) -> Pack:
    """`known` has the bases that are already read, as several layers may build on one."""
    if not 0 < len(folder.documents) <= MOST_FILES:
        raise BadInput(Problem(f"A pack needs from 1 to {MOST_FILES:,} YAML or JSON files.", folder.label))
    problems: list[Problem] = []
    unreadable: list[Problem] = []
    files = []
    for name in sorted(folder.documents, key=lambda name: (PurePosixPath(name).stem != "pack", name)):
        try:
            source = decode(str(Path(folder.label, name)), folder.read(name))
            files.append((source, _document(source, problems, trusted)))
        except BadInput as error:
            unreadable += error.problems
    if unreadable:
        raise BadInput(*unreadable, *problems)
    problems += clashes(files)
    if not any("name" in data or "id" in data for _, data in files):
        raise BadInput(files[0][0].problem((), 'A pack needs a "name".'), *problems)
    roots = [Spot(data, Origin(source, problems=problems)) for source, data in files]
    bases = [_base(spot, (*dependents, folder), known) for root in roots for spot in root.at("builds_on").each()]
    return Pack(files, bases, dict(_images(roots, folder)), problems)


def _document(source: Source, problems: list[Problem], trusted: bool) -> dict[str, Any]:
    data, repeated = parse(source)
    problems += repeated
    if trusted:
        return dict(schemas.conform(data, schemas.PACK).data)
    if isinstance(data, dict) and "units" in data and "kinds" not in data and "builds_on" not in data:
        raise BadInput(source.problem(("units",), "This is a roster, not a pack. Keep rosters outside the pack."))
    return checked({} if data is None else data, schemas.PACK, source, problems)


def _base(spot: Spot, dependents: tuple[_Folder, ...], known: dict[str, Pack]) -> Pack:
    def refuse(message: str) -> BadInput:
        return BadInput(spot.problem(message), *spot.origin.problems)

    reference, digest = spot.main("pack").value, spot.get("digest")
    bundled = bundled_pack(slug(reference)) if slug(reference) in bundled_ids() else None
    folder = None if bundled and digest in (None, bundled.digest) else dependents[-1].base(reference)
    if folder is not None:
        chain = [dependent.identity for dependent in dependents]
        if folder.identity in chain or len(chain) >= MOST_LAYERS:
            names = " > ".join(Path(identity).stem for identity in (*chain, folder.identity))
            raise refuse(f"Packs build on each other in a cycle, or more than {MOST_LAYERS} deep: {names}.")
        if folder.identity not in known:
            known[folder.identity] = _read(folder, dependents, known)
    base = known[folder.identity] if folder else bundled
    if base is None:
        raise refuse(f'There is no pack "{reference}" to build on.{suggestion(reference, bundled_ids())}')
    if digest not in (None, base.digest):
        raise refuse(f"This was built on another release of {base.name}. Remove the digest to use the one here.")
    return base


def _images(roots: list[Spot], folder: _Folder) -> Iterator[tuple[str, bytes]]:
    for root in roots:
        entries = [entry for _, listed in root.at("entries").items() for entry in listed.each()]
        for entry in entries + [patch for _, patch in root.at("patch").items()]:
            if file := entry.at("art").main("file"):
                try:
                    yield file.value, folder.read(file.value)
                except BadInput as error:
                    file.complain(f"The picture {error}")
