"""Adds and removes the options of an imported unit, where each copy of an option can have options of its own."""

from catalog.engine.links import Offer
from catalog.packs.armies import Army
from catalog.packs.imported.starting import MOST_AT_ONCE, stacks
from catalog.packs.problems import BadInput
from catalog.packs.rosters import FRESH, Document


def add(army: Army, parent: Document, ref: str, offer: Offer) -> Document:
    """One more of an option. Gives the choice that it joined or became."""
    options = parent.setdefault("options", [])
    alike: list[Document] = [option for option in options if option["option"] == ref]
    if alike and stacks(army.state.definitions, offer):
        alike[-1]["count"] = alike[-1].get("count", 1) + 1
        return alike[-1]
    options.append(made := {"option": ref, FRESH: True})
    return made


def change(army: Army, parent: Document, ref: str, offer: Offer, by: int) -> None:
    """More or fewer of an option. The newest copies are the first to go."""
    options = parent.setdefault("options", [])
    if by > 0 and stacks(army.state.definitions, offer):
        choice = add(army, parent, ref, offer)
        set_count(options, choice, choice.get("count", 1) + by - 1)
    elif by > MOST_AT_ONCE:
        raise BadInput(f"At most {MOST_AT_ONCE:,} can be added at once.")
    else:
        for _ in range(by):
            add(army, parent, ref, offer)
    for choice in [option for option in reversed(options) if option["option"] == ref]:
        if by < 0:
            had = choice.get("count", 1)
            set_count(options, choice, had + by)
            by += had


def set_count(siblings: list[Document], choice: Document, count: int) -> None:
    if count > 0:
        choice["count"] = count
    else:
        siblings[:] = [other for other in siblings if other is not choice]
