"""Compiles an author's changes to the engine's effects."""

from collections.abc import Iterator
from dataclasses import replace

from catalog.engine.changes import ROW
from catalog.engine.definitions import Effect, Operation
from catalog.engine.formulas import Formula
from catalog.engine.queries import ROSTER, SELF, Query, Scaled
from catalog.engine.values import Value, listed
from catalog.packs.building import value_tags
from catalog.packs.conditions import amount, condition, refuse_unit_tests, with_parts
from catalog.packs.fields import field_named, read_formula, stat_names
from catalog.packs.model import Content, Entry, Field
from catalog.packs.rules import basis
from catalog.packs.spots import Fault, Spot
from catalog.packs.values import read_number, read_value
from catalog.packs.vocabulary import BEARER, UNIT
from catalog.packs.words import slug

# Whatever order changes are met in, they apply in this one, and fields that are worked out come last.
_ORDER: dict[Operation, int] = {"set": 0, "remove": 1, "add": 3, "multiply": 4}
_NEW_ROWS = 2
LAST = 5
_STOPS = ("at_least", "at_most")
_TARGETS = ("field", "cost", "limit", "tag")


def effects(content: Content, spot: Spot, owner: Entry | None) -> list[Effect]:
    """Without `of`, an army's change is for every unit, a cost is the owner's, and a stat is the unit's.

    Of the owner, only its kind matters.
    """
    targets = [key for key in _TARGETS if spot.at(key)]
    operations = [operation for operation in _ORDER if spot.at(operation)]
    if len(targets) != 1 or len(operations) != (targets != ["tag"]):
        raise Fault(
            spot, "A change gives a tag, or one of field, cost and limit with one of set, add, multiply, remove."
        )
    _refuse_idle_keys(spot, owner)
    tags, _ = content.vocabulary.tags(spot.at("of"))
    without, _ = content.vocabulary.tags(spot.at("except"))
    tags = tags or frozenset({UNIT} if owner is None else ())
    operation = operations[0] if operations else "add"
    effect = Effect(
        aspect="tag",
        key=f"tag/{slug(spot.get('tag', ''))}",
        operation=operation,
        when=condition(content, spot.at("when")).predicate if spot.at("when") else None,
        scope=BEARER,
        reach=Query(tags, without=without) if tags else None,
        order=_ORDER[operation],
        least=read_number(spot.at("at_least")) if spot.at("at_least") else None,
        most=read_number(spot.at("at_most")) if spot.at("at_most") else None,
    )
    if spot.at("for_each"):
        quantity, step, _ = basis(content, spot.at("for_each"), spent=True)
        effect = replace(effect, repeat=Scaled(quantity, per=step))
    if spot.at("tag"):
        return [effect]
    if spot.at("field"):
        return list(_on_field(content, spot, effect, owner))
    currency = content.vocabulary.find(spot.at(targets[0]), "currency").id
    return [_on_currency(content, spot, effect, currency)]


def _refuse_idle_keys(spot: Spot, owner: Entry | None) -> None:
    if spot.at("limit"):
        spot.refuse(("of", "except"), "cannot be given with limit, which is the whole army's.")
        if owner is None:
            refuse_unit_tests(spot.at("when"))
    if owner is not None and not spot.at("of"):
        spot.refuse(("except",), 'needs "of" beside it.')
    if not spot.at("add") and not spot.at("multiply"):
        spot.refuse(_STOPS, 'needs "add" or "multiply" beside it.')
    if "." not in str(spot.get("field", "")):
        spot.refuse(("rows",), "picks rows for a change to one column. Write the field as field.column.")
    if "." in str(spot.get("field", ".")) or not spot.at("add"):
        spot.refuse(("copy",), 'needs a whole rows field, and "add" with the cells that differ.')


