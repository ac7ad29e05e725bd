"""Which of an entry's fields its card shows, and where."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import get_args

from armybuilder.printing.content import BadgeShape, CardLayout, ThemeName
from armybuilder.printing.icons import icon_names
from catalog.engine.formulas import Formula
from catalog.packs.fields import field_named, read_formula
from catalog.packs.games import Game
from catalog.packs.model import Entry, Field, Kind
from catalog.packs.problems import suggestion
from catalog.packs.spots import Fault, Spot, recorded
from catalog.packs.words import field_id

_PLACES = ("subtitle", "badges", "marks", "stats", "tables", "text")
THEMES: tuple[ThemeName, ...] = get_args(ThemeName)


@dataclass(frozen=True, slots=True)
class BadgeSpec:
    """A field shown as a badge or a mark."""

    field: Field
    shape: BadgeShape = "coin"
    colour: str = ""
    icon: str = ""
    only_if: Formula | None = None


@dataclass(frozen=True, slots=True)
class TableSpec:
    """A table: one rows or table field when `whole` is set, else labelled rows of fields."""

    whole: Field | None = None
    title: str = ""
    columns: tuple[str, ...] = ()
    rows: tuple[tuple[str, tuple[Field, ...]], ...] = ()


@dataclass(slots=True)
class Layout:
    style: CardLayout
    theme: ThemeName
    emblem: Field | None = None
    subtitle: list[Field] = field(default_factory=list)
    badges: list[BadgeSpec] = field(default_factory=list)
    marks: list[BadgeSpec] = field(default_factory=list)
    stats: list[Field] = field(default_factory=list)
    tables: list[TableSpec] = field(default_factory=list)
    text: list[Field] = field(default_factory=list)


def theme_of(game: Game) -> ThemeName:
    theme: ThemeName = game.layers.last("theme").value or "parchment"
    return theme


def layout_of(game: Game, kind: Kind, entry: Entry | None = None) -> Layout:
    """An entry's `card` replaces its kind's, key by key. A field that the layout could not know is placed by type."""
    own = entry if entry and entry.item.get("card") else None
    return game.kept(("layout", kind, own), lambda: _layout(game, kind, own))


def _layout(game: Game, kind: Kind, entry: Entry | None) -> Layout:
    cards = [kind.item.at("card"), *([entry.item.at("card")] if entry else ())]
    keys = {key: spot for card in cards for key, spot in card.items()}

    def each(key: str) -> Iterator[Spot]:
        return keys[key].each() if key in keys else iter(())

    def named(spot: Spot) -> Field:
        used.add((found := field_named(kind.fields, spot.value, spot)).id)
        return found

    used: set[str] = set()
    default: CardLayout = "unit" if kind.role == "unit" else "text"
    layout = Layout(
        next((s.value for s in each("layout")), default), next((s.value for s in each("theme")), theme_of(game))
    )
    for key in _PLACES:
        for spot in each(key):
            with recorded():
                if key in ("badges", "marks"):
                    only_if = read_formula(spot.at("if"), kind.fields) if spot.at("if") else None
                    looks = spot.get("shape", "coin"), spot.get("colour", ""), spot.get("icon", "")
                    getattr(layout, key).append(BadgeSpec(named(spot.main("field")), *looks, only_if))
                elif key != "tables":
                    getattr(layout, key).append(named(spot))
                elif isinstance(spot.value, str):
                    layout.tables.append(_whole(named(spot), spot))
                else:
                    rows = [
                        (r.get("label", ""), tuple(map(named, r.at("fields").each()))) for r in spot.at("rows").each()
                    ]
                    layout.tables.append(
                        TableSpec(None, spot.get("title", ""), spot.at("columns").texts(), tuple(rows))
                    )
    for spot in each("emblem"):
        with recorded():
            layout.emblem = field_named(kind.fields, spot.value, spot)
    known = {pack for key in _PLACES if key in keys for pack in keys[key].origin.sees}
    declarers = {field_id(name): spot.origin.pack for name, spot in reversed(kind.item.keyed)}
    for unplaced in kind.fields.values():
        if not unplaced.hidden and unplaced.id not in used and declarers[unplaced.id] not in known:
            _place(game, kind, layout, unplaced)
    return layout


def lint_layouts(game: Game) -> None:
    """Records fields and icons that cards name but that do not exist."""
    game.kept("layouts linted", lambda: _lint(game))


def _lint(game: Game) -> None:
    for kind in game.kinds.values():
        for entry in (None, *(entry for entry in game.by_kind[kind.id] if entry.item.at("card"))):
            layout_of(game, kind, entry)
    for root in game.layers.roots:
        for spot in _icons(root):
            if spot.value not in icon_names():
                spot.complain(f'There is no icon "{spot.value}".{suggestion(spot.value, icon_names())}', "warning")


def _icons(spot: Spot) -> Iterator[Spot]:
    for key, inner in spot.items():
        if key == "icon" and isinstance(inner.value, str):
            yield inner
        elif key != "fields" or isinstance(inner.value, list):
            yield from _icons(inner)
    for item in spot.each() if isinstance(spot.value, list) else ():
        yield from _icons(item)


def _whole(table: Field, spot: Spot) -> TableSpec:
    if table.type == "grid":
        return TableSpec(title=table.short, rows=(("", (table,)),))
    if table.type not in ("rows", "table"):
        raise Fault(spot, f"{table.label} is not a rows, grid or table field, so it cannot be a table on its own.")
    return TableSpec(whole=table)


def _place(game: Game, kind: Kind, layout: Layout, unplaced: Field) -> None:
    match unplaced.type:
        case "cost":
            layout.badges.append(BadgeSpec(unplaced))
        case "number" | "limit":
            layout.stats.append(unplaced)
        case "grid" | "rows" | "table":
            layout.tables.append(_whole(unplaced, unplaced.spot))
        case "choice":
            layout.subtitle.append(unplaced)
        case "text" if game.imported and unplaced.id == kind.item.get("group_by"):
            layout.subtitle.append(unplaced)
        case "text" if not game.imported and game.holds_stats(kind, unplaced):
            layout.stats.append(unplaced)
        case "link" if not unplaced.many or game.kinds[unplaced.to].role == "faction":
            layout.subtitle.append(unplaced)
        case _:
            layout.text.append(unplaced)
