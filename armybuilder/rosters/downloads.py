"""A file as an HTTP response, for pages and the API alike."""

from django.http import HttpResponse
from django.utils.http import content_disposition_header

from catalog.exchange import exports
from catalog.packs.armies import Army
from catalog.packs.games import Game
from catalog.packs.words import slug


def file_name(title: str, extension: str) -> str:
    stem = "".join(character for character in slug(title) if character.isalnum() or character == "-")
    return f"{stem[:80] or 'armybuilder'}.{extension}"


def download(content: bytes, name: str, content_type: str) -> HttpResponse:
    disposition = content_disposition_header(as_attachment=True, filename=name)
    return HttpResponse(content, content_type, headers={"Content-Disposition": disposition or ""})


def roster_file(army: Army, extension: str) -> HttpResponse:
    content_type = exports.file_type(extension, exports.ROSTER_TYPES).content_type
    return download(exports.export_roster(army, extension), file_name(army.name, extension), content_type)


def pack_file(game: Game, extension: str, kind: str) -> HttpResponse:
    content_type = exports.file_type(extension, exports.PACK_TYPES).content_type
    return download(exports.export_pack(game, extension, kind), file_name(game.pack.id, extension), content_type)