def _on_currency(content: Content, spot: Spot, effect: Effect, currency: str) -> Effect:
    if effect.operation == "remove":
        raise Fault(spot.at("remove"), "To lower a cost or a limit, add a negative number.")
    effect = replace(effect, key=currency, quantity=amount(content, spot.at(effect.operation)))
    if spot.at("limit"):
        return replace(effect, aspect="budget", scope=ROSTER, reach=None)
    return replace(effect, aspect="cost", scope=SELF)


def _on_field(content: Content, spot: Spot, effect: Effect, owner: Entry | None) -> Iterator[Effect]:
    name, _, column = str(spot.get("field")).partition(".")
    own = owner.kind if owner and owner.kind.role == "unit" else None
    kinds = sorted(content.kinds.values(), key=lambda kind: (kind.role == "unit", kind is own))
    field = field_named({key: field for kind in kinds for key, field in kind.fields.items()}, name, spot.at("field"))
    if field.type == "cost" and not column and not spot.at("copy"):
        yield _on_currency(content, spot, effect, field.currency)
        return
    if field.formula or field.type in ("limit", "table"):
        raise Fault(spot.at("field"), f"{field.label} cannot be changed: it is a limit, a table or a formula.")
    target = field_named(field.columns, column, spot.at("field")) if column else field
    names = [*stat_names(content), *([*field.columns, ROW] if column or spot.at("copy") else ())]
    if target.type not in ("number", "grid"):
        spot.refuse(_STOPS, f"is for numbers, and {target.label} is a {target.type} field.")
    given, rows = spot.at(effect.operation), spot.at("rows") or spot.at("copy")
    value = (
        _cells(content, field, given) if spot.at("copy") else _value(content, target, given, effect.operation, names)
    )
    if target.type == "rows" and effect.operation == "add":
        effect = replace(effect, order=_NEW_ROWS)
    if not column and not isinstance(value, Formula) and effect.operation != "multiply":
        gained = list(value_tags(content, field, value))
        if effect.operation == "set" and (lost := _every_tag(content, field)):
            yield replace(effect, key=lost[0], operation="remove", also=frozenset(lost[1:]))
        yield from (
            replace(effect, key=tag, operation="remove" if effect.operation == "remove" else "add") for tag in gained
        )
    reach = effect.reach and Query(with_parts(effect.reach.tags), without=with_parts(effect.reach.without))
    yield replace(
        effect,
        aspect="stat",
        key=field.id,
        value=value,
        reach=reach,
        column=target.id if column else None,
        rows=read_formula(rows, names) if rows else None,
    )


def _cells(content: Content, field: Field, spot: Spot) -> Value:
    if field.type != "rows" or not isinstance(spot.value, dict):
        raise Fault(spot, 'To copy a row, name a rows field, and give "add" the cells that differ, by column.')
    cells = ((field_named(field.columns, word, cell), cell) for word, cell in spot.items())
    return {column.id: read_value(content, column, cell) for column, cell in cells}


def _every_tag(content: Content, field: Field) -> list[str]:
    if field.type == "link":
        return [entry.ref for entry in content.by_kind[field.to]]
    return [f"flag/{field.id}"] if field.type == "flag" else [choice.tag for choice in field.choices]


def _value(content: Content, field: Field, spot: Spot, operation: Operation, names: list[str]) -> Value | Formula:
    """A value as the field takes it; text that starts with = is a formula."""
    if isinstance(spot.value, str) and spot.value.startswith("="):
        return read_formula(spot, names, spot.value[1:])
    numeric = field.type in ("number", "grid")
    is_list = field.many or field.type == "rows"
    allowed = {"set": True, "add": numeric or is_list or field.type in ("text", "prose"), "multiply": numeric}
    if not allowed.get(operation, is_list):
        raise Fault(spot, f'"{operation}" does not suit {field.label}, which is a {field.type} field. Use "set".')
    if numeric and operation != "set" and isinstance(spot.value, str):
        return read_number(spot, field)
    value = read_value(content, field, spot)
    return listed(value) if is_list else value
