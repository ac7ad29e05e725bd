"""The API's OpenAPI description, arranged for people to read."""

import json
from dataclasses import dataclass
from typing import Any

Node = dict[str, Any]
_WORDS = {"string": "text", "integer": "whole number", "boolean": "true or false", "array": "list"}


@dataclass(frozen=True, slots=True)
class Value:
    """A parameter, a field, a body or an answer. `type` is in Markdown, with a link to any shape that it names."""

    name: str
    type: str
    help: str = ""
    required: bool = False


@dataclass(frozen=True, slots=True)
class Call:
    group: str
    method: str
    path: str
    help: str
    takes: list[Value]
    gives: list[Value]


@dataclass(frozen=True)
class Reference:
    description: Node

    def calls(self) -> list[Call]:
        """Without their refusals, which all have one shape."""
        return [
            Call(
                operation["tags"][0],
                method.upper(),
                path,
                operation.get("description", ""),
                [*self._parameters(operation), *self._content("body", operation.get("requestBody", {}))],
                [
                    value
                    for status, answer in sorted(operation["responses"].items())
                    if int(status) < 400
                    for value in self._content(status, answer) or [Value(status, "nothing")]
                ],
            )
            for path, operations in self.description["paths"].items()
            for method, operation in operations.items()
        ]

    def shapes(self) -> dict[str, list[Value]]:
        return {
            name: [
                self._value(key, field, key in shape.get("required", ())) for key, field in shape["properties"].items()
            ]
            for name, shape in self.description["components"]["schemas"].items()
            if "properties" in shape
        }

    def _parameters(self, operation: Node) -> list[Value]:
        asked = (each for each in operation.get("parameters", ()) if each["in"] == "query")
        return [self._value(f"?{each['name']}", each | each["schema"], each.get("required", False)) for each in asked]

    def _content(self, name: str, holder: Node) -> list[Value]:
        content = holder.get("content", {})
        types = ", ".join(type for type in content if type != "*/*")
        return [Value(name, self._type(each["schema"]), types) for each in list(content.values())[:1]]

    def _value(self, name: str, node: Node, required: bool) -> Value:
        return Value(name, self._type(node), node.get("description", ""), required)

    def _type(self, node: Node) -> str:
        if name := node.get("$ref", "").rpartition("/")[2]:
            shape = self.description["components"]["schemas"][name]
            return f"[{name}](#shape-{name})" if "properties" in shape else self._type(shape)
        if "if" in node:
            return self._type({"oneOf": [node["else"], node["then"]]})
        if others := node.get("oneOf") or node.get("allOf"):
            return " or ".join(map(self._type, others))
        if "enum" in node:
            return ", ".join(f"`{word or json.dumps(word)}`" for word in node["enum"])
        if node.get("format") == "binary":
            return "a file"
        types = node.get("type", "anything")
        words = " or ".join(_WORDS.get(type, type) for type in ([types] if isinstance(types, str) else types))
        return words.replace("list", f"list of {self._type(node['items'])}") if node.get("items") else words
