"""Files that are made or found at run time: the cards' stylesheet, fonts, pictures and schemas."""

from django.http import FileResponse, Http404, HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from armybuilder.printing.browser import card_stylesheet
from armybuilder.printing.content import Art
from armybuilder.printing.fonts import font_files
from armybuilder.printing.images import embeddable
from catalog.packs import schemas
from catalog.packs.documents import digest_of
from catalog.packs.games import Game

HOUR, MONTH = 3600, 30 * 86400


@require_safe
@cache_control(private=True, max_age=HOUR)
def stylesheet(request: HttpRequest) -> HttpResponse:
    return HttpResponse(card_stylesheet(), "text/css")


@require_safe
@cache_control(private=True, max_age=MONTH)
def font(request: HttpRequest, name: str) -> FileResponse:
    if name not in font_files():
        raise Http404
    return FileResponse(font_files()[name].open("rb"), content_type="font/ttf")


@require_safe
def schema(request: HttpRequest, name: str) -> HttpResponse:
    if name not in schemas.schema_names():
        raise Http404
    return JsonResponse(schemas.schema(name))


def picture(game: Game, digest: str, own: bytes | None = None) -> HttpResponse:
    """`own` if there is one, else the game's picture with that digest."""
    images = (image for pack in game.pack.layers for image in pack.images.values())
    if (content := own or next((image for image in images if digest_of(image) == digest), None)) is None:
        raise Http404
    return HttpResponse(
        embeddable(Art(content))[0], "image/jpeg", headers={"Cache-Control": f"private, max-age={HOUR}"}
    )
