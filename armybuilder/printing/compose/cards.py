"""One entry's card."""

from collections.abc import Iterator

from armybuilder.printing.compose.layouts import BadgeSpec, Layout, layout_of
from armybuilder.printing.compose.tables import cell, table_of
from armybuilder.printing.compose.texts import as_markdown
from armybuilder.printing.content import DEFAULT_COLOUR, Art, Back, Badge, Card, Mark, Passage, Stat
from catalog.engine.numbers import Unknown
from catalog.engine.values import Ref, Stats, is_blank, listed
from catalog.packs.display import shown
from catalog.packs.games import Game
from catalog.packs.model import Entry, Field


def entry_card(game: Game, entry: Entry, stats: Stats | None = None, before: Stats | None = None) -> Card:
    """With `stats`, the card shows those, and marks where they differ from the entry's own, or from `before`."""
    own = {**game.profile(entry), **(before or {})}
    stats = stats or own
    layout = layout_of(game, entry.kind, entry)
    faction = entry.factions[0] if entry.factions else None
    packs = {pack.id: pack for pack in game.layers.packs}
    source = max(
        (packs[spot.origin.pack] for spot in (entry.item.spot, *(spot for _, spot in entry.item.keyed))),
        key=lambda pack: len(pack.layers),
    )
    credits = (
        entry.item.get("credit") or (faction and faction.item.get("credit")),
        source.get("credit"),
        entry.art and entry.art.credit,
    )
    badges = [badge for badge in layout.badges if _worth_showing(game, entry, badge.field, stats)]
    subtitle = [said for field in layout.subtitle if (said := _said(field, stats))]
    if entry.kind.role != "unit" or not subtitle:
        subtitle.insert(0, entry.kind.name)
    cells = [(field, cell(field, stats[field.id], own[field.id])) for field in layout.stats]
    return Card(
        title=entry.name,
        subtitle=" · ".join(dict.fromkeys(subtitle)),
        badges=tuple(_badge(game, badge, stats) for badge in badges if _applies(badge, stats)),
        marks=tuple(_mark(m, stats) for m in layout.marks if _applies(m, stats) and _said(m.field, stats)),
        stats=tuple(Stat(field.short, value.text, field.icon, value.changed) for field, value in cells),
        tables=tuple(filter(None, (table_of(game, spec, stats, own) for spec in layout.tables))),
        passages=tuple(_passages(game, entry, layout, stats)),
        colour=game.look(entry, "colour") or DEFAULT_COLOUR,
        emblem=emblem_of(game, entry),
        theme=layout.theme,
        layout=layout.style,
        art=Art(entry.art.content, (entry.art.focus[0] / 100, entry.art.focus[1] / 100)) if entry.art else None,
        stamp=f"{source.name} ({source.version})",
        credit=" · ".join(dict.fromkeys(str(credit) for credit in credits if credit)),
        homebrew=source.homebrew,
        back=Back(faction.name if faction else entry.kind.name, game.layers.packs[0].name, game.look(faction, "icon")),
    )


def emblem_of(game: Game, entry: Entry) -> str:
    """The entry's own icon, else that of the value which its layout names, else its faction's or the pack's."""
    icons = [entry.item.get("icon")]
    if field := layout_of(game, entry.kind, entry).emblem:
        value = entry.stats[field.id]
        icons += [choice.icon for name in listed(value) for choice in field.choices if choice.name == name]
        icons += [linked.item.get("icon") for linked in game.mentioned(value)]
    return next(filter(None, icons), game.look(entry, "icon") or "shield")


def badges_text(card: Card) -> str:
    """What a card's badges and marks say, in a line."""
    said = [f"{badge.label} {badge.value}" for badge in card.badges if badge.value]
    return ", ".join([*said, *(mark.meaning for mark in card.marks)])


def rule_of(game: Game, entry: Entry, heading: str = "") -> Passage:
    """An entry as a run-in paragraph, with the numbers that it has of its own."""
    own = game.profile(entry)
    numbers = [f for f in entry.kind.fields.values() if f.type == "number" and not f.hidden and own[f.id] is not None]
    prose = [shown(own[f.id]) for f in entry.kind.fields.values() if f.type == "prose" and not f.hidden]
    cost = ", ".join(shown(own[f.id], f) if f.unit else f"{f.short} {shown(own[f.id], f)}" for f in numbers)
    return Passage(heading or entry.name, "\n\n".join(filter(None, (entry.text, *prose))), cost)


def _said(field: Field, stats: Stats) -> str:
    return field.label * bool(stats[field.id]) if field.type == "flag" else shown(stats[field.id], field)


def _applies(badge: BadgeSpec, stats: Stats) -> bool:
    try:
        return badge.only_if is None or bool(badge.only_if(stats))
    except Unknown:
        return True


def _worth_showing(game: Game, entry: Entry, field: Field, stats: Stats) -> bool:
    """No cost is no badge. Imported data has every cost type on every entry, and most of them are 0."""
    if field.type != "cost":
        return True
    if entry.imported:
        return bool(stats[field.id]) and not game.currencies[field.currency].hidden
    return stats[field.id] is not None


def _badge(game: Game, badge: BadgeSpec, stats: Stats) -> Badge:
    field = badge.field
    currency = game.currencies.get(field.currency)
    icon = badge.icon or field.icon or (currency.icon if currency else "")
    return Badge(_said(field, stats), field.short, icon, badge.shape, badge.colour)


def _mark(mark: BadgeSpec, stats: Stats) -> Mark:
    icon = mark.icon or mark.field.icon
    said = _said(mark.field, stats)
    if mark.field.type == "flag":
        return Mark("" if icon else said, icon, mark.colour, said)
    return Mark(said, icon, mark.colour, f"{mark.field.short} {said}")


def _passages(game: Game, entry: Entry, layout: Layout, stats: Stats) -> Iterator[Passage]:
    if entry.text:
        yield Passage(text=entry.text)
    for field in layout.text:
        value = stats[field.id]
        if is_blank(value) or value is False:
            continue
        if field.type == "link":
            refs = (ref for ref in listed(value) if isinstance(ref, Ref))
            yield from (rule_of(game, game.entries[ref.id], shown(ref)) for ref in refs)
        elif field.type == "flag":
            yield Passage(field.label, field.help)
        else:
            text = shown(value, field)
            yield Passage(field.label, text if field.type == "prose" else as_markdown(text))
