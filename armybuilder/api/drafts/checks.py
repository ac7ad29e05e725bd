"""A draft's health, balance and playtests."""

from dataclasses import asdict
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view
from rest_framework.generics import GenericAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from armybuilder.api.documents import ROSTER_BODY, RosterParser, roster_in
from armybuilder.api.drafts import shapes
from armybuilder.api.drafts.contents import summary
from armybuilder.api.drafts.requests import author, draft_of
from armybuilder.api.shapes import answers, asked, given
from armybuilder.jobs import checkups, playtests
from armybuilder.rosters.models import Roster
from armybuilder.rosters.operations import army_of
from catalog.balance import ODDS, balance
from catalog.drafts.models import Draft
from catalog.drafts.opening import game_of_draft
from catalog.engine.numbers import show_number


class Health(APIView):
    @extend_schema("read_draft_health", responses=answers(shapes.DraftHealth))
    def get(self, request: Request, pack: str) -> Response:
        """What `lint` reports, each problem with its entry or section."""
        return _health(draft_of(request, pack), 200)

    @extend_schema("check_draft_cards", request=None, responses=answers(shapes.DraftHealth, 202))
    def post(self, request: Request, pack: str) -> Response:
        """Starts laying out the cards. Once `cards` is done, the problems include those that continue."""
        checkups.check_cards(draft := draft_of(request, pack))
        return _health(draft, 202)


class Playtests(GenericAPIView[Roster]):
    parser_classes = (RosterParser,)

    @extend_schema("list_playtests", responses=answers(shapes.Playtest(many=True)))
    def get(self, request: Request, pack: str) -> Response:
        """Your armies that are built on this draft."""
        page = self.paginate_queryset(playtests.armies_of(draft := draft_of(request, pack), author(request)))
        return self.get_paginated_response([_playtest(draft, roster) for roster in page or ()])

    @extend_schema("start_playtest", request=ROSTER_BODY, responses=answers(shapes.Playtest, 201))
    def post(self, request: Request, pack: str) -> Response:
        """Saves a roster, pinned to the draft as it is now."""
        draft = draft_of(request, pack)
        return Response(_playtest(draft, playtests.start(draft, author(request), roster_in(request).document)), 201)


@extend_schema(
    "read_draft_balance",
    parameters=asked(cost="A cost field's id.", measure=f"A number field's id, or {ODDS}."),
    responses=answers(shapes.Balance),
)
@api_view(["GET"])
def chart(request: Request, pack: str) -> Response:
    """Each unit's cost against a stat or its average attack, with the outliers marked."""
    game, query = game_of_draft(draft_of(request, pack)), request.query_params
    points = [
        {"ref": p.entry.ref, "cost": show_number(p.cost), "measure": show_number(p.measure), "outlier": p.outlier}
        for p in balance(game, query.get("cost", ""), query.get("measure", ""))
    ]
    return Response({"points": points})


@extend_schema("update_playtest", request=None, responses=answers(shapes.Playtest))
@api_view(["POST"])
def update(request: Request, pack: str, key: str) -> Response:
    """Brings an army up to the draft as it is now."""
    draft = draft_of(request, pack)
    playtests.bring_up_to_date(draft, roster := playtests.army_with(draft, author(request), key))
    return Response(_playtest(draft, roster))


@extend_schema("save_playtest_example", request=shapes.NewExample, responses=answers(shapes.DraftSummary))
@api_view(["POST"])
def example(request: Request, pack: str, key: str) -> Response:
    """Saves an army among the draft's examples."""
    draft, user = draft_of(request, pack), author(request)
    verdict = given(shapes.NewExample, request)["verdict"]
    playtests.save_example(draft, user, playtests.army_with(draft, user, key), verdict)
    return Response(summary(draft))


def _health(draft: Draft, status: int) -> Response:
    flaws = checkups.flaws_of(draft)
    about = {"revision": draft.revision, "sound": all(flaw.severity != "error" for flaw in flaws)}
    return Response(about | {"problems": [*map(asdict, flaws)], "cards": checkups.cards_status(draft)}, status)


def _playtest(draft: Draft, roster: Roster) -> dict[str, Any]:
    about = {"key": roster.edit_key, "name": roster.name, "verdict": army_of(roster).verdict.value}
    return {**about, "behind": playtests.is_behind(draft, roster)}
