"""Reads an army from a file of any kind that the site takes, and finds the release that it is for."""

from django.db.models import Q

from catalog.exchange.battlescribe import gathering
from catalog.exchange.battlescribe.reading import read_roster, saved_roster
from catalog.exchange.lists.reading import is_list
from catalog.library.access import Reader, authored, newest_of, offered, release_for
from catalog.library.lists import pasted
from catalog.library.mixes import store_mix
from catalog.library.models import Release
from catalog.library.releases import game_of
from catalog.packs.imported.elements import Element
from catalog.packs.problems import BadInput, Problem
from catalog.packs.reading import decode, expect_size
from catalog.packs.rosters import Document, parse_roster

MOST_GAMES_TRIED = 20


def read_army(reader: Reader, name: str, content: bytes) -> tuple[Release, Document]:
    if gathering.suffix(name) in gathering.ROSTERS:
        expect_size(name, len(content))
        root = saved_roster(name, content)
        release = _with_system(reader, name, root)
        return release, read_roster(game_of(release), name, root)
    if is_list(name):
        mix, file = pasted(reader, decode(name, content))
        return store_mix(mix), file.document
    document = parse_roster(decode(name, content)).document
    return release_for(reader, document), document


def _with_system(reader: Reader, name: str, root: Element) -> Release:
    """A game's name can change between revisions and its id cannot. The reader's own data comes first."""
    title, releases = root["gameSystemName"].strip(), offered(reader)
    own, named = Q(pack__in=authored(reader)), Q(name__iexact=title)
    for which in (own & named, named, own, Q()):
        for release in newest_of(releases.filter(which))[:MOST_GAMES_TRIED]:
            if (data := game_of(release).data) and root["gameSystemId"] == data.system.id:
                return release
    message = f"This roster is for {title or 'a BattleScribe game'}. Publish that game's data here, then open it again."
    raise BadInput(Problem(message, name))
