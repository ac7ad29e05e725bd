"""A print request as JSON, so that the web process and the worker make exactly the same print from it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from armybuilder.printing.compose.orders import Order, Subject
from armybuilder.printing.settings import parse_settings
from armybuilder.rosters.operations import enemies_of, picture
from catalog.library.releases import game_with
from catalog.packs.armies import check
from catalog.packs.rosters import Document
from catalog.play import setups

SETTINGS = ("card", "paper", "layout", "bleed", "cut_marks", "back_offset")


@dataclass(frozen=True)
class PrintRequest:
    """Access has been checked by the time that this exists. `release` and `older` are digests."""

    release: str
    choices: Mapping[str, Any] = field(default_factory=dict)
    roster: int | None = None
    document: Document | None = None
    view_url: str = ""
    opponent: Document | str | None = None
    older: str = ""

    @property
    def order(self) -> Order:
        given = {key: self.choices[key] for key in ("parts", "per", "theme", "output") if key in self.choices}
        return Order(**given, settings=parse_settings({key: self.choices.get(key) for key in SETTINGS}))

    @property
    def subject(self) -> Subject:
        game = game_with(self.release)
        return Subject(
            game=game,
            army=None if self.document is None else check(game, self.document),
            pictures=partial(picture, self.roster),
            view_url=self.view_url,
            enemies=enemies_of(game, self.opponent) if self.opponent else (),
            setup=setups.from_query(game, self.choices["setup"]) if self.choices.get("setup") else None,
            faction=self.choices.get("faction", ""),
            entries=self.choices.get("entries", ()),
            older=game_with(self.older) if self.older else None,
        )
