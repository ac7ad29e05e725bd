"""Finds the release that a pasted list is for, and reads the list with it."""

from catalog.exchange.lists import named_game, parse_list
from catalog.library.access import Reader, listed, readable, release_for
from catalog.library.models import Release
from catalog.library.releases import game_of
from catalog.packs.problems import BadInput, Problem
from catalog.packs.reading import Source
from catalog.packs.rosters import RosterFile


def pasted(reader: Reader, source: Source, pack: str = "") -> tuple[Release, RosterFile]:
    """A list stays on the release that it was copied from, if this site has it. `pack` overrules the list's game."""
    named, digest = named_game(source)
    if not (pack or named):
        raise BadInput(Problem('Choose the game, or give the list a line that starts with "Game:".', source.name))
    by_title = None if pack or digest else listed(reader).filter(name__iexact=named).first()
    release = by_title or release_for(reader, {"pack": pack or named})
    if digest:
        release = (
            readable(reader).filter(pack=release.pack, digest__startswith=digest).order_by("number").last() or release
        )
    return release, parse_list(game_of(release), source)
