"""A game: a pack laid over its bases, ready to be browsed and to check rosters."""

from functools import cached_property
from weakref import WeakKeyDictionary

from catalog.engine.definitions import Role
from catalog.engine.links import Menu, Offer
from catalog.engine.nodes import Roster
from catalog.engine.state import State
from catalog.engine.values import Stats
from catalog.packs.building import fill
from catalog.packs.compiler import Compiler
from catalog.packs.documents import Pack
from catalog.packs.layers import layered
from catalog.packs.model import IMPORTED, Content, Entry
from catalog.packs.vocabulary import Vocabulary
from catalog.packs.words import slug
lazy from catalog.packs.armies import sample_stats
lazy from catalog.packs.imported.compiler import ImportedCompiler

# Not kept on a game, as every game on the same imported data has the same menus.
_names = WeakKeyDictionary[Menu, dict[str, list[str]]]()


class Game(Content):
    def __init__(self, pack: Pack, vocabulary: Vocabulary | None = None) -> None:
        super().__init__(pack, layered(pack), vocabulary or Vocabulary())
        fill(self)
        self._profiles: dict[Entry, Stats] = {}

    @cached_property
    def compiler(self) -> Compiler:
        return self.data or Compiler(self)

    @cached_property
    def data(self) -> ImportedCompiler | None:
        """The compiler of an imported game."""
        if not self.imported:
            return None
        return ImportedCompiler(self)

    def same_data(self, other: Game) -> bool:
        """Whether the two carry the same imported files, or none."""
        return bool(self.layers.last(IMPORTED).value == other.layers.last(IMPORTED).value)

    def profile(self, entry: Entry) -> Stats:
        """An entry's stats outside any army: with its own changes, and with the fields that are worked out.

        An imported unit has those that it starts with, options and all.
        """
        if entry not in self._profiles and entry.imported and entry.kind.role == "unit":
            self._profiles[entry] = sample_stats(self, entry)
        if entry not in self._profiles:
            definition = self.compiler.definition(entry.ref)
            assert definition is not None
            state = State(self.compiler.definitions, Roster(definition, ()))
            self._profiles[entry] = state.stats(state.root)
        return self._profiles[entry]

    def on_menu(self, menu: Menu, word: str) -> list[str]:
        """What a player may mean by a name, alias or id, among the things that one parent offers."""
        if word in menu.offers:
            return [word]
        if (names := _names.get(menu)) is None:
            names = {}
            for ref, offer in menu.offers.items():
                if offer.definition.role is Role.FORCE:
                    continue
                aliases = self.entries[ref].item.names if ref in self.entries else grouped_names(offer)
                for name in {slug(name) for name in (offer.definition.name, ref, ref.partition("/")[2], *aliases)}:
                    names.setdefault(name, []).append(ref)
            _names[menu] = names
        found = names.get(slug(word), [])
        return [ref for ref in found if slug(menu.offers[ref].definition.name) == slug(word)] or found


def grouped_names(offer: Offer) -> list[str]:
    """`Sidearm: Pistol` tells apart two options of one name."""
    return [f"{group.name}: {offer.definition.name}" for group in reversed(offer.groups)]
