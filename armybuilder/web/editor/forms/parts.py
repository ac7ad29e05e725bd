"""Reads a schema, one level at a time, as the parts of a form."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal

from armybuilder.web.editor.forms import hints, offers
from catalog.drafts.pieces import DECLARED, SECTIONS, Data, group_of
from catalog.engine.dice import outcomes
from catalog.packs import schemas
from catalog.packs.display import shown
from catalog.packs.fields import field_named
from catalog.packs.games import Game
from catalog.packs.model import Field, Kind
from catalog.packs.spots import Fault
from catalog.packs.words import capitalised, slug

Widget = Literal[
    "text", "long", "flag", "select", "words", "colour", "icon", "picture", "focus", "group", "list", "table"
]

WAS = "@was"
_VALUE: Data = {"$ref": f"{schemas.PACK}#/$defs/value"}
_ANSWERS = ["true", "false"]
_PLAIN = ("name", "text", "words", "formula", "amount", "value", "id", "colour")
_MOST_IN_A_MENU = 60


@dataclass(frozen=True)
class Part:
    """`name` says what it is: its schema's name, else its key. A lone value stands for its key `short`.

    `kind` is that of the entry or kind being edited.
    """

    game: Game
    kind: Kind | None
    file: str
    schema: Data
    name: str = ""
    key: str = ""
    holder: str = ""
    widget: Widget = "group"
    short: str = ""

    @property
    def label(self) -> str:
        return self.schema.get("label") or hints.label(self.holder, self.key)

    @property
    def source(self) -> str:
        return "" if "label" in self.schema else offers.source(self.holder, self.key)

    @cached_property
    def choices(self) -> list[str]:
        own = self.schema.get("enum") or self.schema.get("offers")
        return own or offers.offered(self.game, self.source, self.kind)

    def keys(self, value: Data) -> list[str]:
        """All that it may hold, and anything else that it does."""
        known = [key for key in self.schema.get("properties", ()) if key not in hints.HIDDEN or self.name == "fields"]
        return [*known, *(key for key in value if key not in self.schema.get("properties", ()) and key != WAS)]

    def child(self, key: str, value: Data) -> Part:
        own = self.schema.get("properties", {}).get(key) or self.schema.get("additionalProperties") or _VALUE
        part = _shaped(self, _from_the_pack(self, key, value, own) or own, key, value.get(key))
        return replace(part, name="limits-item") if self.name == "limits" else part

    def item(self, value: Any) -> Part:
        return _shaped(self, self.schema.get("items", _VALUE), f"{self.key}-item", value)


def root(game: Game, ref: str) -> Part:
    """The form of a section, or of anything in `ref`'s group."""
    pack, group = schemas.schema(schemas.PACK), group_of(ref)
    if ref in SECTIONS:
        properties = {key: pack["properties"][key] for key in SECTIONS[ref]}
        schema = {"type": "object", "properties": properties, "required": ["name"] if ref == "about" else [*properties]}
        return Part(game, None, schemas.PACK, schema, "about" if ref == "about" else "section")
    name = group if group in DECLARED else "entry"
    kind = game.kinds.get(slug(ref.partition("/")[2]) if group == "kind" else group)
    return Part(game, kind, schemas.PACK, pack["$defs"][name], name)


def _shaped(holder: Part, schema: Data, key: str, value: Any) -> Part:
    file, name, short, notes = holder.file, "", "", Data()
    while "$ref" in schema or "if" in schema:
        notes = {word: schema[word] for word in ("description", "label") if word in schema} | notes
        if "$ref" in schema:
            name = schema["$ref"].rpartition("/")[2].partition("-")[0]
            file, schema = schemas.follow(file, schema["$ref"])
        elif schema["if"]["type"] == "object":
            lone, then = schema["else"], schema["then"]
            file, schema = schemas.follow(file, then["$ref"]) if "$ref" in then else (file, then)
            short = next(iter(schema.get("required") or schema["properties"]))
            if schema["properties"][short].get("type") == "array":
                # The lone value is short for no key, so the form gives it one.
                short, schema = "field", schema | {"properties": {"field": lone} | schema["properties"], "required": []}
        else:
            schema = schema["then" if isinstance(value, list) or name == "words" else "else"]
    schema = {"placeholder": hints.unset(holder.name, key)} | schema | notes
    if "label" not in schema and (help := hints.help_for(holder.name, key)):
        schema["description"] = help
    part = Part(holder.game, holder.kind, file, schema, key if name in ("", *_PLAIN) else name, key, holder.name)
    widget = _widget(part, name)
    # A value is never hidden by a control that cannot hold it.
    if isinstance(value, dict) and widget not in ("group", "table"):
        widget, schema = "group", notes | {"required": list(value)}
    elif isinstance(value, list) and widget not in ("words", "list", "table", "focus") and "cells" not in schema:
        widget, schema = "words", notes
    elif isinstance(value, str) and value and widget in ("group", "table", "focus") and not short:
        widget, schema = "text", notes
    if widget == "words" and isinstance(value, list) and any(isinstance(item, dict | list) for item in value):
        widget, schema = "list", notes
    elif widget == "text" and isinstance(value, str) and ("\n" in value.strip() or len(value) > 70):
        widget = "long"
    elif widget == "flag" and (key in hints.TRUE_BY_DEFAULT or schema.get("placeholder") == shown(True)):
        widget, schema = "select", schema | {"enum": _ANSWERS}
    return replace(part, schema=schema, widget=widget, short=short)


