"""The pack that a page is about."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.safestring import SafeString

from armybuilder.accounts.visitors import visitor
from armybuilder.printing import colours
from armybuilder.printing.compose.layouts import THEMES
from armybuilder.printing.content import DEFAULT_COLOUR, ThemeName
from armybuilder.printing.drawing import to_svg
from armybuilder.printing.scenery import scene
from armybuilder.printing.themes import look_of
from armybuilder.rosters.access import Opened
from armybuilder.web.queries import optional_number, page_of
from catalog.library.access import release_of
from catalog.library.models import Release
from catalog.library.releases import game_of
from catalog.packs.games import Game
from catalog.play.draws import has_setup
from catalog.play.odds import has_odds

PACKS_A_PAGE = 12


@dataclass(frozen=True)
class Shelf:
    """A release as pages show it. `pinned` keeps links on this release instead of the newest."""

    release: Release
    pinned: bool = False

    @cached_property
    def game(self) -> Game:
        return game_of(self.release)

    @cached_property
    def slug(self) -> str:
        """As links name the pack."""
        return self.release.address

    @cached_property
    def url(self) -> str:
        return reverse("pack", args=[self.slug])

    @property
    def query(self) -> str:
        return f"?release={self.release.number}" if self.pinned and self.release.number else ""

    @property
    def colour(self) -> str:
        return str(self.release.cover["colour"]) if self.release.cover else self.game.look(None, "colour")

    @property
    def playable(self) -> bool:
        return bool(self.release.cover["playable"] if self.release.cover else self.game.with_role("unit"))

    @property
    def takes_armies(self) -> bool:
        return self.playable and not self.release.withdrawn

    @property
    def has_rules(self) -> bool:
        return bool(self.game.layers.every("reference"))

    @property
    def has_odds(self) -> bool:
        return self.playable and has_odds(self.game)

    @property
    def has_setup(self) -> bool:
        return any(map(has_setup, self.game.formats.values()))

    @property
    def banner(self) -> SafeString:
        """Drawn from what the release's row holds, so that a list of packs opens none of them."""
        cover, seed = self.release.cover, self.release.pack.slug
        return _banner(cover.get("theme") or THEMES[0], self.colour or DEFAULT_COLOUR, cover.get("icon"), seed)


def shelf_of(request: HttpRequest, pack: str) -> Shelf:
    number = optional_number(request, "release")
    return Shelf(release_of(visitor(request).user, pack, number), number is not None)


def tiles(request: HttpRequest, releases: QuerySet[Release]) -> dict[str, Any]:
    """One page of packs, for library/tiles.html. Those that take no armies go last."""
    page = page_of(request, releases, PACKS_A_PAGE)
    return {"page": page, "shelves": sorted(map(Shelf, page), key=lambda shelf: not shelf.takes_armies)}


def army_context(opened: Opened) -> dict[str, Any]:
    """What the pages around an army have in common."""
    shelf = Shelf(opened.roster.release, pinned=True)
    faction = shelf.game.entries.get(opened.roster.document.get("faction", ""))
    return {"roster": opened.roster, "key": opened.key, "shelf": shelf, "colour": shelf.game.look(faction, "colour")}


def accent_colour(colour: str) -> str:
    """Made dark enough for white text."""
    return colours.readable(colour or DEFAULT_COLOUR, colours.WHITE, 5.5)


@lru_cache(256)
def _banner(theme: ThemeName, colour: str, emblem: str, seed: str) -> SafeString:
    drawing = scene(look_of(theme, colour), emblem or "shield", seed, True, 80, 30)
    return SafeString(to_svg(drawing, 80, 30, "banner", "xMidYMid slice"))
