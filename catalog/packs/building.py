"""Fills a game's content from its layers: first every name, then everything that refers to one."""

import re
from collections.abc import Iterator

from catalog.engine.numbers import Number
from catalog.engine.values import Value, listed
from catalog.packs.fields import declared_fields
from catalog.packs.layers import Item
from catalog.packs.model import Allowance, Art, Content, Currency, Entry, Field, Format, Kind, Switch
from catalog.packs.spots import Fault, Spot, recorded
from catalog.packs.values import read_fields, read_number, read_value
from catalog.packs.vocabulary import Term
from catalog.packs.words import joined, slug

_SO_MUCH = re.compile(r"(?:([\d.,/]+)\s+)?(.+)", re.DOTALL)
_PLAYABLE = ("unit", "option")
_ROLES = {"allies": ("faction",), "parts": ("unit",), "unique": _PLAYABLE, "buyable": _PLAYABLE, "when": _PLAYABLE}


def fill(content: Content) -> None:
    layers = content.layers
    for item in layers.items.values():
        _name(content, item)
    for item in layers.group("currency"):
        name = item.get("name")
        content.currencies[item.id] = Currency(
            item.id, name, item.get("short", name), item.get("icon", ""), item.get("hidden", False)
        )
    for item in layers.group("kind"):
        fields = declared_fields(content, (spot for _, spot in item.keyed))
        content.kinds[item.id] = Kind(
            item.id, item.get("name"), _plural(item), item.get("role", "reference"), fields, item
        )
        content.by_kind[item.id] = []
    packs = {pack.id: pack for pack in layers.packs}
    for item in layers.items.values():
        if item.group in content.kinds and not item.removed:
            entry = Entry(
                item.ref, item.id, content.kinds[item.group], item.get("name"), packs[item.spot.origin.pack], item
            )
            content.entries[item.ref] = entry
            content.by_kind[item.group].append(entry)
            if art := item.keys.get("art"):
                image = packs[art.origin.pack].images.get(art.main("file").value)
                across, down = art.get("focus", (50, 50))
                entry.art = Art(image, (across or 0, down or 0), art.get("credit", "")) if image else None
    for kind in content.kinds.values():
        _check_role(kind.item, kind)
        _set_defaults(content, list(kind.fields.values()))
    for entry in content.entries.values():
        _read_entry(content, entry)
    for item in layers.group("format") or [Item("format", "standard", layers.roots[-1].at("formats"))]:
        content.formats[item.id] = _format(content, item)


def so_much(spot: Spot) -> tuple[Number, str]:
    """Splits `500 gold` or `2 Spearmen`; a word alone is one of it."""
    match = _SO_MUCH.fullmatch(str(spot.value))
    assert match is not None
    amount = read_number(spot, text=match[1]) if match[1] else 1
    if amount <= 0:
        raise Fault(spot, f'"{spot.value}" needs an amount above 0.')
    return amount, match[2]


def value_tags(content: Content, field: Field, value: Value) -> Iterator[str]:
    """What a value makes its owner count as: a flag that is set, a choice, a faction, a linked reference."""
    if field.type == "flag" and value:
        yield f"flag/{field.id}"
    elif field.type == "choice":
        yield from (choice.tag for choice in field.choices if choice.name in listed(value))
    elif field.type == "link" and content.kinds[field.to].role in ("faction", "reference"):
        yield from (entry.ref for entry in content.mentioned(value))


def _plural(kind: Item) -> str:
    return str(kind.get("plural", f"{kind.get('name')}s"))


def _name(content: Content, item: Item) -> None:
    name = _plural(item) if item.group == "kind" else item.get("name")
    content.vocabulary.add(Term(item.ref, name, item.spot.origin.pack, item.removed), (name, *item.names))
    for spot in item.each("tags"):
        content.vocabulary.add(Term(f"tag/{slug(spot.value)}", spot.value, spot.origin.pack), ())
    for change in item.each("changes"):
        if tag := change.get("tag"):
            content.vocabulary.add(Term(f"tag/{slug(tag)}", tag, change.origin.pack), ())
    for spot in item.each("switches"):
        switch = _switch(spot)
        content.vocabulary.add(Term(f"switch/{switch.id}", switch.name, spot.origin.pack), (switch.name,))


def _set_defaults(content: Content, fields: list[Field]) -> None:
    for field in fields:
        _set_defaults(content, list(field.columns.values()))
        with recorded():
            default = read_value(content, field, field.spot.at("default"))
            field.default = False if default is None and field.type == "flag" else default


def _check_role(item: Item, kind: Kind) -> None:
    for key, roles in _ROLES.items():
        if key in item.keys and kind.role not in roles:
            item.at(key).complain(
                f'"{key}" has no effect here: it is for the role {joined(roles, "or")}, and {kind.name} is {kind.role}.'
            )


def _read_entry(content: Content, entry: Entry) -> None:
    _check_role(entry.item, entry.kind)
    fields = entry.kind.fields
    entry.stats = stats = read_fields(content, fields, entry.item.keyed, entry.item.spot)
    tags = [tag for field in fields.values() if stats[field.id] for tag in value_tags(content, field, stats[field.id])]
    entry.factions = tuple(
        other for tag in tags if (other := content.entries.get(tag)) and other.kind.role == "faction"
    )
    free = (f"tag/{slug(spot.value)}" for spot in entry.item.each("tags"))
    entry.tags = frozenset((entry.ref, f"kind/{entry.kind.id}", *tags, *free))
    for spot in entry.item.each("brings"):
        with recorded():
            term = content.vocabulary.find(spot.main("unit"), *content.kinds_with("unit"), what="unit")
            if term.tag in content.entries:
                entry.brings += ((content.entries[term.tag], spot.get("count", 1)),)


def _switch(spot: Spot) -> Switch:
    return Switch(slug(spot.get("id") or spot.get("name")), spot.get("name"), spot.get("text", ""))


def _format(content: Content, item: Item) -> Format:
    limits = {}
    for word, spot in item.keyed:
        with recorded():
            limits[content.vocabulary.find(spot, "currency", word=word).id] = _allowance(content, spot)
    for currency, allowance in limits.items():
        if allowance.follows and limits.get(allowance.follows.id, Allowance()).follows:
            item.spot.complain(f"The {currency} limit follows a limit that itself follows one, which may be a cycle.")
    return Format(
        id=item.id,
        name=item.get("name", "Standard"),
        text=item.get("text", ""),
        one_faction=item.get("factions", "one") == "one" and bool(content.with_role("faction")),
        limits={currency: limits[currency] for currency in content.currencies if currency in limits},
        switches=tuple(map(_switch, item.each("switches"))),
        item=item,
    )


def _allowance(content: Content, spot: Spot) -> Allowance:
    if per := spot.at("per"):
        spot.refuse(("default", "fixed"), 'cannot be given with "per", as this limit follows the other one.')
        step, word = so_much(per)
        follows = content.currencies[content.vocabulary.find(per, "currency", word=word).id]
        return Allowance(None, True, follows, read_number(spot.at("amount")) if spot.at("amount") else 1, step)
    spot.refuse(("amount",), 'needs "per" beside it. For a plain limit, write "default".')
    default = spot.main("default")
    if default and read_number(default) < 0:
        raise Fault(default, "A limit cannot be below 0. For no limit, leave the currency out.")
    if spot.get("fixed") and not default:
        raise Fault(spot, 'A fixed limit needs its "default".')
    return Allowance(read_number(default) if default else None, spot.get("fixed", False))
