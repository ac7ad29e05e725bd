"""The JSON Schemas, and the reading of typed text in their light."""

import json
from collections.abc import Callable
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


def conform(
    data: Any, name: str, repeated: Callable[[Path], None], blank: Callable[[Path], None] = lambda path: None
) -> Any:
    """Gives text the type that the schema asks for, and keys its spelling. What does not fit is left as it is.

    One item becomes a list of one where a list is expected, and a key with no value is left out.
    """

    def visit(value: Any, file: str, node: dict[str, Any], path: Path) -> Any:
        while "$ref" in node or "if" in node:
            if "$ref" in node:
                file, node = follow(file, node["$ref"])
            else:
                node = node["then" if isinstance(value, _JSON_TYPES[node["if"]["type"]]) else "else"]
        if node.get("type") == "array" and value is not None and not isinstance(value, list):
            value = [value]
        if isinstance(value, str):
            return _scalar(value.strip(), node)
        if isinstance(value, list):
            return [visit(item, file, node.get("items", {}), (*path, at)) for at, item in enumerate(value)]
        if not isinstance(value, dict):
            return value
        known, found = node.get("properties", {}), {}
        for typed, item in value.items():
            key = typed if typed in known or field_id(typed) not in known else field_id(typed)
            if key in found:
                repeated((*path, typed))
            if item is not None or key not in known:
                found[key] = visit(item, file, known.get(key) or _unnamed(node, key), (*path, key))
            elif known[key].get("type") not in ("array", "object"):
                blank((*path, key))
        return found

    return visit(data, name, schema(name), ())


def _unnamed(node: dict[str, Any], key: str) -> dict[str, Any]:
    for pattern, inner in node.get("patternProperties", {}).items():
        if key.startswith(pattern.removeprefix("^")):
            return dict(inner)
    return node.get("additionalProperties") or {}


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
