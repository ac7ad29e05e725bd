"""Reads a field's value as people type it."""

import re
from collections.abc import Callable, Iterable, Mapping

from catalog.engine.dice import outcomes
from catalog.engine.numbers import Number, parse_number
from catalog.engine.values import Ref, Value, is_blank
from catalog.packs.fields import field_named
from catalog.packs.model import Content, Field
from catalog.packs.problems import quoted, suggestion
from catalog.packs.schemas import FLAGS
from catalog.packs.spots import Fault, Spot
from catalog.packs.words import joined, slug

_DASHES = ("", "-", "–", "—")
_LOOKALIKES = str.maketrans("OoIl", "0011")
_RATED = re.compile(r"(.*\S)\s+([+-]?\d+(?:/\d+)?)")
_RANGE = re.compile(r"(\d{1,4})(?:\s*[-–]\s*(\d{1,4}))?")


def read_fields(
    content: Content, fields: Mapping[str, Field], given: Iterable[tuple[str, Spot]], owner: Spot
) -> dict[str, Value]:
    """Every field's value or default. A faulty one is reported and left at its default."""
    values = {field.id: field.default for field in fields.values()}
    seen: dict[str, Spot] = {}
    faulty = set()
    for word, spot in given:
        try:
            field = field_named(fields, word, spot)
            if field.formula:
                raise Fault(spot, f"{field.label} is worked out by a formula, so it cannot be given.")
            if field.id in seen and seen[field.id].origin is spot.origin and seen[field.id].path[:-1] == spot.path[:-1]:
                raise Fault(spot, f"{field.label} is given twice. Keep one.")
            seen[field.id] = spot
            faulty.add(field.id)
            value = read_value(content, field, spot)
            values[field.id] = field.default if value is None else value
            faulty.discard(field.id)
        except Fault as fault:
            fault.record()
    for field in fields.values():
        if field.required and is_blank(values[field.id]) and field.id not in faulty:
            owner.complain(f"{owner.get('name', 'This row')} needs a value for {field.label}.")
    return values


def read_value(content: Content, field: Field, spot: Spot) -> Value:
    if not spot or spot.value in _DASHES:
        return () if field.many or field.type == "rows" else None
    match field.type:
        case "text" | "prose":
            return _text(field, spot)
        case "number" | "cost":
            return read_number(spot, field)
        case "limit":
            if not isinstance(most := read_number(spot, field), int) or most < 0:
                raise Fault(spot, f'{field.label} should be a whole number, or blank for no limit, not "{spot.value}".')
            return most
        case "flag":
            if (flag := FLAGS.get(_text(field, spot).lower())) is None:
                raise Fault(spot, f'{field.label} should be true or false, not "{spot.value}".')
            return flag
        case "choice":
            return _several(field, spot, lambda item, word: _choice(field, item, word))
        case "link":
            return _several(field, spot, lambda item, word: _link(content, field, item, word))
        case "grid":
            return _grid(content, field, spot)
        case "rows":
            if any(not isinstance(row.value, dict) for row in spot.each()):
                raise Fault(spot, f"Each row of {field.label} should give {joined(field.columns)} by name.")
            return tuple(read_fields(content, field.columns, row.items(), row) for row in spot.each())
        case "table":
            return _table(content, field, spot)


def read_number(spot: Spot, field: Field | None = None, text: str | None = None) -> Number:
    text = str(spot.value) if text is None else text
    bare = text
    if field and field.prefix and bare.lower().startswith(field.prefix.lower()):
        bare = bare[len(field.prefix) :]
    if field and field.unit and bare.lower().endswith(field.unit.lower()):
        bare = bare[: -len(field.unit)]
    if (number := parse_number(bare.strip().replace("−", "-"))) is not None:
        return number
    guesses = [bare.translate(_LOOKALIKES), bare.replace(" ", ""), bare.replace(",", ".")]
    if re.fullmatch(r"\d{1,3}(,\d{3})+", bare):
        guesses.insert(0, bare.replace(",", ""))
    guess = next((guess for guess in guesses if parse_number(guess) is not None), None)
    shown = quoted(text) if isinstance(spot.value, str) else "a list"
    label = f"{field.label}: " if field else ""
    raise Fault(spot, f"{label}{shown} is not a number.{f' Did you mean {guess}?' if guess else ''}")


