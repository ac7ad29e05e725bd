"""Names, adds and removes the forces of an army. A force goes by its path in the document; the first's is empty."""

from catalog.engine.definitions import Definition
from catalog.engine.nodes import Placed
from catalog.packs import schemas
from catalog.packs.armies import Army
from catalog.packs.forces import Force, part_at
from catalog.packs.problems import BadInput
from catalog.packs.resolving import entries_named
from catalog.packs.rosters import Document
lazy from catalog.packs.imported.mustering import subforce_offers

# Starts a target that is within a force: `@forces/0 ` and then the rest.
WITHIN = "@"
# The keys at the top of a roster that belong to its first force.
_OF_A_FORCE = schemas.schema(schemas.ROSTER)["$defs"]["force"]["properties"]


def within(force: Force) -> str:
    return f"{WITHIN}{force.path} "


def force_at(army: Army, path: str) -> Force:
    if (force := next((force for force in army.forces if force.path == path), None)) is None:
        raise BadInput("That force is no longer in the army.")
    return force


def named_in(army: Army, target: str) -> tuple[Force | None, str]:
    """The force that a target starts with, if any, and the rest of it."""
    path, space, rest = target.partition(" ")
    return (force_at(army, path.removeprefix(WITHIN)), rest) if space and path.startswith(WITHIN) else (None, target)


def placed_of(army: Army, force: Force) -> Placed:
    if (placed := army.placed_at(force.path) if force.path else army.force) is None:
        raise BadInput(f"{force.name} is not a force of this game. Remove it.")
    return placed


def inner_kinds(army: Army, force: Force) -> list[Definition]:
    """The forces that this one can hold."""
    if army.game.data is None or force.definition is None:
        return []
    return subforce_offers(army.game.data, force.definition)


def add(army: Army, document: Document, target: str, faction_word: str) -> str:
    """Without a faction, it has that of the force around it or else of the first force."""
    game = army.game
    if game.data is None:
        raise BadInput(f"An army in {game.pack.name} has only one force.")
    outer, word = named_in(army, target)
    kinds = {kind.id: kind.name for kind in (inner_kinds(army, outer) if outer else game.formats.values())}
    if (kind := next((id for id, name in kinds.items() if word in (id, name)), None)) is None:
        raise BadInput(f'There is no force "{word}" to add here.')
    faction = (outer or army.forces[0]).faction
    if faction_word and (faction := next(iter(entries_named(game, faction_word, "faction")), None)) is None:
        raise BadInput(f'There is no faction "{faction_word}".')
    siblings = part_at(document, outer.path if outer else "").setdefault("subforces" if outer else "forces", [])
    siblings.append({"format": kind, **({"faction": faction.ref} if faction else {})})
    return f"Added {kinds[kind]}"


def remove(army: Army, document: Document, path: str) -> str:
    """The second force takes the place of the first."""
    force = force_at(army, path)
    if not path:
        if not document.get("forces"):
            raise BadInput("An army needs one force. Add another first, or change this one in the army's settings.")
        for key in _OF_A_FORCE:
            document.pop(key, None)
        document |= document["forces"].pop(0)
        return f"Removed {force.name}"
    *outer, key, at = path.split("/")
    del part_at(document, "/".join(outer))[key][int(at)]
    return f"Removed {force.name}"
