"""Writes an army as a list to paste into a chat or a forum. `read_list` reads it back as the same army."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from catalog.describing import costs_text, totals_text
from catalog.engine.links import Menu
from catalog.exchange.lists.building import IN_ALL, force_menu
from catalog.exchange.lists.lines import Choice, LineReader
from catalog.exchange.lists.markup import escaped
from catalog.exchange.lists.reading import DIGEST_SHOWN
from catalog.packs.armies import Army
from catalog.packs.compiler import PART
from catalog.packs.games import Game
from catalog.packs.problems import BadInput, quoted, suggestion
from catalog.packs.rosters import Document


@dataclass(frozen=True, slots=True)
class Style:
    """`marks` and `coded` say what must be escaped: see `escaped`."""

    id: str
    label: str
    extension: str
    title: str
    strong: str
    marks: str
    coded: str = ""

    def words(self, text: object) -> str:
        return escaped(str(text), self.marks, self.coded)


_READ = '"*`{'
STYLES = (
    Style("plain", "Plain text", ".txt", "{}", "{}", _READ + "[]"),
    # A backslash does not stop a chat from calling everyone.
    Style("markdown", "Markdown", ".md", "## {}", "**{}**", _READ + "[]_~|<>&", r"@(?=everyone|here|[!&]?\d)"),
    Style("bbcode", "BBCode", ".bbcode", "[b][u]{}[/u][/b]", "[b]{}[/b]", _READ, r"\["),
)


@dataclass(frozen=True, slots=True)
class _Item:
    text: str
    inner: Sequence[_Item] = ()


def style_named(word: str) -> Style:
    """By its id or its extension."""
    for style in STYLES:
        if word.lower() in (style.id, style.extension):
            return style
    raise BadInput(f"There is no style {quoted(word)}.{suggestion(word, (style.id for style in STYLES))}")


def write_list(army: Army, style: Style) -> str:
    """Totals and the verdict are for people: reading a list works them out again."""
    if not army.game.imported and (army.document.get("forces") or army.document.get("subforces")):
        raise BadInput(f"An army in {army.game.pack.name} has only one force, and this has more. Save it as YAML.")
    # The title could otherwise pass for a bullet, a heading or a detail.
    title = re.sub(r"^[-+#=>_~]|(?<=^[0-9])[.)]|(?<=[0-9]{2})[.)](?= )|:", r"\\\g<0>", style.words(army.name))
    title = re.sub(r"^[–—─•◦▪·]", lambda found: f"\\u{ord(found[0]):04x}", title)
    total = f"Total: {style.words(totals_text(army))} ({army.verdict.value})"
    noted = army.document.get("notes")
    notes = [f"Note: {style.words(line)}" for line in noted.split("\n")] if noted else []
    end = "  " if style.id == "markdown" else ""
    blocks = (
        [style.title.format(title), *(detail + end for detail in _details(army, style))],
        *_forces(army, style, army.document, ""),
        [line + end for line in (style.strong.format(total), *notes)],
    )
    return "\n\n".join("\n".join(block).rstrip() for block in blocks if block) + "\n"


def _forces(army: Army, style: Style, force: Document, path: str) -> Iterator[list[str]]:
    """The lines of a force, then those of each force within it or, for the first, beside it."""
    reader, menu, prefix = LineReader(army.game), force_menu(army, path), path and f"{path}/"
    costs = {line.path: costs_text(army.game, line.costs) for line in army.lines}
    units = enumerate(force["units"])
    items = [_item(reader, style, menu, unit, "unit", costs[f"{prefix}units/{at}"]) for at, unit in units]
    if options := _options(reader, style, menu, force):
        items.append(_Item("Army options:", options))
    if path:
        placed = army.placed_at(path)
        kind = placed.definition.name if placed and "sub" in path else _format(army.game, force["format"])
        about = (kind, _faction(army.game, force.get("faction", "")), force.get("title", ""))
        label = f"{'sub' * path.count('sub')}force".capitalize()
        said = "; ".join(style.words(word).replace(";", "\\;") for word in about).removesuffix("; ")
        yield [style.strong.format(f"{label}: {said}")]
    yield list(_listed(style, items, 0))
    for key in ("subforces", "forces"):
        for at, inner in enumerate(force.get(key, ())):
            yield from _forces(army, style, inner, f"{prefix}{key}/{at}")


def _format(game: Game, word: str) -> str:
    """Its name, unless that would be read as another."""
    return name if word in game.formats and game.named("format", name := game.formats[word].name) == word else word


def _faction(game: Game, word: str) -> str:
    name = game.entries[word].name if word in game.entries else word
    meant = (game.entries.get(term.tag) for term in game.vocabulary.meanings(name))
    return name if sum(1 for entry in meant if entry and entry.kind.role == "faction") == 1 else word


def _details(army: Army, style: Style) -> Iterator[str]:
    game, document = army.game, army.document
    yield f"Game: {style.words(game.pack.name)} ({style.words(game.pack.id)} {game.pack.digest[:DIGEST_SHOWN]})"
    if (format := document["format"]) not in game.formats or len(game.formats) > 1:
        yield f"Format: {style.words(_format(game, format))}"
    if "faction" in document:
        yield f"Faction: {style.words(_faction(game, document['faction']))}"
    names = {key: currency.name for key, currency in game.currencies.items()}
    for key, limit in document.get("limits", {}).items():
        if limit is not None:
            yield f"Limit: {style.words(limit)} {style.words(names.get(key, key))}"
    switches = {switch.id: switch.name for switch in army.format.switches}
    yield from (f"With: {style.words(switches.get(word, word))}" for word in document.get("with", ()))
    if document.get("seed") is not None:
        yield f"Seed: {document['seed']}"
    if document.get("exact"):
        yield "Exact: every option is listed"


def _item(reader: LineReader, style: Style, menu: Menu | None, choice: Document, key: str, price: str = "") -> _Item:
    word, count, name = choice[key], choice.get("count", 1), choice.get("name", "") if key == "unit" else ""
    known = menu is not None and word in menu.offers
    before = f"{count}x " if key == "unit" or count != 1 else ""
    after = (f' "{style.words(name)}"' if name else "") + (
        f" ({price})" if price and style.words(price) == price else ""
    )
    shown = f'"{style.words(word)}"'
    if menu and known:
        shown = style.words(menu.offers[word].definition.name)
        meant = Choice(word, True, count if before else None, name)
        if not before and not re.match(r"[^\W\d_][^:]*$", shown):
            before, meant = "1x ", Choice(word, True, 1)
        if reader.choice(menu, before + shown + after) != meant:
            shown += f" {{{style.words(word)}}}"
    after += IN_ALL if choice.get("in_all") else ""
    inner = _options(reader, style, reader.inside(menu, Choice(word, known)), choice)
    if any(choice.get("rolls", ())):
        inner.append(_Item("Rolls: " + ", ".join("-" if roll is None else str(roll) for roll in choice["rolls"])))
    return _Item((style.strong.format(before + shown) if key == "unit" else before + shown) + after, inner)


def _options(reader: LineReader, style: Style, menu: Menu | None, parent: Document) -> list[_Item]:
    given = ({"option": option} if isinstance(option, str) else option for option in parent.get("options", ()))
    return [
        _item(reader, style, menu, option, "option")
        for option in given
        if option.get("options") or not option["option"].startswith(PART)
    ]


def _listed(style: Style, items: Sequence[_Item], depth: int) -> Iterator[str]:
    tagged = style.id == "bbcode" and items
    bullet = {"markdown": "  " * depth + "- ", "bbcode": "[*]"}.get(style.id, depth and f"  {'+' * depth} ")
    yield from ["[list]"] if tagged else ()
    for item in items:
        yield f"{bullet or ''}{item.text}"
        yield from _listed(style, item.inner, depth + 1)
    yield from ["[/list]"] if tagged else ()
