"""Roster documents in requests, and their JSON Schema in the API's description."""

import json
from collections.abc import Mapping
from typing import IO, Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.parsers import BaseParser
from rest_framework.request import Request

from catalog.packs import schemas
from catalog.packs.problems import BadInput
from catalog.packs.reading import LARGEST_FILE, decode
from catalog.packs.rosters import RosterFile, parse_roster

ROSTER = {"$ref": "#/components/schemas/RosterDocument"}
ROSTER_BODY: Any = {"application/json": ROSTER, "application/yaml": ROSTER}


class RosterParser(BaseParser):
    """Reads the body as a file would be read, so that numbers stay exact and faults have their lines."""

    media_type = "*/*"

    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> Any:
        name = "roster.json" if "json" in (media_type or "") else "roster.yaml"
        return {"file": parse_roster(decode(name, stream.read(LARGEST_FILE + 1)))}


def roster_in(request: Request) -> RosterFile:
    if not isinstance(file := dict(request.data).get("file"), RosterFile):
        raise BadInput("Send a roster as the body, in JSON or YAML.")
    return file


@extend_schema_field(ROSTER)
class RosterField(serializers.DictField):
    pass


def add_schemas(result: dict[str, Any], **_: Any) -> dict[str, Any]:
    roster = json.loads(json.dumps(schemas.schema(schemas.ROSTER)).replace("#/$defs/", "#/components/schemas/roster-"))
    del roster["$schema"]
    parts = {f"roster-{name}": part for name, part in roster.pop("$defs").items()}
    result["components"]["schemas"] |= {"RosterDocument": roster, **parts}
    return result
