"""Entries as stat blocks to post: plain text, which imports back, Markdown and BBCode."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import groupby

from catalog.exchange.cells import NUMERIC, cell_text, key_text, written
from catalog.exchange.columns import Target, targets
from catalog.packs.display import shown
from catalog.packs.games import Game
from catalog.packs.model import Entry, Kind
from catalog.packs.words import slug

_SIMPLE_NAME = re.compile(r"[^\W_][\w ',.’()&+/-]*")
_UNPOSTED = ("short", "aliases", "colour", "icon", "buyable")


@dataclass(frozen=True, slots=True)
class _Stat:
    label: str
    text: str
    items: tuple[str, ...] = ()
    markdown: bool = False


def plain_blocks(game: Game, kind: Kind) -> str:
    columns = _columns(game, kind)

    def block(entry: Entry) -> Iterator[str]:
        yield entry.name if _SIMPLE_NAME.fullmatch(entry.name) else f"Name: {' '.join(entry.name.split())}"
        stats = list(_stats(game, entry, columns))
        if entry.id != slug(entry.name) or not stats:
            yield f"Id: {entry.id}"
        for stat in stats:
            first, *rest = stat.text.split("\n")
            # Forum markup is taken off a line that has a label, and kept in one that is indented.
            first, *rest = ["", first, *rest] if re.search(r"\[[/*\w]", first) else [first, *rest]
            yield f"{stat.label}: {first}".rstrip()
            yield from (f"  {line}".rstrip() for line in rest)
            yield from (f"- {item}" for item in stat.items)

    return _post(game, kind, lambda name: "\n".join(("-" * 20, name, "-" * 20)), block)


def markdown_blocks(game: Game, kind: Kind) -> str:
    columns = _columns(game, kind, posted=True)

    def literal(text: str) -> str:
        return re.sub(r"[\\`*_\[\]<>#|~]", r"\\\g<0>", text)

    def block(entry: Entry) -> Iterator[str]:
        yield f"### {literal(entry.name)}\n"
        for stat in _stats(game, entry, columns):
            text = stat.text if stat.markdown else literal(stat.text)
            yield f"- **{literal(stat.label)}:** {text}".replace("\n", "\n  ").rstrip()
            yield from (f"  - {literal(item)}" for item in stat.items)

    return _post(game, kind, lambda name: f"## {literal(name)}", block)


def bbcode_blocks(game: Game, kind: Kind) -> str:
    columns = _columns(game, kind, posted=True)

    def literal(text: str) -> str:
        # Forums share no escape, but none takes a bracket before a zero-width space for a tag.
        return re.sub(r"\[(?=[/*A-Za-z])", "[\u200b", text)

    def block(entry: Entry) -> Iterator[str]:
        yield f"[b][u]{literal(entry.name)}[/u][/b]"
        for stat in _stats(game, entry, columns):
            text = literal(stat.text)
            if stat.markdown:
                text = re.sub(r"\*([^*\n]+)\*", r"[i]\1[/i]", re.sub(r"\*\*([^*\n]+)\*\*", r"[b]\1[/b]", text))
            yield f"[b]{literal(stat.label)}:[/b] {text}".rstrip()
            if stat.items:
                yield "\n".join(("[list]", *(f"[*]{literal(item)}" for item in stat.items), "[/list]"))

    return _post(game, kind, lambda name: f"[center][b]{literal(name)}[/b][/center]", block)


STYLES = {".txt": plain_blocks, ".md": markdown_blocks, ".bbcode": bbcode_blocks}


def _post(game: Game, kind: Kind, heading: Callable[[str], str], block: Callable[[Entry], Iterator[str]]) -> str:
    """Entries of no one faction come first, so that they stand under no heading."""
    order = {faction: at for at, faction in enumerate(game.with_role("faction"))}

    def side(entry: Entry) -> int:
        return order[entry.factions[0]] if len(entry.factions) == 1 else -1

    paragraphs = []
    for at, entries in groupby(sorted(game.by_kind[kind.id], key=side), side):
        paragraphs += [heading([*order][at].name)] if at >= 0 else []
        paragraphs += ["\n".join(block(entry)).rstrip() for entry in entries]
    return "\n\n".join(paragraphs) + "\n"


def _columns(game: Game, kind: Kind, posted: bool = False) -> list[tuple[str, Target]]:
    """The fields, then the entry's own keys. What is only `posted` leaves out all that a reader has no use for."""
    keys = ("id", "name", *(_UNPOSTED if posted else ()))
    hidden = [field.id for field in kind.fields.values() if field.hidden and posted]
    kept = (
        (label, t) for label, t in targets(game, kind).items() if not (t.part or t.key in keys or t.field in hidden)
    )
    return sorted(kept, key=lambda pair: bool(pair[1].key))


def _stats(game: Game, entry: Entry, columns: list[tuple[str, Target]]) -> Iterator[_Stat]:
    for label, target in columns:
        if target.key:
            if text := key_text(entry, target.key):
                yield _Stat(label, text, markdown=target.key == "text")
            continue
        field, value = entry.kind.fields[target.field], entry.stats[target.field]
        if (data := written(game, field, value)) is None or (value is False and not field.default):
            continue
        text = shown(value, field).replace("\u00a0", " ") if field.type in NUMERIC else cell_text(field, data)
        if field.type == "grid" and isinstance(value, dict):
            yield _Stat(label, "", tuple(f"{name}: {shown(value[name], field)}" for name in data))
        elif field.type in ("table", "rows") or (field.many and "\n" in text):
            yield _Stat(label, "", tuple(text.split("\n")))
        else:
            yield _Stat(label, text, markdown=field.type == "prose")
