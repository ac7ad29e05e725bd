"""Joins imported data to its pack's entries and formats, so that homebrew applies on top of it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, cached_property

from catalog.engine.definitions import Definition, Role
from catalog.engine.links import Definitions
from catalog.packs.compiler import Compiler
from catalog.packs.imported.catalogues import catalogues_of
from catalog.packs.imported.codex import GROUP, gathered, primary
from catalog.packs.imported.definitions import Compiled
from catalog.packs.imported.elements import Element
from catalog.packs.imported.files import DataFile
from catalog.packs.model import IMPORTED, Content, Entry, Format
from catalog.packs.words import slug

FILE_AND_ID = "{}::{}"


class ImportedCompiler(Compiler):
    passes = 3

    def __init__(self, content: Content) -> None:
        super().__init__(content)
        self._catalogues = catalogues_of(content.pack)
        self._linked: dict[tuple[Compiled, Entry, bool], Definition] = {}
        self.definitions = Definitions(self._find, self._catalogues.definitions)
        # The currency of each of the data's cost types.
        self.currencies = {type: spot.value for type, spot in content.layers.last(IMPORTED).at("costs").items()}
        self.compiled = cache(self._compiled)
        self.subforce = cache(self._subforce)

    @property
    def system(self) -> DataFile:
        return self._catalogues.system

    def force_entry(self, format: Format, faction: Entry | None) -> Element | None:
        """None if the faction has no such force, or the format is a homebrew one."""
        source = format.item.get("source")
        return next((force for force in self.compiled(faction).codex.forces if force["id"] == source), None)

    def fields(self, format: Format, faction: Entry | None) -> bool:
        """Whether the faction can be played in the format."""
        return not format.item.get("source") or self.force_entry(format, faction) is not None

    def _find(self, key: str) -> Definition | None:
        later = self._catalogues.later
        return later[key]() if key in later else self.definition(key)

    def _compiled(self, faction: Entry | None) -> Compiled:
        known = self.content.currencies
        currencies = tuple((type, id, known[id].name) for type, id in self.currencies.items() if id in known)
        return self._catalogues.compiled(faction.item.get("source", "") if faction else None, currencies)

    def _force(self, format: Format, faction: Entry | None, first: bool) -> Definition:
        own = super()._force(format, faction, first)
        element = self.force_entry(format, faction)
        base = self.definitions.follow(self.compiled(faction).definition(element)) if element else Definition(own.id)
        force = self._filled(base, faction)
        return replace(
            force,
            name=format.name,
            tags=force.tags | own.tags,
            children=force.children + own.children,
            limits=force.limits + own.limits,
            effects=force.effects + own.effects,
        )

    def _subforce(self, offered: Definition, faction: Entry | None) -> Definition:
        force = self._filled(offered, faction)
        return replace(
            force, children=(*force.children, *self._units(next(iter(self.content.formats.values())), faction))
        )

    def _filled(self, force: Definition, faction: Entry | None) -> Definition:
        """A force entry with what a faction's catalogue gives it."""
        compiled = self.compiled(faction)
        return replace(
            force,
            role=Role.FORCE,
            tags=force.tags | compiled.force_tags() | ({faction.ref} if faction else set()),
            children=(*self._roots(compiled, force.origin), *compiled.quotas(force.origin), *force.children),
        )

    def _roots(self, compiled: Compiled, origin: Sequence[Element]) -> Iterator[Definition]:
        """What is filed under a category that the force lacks can be taken, but is never asked for."""
        headings = {link["targetId"] for link in gathered(origin, "categoryLinks")}
        for file, element in compiled.codex.roots():
            chain = compiled.codex.chain(element)
            if chain[0].tag == GROUP:
                yield compiled.definition(element)
            elif entry := self._by_source.get(FILE_AND_ID.format(file.id, element["id"])):
                optional = primary(chain) not in (*headings, "")
                if (key := (compiled, entry, optional)) not in self._linked:
                    own = self.definition(entry.ref)
                    assert own is not None
                    self._linked[key] = replace(own, target=compiled.key(element), optional=optional)
                yield self._linked[key]

    def _units(self, format: Format, faction: Entry | None) -> Iterator[Definition]:
        """A homebrew unit is in the categories that its tags name, so that the data's limits count it."""
        categories = self.compiled(faction).codex.categories
        for link in super()._units(format, faction):
            unit = self.content.entries[link.id]
            words = {slug(str(word.value)) for word in unit.item.each("tags")}
            words.add(slug(str(unit.stats.get("category") or "")))
            ids = {category["id"] for category in categories if category.name and slug(category.name) in words}
            yield replace(link, tags=link.tags | ids)

    def _own_units(self) -> list[Entry]:
        return self._written_units

    @cached_property
    def _written_units(self) -> list[Entry]:
        return [unit for unit in self.content.with_role("unit") if not unit.imported]

    @cached_property
    def _by_source(self) -> dict[str, Entry]:
        return {unit.item.get("source"): unit for unit in self.content.with_role("unit") if unit.imported}