def rolls_of(label: str) -> range:
    """The rolls that a table's row stands for: `4` or `1-3`."""
    match = _RANGE.fullmatch(label.strip())
    return range(int(match[1]), int(match[2] or match[1]) + 1) if match else range(0)


def _text(field: Field, spot: Spot) -> str:
    if not isinstance(spot.value, str):
        raise Fault(spot, f'{field.label} should be one piece of text. Put it in quotes if it has ": " or brackets.')
    return spot.value


def _several[T](field: Field, spot: Spot, read: Callable[[Spot, str], T | None]) -> tuple[T, ...] | T | None:
    found = []
    for item in spot.each():
        try:
            found.append(read(item, _text(field, item)))
        except Fault:
            if not isinstance(item.value, str) or not re.search("[,;]", item.value):
                raise
            found += [read(item, word.strip()) for word in re.split("[,;]", item.value) if word.strip()]
    kept = tuple(dict.fromkeys(item for item in found if item is not None))
    if len(kept) > 1 and not field.many:
        raise Fault(spot, f"{field.label} takes one value, not {len(kept)}.")
    return kept if field.many else next(iter(kept), None)


def _choice(field: Field, spot: Spot, word: str) -> str:
    wanted = slug(word)
    for choice in field.choices:
        if wanted == slug(choice.name) or wanted in map(slug, choice.aliases):
            return choice.name
    raise Fault(spot, f'{field.label} cannot be "{word}".', lambda: suggestion(word, (c.name for c in field.choices)))


def _link(content: Content, field: Field, spot: Spot, word: str) -> Ref | None:
    rating = None
    if field.rated and (match := _RATED.fullmatch(word)) and not content.named(field.to, word):
        word, rating = match[1], parse_number(match[2])
    term = content.vocabulary.find(spot, field.to, word=word)
    return None if term.removed else Ref(term.tag, term.name, rating)


def _grid(content: Content, field: Field, spot: Spot) -> Value:
    names = [entry.name for entry in content.by_kind[field.to]]
    cells: dict[str, Value] = dict.fromkeys(names)
    if isinstance(spot.value, dict):
        given = [(content.vocabulary.find(cell, field.to, word=key).name, cell) for key, cell in spot.items()]
    else:
        declared = content.layers.groups.get(field.to, {}).values()
        heads = [item.get("name") for item in declared if item.spot.origin.pack in spot.origin.sees]
        if not isinstance(spot.value, list) or len(spot.value) != len(heads):
            raise Fault(spot, f"{field.label} needs {len(heads)} numbers, one each for {joined(heads)}.")
        given = [(heads[int(cell.path[-1])], cell) for cell in spot.each()]
    for name, cell in given:
        if name in cells and cell and cell.value not in _DASHES:
            cells[name] = read_number(cell, field)
    return cells


def _table(content: Content, field: Field, spot: Spot) -> Value:
    """Rows by the rolls that they stand for. Every roll must have exactly one."""
    assert field.dice is not None
    possible = list(outcomes(field.dice))
    if isinstance(spot.value, list) and len(spot.value) > len(possible):
        raise Fault(
            spot, f"{field.label} has {len(spot.value)} rows, but {field.dice.name} has {len(possible)} results."
        )
    rows = list(spot.items()) or [(str(possible[int(row.path[-1])]), row) for row in spot.each() if row is not spot]
    covered: dict[int, str] = {}
    for label, row in rows:
        rolls = rolls_of(label)
        if not rolls or rolls[0] not in possible or rolls[-1] not in possible:
            raise Fault(row, f'"{label}" cannot be rolled on {field.dice.name}. Write a roll, or a range such as 1-3.')
        for roll in rolls:
            if covered.setdefault(roll, label) != label:
                raise Fault(row, f'{field.label}: a roll of {roll} is in both "{covered[roll]}" and "{label}".')
    if gaps := [str(roll) for roll in possible if roll not in covered]:
        raise Fault(spot, f"{field.label} has no row for a roll of {joined(gaps[:12], 'or')} on {field.dice.name}.")
    return {
        label: _link(content, field, row, _text(field, row)) if field.to else _text(field, row)
        for label, row in sorted(rows, key=lambda row: rolls_of(row[0])[0])
    }
