"""Reads a .ros or .rosz file as a roster document. The costs that it stores are ignored."""

from catalog.engine.definitions import Definition, Role
from catalog.engine.links import LinkError, Offer
from catalog.engine.numbers import show_number
from catalog.exchange.battlescribe import paths
from catalog.exchange.battlescribe.gathering import roster_xml
from catalog.packs.games import Game
from catalog.packs.imported.compiler import ImportedCompiler
from catalog.packs.imported.elements import Element, number, parse
from catalog.packs.imported.files import refuse_old
from catalog.packs.imported.mustering import subforce_offers
from catalog.packs.problems import BadInput, Problem
from catalog.packs.resolving import MOST_FORCES, MOST_IMPORTED_CHOICES, NO_LIMIT
from catalog.packs.rosters import EXACT, Document

_LONGEST = {"name": 300, "title": 300, "notes": 10_000, "remarks": 10_000}
_MOST_COPIES = {"unit": 1000, "option": 100_000}


def saved_roster(name: str, content: bytes) -> Element:
    """The file's root. Its `gameSystemId` and `gameSystemName` say which game it is for."""
    elements = parse(name, roster_xml(name, content))
    if elements[0].tag != "roster":
        raise BadInput(Problem("This is not a BattleScribe roster.", name))
    refuse_old(elements[0], name)
    for tag, most in (("selection", MOST_IMPORTED_CHOICES), ("force", MOST_FORCES)):
        if sum(element.tag == tag for element in elements) > most:
            raise BadInput(Problem(f"A roster may have at most {most:,} {tag}s.", name))
    return elements[0]


def read_roster(game: Game, name: str, root: Element) -> Document:
    if game.data is None or root["gameSystemId"] not in ("", game.data.system.id):
        wanted = root["gameSystemName"] or "a BattleScribe game"
        raise BadInput(Problem(f"This roster is for {wanted}, and {game.pack.name} is not that game's data.", name))
    reader = _Reader(game, game.data, name)
    try:
        first, *further = [reader.force(force, None) for force in root.all("forces")] or [{EXACT: True}]
    except LinkError as error:
        raise BadInput(Problem(str(error), name)) from None
    document = {**_words(root, name="name", notes="customNotes"), "pack": game.pack.id, **first}
    if limits := reader.limits(root):
        document["limits"] = limits
    return document | ({"forces": further} if further else {})


def _words(element: Element, **attributes: str) -> Document:
    return {key: text for key, name in attributes.items() if (text := element[name].strip()[: _LONGEST[key]])}


class _Reader:
    def __init__(self, game: Game, data: ImportedCompiler, name: str) -> None:
        self.game, self.data, self.name = game, data, name
        self.factions = {faction.item.get("source"): faction for faction in game.with_role("faction")}
        self.formats = {format.item.get("source", format.id): format for format in game.formats.values()}

    def limits(self, root: Element) -> dict[str, str]:
        """A roster that was saved without a limit that the game asks for has none."""
        asked = next(iter(self.game.formats.values())).limits
        limits = {key: NO_LIMIT for key, allowance in asked.items() if allowance.default is None}
        for limit in root.all("costLimits"):
            currency, value = self.data.currencies.get(limit["typeId"] or limit["costTypeId"]), number(limit["value"])
            if value is not None and value >= 0:
                limits[currency or limit.name or "unnamed"] = show_number(value)
            elif currency and currency in asked:
                limits[currency] = NO_LIMIT
        return limits

    def force(self, element: Element, offered: list[Definition] | None) -> Document:
        """`offered` has the forces that its parent can hold, if it has one."""
        steps = element["entryId"].split(paths.JOINT)
        faction = self.factions.get(element["catalogueId"])
        document: Document = {"format": paths.stray(element.name, element["entryId"]), EXACT: True}
        definition = None
        if faction:
            document["faction"] = faction.ref
        elif element["catalogueId"] not in ("", self.data.system.id):
            document["faction"] = paths.stray(element["catalogueName"], element["catalogueId"])
        if offered is None:
            if format := next((self.formats[step] for step in steps if step in self.formats), None):
                document["format"], definition = format.id, self.data.force(format, faction)
        elif found := [d for d in offered if d.id in steps] or [d for d in offered if paths.own_id(d) == steps[-1]]:
            document["format"], definition = found[0].id, self.data.subforce(found[0], faction)
        document |= _words(element, title="customName", remarks="customNotes")
        renamed = ((c["entryId"], _words(c, name="customName", notes="customNotes")) for c in element.all("categories"))
        if headings := {id: words for id, words in renamed if words}:
            document["headings"] = headings
        document["units"] = []
        for holder in (element, *element.all("categories")):
            for selection in holder.all("selections"):
                choice = self._choice(selection, definition, (), 1, top=True)
                document.setdefault("units" if "unit" in choice else "options", []).append(choice)
        if inner := element.all("forces"):
            within = subforce_offers(self.data, definition) if definition else []
            document["subforces"] = [self.force(force, within) for force in inner]
        return document

    def _choice(
        self, element: Element, parent: Definition | None, outer: tuple[str, ...], of: int, top: bool
    ) -> Document:
        ref, offer = self._match(element, parent, outer)
        key = "unit" if top and (offer is None or self.game.is_unit(ref)) else "option"
        copies = number(element["number"] or "1")
        if not isinstance(copies, int) or not 0 <= copies <= _MOST_COPIES[key] or (key == "unit" and not copies):
            message = f'{element.name} has the number "{element["number"][:20]}".'
            raise BadInput(Problem(f"{message} It should be from 1 to {_MOST_COPIES[key]:,}.", self.name))
        choice: Document = {key: ref, **_words(element, name="customName", notes="customNotes")}
        if of and copies % of:
            choice |= {"count": copies, "in_all": True}
        elif copies != of:
            choice["count"] = copies // max(of, 1)
        if children := element.all("selections"):
            definition, inner = (offer.definition, paths.crossed(outer, offer)) if offer else (None, ())
            choice["options"] = [self._choice(child, definition, inner, copies, top=False) for child in children]
        return choice | ({EXACT: True} if key == "unit" else {})

    def _match(self, element: Element, parent: Definition | None, outer: tuple[str, ...]) -> tuple[str, Offer | None]:
        """The entry must be the same one. Its links only choose between offers, as writers spell them differently."""
        steps = element["entryId"].split(paths.JOINT)
        group = element["entryGroupId"].split(paths.JOINT)[-1]
        offers = self.data.definitions.menu(parent).offers if parent else {}

        def likeness(found: tuple[str, Offer]) -> tuple[bool, bool, int]:
            offer = found[1]
            return (
                paths.entry_id(outer, offer) == element["entryId"],
                bool(offer.groups) and paths.own_id(offer.groups[-1]) == group,
                len(set(steps).intersection(paths.crossed((), offer))),
            )

        same = [
            (ref, offer)
            for ref, offer in offers.items()
            if steps[-1] in offer.tags and offer.definition.role is Role.ENTRY
            if steps[-1] in (paths.own_id(offer.definition), *paths.links((offer.definition,)))
        ]
        return max(same, key=likeness) if same else (paths.stray(element.name, element["entryId"]), None)
