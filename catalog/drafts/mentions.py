"""Finds where a draft names something, to list its uses or to follow it when it is renamed."""

from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

from catalog.drafts.pieces import Data, Joined, Pieces, group_of, ref_of, texts_in
from catalog.lint import errors_in
from catalog.packs.documents import Pack
from catalog.packs.games import Game
from catalog.packs.reading import Path
from catalog.packs.spots import Origin, Spot
from catalog.packs.vocabulary import Term, Vocabulary
from catalog.packs.words import slug

_CHOSEN = ("faction", "units", "unit", "options", "option")
_PROSE = ("text", "help", "message", "note", "reads", "name", "label", "fields", "summary")


@dataclass(frozen=True, slots=True)
class Mention:
    """`key` is the piece that has `word` at `path`, or is empty for a base's mention. `tag` is what the word means."""

    tag: str
    key: str
    path: Path
    word: str


class ListeningGame(Game):
    """Reading and compiling a pack looks up every name in it, so noting each misses none and invents none."""

    def __init__(self, pack: Pack) -> None:
        self._listening = _Listening()
        super().__init__(pack, self._listening)

    def mentions(self) -> list[Mention]:
        errors_in(self)
        return [
            Mention(tag, *(origin.source.place(path) if isinstance(origin.source, Joined) else ("", ())), word)
            for origin, path, word, tag in list(self._listening.heard)
        ]


class _Listening(Vocabulary):
    def __init__(self) -> None:
        super().__init__()
        self.heard: dict[tuple[Origin, Path, str, str], None] = {}

    def find(self, spot: Spot, *groups: str, word: str | None = None, **others: Any) -> Term:
        term = super().find(spot, *groups, word=word, **others)
        self.heard[spot.origin, spot.path, str(spot.value) if word is None else word, term.tag] = None
        return term


def users_of(game: ListeningGame, ref: str) -> list[str]:
    """The entries, declarations and sections that name it or, for a kind, are of it."""
    group, _, name = ref.partition("/")
    found = [ref_of(mention.key) for mention in game.mentions() if mention.tag == ref and mention.key]
    if group == "kind":
        found += [entry.ref for entry in game.by_kind.get(name, ())]
    if used := game.entries.get(ref):
        found += [entry.ref for entry in game.entries.values() if used in game.named_by(entry)]
    words = {slug(word) for word in (ref, name, *game.layers.items[ref].names)} if ref in game.layers.items else set()
    if not words.isdisjoint(map(slug, texts_in([each["roster"] for each in game.pack.get("examples", ())]))):
        found.append("examples")
    return [user for user in dict.fromkeys(found) if user != ref]


def followed(pack: Pack, pieces: Pieces, names: Mapping[str, tuple[str, str]]) -> dict[str, Data]:
    """The pieces that name renamed entries, rewritten. `names` has each entry's old and new name."""
    changed: dict[str, Data] = {}
    game = ListeningGame(pack)
    vocabulary = game.vocabulary
    for mention in game.mentions():
        if mention.tag in names and mention.path and pieces.get(mention.key) and mention.word != mention.tag:
            new = names[mention.tag][1]
            ambiguous = any(term.tag != mention.tag for term in vocabulary.meanings(new)) or {*",;/"} & {*new}
            piece = changed.setdefault(mention.key, deepcopy(pieces[mention.key] or {}))
            _rewrite(piece, mention, mention.tag if ambiguous else new)
    for key, data in pieces.items():
        requoted = before = changed.get(key, data)
        for old, new in names.values():
            requoted = _requoted(requoted, f'"{old}"', f'"{new}"', group_of(ref_of(key)) == "kind")
        if requoted != before and requoted is not None:
            changed[key] = requoted
    if examples := changed.get("examples") or pieces.get("examples"):
        sole = {slug(old): ref for ref, (old, _) in names.items() if len(vocabulary.meanings(old)) == 1}
        rosters = [each | {"roster": _by_ref(each["roster"], sole)} for each in examples["examples"]]
        changed["examples"] = {"examples": rosters}
    return changed


def _by_ref(roster: Any, refs: Mapping[str, str]) -> Any:
    if isinstance(roster, dict):
        return roster | {key: _by_ref(roster[key], refs) for key in _CHOSEN if key in roster}
    return [_by_ref(item, refs) for item in roster] if isinstance(roster, list) else refs.get(slug(roster), roster)


def _rewrite(piece: Data, mention: Mention, word: str) -> None:
    holder: Any = piece
    *steps, last = mention.path
    for step in steps:
        holder = holder[step]
    if last == mention.word:
        holder[word] = holder.pop(last)
    elif isinstance(text := holder[last], str):
        parts = text.split(",")
        whole = [at for at, part in enumerate(parts) if part.strip() == mention.word]
        if whole:
            parts[whole[0]] = parts[whole[0]].replace(mention.word, word)
        holder[last] = ",".join(parts) if whole else text.replace(mention.word, word, 1)


def _requoted(data: Any, old: str, new: str, declares_fields: bool) -> Any:
    """A formula names an entry in quotes."""
    if isinstance(data, dict):
        kept = {*_PROSE} - ({"fields"} if declares_fields else set())
        return {key: item if key in kept else _requoted(item, old, new, declares_fields) for key, item in data.items()}
    if isinstance(data, list):
        return [_requoted(item, old, new, declares_fields) for item in data]
    return data.replace(old, new) if isinstance(data, str) else data
