"""The JSON Schemas, and the reading of typed text in their light."""

import json
import re
from dataclasses import dataclass, field
from functools import cache
from importlib import resources
from typing import Any

from catalog.packs.reading import Path
from catalog.packs.words import field_id

VERSION = 1
PACK = f"pack-{VERSION}.schema.json"
ROSTER = f"roster-{VERSION}.schema.json"
FLAGS = {"true": True, "yes": True, "y": True, "on": True, "false": False, "no": False, "n": False, "off": False}

_JSON_TYPES = {"object": dict, "array": list}


def schema_names() -> list[str]:
    return sorted(file.name for file in resources.files("catalog.schemas").iterdir() if file.name.endswith(".json"))


@cache
def schema(name: str) -> dict[str, Any]:
    document: dict[str, Any] = json.loads((resources.files("catalog.schemas") / name).read_bytes())
    return document


@cache
def follow(file: str, reference: str) -> tuple[str, dict[str, Any]]:
    other, _, pointer = reference.partition("#")
    node = schema(other or file)
    for step in pointer.split("/")[1:]:
        node = node[step]
    return other or file, node


def shape_of(value: Any, file: str, node: dict[str, Any]) -> tuple[str, dict[str, Any]]:
    """Follows references and, where a schema allows two shapes, takes the one that the value has."""
    while "$ref" in node or "if" in node:
        file, node = follow(file, node["$ref"]) if "$ref" in node else (file, branch(node, value))
    return file, node


def branch(node: dict[str, Any], value: Any) -> dict[str, Any]:
    """Every `if` in these schemas asks only whether a value is a list, or a mapping."""
    chosen: dict[str, Any] = node["then" if isinstance(value, _JSON_TYPES[node["if"]["type"]]) else "else"]
    return chosen


def inside(node: dict[str, Any], key: str) -> dict[str, Any]:
    """The schema of a mapping's value."""
    found: dict[str, Any] | None = node.get("properties", {}).get(key)
    if found is None and "patternProperties" in node:
        found = next((inner for pattern, inner in node["patternProperties"].items() if re.match(pattern, key)), None)
    return found or node.get("additionalProperties") or {}


def is_too_long(value: Any, node: dict[str, Any]) -> bool:
    return bool(len(value) > node.get("maxItems" if isinstance(value, list) else "maxProperties", len(value)))


@dataclass(slots=True)
class Conformed:
    """With the keys that were given twice in different spellings, and those that were left out for having no value."""

    data: Any = None
    repeated: list[Path] = field(default_factory=list)
    blank: list[Path] = field(default_factory=list)


def conform(data: Any, name: str) -> Conformed:
    """Gives text the type that the schema asks for, and keys its spelling. What does not fit is left as it is.

    One item becomes a list of one where a list is expected.
    """
    result = Conformed()

    def visit(value: Any, file: str, node: dict[str, Any], path: Path) -> Any:
        file, node = shape_of(value, file, node)
        if node.get("type") == "array" and value is not None and not isinstance(value, list):
            value = [value]
        if isinstance(value, str):
            return _scalar(value.strip(), node)
        if not isinstance(value, dict | list) or is_too_long(value, node):
            return value
        if isinstance(value, list):
            return [visit(item, file, node.get("items", {}), (*path, at)) for at, item in enumerate(value)]
        known, found = node.get("properties", {}), {}
        for typed, item in value.items():
            key = typed if not known or typed in known or field_id(typed) not in known else field_id(typed)
            if key in found:
                result.repeated.append((*path, typed))
            if item is not None or key not in known:
                found[key] = visit(item, file, known.get(key) or inside(node, key), (*path, key))
            elif known[key].get("type") not in ("array", "object"):
                result.blank.append((*path, key))
        return found

    result.data = visit(data, name, schema(name), ())
    return result


def _scalar(text: str, node: dict[str, Any]) -> Any:
    wanted = node.get("type", "string")
    if "enum" in node:
        return text.lower() if text.lower() in node["enum"] else text
    if "string" in wanted:
        return text
    if "boolean" in wanted:
        return FLAGS.get(text.lower(), text)
    whole = text.removesuffix(".0")
    if "integer" in wanted and whole.isascii() and len(whole) < 20 and whole.removeprefix("-").isdigit():
        return int(whole)
    return text
