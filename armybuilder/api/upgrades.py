"""Moving a roster to newer releases, or to other packs of its game."""

from django.http import HttpResponse
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers as s
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from armybuilder.accounts.visitors import visitor
from armybuilder.api import shapes
from armybuilder.api.documents import ROSTER
from armybuilder.api.rosters import Write
from armybuilder.api.shapes import Shape, answers, given, objects, texts
from armybuilder.jobs import warming
from armybuilder.rosters import access, operations, upgrades
from catalog.packs.writing import typed_roster

_USE = "Packs to use, each `ID` or `ID:NUMBER`; the last wins a disagreement. The default is the newest of its own."


class Upgrade(Shape):
    use = texts()
    available = s.BooleanField(help_text="False when the roster uses exactly these already.")
    revision = s.IntegerField(help_text="The roster's, now.")
    settled = s.ListField(child=s.CharField(), help_text="Where the packs disagree, and which is followed.")
    verdict = s.DictField(child=s.CharField())
    totals = objects()
    prices = s.ListField(child=s.CharField(), help_text="If units are lost, what the rest cost more or less.")
    lines = objects()
    unresolved = objects()
    findings = objects()
    sentences = texts()


class UpgradeChoice(Write):
    use = s.ListField(child=s.CharField(), default=list, help_text=_USE)


def _described(plan: upgrades.Plan, revision: int) -> Response:
    use = [upgrades.word_for(part) for part in plan.mix.parts]
    about = {"use": use, "available": plan.changes_packs, "revision": revision, "settled": plan.mix.settled}
    return Response(about | {"prices": plan.prices} | plan.upgrade.as_json())


class Move(APIView):
    @extend_schema(
        "preview_upgrade",
        parameters=[OpenApiParameter("use", str, many=True, description=_USE)],
        responses=answers(Upgrade, 200, 403),
    )
    def get(self, request: Request, key: str) -> Response:
        """What would change: totals, stats, the verdict and choices that would no longer resolve."""
        roster = access.editable(key)
        releases = upgrades.targets(visitor(request).user, roster, request.query_params.getlist("use"))
        return _described(upgrades.plan(roster, releases), roster.revision)

    @extend_schema("upgrade_roster", request=UpgradeChoice, responses=answers(Upgrade, 200, 403, 409))
    def post(self, request: Request, key: str) -> Response:
        """Moves the roster, and says what changed. The `undo` edit takes it back."""
        roster, choice = access.editable(key), given(UpgradeChoice, request)
        releases = upgrades.targets(visitor(request).user, roster, choice["use"])
        plan = upgrades.plan(roster, releases)
        upgrades.move(roster, releases, based_on=choice["revision"])
        warming.roster_saved(roster, access.view_url(request, roster))
        return _described(plan, roster.revision)


@extend_schema("export_roster_packs", responses=answers(shapes.FILE, 200, 403))
@api_view(["GET"])
def packs_file(request: Request, key: str) -> HttpResponse:
    """A zip of the packs that the roster is built with. Beside the exported roster, it lets `check` run anywhere."""
    return upgrades.packs_file(visitor(request).user, access.viewable(key).roster.release)


@extend_schema("read_kept_list", responses=answers(ROSTER, 200, 403))
@api_view(["GET"])
def kept(request: Request, key: str) -> Response:
    """Only the player's own choices. This still answers when the roster's pack has been taken down."""
    return Response(typed_roster(operations.army_of(access.kept(key).roster)))
