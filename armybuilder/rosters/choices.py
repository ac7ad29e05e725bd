"""Adds and removes the options of an imported unit, where each copy of an option can have options of its own."""

from catalog.engine.links import Offer
from catalog.packs.armies import Army
from catalog.packs.imported.mustering import FRESH
from catalog.packs.imported.starting import stacks
from catalog.packs.rosters import Document


def add(army: Army, parent: Document, ref: str, offer: Offer) -> Document:
    """One more of an option. Gives the choice that it joined or became."""
    options = parent.setdefault("options", [])
    alike: list[Document] = [option for option in options if option["option"] == ref]
    if alike and stacks(army.state.definitions, offer):
        alike[-1]["count"] = alike[-1].get("count", 1) + 1
        return alike[-1]
    options.append(made := {"option": ref, FRESH: True})
    return made


def set_count(siblings: list[Document], choice: Document, count: int) -> None:
    if count > 0:
        choice["count"] = count
    else:
        siblings[:] = [other for other in siblings if other is not choice]
