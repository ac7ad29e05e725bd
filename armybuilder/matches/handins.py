"""Reads what a player hands in: a link to an army on this site, a file, or pasted text."""

import re
from dataclasses import dataclass
from pathlib import PurePath

from django.http import Http404

from armybuilder.accounts.keys import KEY
from armybuilder.rosters import access
from armybuilder.rosters.models import Roster
from catalog.exchange.battlescribe import gathering
from catalog.exchange.battlescribe.reading import read_roster, saved_roster
from catalog.exchange.lists import reading as lists
from catalog.library.releases import game_of
from catalog.packs.games import Game
from catalog.packs.problems import BadInput, Problem
from catalog.packs.reading import Source, decode
from catalog.packs.rosters import Document, parse_roster
from catalog.packs.sources import DOCUMENTS

LARGEST = 2**20
_ROSTER_TEXT = re.compile(r'\s*\{\s*"|(?:.*[\r\n])?units: *(?:\[|[\r\n]\s*-)', re.DOTALL)


@dataclass(frozen=True, slots=True)
class HandIn:
    document: Document
    roster: Roster | None = None


def from_link(game: Game, link: str) -> HandIn:
    """Only the key in the link is read: nothing is fetched."""
    if not (found := re.search(KEY, link)):
        raise BadInput("This is not the link of an army on this site. For any other, send a file or paste the list.")
    try:
        roster = access.viewable(found[0]).roster
    except Http404:
        raise BadInput("No army on this site has that link. Copy it again from the army's Share page.") from None
    if game_of(roster.release).pack.layers[0].id != game.pack.layers[0].id:
        raise BadInput(f"{roster.name} is an army of {roster.release.name}, which is another game.")
    return HandIn(roster.document, roster)


def from_file(game: Game, name: str, content: bytes) -> HandIn:
    if len(content) > LARGEST:
        raise BadInput(Problem(f"A list may be at most {LARGEST // 2**20} MB.", name))
    if lists.is_list(name):
        return HandIn(lists.parse_list(game, decode(name, content)).document)
    if game.imported and gathering.suffix(name) in gathering.ROSTERS:
        return HandIn(read_roster(game, name, saved_roster(name, content)))
    if PurePath(name).suffix.lower() not in DOCUMENTS:
        raise BadInput(Problem(f"Send one of {', '.join((*DOCUMENTS, *lists.EXTENSIONS))}, or paste the list.", name))
    return HandIn(parse_roster(decode(name, content)).document)


def from_text(game: Game, text: str) -> HandIn:
    """Besides a list, people paste a link or the content of a roster file."""
    if len(text) > LARGEST:
        raise BadInput(f"A list may be at most {LARGEST // 2**20} MB.")
    if re.fullmatch(r"https?://\S+", text.strip()):
        return from_link(game, text)
    if _ROSTER_TEXT.match(text):
        return HandIn(parse_roster(Source("The pasted roster", text)).document)
    return HandIn(lists.read_list(game, text))
