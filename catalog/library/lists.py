"""Finds the packs that a pasted list is for, and reads the list with them."""

from catalog.exchange.lists.reading import named_game, parse_list
from catalog.library.access import Reader, listed, mix_for
from catalog.library.mixes import Mix, mix_of
from catalog.library.models import Release
from catalog.library.releases import pack_with
from catalog.packs.problems import BadInput, Problem
from catalog.packs.reading import Source
from catalog.packs.rosters import RosterFile


def pasted(reader: Reader, source: Source, pack: str = "") -> tuple[Mix, RosterFile]:
    """A list stays on the release that it was copied from, if this site has it. `pack` overrules the list's game.

    It stores nothing: `store_mix` gives something to pin the list to.
    """
    named, digest = named_game(source)
    if not (pack or named):
        raise BadInput(Problem('Choose the game, or give the list a line that starts with "Game:".', source.name))
    by_title = None if pack or digest else listed(reader).filter(name__iexact=named).first()
    pinned = _whole_digest(named, digest) if digest and pack in ("", named) else ""
    mix = mix_of([by_title]) if by_title else mix_for(reader, {"pack": pack or named, "release": pinned})
    return mix, parse_list(mix.game, source)


def _whole_digest(pack: str, start: str) -> str:
    """So short a start could be guessed, so the pack's id must match too. Who may open it is for `mix_for`."""
    digests = Release.objects.filter(digest__startswith=start).values_list("digest", flat=True)
    return next((digest for digest in digests if pack_with(digest).id == pack), "")
