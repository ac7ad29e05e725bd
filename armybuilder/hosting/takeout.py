"""All of a user's data as one zip. Its armies and packs are files that this or any other site opens."""

import json
import zipfile
from collections.abc import Iterator
from tempfile import TemporaryFile
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.http import FileResponse

from armybuilder.accounts.models import User
from armybuilder.matches.models import Match, Player
from armybuilder.rosters.downloads import file_name
from catalog.drafts.access import drafts_of
from catalog.drafts.opening import game_of_draft
from catalog.library.access import authored
from catalog.library.releases import numbered, pack_with
from catalog.packs.writing import pack_zip

Files = Iterator[tuple[str, bytes]]


def takeout(user: User) -> FileResponse:
    file = TemporaryFile()  # noqa: SIM115 - the response closes it
    with zipfile.ZipFile(file, "w") as archive:
        for files in (_account, _armies, _packs, _matches):
            for name, content in files(user):
                # Pictures and packs are compressed already.
                archive.writestr(name, content, zipfile.ZIP_DEFLATED if name.endswith(".json") else zipfile.ZIP_STORED)
    file.seek(0)
    name = file_name(f"armybuilder {user.username}", "zip")
    return FileResponse(file, as_attachment=True, filename=name, headers={"Cache-Control": "private, no-store"})


def _account(user: User) -> Files:
    about = _values(user, "username", "email", "first_name", "last_name", "date_joined", "last_login")
    about["tokens"] = list(user.tokens.values("name", "created", "last_used"))
    about["models"] = dict(user.collections.values_list("pack__slug", "counts"))
    yield "account.json", _json(about)


def _armies(user: User) -> Files:
    for at, roster in enumerate(user.rosters.order_by("pk").iterator(), 1):
        name = file_name(roster.name, "json")
        folder = f"armies/{at}-{name.removesuffix('.json')}"
        about = _values(roster, "edit_key", "view_key", "created", "updated", "deleted")
        about["history"] = list(roster.history.order_by("revision").values("revision", "change", "document"))
        yield f"{folder}/roster.json", _json(roster.document)
        yield f"{folder}/about.json", _json(about)
        for image in roster.pictures.iterator():
            yield f"{folder}/{image.digest}.jpg", bytes(image.content)


def _packs(user: User) -> Files:
    """A release that has been taken down is listed, but its content is served to nobody."""
    for pack in authored(user):
        told = ("number", "created", "visibility", "withdrawn", "takedown", "notes")
        about = {"owned": pack.owner_id == user.pk, "releases": list(numbered(pack).values(*told))}
        yield f"packs/{pack.slug}/about.json", _json(about)
        for release in numbered(pack).filter(blocked=False):
            yield f"packs/{pack.slug}/release-{release.number}.zip", pack_zip(pack_with(release.digest))
    for draft in drafts_of(user):
        yield f"packs/{draft.pack.slug}/draft.zip", pack_zip(game_of_draft(draft).pack)


def _matches(user: User) -> Files:
    """Only the user's own lists: hosting a match does not make the others theirs."""
    plan = ("name", "notes", "key", "invitation", "terms", "house_rules", "event", "referee", "deadline", "revealed")
    lists = ("version", "receipt", "created", "exception", "document")
    played = [
        {"match": player.match.name, "lists": list(player.submissions.values(*lists))}
        | _values(player, "name", "key", "claim", "withdrawn")
        for player in Player.objects.filter(owner=user).select_related("match")
    ]
    yield "matches.json", _json({"hosted": list(Match.objects.filter(owner=user).values(*plan)), "played": played})


def _values(row: object, *names: str) -> dict[str, Any]:
    return {name: getattr(row, name) for name in names}


def _json(value: object) -> bytes:
    return json.dumps(value, cls=DjangoJSONEncoder, ensure_ascii=False, indent=2).encode()
