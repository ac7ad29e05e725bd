"""What a draft holds, each thing with how it stands to the base."""

from dataclasses import dataclass
from typing import Literal

from catalog.drafts.pieces import DECLARED, group_of, is_carried
from catalog.packs.games import Game
from catalog.packs.words import slug
from catalog.searching import search

Standing = Literal["own", "patched", "inherited", "removed"]
TITLES = {
    "about": "Details",
    "rules": "Army rules",
    "reference": "Rules reference",
    "rolls": "Rolls",
    "combat": "Combat",
    "sheets": "Table aids",
    "match": "Matches",
    "examples": "Examples",
    "kind": "Kinds and fields",
    "currency": "Currencies",
    "format": "Formats",
}


@dataclass(frozen=True, slots=True)
class Listed:
    ref: str
    name: str
    standing: Standing


def listed(game: Game, group: str, words: str = "") -> list[Listed]:
    """The draft's own come first, and what it has removed last."""
    items = [item for item in game.layers.items.values() if item.group == group and not is_carried(item, game.pack)]
    if words:
        found = {entry.ref for entry in search(game, words, among=game.by_kind[group])} if group in game.kinds else ()
        items = [item for item in items if item.ref in found or slug(words) in slug(item.get("name"))]
    removed = game.pack.get("remove", ())
    rows = [Listed(i.ref, i.get("name"), standing(game, i.ref)) for i in items if not i.removed or i.ref in removed]
    return (
        rows if group in DECLARED else sorted(rows, key=lambda row: (row.standing != "own", row.standing == "removed"))
    )


def standing(game: Game, ref: str) -> Standing:
    if (item := game.layers.items.get(ref)) is None or item.spot.origin.pack == game.pack.id:
        return "own"
    return "removed" if item.removed else "patched" if ref in game.pack.get("patch", ()) else "inherited"


def title_of(game: Game, ref: str) -> str:
    item = game.layers.items.get(ref) if group_of(ref) else None
    return str(item.get("name")) if item else TITLES.get(ref, "")
