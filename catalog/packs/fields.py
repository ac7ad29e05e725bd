"""Reads a kind's field declarations."""

from collections.abc import Iterable, Mapping

from catalog.engine.dice import parse_dice
from catalog.engine.formulas import BadFormula, Formula, parse_formula
from catalog.packs.model import Choice, Content, Field
from catalog.packs.problems import suggestion
from catalog.packs.spots import Fault, Spot, recorded
from catalog.packs.vocabulary import Term
from catalog.packs.words import field_id, joined, slug

_NEEDS = {"link": "to", "grid": "over", "rows": "columns", "table": "dice", "choice": "choices"}
_IMPLIED = (("dice", "table"), ("over", "grid"), ("columns", "rows"), ("choices", "choice"), ("to", "link"))
_NUMERIC = ("number", "grid", "cost", "limit")
_SUITS = {
    "choices": ("choice",),
    "columns": ("rows",),
    "currency": ("cost",),
    "dice": ("table",),
    "formula": ("number", "grid", "text", "prose", "flag", "choice", "link", "rows"),
    "many": ("choice", "link"),
    "over": ("grid",),
    "prefix": _NUMERIC,
    "rated": ("link",),
    "to": ("link", "table"),
    "unit": _NUMERIC,
}
_COPIED = ("help", "unit", "prefix", "icon", "required", "hidden", "many", "rated")


def declared_fields(content: Content, spots: Iterable[Spot], in_rows: bool = False) -> dict[str, Field]:
    fields: dict[str, Field] = {}
    for spot in spots:
        try:
            field = _field(content, spot)
        except Fault as fault:
            fault.record()
            continue
        if (other := fields.get(field.id)) and other.spot.origin.pack == spot.origin.pack:
            spot.complain(f'There are two fields called "{field.id}". Give one of them its own id.')
        fields[field.id] = field
        if not in_rows:
            _add_words(content, field)
    pending = {field.id for field in fields.values() if field.spot.at("formula")}
    for field in [field for field in fields.values() if field.id in pending]:
        with recorded():
            field.formula = _derivation(field, fields, pending)
        pending.discard(field.id)
    return fields


def field_named(fields: Mapping[str, Field], word: str, spot: Spot) -> Field:
    if found := fields.get(word) or fields.get(field_id(word)):
        return found
    for field in fields.values():
        if slug(word) in map(slug, (field.label, field.short, *field.aliases)):
            return field
    raise Fault(spot, f'There is no field "{word}".{suggestion(word, fields)}')


def read_formula(spot: Spot, names: Iterable[str] | None = None, text: str | None = None) -> Formula:
    """With `names`, it may read only those, and `base.` followed by one of them."""
    try:
        formula = parse_formula(str(spot.value) if text is None else text)
    except BadFormula as error:
        raise Fault(spot, str(error)) from None
    if names is None:
        return formula
    known = list(names)
    for path in sorted(formula.paths):
        name, *rest = path[1:] if path[0] == "base" and len(path) > 1 else path
        columns = [column for column in known if column.startswith(f"{name}.")] if rest else []
        name, choices = (f"{name}.{rest[0]}", columns) if columns else (name, known)
        if name not in choices:
            raise Fault(spot, f'The formula reads "{name}", which is not known here.{suggestion(name, choices)}')
    return formula


def readable(fields: Mapping[str, Field]) -> list[str]:
    """The names by which a formula reads these fields and their columns."""
    return [*fields, *(f"{field.id}.{column}" for field in fields.values() for column in field.columns)]


def stat_names(content: Content) -> list[str]:
    return [name for kind in content.kinds.values() for name in readable(kind.fields)]


def _derivation(field: Field, fields: Mapping[str, Field], pending: set[str]) -> Formula:
    spot = field.spot.at("formula")
    formula = read_formula(spot, readable(fields))
    for name, *_ in formula.paths:
        if name in pending:
            raise Fault(spot, f'This formula reads "{name}" before that is worked out, which makes a cycle.')
    return formula


def _field(content: Content, spot: Spot) -> Field:
    label = spot.get("label")
    implied = next((type for key, type in _IMPLIED if spot.at(key)), "number" if spot.at("formula") else "text")
    field = Field(
        id=field_id(spot.get("id", label)),
        label=label,
        short=spot.get("short", label),
        type=spot.get("type", "cost" if spot.at("currency") else implied),
        spot=spot,
        aliases=spot.at("aliases").texts(),
        **{key: spot.get(key) for key in _COPIED if spot.at(key)},
    )
    if field.id == "base":
        raise Fault(spot, 'Formulas use "base" for stats before changes. Give this field another id.')
    if field.type in _NEEDS and not spot.get(_NEEDS[field.type]):
        raise Fault(spot, f'The {field.type} field {label} needs "{_NEEDS[field.type]}".')
    with recorded():
        _refuse_idle_keys(field)
    if target := spot.at("over") or spot.at("to"):
        field.to = content.vocabulary.find(target, "kind").id
    if field.type == "cost":
        field.currency = content.vocabulary.find(spot.at("currency") or spot.at("label"), "currency").id
    if field.type == "table" and (dice := spot.at("dice")):
        field.dice = parse_dice(dice.value)
        if field.dice is None:
            raise Fault(dice, f'"{dice.value}" is not a roll of dice. Write it like d6, 2d6 or d66.')
    field.columns = declared_fields(content, spot.at("columns").each(), in_rows=True)
    field.choices = tuple(_choice(field, choice) for choice in spot.at("choices").each())
    return field


def _add_words(content: Content, field: Field) -> None:
    """Lets rules name a flag or a choice. Not for columns: their values are a row's, and no entry counts as one."""
    pack = field.spot.origin.pack
    if field.type == "flag":
        content.vocabulary.add(Term(f"flag/{field.id}", field.label, pack), (field.label, *field.aliases))
    for choice in field.choices:
        content.vocabulary.add(Term(choice.tag, choice.name, pack), choice.aliases)


def _refuse_idle_keys(field: Field) -> None:
    for key, types in _SUITS.items():
        if field.type not in types:
            field.spot.refuse(
                (key,), f"is for a {joined(types, 'or')} field, and {field.label} is a {field.type} field."
            )
    if field.spot.at("formula"):
        field.spot.refuse(("default", "required"), "cannot be given with a formula, which always sets the value.")
    for column in field.spot.at("columns").each():
        column.refuse(("formula",), "cannot be given for a column. Use a change to that column.")
        if column.get("type") in ("cost", "limit") or column.at("currency"):
            raise Fault(column, "A column cannot be a cost or a limit. Make it a number, or a field of its own.")


def _choice(field: Field, spot: Spot) -> Choice:
    name = spot.main("name").value
    return Choice(name, f"{field.id}/{slug(name)}", spot.at("aliases").texts(), spot.get("icon", ""))
