"""Reads a pack that was sent to the site.

It is opened as a zip to which this site's copies of its bases have been added. A zip is never unpacked, and its
bases and pictures are looked for only inside it, so nothing that it names can reach a file on the server.
"""

import io
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from django.http import Http404

from catalog.exchange.battlescribe import gathering
from catalog.exchange.battlescribe.importing import import_game
from catalog.library.access import Reader, readable, release_of
from catalog.library.models import KEY_SIGN, LONGEST_ID, Visibility
from catalog.library.releases import pack_with
from catalog.packs import schemas
from catalog.packs.documents import Pack
from catalog.packs.problems import BadInput, Problem
from catalog.packs.reading import LARGEST_FILE, decode, parse
from catalog.packs.sources import BASES_FOLDER, DOCUMENTS, LARGEST_PACK, MOST_FILES, MOST_LAYERS, open_pack
from catalog.packs.spots import Origin, Spot
from catalog.packs.validation import checked
from catalog.packs.words import slug
from catalog.packs.writing import pack_yaml

LARGEST_UPLOAD = 64 * 2**20
_ARCHIVE = "upload.zip"
_UNOPENED = (zipfile.BadZipFile, zlib.error, OSError, ValueError, RuntimeError, NotImplementedError, EOFError)


def read_upload(reader: Reader, name: str, content: bytes, visibility: str) -> Pack:
    """Raises `BadInput`. Faults that leave it readable are in its `problems`; `as_sent` gives their places."""
    if len(content) > LARGEST_UPLOAD:
        raise BadInput(Problem(f"The file is larger than {LARGEST_UPLOAD // 2**20} MB.", name))
    if not content:
        raise BadInput(Problem("The file is empty.", name))
    if _is_battlescribe(name, content):
        known = gathering.suffix(name) in (*gathering.ARCHIVES, *gathering.ZIPPED) or not content.startswith(b"PK")
        pack = import_game(gathering.data_files([(name if known else f"{name}.zip", content)]))
        _expect_plain_names(pack)
        return pack
    files = _unzipped(name, content) if content.startswith(b"PK") else {_document_name(name): content}
    for reference, digest in list(dict.fromkeys(_references(files)))[: MOST_LAYERS**2]:
        if not _holds(files, reference) and (base := _on_site(reader, reference, digest, visibility)):
            for folder, layer in [(reference, base), *((layer.id, layer) for layer in base.layers[:-1])]:
                if not _holds(files, folder):
                    held = {"pack.yaml": pack_yaml(layer), **layer.images}
                    files |= {f"{BASES_FOLDER}/{folder}/{path}": data for path, data in held.items()}
    with TemporaryDirectory() as temporary:
        with zipfile.ZipFile(path := Path(temporary, _ARCHIVE), "w") as archive:
            for member, data in files.items():
                archive.writestr(f"pack/{member}", data)
        try:
            pack = open_pack(str(path))
        except BadInput as error:
            raise BadInput(*(as_sent(problem, name) for problem in error.problems)) from None
    _expect_plain_names(pack)
    return pack


def as_sent(problem: Problem, name: str) -> Problem:
    """The problem with files named as their sender knows them, and not by where the server put them."""
    place = re.compile(rf"\S*{re.escape(_ARCHIVE)}(/pack)?/?")
    file = place.split(problem.file)[-1] or name
    return replace(problem, file=file, message=place.sub("", problem.message))


def with_pictures(pack: Pack, change: Callable[[Pack], Mapping[str, bytes]]) -> Pack:
    return replace(pack, bases=[with_pictures(base, change) for base in pack.bases], images=change(pack))


def _is_battlescribe(name: str, content: bytes) -> bool:
    with TemporaryDirectory() as temporary:
        suffix = gathering.suffix(name)
        known = suffix in (*gathering.PLAIN, *gathering.ZIPPED, ".bsr", ".json")
        path = Path(temporary, f"upload{suffix}" if known else _ARCHIVE)
        path.write_bytes(content)
        return gathering.holds_game(path)


def _document_name(name: str) -> str:
    path = PurePosixPath(name)
    if path.suffix.lower() not in DOCUMENTS:
        raise BadInput(Problem("Send a pack as a .zip, .yaml or .json file. Import a spreadsheet into a draft.", name))
    return path.name.lstrip("._")


def _unzipped(name: str, content: bytes) -> dict[str, bytes]:
    """Its files, from inside the one folder that may hold them all."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            members = [info for info in archive.infolist() if not info.is_dir() and "__MACOSX" not in info.filename]
            if not 0 < len(members) <= MOST_FILES or sum(info.file_size for info in members) > LARGEST_PACK:
                limits = f"from 1 to {MOST_FILES:,} files, and at most {LARGEST_PACK // 2**20} MB"
                raise BadInput(Problem(f"A zipped pack must unpack to {limits}.", name))
            files = {info.filename.replace("\\", "/"): archive.open(info).read(info.file_size) for info in members}
    except _UNOPENED as error:
        raise BadInput(Problem(f"This zip cannot be opened ({error}).", name)) from None
    if len({path.partition("/")[0] for path in files}) == 1 and all("/" in path for path in files):
        return {path.partition("/")[2]: data for path, data in files.items()}
    return files


def _holds(files: Mapping[str, bytes], reference: str) -> bool:
    return any(path.startswith(f"{BASES_FOLDER}/{reference}/") for path in files)


def _references(files: Mapping[str, bytes]) -> Iterator[tuple[str, str]]:
    """What the documents build on. One that cannot be read is left for `open_pack` to report."""
    for path, content in files.items():
        if PurePosixPath(path).suffix.lower() in DOCUMENTS and len(content) <= LARGEST_FILE:
            with suppress(BadInput):
                if re.search(r"builds.on", (source := decode(path, content)).text, re.IGNORECASE):
                    data = parse(source)[0]
                    given = {k: v for k, v in data.items() if slug(k) == "builds-on"} if isinstance(data, dict) else {}
                    root = Spot(checked(given, schemas.PACK, source, []), Origin(source))
                    yield from ((s.main("pack").value, s.get("digest") or "") for s in root.at("builds_on").each())


def _on_site(reader: Reader, reference: str, digest: str, visibility: str) -> Pack | None:
    """The release with that digest, else the newest that suits the audience. A path counts by its last name."""
    if readable(reader).filter(digest=digest).exists():
        return pack_with(digest)
    path = PurePosixPath(reference)
    id = path.stem if path.suffix.lower() in (*DOCUMENTS, ".zip") else path.name
    for asking in (reader,) if visibility == Visibility.PRIVATE else (None, reader):
        with suppress(Http404):
            return pack_with(release_of(asking, id if KEY_SIGN in id else slug(id)).digest)
    return None


def _expect_plain_names(pack: Pack) -> None:
    """These become paths in the zips that others download."""
    for layer in pack.layers:
        if not re.fullmatch(rf"\w[\w-]{{0,{LONGEST_ID - 1}}}", layer.id):
            raise BadInput(f'No id can be made from the name "{layer.name}". Give the pack an "id".')
        for path in layer.images:
            if re.search(r"^/|\\|:|(^|/)\.\.(/|$)", path):
                raise BadInput(Problem("A picture must lie inside the pack's folder. Move it there.", path))
