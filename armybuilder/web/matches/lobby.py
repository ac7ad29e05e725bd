"""A match's own page, which differs for a guest, a player and the host, and the forms on it."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any
from urllib.parse import urlsplit

import segno
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.safestring import SafeString
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from armybuilder.accounts.visitors import visitor
from armybuilder.matches import access, entering, handins, hosting, plans, standings, tables
from armybuilder.matches.access import Opened
from armybuilder.matches.models import Player
from armybuilder.web.matches.forms import table_rules
from armybuilder.web.matches.frame import page
from armybuilder.web.queries import page_of, param
from catalog.packs.problems import BadInput

PLAYERS_A_PAGE = 64
ARMIES_OFFERED = 50

View = Callable[[HttpRequest, str], HttpResponse]


def _form(view: View) -> View:
    """A refusal shows on the match's page, with what was typed."""

    @wraps(view)
    def posted(request: HttpRequest, key: str) -> HttpResponse:
        try:
            return view(request, key)
        except BadInput as error:
            return _lobby(request, access.opened(key), str(error).splitlines(), view.__name__)

    return require_POST(posted)


@require_safe
def match(request: HttpRequest, key: str) -> HttpResponse:
    """An open page asks whether anything has changed since `at`."""
    seen = access.opened(key)
    if at := param(request, "at"):
        if at == _stamp(seen):
            return HttpResponse(status=204)
        if not at.startswith(seen.match.status):
            return HttpResponseClientRedirect(request.path)
    return _lobby(request, seen)


@_form
def join(request: HttpRequest, key: str) -> HttpResponse:
    who, match = visitor(request, remember=True), access.joinable(key)
    return redirect("match", entering.join(who, match, param(request, "name"), param(request, "faction")).key)


@_form
def claim(request: HttpRequest, key: str) -> HttpResponse:
    entering.claim(access.playing(key), param(request, "faction"))
    return redirect("match", key)


@_form
def start_army(request: HttpRequest, key: str) -> HttpResponse:
    roster = entering.start_army(visitor(request, remember=True), access.playing(key))
    messages.info(request, "When the army is ready, go back to the match and submit it. You will find it in Matches.")
    return redirect("army", roster.edit_key)


@_form
def submit(request: HttpRequest, key: str) -> HttpResponse:
    player = access.playing(key)
    game, way = player.match.game, param(request, "way")
    if way == "file":
        if (file := request.FILES.get("file")) is None:
            raise BadInput("Choose a file to submit.")
        hand_in = handins.from_file(game, file.name or "", file.read(handins.LARGEST + 1))
    elif way == "text":
        hand_in = handins.from_text(game, request.POST.get("text", ""))
    else:
        hand_in = handins.from_link(game, param(request, "link"))
    entering.submit(player, hand_in)
    return redirect("match", key)


@_form
def leave(request: HttpRequest, key: str) -> HttpResponse:
    entering.withdraw(access.playing(key))
    return redirect("match", key)


@_form
def reveal(request: HttpRequest, key: str) -> HttpResponse:
    hosting.reveal(match := access.hosted(key), anyway=bool(param(request, "anyway")))
    return redirect("match-table" if tables.is_one_table(match) else "match", key)


def _stamp(seen: Opened) -> str:
    return f"{seen.match.status}-{seen.match.changed:%Y%m%d%H%M%S%f}"


@lru_cache(64)
def _qr_code(invitation: str) -> SafeString:
    code = segno.make_qr(invitation)
    return SafeString(code.svg_inline(omitsize=True, light="#fff", title="The invitation as a QR code"))


def _lobby(request: HttpRequest, seen: Opened, refusals: list[str] | None = None, refused: str = "") -> HttpResponse:
    match, who, game = seen.match, visitor(request), seen.match.game
    rows, taken = standings.seen_by(seen), entering.taken(match)
    shown = standings.narrowed(rows, param(request, "q"), param(request, "state"))
    context: dict[str, Any] = {
        "refusals": refusals,
        "refused": refused,
        "stamp": _stamp(seen),
        "page": page_of(request, shown, PLAYERS_A_PAGE),
        "joined": len(rows),
        "unready": sum(not row.accepted for row in rows),
        "tally": standings.tally(rows),
        "full": len(rows) >= entering.room(match),
        "one_table": tables.is_one_table(match),
        "house_rules": plans.house_rules_text(match),
        "table_rules": table_rules(game, match.format.id),
        "factions": [
            (faction, game.look(faction, "colour"), game.look(faction, "icon"), taken.get(faction.ref))
            for faction in entering.factions(match)
        ],
    }
    if seen.player:
        context |= _own(request, seen, seen.player)
    else:
        context |= {"own_players": access.own_players(who, match), "host_key": access.own_host_key(who, match)}
    if seen.host:
        invitation = request.build_absolute_uri(reverse("match", args=[match.invitation]))
        context |= {"invitation": invitation, "code": _qr_code(invitation), "out": match.players.filter(withdrawn=True)}
        context["local"] = urlsplit(invitation).hostname in ("localhost", "127.0.0.1", "::1")
    return page(request, seen, "lobby", context, 400 if refusals else 200)


def _own(request: HttpRequest, seen: Opened, player: Player) -> dict[str, Any]:
    who = visitor(request)
    started = player.roster if player.roster and not player.roster.deleted else None
    newest = player.submissions.first()
    return {
        "own": standings.standing(player, newest),
        "own_link": request.build_absolute_uri(reverse("match", args=[seen.key])),
        "started": started,
        "edited": started and newest and newest.roster_id == started.pk and started.updated > newest.created,
        "armies": entering.armies_for(who, seen.match).exclude(pk=player.roster_id or 0)[:ARMIES_OFFERED],
        "host_key": access.own_host_key(who, seen.match),
    }
