"""The ids by which a roster file names an entry: every link crossed since the force, and then the entry itself."""

import re
from collections.abc import Sequence

from catalog.engine.definitions import Definition
from catalog.engine.links import Offer

JOINT = "::"
_STRAY = re.compile(r"(.*) \[id (.*)\]", re.DOTALL)


def links(definitions: Sequence[Definition]) -> tuple[str, ...]:
    return tuple(link["id"] for definition in definitions for link in definition.origin[:0:-1])


def crossed(outer: tuple[str, ...], offer: Offer) -> tuple[str, ...]:
    return outer + links((*offer.groups, offer.definition))


def own_id(definition: Definition) -> str:
    """Homebrew has no id in the data, and goes by ours."""
    return str(definition.origin[0]["id"]) if definition.origin else definition.id


def entry_id(outer: tuple[str, ...], offer: Offer) -> str:
    return JOINT.join((*crossed(outer, offer), own_id(offer.definition)))


def group_id(outer: tuple[str, ...], offer: Offer) -> str:
    return JOINT.join((*outer, *links(offer.groups), own_id(offer.groups[-1]))) if offer.groups else ""


def stray(name: str, id: str) -> str:
    """What stands for a choice that the game does not have. It keeps the id, and matches nothing by name."""
    return f"{name[:100] or 'Unnamed'} [id {id[-190:]}]"


def stray_parts(word: str) -> tuple[str, str]:
    return (match[1], match[2]) if (match := _STRAY.fullmatch(word)) else (word, word)
