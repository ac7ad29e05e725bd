"""A print request as JSON, so that the web process and the worker make exactly the same print from it."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, fields
from functools import cached_property, partial
from typing import Any

from django.core.exceptions import PermissionDenied

from armybuilder.matches import access, handouts
from armybuilder.printing.compose.orders import Order, Subject, face_cache, fulfil
from armybuilder.printing.printer import Parts, Printout, print_pdf
from armybuilder.printing.rendering import PROCESSES, Progress
from armybuilder.printing.settings import PrintSettings, parse_settings
from armybuilder.rosters.operations import enemies_of, picture
from catalog.library.models import Release
from catalog.library.releases import game_with
from catalog.packs.armies import check
from catalog.packs.rosters import Document
from catalog.play import setups

SETTINGS = tuple(setting.name for setting in fields(PrintSettings))


@dataclass(frozen=True)
class PrintRequest:
    """Access has been checked by the time that this exists. `release` and `older` are digests.

    A `handout` is of a match, and is checked whenever it is made, by the key that it holds.
    """

    release: str
    choices: Mapping[str, Any] = field(default_factory=dict)
    roster: int | None = None
    document: Document | None = None
    view_url: str = ""
    opponent: Document | str | None = None
    older: str = ""
    handout: Mapping[str, Any] | None = None

    @property
    def title(self) -> str:
        return self._handout[0] if self.handout else self.subject.title

    def refuse_if_taken_down(self) -> None:
        """A print outlives the request whose access was checked."""
        if self.handout:
            access.opened(self.handout["key"])
        elif Release.objects.filter(digest__in=(self.release, self.older), blocked=True).exists():
            raise PermissionDenied("A pack that this print uses has been taken down.")

    def printout(self, *, render: bool = True, progress: Progress | None = None) -> Printout:
        if not self.handout:
            return fulfil(self.subject, self.order, render=render, processes=PROCESSES, progress=progress)
        title, parts = self._handout
        return print_pdf(
            parts, self.order.settings, face_cache(), title=title, render=render, processes=PROCESSES, progress=progress
        )

    @cached_property
    def _handout(self) -> tuple[str, Parts]:
        return handouts.contents(handouts.Handout(**self.handout or {}))

    @property
    def order(self) -> Order:
        given = {key: self.choices[key] for key in ("parts", "per", "theme", "output") if key in self.choices}
        return Order(**given, settings=parse_settings(self.choices), any_size=not self.choices.get("card"))

    @cached_property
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


def for_match(handout: handouts.Handout, settings: Mapping[str, Any]) -> PrintRequest:
    return PrintRequest("", {key: settings.get(key) for key in SETTINGS}, handout=asdict(handout))
