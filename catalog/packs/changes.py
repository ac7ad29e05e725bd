"""Compiles an author's changes to the engine's effects."""

from collections.abc import Iterator
from dataclasses import replace

from catalog.engine.definitions import Effect, Operation
from catalog.engine.formulas import Formula
from catalog.engine.queries import ROSTER, SELF, Query, Scaled
from catalog.engine.values import Value, listed
from catalog.packs.building import value_tags
from catalog.packs.conditions import amount, condition, stat_names, with_parts
from catalog.packs.fields import field_named, read_formula
from catalog.packs.model import Content, Entry, Field
from catalog.packs.rules import basis
from catalog.packs.spots import Fault, Spot
from catalog.packs.values import read_number, read_value
from catalog.packs.vocabulary import BEARER, UNIT
from catalog.packs.words import slug

# Whatever order changes are met in, they apply in this one, and fields that are worked out come last.
_ORDER: dict[Operation, int] = {"set": 0, "remove": 1, "add": 2, "multiply": 3}
LAST = len(_ORDER)
_TARGETS = ("field", "cost", "limit", "tag")


def effects(content: Content, spot: Spot, owner: Entry | None) -> list[Effect]:
    """Without `of`, an army's change is for every unit, a cost is the owner's, and a stat is the unit's."""
    targets = [key for key in _TARGETS if spot.at(key)]
    operations = [operation for operation in _ORDER if spot.at(operation)]
    if len(targets) != 1 or len(operations) != (targets != ["tag"]):
        raise Fault(
            spot, "A change gives a tag, or one of field, cost and limit with one of set, add, multiply, remove."
        )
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


def _on_currency(content: Content, spot: Spot, effect: Effect, currency: str) -> Effect:
    if effect.operation == "remove":
        raise Fault(spot.at("remove"), "To lower a cost or a limit, add a negative number.")
    effect = replace(effect, key=currency, quantity=amount(content, spot.at(effect.operation)))
    if spot.at("limit"):
        return replace(effect, aspect="budget", scope=ROSTER, reach=None)
    return replace(effect, aspect="cost", scope=SELF)


def _on_field(content: Content, spot: Spot, effect: Effect, owner: Entry | None) -> Iterator[Effect]:
    name, _, column = str(spot.get("field")).partition(".")
    kinds = sorted(
        content.kinds.values(),
        key=lambda kind: (kind.role == "unit", owner is not None and kind is owner.kind and kind.role == "unit"),
    )
    field = field_named({key: field for kind in kinds for key, field in kind.fields.items()}, name, spot.at("field"))
    if field.type == "cost":
        yield _on_currency(content, spot, effect, field.currency)
        return
    if field.formula or field.type in ("limit", "table"):
        raise Fault(spot.at("field"), f"{field.label} cannot be changed: it is a limit, a table or a formula.")
    target = field_named(field.columns, column, spot.at("field")) if column else field
    names = [*stat_names(content), *field.columns]
    value = _value(content, target, spot.at(effect.operation), effect.operation, names)
    if not column and not isinstance(value, Formula) and effect.operation != "multiply":
        gained = list(value_tags(content, field, value))
        lost = [] if effect.operation != "set" else _every_tag(content, field)
        yield from (replace(effect, key=tag, operation="remove") for tag in lost)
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
        rows=read_formula(spot.at("rows"), names) if spot.at("rows") else None,
    )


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
