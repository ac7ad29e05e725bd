"""Who may use each route. A route that is not here fails the walk."""

import re

from django.urls import get_resolver

# A line is who is let in, then a prefix, then what follows it ("." for nothing). `*` is any part of an address.
# A pack and its draft are private. Keys are tried in turn: a made-up one, the weaker one, and the full one.
TABLE = """
anyone   /                 . healthz robots.txt assets/cards.css assets/fonts/* schemas/* armies/ armies/upload/
anyone   /                 armies/paste/ matches/ matches/new/ drafts/
anyone   /accounts/        login/ logout/ inactive/ signup/ reauthenticate/ reauthenticate/code/ email/ confirm-email/
anyone   /accounts/        reauthenticate/code/confirm/ login/code/confirm/ confirm-email/*/ password/change/
anyone   /accounts/        password/set/ password/reset/ password/reset/done/ password/reset/key/done/
anyone   /accounts/        password/reset/key/*-*/
anyone   /api/v1/          . schema/ check/ roll/ suggest/ lists/ packs/ rosters/ matches/ .+/
users    /                 account/ account/data/ account/delete/ publish/ drafts/_new/
users    /api/v1/          account/ account/data/ account/delete/ releases/ drafts/
admins   /packs/*/         releases/*/take-down/
authors  /packs/*/         . entries/*/*/ rules/ art/*/ export/*/ new/ odds/ setup/ print/ releases/ releases/*/
authors  /packs/*/         homebrew/ mix/ manage/
authors  /matches/new/*/   .
authors  /api/v1/packs/*/  . entries/ entries/*/*/ export/*/ odds/ setup/ print/ releases/ releases/*/ homebrew/
authors  /api/v1/packs/*/  authors/ authors/*/ models/
owner    /api/v1/packs/*/  owner/
authors  /drafts/*/        . list/*/ table/*/ add/*/ edit/*/ delete/*/ restore/*/ first/*/ art/*/ import/ import/*/
authors  /drafts/*/        export/ health/ balance/ playtest/ playtest/*/ history/ history/*/undo/ publish/ bases/
authors  /drafts/*/        bases/choose/
owner    /drafts/*/        discard/
authors  /api/v1/drafts/*/ . sections/*/ items/ items/*/ items/*/*/ items/*/*/uses/ items/*/*/restore/ items/*/*/first/
authors  /api/v1/drafts/*/ history/ history/*/undo/ imports/ export/*/ art/ health/ balance/ playtests/
authors  /api/v1/drafts/*/ playtests/*/update/ playtests/*/example/ publish/ bases/
link     /armies/*/        . copy/ export/*/ art/*/ odds/ print/ packs/zip/ kept/ kept/yaml/ text/ play/
link     /armies/*/        play/file/ preview.png
full     /armies/*/        edit/ units/ settings/ sharing/ links/ delete/ restore/ packs/ upgrade/
full     /armies/*/        suggest/ suggest/apply/ models/
link     /api/v1/rosters/*/ . copy/ export/*/ odds/ print/ packs/zip/ kept/ text/
full     /api/v1/rosters/*/ edits/ pictures/ view-link/ edit-link/ upgrade/ suggestions/
full     /prints/*/        . file/
full     /api/v1/prints/*/ . file/
link     /matches/*/       . join/ table/ verdicts.csv players/*/
full     /matches/*/       claim/ army/ submit/ leave/ reveal/ settings/ manage/ print/ players/*/manage/
full     /matches/*/       players/*/print/
link     /api/v1/matches/*/ . players/ players/*/ table/ verdicts.csv
full     /api/v1/matches/*/ close/ reveal/ links/ claim/ army/ submissions/ odds/ print/ players/*/readmit/
full     /api/v1/matches/*/ players/*/exception/ players/*/print/
"""
PEOPLE = ("stranger", "viewer", "other", "coauthor", "owner")
LET_IN = {
    "anyone": PEOPLE,
    "users": ("other", "coauthor", "owner"),
    "authors": ("coauthor", "owner"),
    "owner": ("owner",),
    "admins": (),
    "link": ("viewer", "owner"),
    "full": ("owner",),
}
WHO = {
    prefix + ("" if rest == "." else rest): who
    for who, prefix, *rests in map(str.split, TABLE.strip().splitlines())
    for rest in rests
}
PART = re.compile(r"<(?:\w+:)?(\w+)>")


def routes(patterns=None, before="/"):
    """Every route of the site, with each variable part as <name>."""
    for each in get_resolver().url_patterns if patterns is None else patterns:
        route = before + re.sub(r"\(\?P(<\w+>)[^)]*\)|[$^]", r"\1", str(each.pattern))
        yield from routes(each.url_patterns, route) if hasattr(each, "url_patterns") else [route]


def who_may_use(route):
    return "admins" if route.startswith("/admin/") else WHO.get(PART.sub("*", route))
