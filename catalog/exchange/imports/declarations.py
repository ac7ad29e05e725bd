"""Works out which kind a listing is of, and declares what the game lacks to hold it."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import PurePath
from typing import Any

from catalog.engine.numbers import parse_number, show_number
from catalog.exchange.cells import Unreadable, names_in, plain_figures
from catalog.exchange.columns import NEW, Column, matched
from catalog.exchange.headings import squeezed, usual_meaning
from catalog.exchange.imports.model import Declaration, Sheet
from catalog.exchange.listings import Listing
from catalog.packs.games import Game
from catalog.packs.layers import RESERVED
from catalog.packs.model import Kind
from catalog.packs.schemas import FLAGS
from catalog.packs.words import capitalised, field_id, slug

_UNIT = "Unit"
_LONGEST_TEXT = 40
_MOST_CHOICES = 30
_MEASURE = re.compile(r"(?P<prefix>[A-Za-z$£€]?)(?P<figures>\d[\d.,]*) ?(?P<unit>[+\"″”'%°$£€]|[A-Za-z]{1,4}|)")


def kind_for(game: Game, listing: Listing, wanted: str, mapping: Mapping[str, str]) -> Kind | Declaration:
    """The kind that was asked for, else the one that fits best, else a new one."""
    if wanted:
        known = game.named("kind", wanted)
        return game.kinds[known] if known else _new_kind(game, wanted)
    hint = game.named("kind", listing.title or PurePath(listing.file).stem)

    def fit(kind: Kind) -> tuple[int, int, bool, bool]:
        columns = [column for column in matched(game, kind, listing, mapping) if column.target]
        naming = [c.index for c in columns if c.target and c.target.key in ("id", "name")]
        known = sum(bool(game.named(kind.id, text)) for index in naming for text in listing.texts(index)[:50])
        count = sum(column.how != "position" for column in columns)
        return count, known, kind.id == hint, kind.role == "unit"

    fits = {kind: fit(kind) for kind in game.kinds.values()}
    best = max(fits, key=fits.__getitem__, default=None)
    if best and (fits[best][1] or fits[best][2] or fits[best][0] * 3 > len(listing.headings) * 2):
        return best
    if not any(kind.role == "unit" for kind in fits):
        return _new_kind(game, _UNIT)
    return _new_kind(game, listing.title) if best is None or (listing.title and not hint) else best


def new_fields(game: Game, sheet: Sheet, columns: list[Column], mapping: Mapping[str, str]) -> Iterator[Declaration]:
    """A field for each of `columns`, after any currency or kind that it needs."""
    kind, taken = sheet.kind, set(sheet.kind.fields)
    meanings = {field.type for field in kind.fields.values()} | {"faction" for _ in _side_links(game, kind)}
    for column in columns:
        word = mapping.get(squeezed(column.heading), NEW)
        label = (column.heading if squeezed(word) == NEW else word)[:60]
        texts = [text for text in sheet.listing.texts(column.index) if text not in ("-", "–", "—")]
        data: dict[str, Any] = {"label": label, **_typed(label, texts, meanings, kind)}
        if field_id(label) in taken or not re.fullmatch(r"(?!base$)[^\W\d]\w*", field_id(label)):
            data["id"] = next(name for n in range(1, len(taken) + 2) if (name := f"field_{n}") not in taken)
        taken.add(data.get("id", field_id(label)))
        if data.get("type") == "cost":
            meanings.add("cost")
            if not game.named("currency", label):
                yield Declaration("currencies", {"name": label.lower()}, f"New currency: {label.lower()}.")
        elif "to" in data:
            meanings.add("faction")
            sides = [side.id for side in game.kinds.values() if side.role == "faction"]
            data["to"] = sides[0] if sides else slug(label)
            if not sides:
                side = {"name": capitalised(label.lower()), "role": "faction"}
                yield Declaration("kinds", side, f"New kind: {side['name']}.")
        type = data.get("type", "link" if "to" in data else "choice" if "choices" in data else "text")
        yield Declaration("fields", data, f"New field of {kind.name}: {label} ({type}).", kind)


def new_choices(sheet: Sheet) -> Iterator[Declaration]:
    """Each choice field again, with what the sheet has that it does not."""
    for column in sheet.columns:
        field = sheet.kind.fields.get(column.target.field) if column.target else None
        if field and field.type == "choice":
            known = {slug(word) for choice in field.choices for word in (choice.name, *choice.aliases)}
            texts = (text for text in sheet.listing.texts(column.index) if slug(text) not in known)
            names = (name for text in texts for name in (names_in(text) if field.many else [text]))
            if added := [name for name in _distinct(list(names)) if slug(name) not in known]:
                data = {**field.spot.value, "choices": [*field.spot.value["choices"], *added]}
                yield Declaration("fields", data, f"New choices of {field.label}: {', '.join(added)}.", sheet.kind)


def _new_kind(game: Game, word: str) -> Declaration:
    name = capitalised(word.strip()[:60])
    data = {"name": name, "role": "reference" if any(k.role == "unit" for k in game.kinds.values()) else "unit"}
    if name.endswith("s") and not name.endswith("ss"):
        data |= {"name": name[:-3] + "y" if name.endswith("ies") else name[:-1] or name, "plural": name}
    if slug(data["name"]) in (*RESERVED, *game.kinds) or not re.fullmatch(r"\w[\w-]*", slug(data["name"])):
        data["id"] = f"kind-{len(game.kinds) + 1}"
    return Declaration("kinds", data, f"New kind: {data['name']}.")


def _side_links(game: Game, kind: Kind) -> list[str]:
    return [f.id for f in kind.fields.values() if f.type == "link" and game.kinds[f.to].role == "faction"]


def _distinct(texts: list[str]) -> list[str]:
    spellings: dict[str, str] = {}
    for text in texts:
        spellings.setdefault(slug(text), text)
    return [text for text in spellings.values() if any(map(str.isalnum, text))]


def _is_number(text: str) -> bool:
    """Only if it would print as it was typed: `+1`, `007` and `1/2` stay text."""
    try:
        figures = plain_figures(text)
    except Unreadable:
        return True
    bare = figures.rstrip("0").rstrip(".") if "." in figures else figures
    return (number := parse_number(figures)) is not None and show_number(number) == bare


def _affixes(texts: list[str]) -> dict[str, str]:
    """The prefix and unit of a column such as `4+`, `6"` or `D8`, if every value is a number with the same ones."""
    found = [match for text in set(texts) if (match := _MEASURE.fullmatch(text)) and _is_number(match["figures"])]
    if len(found) < len(set(texts)) or len({match.group("prefix", "unit") for match in found}) != 1:
        return {}
    return {key: found[0][key] for key in ("prefix", "unit") if found[0][key]}


def _typed(label: str, texts: list[str], taken: set[str], kind: Kind) -> dict[str, Any]:
    meaning = usual_meaning(re.sub(r"\s*\(.*\)", "", label))
    meaning = "" if meaning in taken else meaning
    affixes = _affixes(texts)
    numbers = len(texts) if affixes else sum(map(cache(_is_number), texts))
    short = all(len(text) <= _LONGEST_TEXT and "\n" not in text for text in texts)
    # A price with a slip in it is still a price, and the slip is then a fault and not text.
    if meaning in ("cost", "limit") and numbers * 2 >= len(texts):
        return {"type": meaning if meaning == "cost" or kind.role == "unit" else "number", **affixes}
    if texts and numbers == len(texts):
        return {"type": "number", **affixes}
    if texts and all(text.lower() in FLAGS for text in texts):
        return {"type": "flag"}
    several = {"many": True} if any(len(names_in(text)) > 1 for text in texts) else {}
    if meaning == "faction" and short and kind.role != "faction":
        return {"to": "", **several}
    choices = _distinct([name for text in texts for name in names_in(text)])
    if meaning == "group" and short and 0 < len(choices) <= _MOST_CHOICES:
        return {"choices": choices, **several}
    return {} if short else {"type": "prose"}
