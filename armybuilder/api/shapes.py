"""The shapes of the API's requests and answers. The command line prints the same answers."""

from typing import Any

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse, inline_serializer
from rest_framework import serializers as s
from rest_framework.request import Request

from armybuilder.api.documents import RosterField
from catalog.engine.findings import Severity, Verdict
from catalog.packs.problems import BadInput, suggestion


class Shape(s.Serializer[Any]):
    pass


def given(shape: type[Shape], request: Request) -> dict[str, Any]:
    """The body, checked. A misspelt key is refused, as an audience or a deadline must not go missing in silence."""
    read = shape(data=request.data)
    read.is_valid(raise_exception=True)
    if unknown := read.initial_data.keys() - read.fields.keys():
        raise BadInput(f'"{min(unknown)}" is not known here.{suggestion(min(unknown), read.fields)}')
    return dict(read.validated_data)


def texts() -> s.ListField:
    return s.ListField(child=s.CharField())


def objects() -> s.ListField:
    return s.ListField(child=s.DictField())


class Problem(Shape):
    message = s.CharField()
    file = s.CharField()
    line = s.IntegerField(allow_null=True)
    severity = s.CharField()


class Refusal(Shape):
    detail = s.CharField()
    problems = Problem(many=True, required=False)


class Place(Shape):
    path = s.CharField()
    unit = s.CharField(allow_null=True)
    line = s.IntegerField(allow_null=True)


class Finding(Shape):
    severity = s.ChoiceField([severity.value for severity in Severity])
    rule = s.CharField()
    message = s.CharField()
    detail = s.CharField()
    where = Place(many=True)


class Check(Shape):
    file = s.CharField(allow_null=True)
    name = s.CharField()
    pack = s.CharField()
    release = s.CharField(help_text="The digest of the release that judged it.")
    verdict = s.ChoiceField([verdict.value for verdict in Verdict])
    totals = s.DictField(child=s.CharField())
    limits = s.DictField(child=s.CharField())
    findings = Finding(many=True)


class Pack(Shape):
    id = s.CharField()
    name = s.CharField()
    release = s.IntegerField()
    digest = s.CharField()
    summary = s.CharField()
    credit = s.CharField()


class Game(Pack):
    version = s.CharField()
    licence = s.CharField()
    homebrew = s.BooleanField()
    builds_on = texts()
    currencies = objects()
    factions = objects()
    formats = objects()
    kinds = objects()


class Roster(Shape):
    key = s.CharField(help_text="The key that opened it. Keep an edit key secret.")
    url = s.CharField()
    view_url = s.CharField(allow_null=True)
    editable = s.BooleanField()
    revision = s.IntegerField()
    release = s.IntegerField(allow_null=True)
    can_undo = s.BooleanField()
    can_redo = s.BooleanField()
    roster = RosterField()
    check = Check()
    cost_curves = objects()


class Rolled(Shape):
    seed = s.IntegerField()
    figures = objects()
    roster = RosterField()


class Odds(Shape):
    attacker = s.CharField()
    defender = s.CharField()
    hit_chance = s.CharField(required=False, allow_null=True)
    damage = s.CharField(required=False, allow_null=True)
    summary = s.CharField()
    explanation = texts()


class HeatMap(Shape):
    measure = s.CharField()
    attackers = objects()
    defenders = objects()
    cells = s.ListField(child=s.ListField(child=s.CharField(allow_null=True)))


class Setup(Shape):
    seed = s.IntegerField()
    draws = s.DictField(child=objects())
    notes = texts()
    query = s.CharField(help_text="Gives this setup again, here or on the page, and prints it.")


class Job(Shape):
    url = s.CharField()
    status = s.ChoiceField(["waiting", "running", "done", "failed"])
    done = s.IntegerField()
    total = s.IntegerField()
    error = s.CharField()
    notices = texts()
    file = s.CharField(allow_null=True)


Entry = inline_serializer(
    "Entry",
    {name: s.CharField() for name in ("ref", "id", "kind", "name", "pack", "text")}
    | {"tags": texts(), "fields": s.DictField()},
).__class__
FILE = OpenApiResponse(OpenApiTypes.BINARY, "The file.")
RELEASE = OpenApiParameter("release", int, description="The release's number. The default is the newest.")


def answers(shape: Any, status: int = 200, *others: int) -> dict[Any, Any]:
    """Any call may meet a bad token, a missing CSRF token, a rate limit or an outage."""
    refusals = (400, 401, 403, 404, 429, 503, *others)
    return {(status, "*/*") if shape is FILE else status: shape} | dict.fromkeys(refusals, Refusal)


def asked(**described: str) -> list[OpenApiParameter]:
    return [OpenApiParameter(name, str, description=description) for name, description in described.items()]
