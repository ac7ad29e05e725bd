"""Help with a list, lists as text, and the models that a player owns."""

from django.urls import include, path, re_path
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers as s
from rest_framework.decorators import api_view, parser_classes
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from armybuilder.accounts.keys import KEY
from armybuilder.accounts.visitors import visitor
from armybuilder.api import shapes
from armybuilder.api.documents import ROSTER_BODY, RosterField, RosterParser, roster_in
from armybuilder.api.packs import asked_release
from armybuilder.api.shapes import RELEASE, Shape, answers, given
from armybuilder.collection import operations as collection
from armybuilder.rosters import access, operations
from catalog.exchange.lists.writing import STYLES, style_named, write_list
from catalog.library.access import mix_for
from catalog.library.lists import pasted
from catalog.packs.armies import check, report
from catalog.packs.reading import Source
from catalog.play.seeds import LARGEST_SEED
from catalog.suggestions.advice import GOALS, advice_json

_STYLE_IDS = [style.id for style in STYLES]


class Wish(Shape):
    goal = s.ChoiceField(list(GOALS), required=False, help_text="The default is `legal` or, if it is legal, `fill`.")
    seed = s.IntegerField(min_value=0, max_value=LARGEST_SEED, required=False, help_text="The default is a new one.")
    only_owned = s.BooleanField(default=False, help_text="Add only models that the caller has recorded.")


class Suggestion(Shape):
    changes = shapes.texts()
    edits = s.IntegerField(allow_null=True)
    roster = RosterField(help_text="To take the suggestion, PUT this as the roster.")
    check = shapes.Check()


class Advice(Shape):
    goal = s.ChoiceField(list(GOALS))
    seed = s.IntegerField()
    outcome = s.ChoiceField(["found", "not-needed", "none-found", "impossible"])
    message = s.CharField()
    obstacles = shapes.texts()
    suggestions = Suggestion(many=True)
    revision = s.IntegerField(required=False, help_text="The revision of the stored roster that was searched from.")


class ListText(Shape):
    text = s.CharField(trim_whitespace=False)
    pack = s.CharField(required=False, help_text="The pack's id. The default is the game that the list names.")


class ReadList(Shape):
    roster = RosterField(help_text="POST this to `rosters/` to keep it.")
    check = shapes.Check()


class OwnedModels(Shape):
    models = s.DictField(child=s.IntegerField(), help_text="How many of each unit, by its ref or name.")


@extend_schema("suggest", parameters=[Wish], request=ROSTER_BODY, responses=answers(Advice))
@api_view(["POST"])
@parser_classes([RosterParser])
def suggest(request: Request) -> Response:
    """Legal armies near a roster. Nothing is stored."""
    (wish := Wish(data=request.query_params)).is_valid(raise_exception=True)
    who, document = visitor(request), roster_in(request).document
    mix = mix_for(who.user, document)
    return Response(
        advice_json(collection.advice_for(who, mix.parts[0], document, game=mix.game, **wish.validated_data))
    )


@extend_schema("suggest_for_roster", request=Wish, responses=answers(Advice, 200, 403))
@api_view(["POST"])
def suggest_for_roster(request: Request, key: str) -> Response:
    """Legal armies near a stored roster, which is left as it is."""
    roster, wish = access.editable(key), given(Wish, request)
    advice = collection.advice_for(visitor(request), roster.release, roster.document, **wish)
    return Response(advice_json(advice) | {"revision": roster.revision})


@extend_schema("roster_as_text", parameters=[OpenApiParameter("style", enum=_STYLE_IDS)], responses=answers(ListText))
@api_view(["GET"])
def text(request: Request, key: str) -> Response:
    """The roster as a list to paste into a chat or a forum."""
    army = operations.army_of(access.viewable(key).roster)
    style = style_named(request.query_params.get("style", _STYLE_IDS[0]))
    return Response({"text": write_list(army, style), "pack": army.game.pack.id})


@extend_schema("read_list", request=ListText, responses=answers(ReadList))
@api_view(["POST"])
def read(request: Request) -> Response:
    """Reads a list in plain text, Markdown or BBCode. A line that is not understood gives a finding."""
    body = given(ListText, request)
    mix, file = pasted(visitor(request).user, Source("", body["text"]), body.get("pack", ""))
    army = check(mix.game, file.document)
    return Response({"roster": army.document | {"release": mix.game.pack.digest}, "check": report(army, file.source)})


class Models(APIView):
    @extend_schema("read_models", parameters=[RELEASE], responses=answers(OwnedModels))
    def get(self, request: Request, pack: str) -> Response:
        """The models that the caller owns for a game."""
        return Response({"models": collection.owned_by(visitor(request), asked_release(request, pack))})

    @extend_schema("record_models", parameters=[RELEASE], request=OwnedModels, responses=answers(OwnedModels))
    def patch(self, request: Request, pack: str) -> Response:
        """Sets the counts that are given. A caller with no account is known by the cookie that this sets."""
        release, counts = asked_release(request, pack), given(OwnedModels, request)["models"]
        collection.record(visitor(request, remember=True), release, counts)
        return self.get(request, pack)

    @extend_schema("forget_models", parameters=[RELEASE], responses=answers(None, 204))
    def delete(self, request: Request, pack: str) -> Response:
        """Forgets them all."""
        collection.forget(visitor(request), asked_release(request, pack))
        return Response(status=204)


urlpatterns = [
    path("suggest/", suggest),
    path("lists/", read),
    path("packs/<str:pack>/models/", Models.as_view()),
    re_path(f"^rosters/(?P<key>{KEY})/", include([path("suggestions/", suggest_for_roster), path("text/", text)])),
]
