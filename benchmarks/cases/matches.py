"""An event, from its invitation to the tables. Every player's list is different."""

from functools import partial
from itertools import count

from benchmarks.cases import Cases, Stage
from benchmarks.site import Request, as_a_stranger, post
from benchmarks.subjects import PLAYERS
from catalog.play.odds import has_odds


def cases(stage: Stage) -> Cases:
    site, roster, serial = stage.site, stage.usual_roster, count()
    plan = {"pack": stage.slug, "event": True, "referee": True, "limits": roster.get("limits", {})}
    plan |= {"format": stage.subject.army.format.id}
    faction = {"faction": roster.get("faction", "")}

    def hosted() -> dict:
        return site.json(post("/api/v1/matches/", plan))

    def joining(match: dict, prefix: str = "/api/v1", end: str = "players") -> Request:
        player = {"name": f"Player {next(serial)}", **faction}
        return as_a_stranger(post(f"{prefix}/matches/{match['invitation']}/{end}/", player))

    def submitting(player: str) -> Request:
        own = roster | {"name": f"List {next(serial)}"}
        return post(f"/api/v1/matches/{player}/submissions/", {"roster": own})

    match = hosted()
    players = [site.json(joining(match))["key"] for _ in range(PLAYERS * stage.subject.times)]
    for player in players:
        site.send(submitting(player))
    page, api = f"/matches/{match['key']}/", f"/api/v1/matches/{match['key']}/"
    yield "List my matches", "/matches/"
    yield "List my matches", "/api/v1/matches/"
    yield "Form for a match", f"/matches/new/{stage.slug}/"
    yield "Host a match", post("/api/v1/matches/", plan)
    yield "Join a match", lambda: joining(hosted(), "", "join")
    yield "Join a match", lambda: joining(hosted())
    link = {"link": stage.new_army()}
    yield "Submit a list", lambda: post(f"/matches/{site.json(joining(hosted()))['key']}/submit/", link)
    yield "Submit a list", lambda: post(f"/api/v1/matches/{site.json(joining(hosted()))['key']}/submissions/", link)
    yield "A match, to a player", f"/matches/{players[0]}/"
    yield "A match, to a player", f"/api/v1/matches/{players[0]}/"
    yield "Every player's verdict", page
    yield "Every player's verdict", f"{api}players/"
    yield "Form for a match's settings", f"{page}settings/"
    for prefix in ("", "/api/v1"):
        yield "Start an army for a match", post(f"{prefix}/matches/{players[0]}/army/")
        yield "Change a player's faction", post(f"{prefix}/matches/{players[0]}/claim/", faction)
    yield "Close a match", lambda: post(f"/matches/{hosted()['key']}/manage/", {"action": "close"})
    yield "Close a match", lambda: post(f"/api/v1/matches/{hosted()['key']}/close/")

    def revealing(prefix: str) -> Request:
        other = hosted()
        for _ in range(2):
            site.send(submitting(site.json(joining(other))["key"]))
        return post(f"{prefix}/matches/{other['key']}/reveal/", {"anyway": True})

    for prefix in ("", "/api/v1"):
        yield "Reveal two lists", partial(revealing, prefix)
    site.send(post(f"{api}reveal/", {"anyway": True}))
    for host in (page, api):
        yield "One player's list", f"{host}players/1/"
        yield "Verdicts as CSV", f"{host}verdicts.csv"
        yield "A table after the reveal", f"{host}table/?players=1&players=2"
    if has_odds(stage.subject.game):
        yield "Odds between two players", f"{api}odds/?attacker=1&defender=2"
    site.send(post(f"{api}players/1/print/"))
    site.work()
    for host in (page, api):
        yield "Print a receipt that is laid out", post(f"{host}players/1/print/", {"paper": "a4"})
