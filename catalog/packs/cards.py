"""Which cards need printing again after a game has changed."""

from collections.abc import Iterable
from functools import cache, partial

from catalog.packs.games import Game
from catalog.packs.model import Entry, Field, Kind

# What a card can show of each thing. A pack's version is left out: it alone is no reason to print again.
_OF_PACK = ("colour", "icon", "theme")
_OF_ENTRY = ("name", "short", "colour", "icon", "credit", "card")
_OF_FIELD = ("label", "short", "type", "unit", "prefix", "icon", "hidden", "choices", "columns", "dice")


def changed_cards(old: Game, new: Game, among: Iterable[Entry] | None = None) -> list[Entry]:
    """The new game's entries whose cards are new, or may look different.

    A card shows its entry, its kind's layout, and the look and the rules of what it links to.
    """
    entries = list(new.entries.values() if among is None else among)
    if any(old.layers.last(key).value != new.layers.last(key).value for key in _OF_PACK):
        return entries
    same_data = old.same_data(new)
    layout = cache(lambda id: _layout(old, old.kinds[id]) == _layout(new, new.kinds[id]))
    same = cache(partial(_is_same, old, new, same_data))

    def unchanged(entry: Entry) -> bool:
        if not same(entry.ref) or not layout(entry.kind.id):
            return False
        linked = new.mentioned(entry.stats if entry.imported else new.profile(entry))
        return all(same(other.ref) and layout(other.kind.id) for other in linked)

    return [entry for entry in entries if not unchanged(entry)]


def _is_same(old: Game, new: Game, same_data: bool, ref: str) -> bool:
    was, now = old.entries.get(ref), new.entries[ref]
    if was is None or (was.art, was.text) != (now.art, now.text):
        return False
    if any(was.item.get(key) != now.item.get(key) for key in _OF_ENTRY):
        return False
    if now.imported and same_data and was.item.get("changes") == now.item.get("changes"):
        return was.stats == now.stats
    return old.profile(was) == new.profile(now)


def _layout(game: Game, kind: Kind) -> object:
    fields = [(_field(game, field), game.holds_stats(kind, field)) for field in kind.fields.values()]
    return kind.name, kind.item.get("card"), fields


def _field(game: Game, field: Field) -> object:
    heads = [(head.short, game.look(head, "icon")) for head in game.by_kind[field.to]] if field.type == "grid" else []
    help = field.help if field.type == "flag" else ""
    return field.id, game.currencies.get(field.currency), heads, help, *map(field.spot.get, _OF_FIELD)
