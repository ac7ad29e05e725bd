"""What a player says about an attack: switches, numbers and choices."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from catalog.engine.numbers import Number, parse_number, show_number
from catalog.engine.values import Value
from catalog.packs.problems import BadInput, quoted, suggestion
from catalog.packs.schemas import FLAGS
from catalog.packs.spots import Fault, Spot
from catalog.packs.values import read_number
from catalog.packs.words import field_id, slug


@dataclass(frozen=True, slots=True)
class Input:
    id: str
    label: str
    type: Literal["switch", "number", "choice"]
    default: Value
    help: str = ""
    choices: tuple[str, ...] = ()
    least: Number | None = None
    most: Number | None = None


def declared_input(spot: Spot) -> Input:
    label, choices = str(spot.get("label", "")), spot.at("choices").texts()
    kind = spot.get("type", "choice" if choices else "switch")
    if (kind == "choice") != bool(choices):
        raise Fault(spot, f'{label}: a choice needs "choices", and only a choice can have them.')
    least, most = (read_number(spot.at(key)) if spot.at(key) else None for key in ("at_least", "at_most"))
    if kind != "number" and (least, most) != (None, None):
        raise Fault(spot, f'{label}: only a number has at_least or at_most. Add "type: number".')
    declared = Input(field_id(spot.get("id", label)), label, kind, None, spot.get("help", ""), choices, least, most)
    usual = choices[0] if choices else "off" if kind == "switch" else "0"
    try:
        return replace(declared, default=_value(declared, spot.get("default", usual)))
    except BadInput as error:
        raise Fault(spot, f'{error} Give it another "default".') from None


def settled(inputs: Sequence[Input], given: Mapping[str, object]) -> dict[str, Value]:
    """Every input's value by id. `given` may use labels, and text for any value; None or empty text is the default."""
    by_name = {slug(name): item for item in inputs for name in (item.label, item.id)}
    values = {item.id: item.default for item in inputs}
    for word, typed in given.items():
        if (item := by_name.get(slug(word))) is None:
            advice = suggestion(word, values) or " Leave it out."
            raise BadInput(f"The odds of this game have no setting {quoted(word)}.{advice}")
        if typed is not None and typed != "":
            values[item.id] = _value(item, typed)
    return values


def _value(item: Input, typed: object) -> Value:
    text = str(typed).strip()
    refusal = f"{item.label} cannot be {quoted(text)}."
    if item.type == "switch":
        if (flag := {**FLAGS, "1": True, "0": False}.get(text.lower())) is None:
            raise BadInput(f"{refusal} Write true or false.")
        return flag
    if item.type == "choice":
        if (choice := next((name for name in item.choices if slug(name) == slug(text)), None)) is None:
            raise BadInput(refusal + suggestion(text, item.choices))
        return choice
    if (number := parse_number(text)) is None:
        raise BadInput(f"{refusal} Write a number.")
    if item.least is not None and number < item.least:
        raise BadInput(f"{refusal} The least is {show_number(item.least)}.")
    if item.most is not None and number > item.most:
        raise BadInput(f"{refusal} The most is {show_number(item.most)}.")
    return number
