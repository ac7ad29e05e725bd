"""Finds a game's entries by the words that a player would type."""

import unicodedata
from collections.abc import Iterable

from catalog.packs.display import shown
from catalog.packs.games import Game
from catalog.packs.model import Entry, KindRole
from catalog.packs.problems import BadInput, suggestion
from catalog.packs.words import slug

_ROLES: tuple[KindRole, ...] = ("unit", "option", "reference", "faction")


def search(game: Game, words: str = "", tags: Iterable[str] = (), among: Iterable[Entry] | None = None) -> list[Entry]:
    """Entries that have all the tags and mention all the words, with those that are named so first."""
    wanted = frozenset(tag for tag in tags if tag)
    entries = [entry for entry in (_in_order(game) if among is None else among) if wanted <= entry.tags]
    if not words.strip():
        return entries
    parts = _plain(words).split("-")
    texts = game.kept("searched texts", lambda: {ref: _text(entry) for ref, entry in game.entries.items()})
    found = [entry for entry in entries if all(part in texts[entry.ref] for part in parts)]
    return sorted(found, key=lambda entry: not all(part in _plain(entry.name) for part in parts))


def entry_named(game: Game, word: str, role: KindRole | None = None) -> Entry:
    """Where a name is shared, a unit is meant before anything else."""
    refs = [word] if word in game.entries else [term.tag for term in game.vocabulary.meanings(word)]
    meant = [entry for ref in refs if (entry := game.entries.get(ref)) and role in (None, entry.kind.role)]
    if not meant:
        advice = suggestion(word, (entry.name for entry in _in_order(game) if role in (None, entry.kind.role)))
        raise BadInput(f'{game.pack.name} has no {role or "entry"} "{word}".{advice}')
    return min(meant, key=lambda entry: _ROLES.index(entry.kind.role))


def _in_order(game: Game) -> list[Entry]:
    return [entry for role in _ROLES for entry in game.with_role(role)]


def _plain(text: str) -> str:
    return slug("".join(c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c)))


def _text(entry: Entry) -> str:
    fields = (field for field in entry.kind.fields.values() if field.type != "grid" and not field.hidden)
    values = (
        field.label * bool(entry.stats[field.id]) if field.type == "flag" else shown(entry.stats[field.id])
        for field in fields
    )
    return _plain(" ".join((*entry.item.names, entry.text, *entry.item.at("tags").texts(), *values)))
