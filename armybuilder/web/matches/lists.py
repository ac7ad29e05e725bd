"""One player's lists, and what the host can decide about them."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from armybuilder.matches import access, entering, hosting, standings
from armybuilder.matches.standings import Standing
from armybuilder.printing.compose.loadouts import option_names
from armybuilder.web import panels
from armybuilder.web.matches.frame import page
from armybuilder.web.queries import optional_number, param
from catalog.packs.problems import BadInput


def sheet(row: Standing) -> dict[str, Any]:
    """What `matches/list.html` shows."""
    game = row.player.match.game
    shown: dict[str, Any] = {"row": row, "colour": game.look(row.player.faction, "colour")}
    if army := row.army:
        findings = [(finding, "") for finding in army.findings[: panels.FINDINGS_SHOWN]]
        shown |= {"lines": panels.line_rows(army), "picks": option_names(army, army.force), "findings": findings}
    return shown


@require_safe
def player(request: HttpRequest, key: str, number: str) -> HttpResponse:
    return _player(request, access.opened(key), int(number))


@require_POST
def manage(request: HttpRequest, key: str, number: str) -> HttpResponse:
    seen = access.Opened(access.hosted(key), key)
    found, action = access.player_in(seen, int(number)), param(request, "action")
    try:
        if action in ("allow", "disallow"):
            note = param(request, "note") if action == "allow" else ""
            if action == "allow" and not note:
                raise BadInput("Say why this list is allowed. The players will read it.")
            hosting.allow(found, param(request, "receipt"), note)
        elif action in ("withdraw", "readmit"):
            (entering.withdraw if action == "withdraw" else entering.readmit)(found)
        else:
            raise Http404
    except BadInput as error:
        return _player(request, seen, found.number, str(error).splitlines())
    return redirect("match", key)


def _player(request: HttpRequest, seen: access.Opened, number: int, refusals: list[str] | None = None) -> HttpResponse:
    found = access.player_in(seen, number)
    versions = standings.versions(seen, found)
    newest = versions[0] if versions else Standing(found)
    shown = standings.readable(seen, found, optional_number(request, "version")) if newest.army else newest
    context = {"player": found, "versions": versions, "newest": newest, "sheet": sheet(shown), "refusals": refusals}
    return page(request, seen, "player", context, 400 if refusals else 200)