def _widget(part: Part, named: str) -> Widget:
    schema, type = part.schema, part.schema.get("type")
    if "widget" in schema:
        widget: Widget = schema["widget"]
        return widget
    if part.holder == "art" and part.key in ("file", "focus"):
        return "picture" if part.key == "file" else "focus"
    if type == "object":
        return "group"
    if type == "array":
        return "words" if schema["items"].get("$ref", "").endswith("/name") else "list"
    if type == "boolean":
        return "flag"
    if part.source == "icons":
        return "icon"
    if "enum" in schema or part.source in offers.CLOSED:
        return "select"
    return "colour" if named == "colour" else "long" if named == "text" and part.key != "licence" else "text"


def _from_the_pack(holder: Part, key: str, value: Data, schema: Data) -> Data | None:
    """Where the schema allows any keys or any value, the pack says which."""
    game, place = holder.game, f"{holder.name}.{key}"
    if place == "entry.fields" and holder.kind:
        return _row(game, list(holder.kind.fields.values()))
    if place in ("format.limits", "roster.limits", "option.cost"):
        inner = schema["additionalProperties"]
        amounts = {c.id: inner | {"label": capitalised(c.name)} for c in game.currencies.values()}
        return schema | {"properties": amounts} | ({"required": list(amounts)} if key == "cost" else {})
    if holder.name == "change" and key in ("set", "add", "remove") and (field := _changed(game, value.get("field"))):
        if field.type == "rows":
            return _row(game, list(field.columns.values())) | {"required": []}
        kept = _of_field(game, field) if field.type in ("link", "choice") else {}
        return {word: kept[word] for word in ("widget", "offers")} | {"type": "string"} if kept else None
    return None


def _changed(game: Game, word: Any) -> Field | None:
    name, _, column = str(word).partition(".")
    for kind in game.kinds.values():
        try:
            field = field_named(kind.fields, name, kind.item.spot)
            return field_named(field.columns, column, field.spot) if column else field
        except Fault:
            continue
    return None


def _row(game: Game, fields: list[Field]) -> Data:
    properties = {field.id: _of_field(game, field) for field in fields if not field.formula}
    return {"type": "object", "properties": properties, "required": list(properties)}


def _of_field(game: Game, field: Field) -> Data:
    unit = field.unit and f" ({field.unit})"
    schema: Data = {"label": field.label + unit, "description": field.help, "placeholder": shown(field.default)}
    names = [choice.name for choice in field.choices] or [entry.name for entry in game.by_kind.get(field.to, ())]
    match field.type:
        case "choice" | "link":
            picked = len(names) <= _MOST_IN_A_MENU and not field.rated
            widget = "words" if field.many else "select" if picked else "text"
            rating = " A number may follow its name." if field.rated else ""
            schema |= {"description": (field.help + rating).strip(), "closed": picked}
            return schema | {"widget": widget, "offers": names[: offers.MOST_OFFERED]}
        case "grid":
            cells = {name: {"label": name, "widget": "text", "numeric": True} for name in names}
            return schema | {"widget": "group", "properties": cells, "required": names, "cells": names}
        case "rows":
            return schema | {"widget": "list", "one": "row", "items": _row(game, list(field.columns.values()))}
        case "table":
            result = {"label": "Result", "widget": "text", "offers": names[: offers.MOST_OFFERED]}
            pair: Data = {"roll": {"label": "Roll", "widget": "text"}, "result": result}
            rolls = [str(roll) for roll in outcomes(field.dice)] if field.dice else []
            help = f"{field.help} Rolled on {field.dice and field.dice.name}. A row takes one roll, or a range: 1-3."
            row = {"type": "object", "properties": pair, "required": list(pair)}
            return schema | {"widget": "table", "one": "row", "items": row, "rolls": rolls, "description": help.strip()}
        case "text" | "prose" | "flag":
            return schema | {"widget": {"text": "text", "prose": "long", "flag": "flag"}[field.type]}
    return schema | {"widget": "text", "numeric": True}
