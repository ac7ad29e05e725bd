"""Finds the release that a pasted list is for, and reads the list with it."""

from catalog.exchange.lists.reading import named_game, parse_list
from catalog.library.access import Reader, listed, release_for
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
    pinned = _whole_digest(named, digest) if digest and pack in ("", named) else ""
    release = by_title or release_for(reader, {"pack": pack or named, "release": pinned})
    return release, parse_list(game_of(release), source)


def _whole_digest(pack: str, start: str) -> str:
    """So short a start could be guessed, so the pack's id must match too. Who may open it is for `release_for`."""
    candidates = Release.objects.filter(digest__startswith=start).defer("content")
    return next((release.digest for release in candidates if game_of(release).pack.id == pack), "")
