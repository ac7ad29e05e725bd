"""The odds of one attack, and the heat map of one side against another."""

from collections.abc import Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.views.decorators.http import require_safe

from armybuilder.accounts.visitors import visitor
from armybuilder.printing.compose.heat import MEASURES
from armybuilder.rosters import access, operations
from armybuilder.web.games import army_context, shelf_of
from armybuilder.web.queries import param
from catalog.packs.display import shown
from catalog.packs.games import Game
from catalog.packs.problems import BadInput
from catalog.play import fighters, odds
from catalog.play.fighters import Fighter
from catalog.play.rolls import roll_label

OTHER_ARMIES = 30


@require_safe
def of_pack(request: HttpRequest, pack: str) -> HttpResponse:
    shelf = shelf_of(request, pack)
    game, units = shelf.game, shelf.game.with_role("unit")
    context: dict[str, Any] = inputs_given(request, game) | {
        "shelf": shelf,
        "units": units,
        "factions": game.with_role("faction"),
    }
    context |= {"results": fighters.results(game), "result_label": roll_label(game)}
    if not units:
        raise BadInput(f"{game.pack.name} has no units to compare.")
    sides = [
        {
            "name": side,
            "unit": param(request, side) or unit.ref,
            "result": param(request, f"{side}_result"),
            "faction": param(request, f"{side}s"),
        }
        for side, unit in (("attacker", units[0]), ("defender", units[-1]))
    ]
    try:
        attacker, defender = (fighters.fighter(game, side["unit"], side["result"]) for side in sides)
        context["odds"] = odds.odds(game, attacker, defender, context["given"])
        attackers, defenders = (fighters.faction_fighters(game, side["faction"] or None) for side in sides)
        context["maps"] = [drawn_map(game, "", attackers, defenders, context["given"])]
    except BadInput as error:
        context["refusal"] = str(error)
    return render(request, "pages/odds.html", context | {"sides": sides})


@require_safe
def of_army(request: HttpRequest, key: str) -> HttpResponse:
    opened = access.viewable(key)
    army = operations.army_of(opened.roster)
    game, against = army.game, param(request, "link") or param(request, "against")
    context = (
        army_context(opened) | inputs_given(request, game) | opponents(request, opened, game) | {"against": against}
    )
    try:
        ours, theirs = fighters.army_fighters(army), operations.enemies_of(game, access.opponent(against))
        pairs = (("You attack", ours, theirs), ("They attack", theirs, ours))
        context["maps"] = [drawn_map(game, *pair, context["given"]) for pair in pairs if ours and theirs]
    except BadInput as error:
        context["refusal"] = str(error)
    return render(request, "pages/army-odds.html", context)


def opponents(request: HttpRequest, opened: access.Opened, game: Game) -> dict[str, Any]:
    mine = access.owned(visitor(request)).filter(release__pack=opened.roster.release.pack).exclude(pk=opened.roster.pk)
    return {"factions": game.with_role("faction"), "others": mine[:OTHER_ARMIES]}


def inputs_given(request: HttpRequest, game: Game) -> dict[str, Any]:
    """A form sends "off" before each checkbox, so that one which starts ticked can be unticked."""
    declared = odds.inputs_of(game)
    given = {item.id: param(request, f"set.{item.id}") for item in declared}
    controls = [
        (item, given[item.id] or (item.default and "on" if item.type == "switch" else shown(item.default)))
        for item in declared
    ]
    return {"given": given, "controls": controls}


def drawn_map(
    game: Game, title: str, attackers: Sequence[Fighter], defenders: Sequence[Fighter], given: Any
) -> dict[str, Any]:
    heat = odds.heat_map(game, attackers, defenders, given)
    distinct = {id(cell): cell for row in heat.cells for cell in row}
    drawn = {
        key: format_html('<td style="--heat:{}">{}</td>', round(100 * (c.heat or 0)), c.text)
        for key, c in distinct.items()
    }
    # Ten thousand cells are too many for a template's loop.
    rows = [
        (one, SafeString("".join(drawn[id(cell)] for cell in row)))
        for one, row in zip(attackers, heat.cells, strict=True)
    ]
    return {"title": title, "measure": MEASURES[heat.measure], "defenders": defenders, "rows": rows}
