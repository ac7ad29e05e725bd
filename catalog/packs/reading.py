"""Turns YAML or JSON into plain data in which every scalar is still the text that was typed."""

import json
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import yaml

from catalog.packs.problems import BadInput, Problem
from catalog.packs.words import slug

LARGEST_FILE = 16 * 2**20
DEEPEST = 40
MOST_VALUES = 1_000_000

Path = tuple[str | int, ...]
_BLANK = ("", "~", "null")
_PASTED = {"```": "Remove the ``` lines.", "\u00a0": "Replace the non-breaking space with a plain one."}
_YAML_SLIPS = _PASTED | {
    "\t": "Indent with spaces, not tabs.",
    "": 'Check the indentation, and put text with ": " in quotes.',
}
_JSON_SLIPS = _PASTED | {"": "JSON needs plain double quotes, and allows no comments and no comma before ] or }."}


@dataclass(frozen=True)
class Source:
    """A document's name and text, kept so that a fault can be traced to its line."""

    name: str
    text: str = ""

    def line(self, path: Path) -> int | None:
        node, line = self._tree, None
        for step in path:
            if step == 0 and not isinstance(node, yaml.SequenceNode):
                continue  # One item may stand for a list.
            if isinstance(node, yaml.MappingNode):
                if node not in self._pairs:
                    self._pairs[node] = {slug(str(pair[0].value)): pair for pair in node.value}
                if not (pair := self._pairs[node].get(slug(str(step)))):
                    break
                marked, node = pair
            elif isinstance(node, yaml.SequenceNode) and isinstance(step, int) and step < len(node.value):
                marked = node = node.value[step]
            else:
                break
            line = marked.start_mark.line + 1
        return line or (1 if self._tree else None)

    def problem(self, path: Path, message: str, severity: str = "error") -> Problem:
        if not self.text and path:
            message = f"{message} (at {'/'.join(map(str, path))})"
        return Problem(message, self.name, self.line(path), severity)

    @cached_property
    def _pairs(self) -> dict[yaml.Node, dict[str, tuple[yaml.Node, yaml.Node]]]:
        return {}

    @cached_property
    def _tree(self) -> yaml.Node | None:
        try:
            tree: yaml.Node | None = yaml.compose(self.text, yaml.CBaseLoader)
        except yaml.YAMLError:
            return None
        return tree


def decode(name: str, content: bytes) -> Source:
    if len(content) > LARGEST_FILE:
        raise BadInput(Problem(f"The file is larger than {LARGEST_FILE // 2**20} MB.", name))
    try:
        return Source(name, content.decode(json.detect_encoding(content)))
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise BadInput(Problem("This is not UTF-8 text. Save the file as UTF-8.", name, line)) from None


def parse(source: Source, most_values: int = MOST_VALUES) -> tuple[Any, list[Problem]]:
    """The data, and any repeated keys. Text that cannot be read at all raises `BadInput`."""
    problems: list[Problem] = []
    if source.name.lower().endswith(".json"):
        # A comma follows nearly every value, and counting those costs nothing.
        if source.text.count(",") > most_values:
            raise BadInput(Problem(f"A file may hold at most {most_values:,} values.", source.name))
        return _parse_json(source, problems), problems
    try:
        return _parse_yaml(source, problems, most_values), problems
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark
        advice = _advice(source, mark.line + 1 if mark else 1, _YAML_SLIPS)
        message = f"This is not valid YAML ({error.problem}). {advice}"
        raise BadInput(Problem(message, source.name, mark.line + 1 if mark else None)) from None
    except (yaml.YAMLError, UnicodeError):
        raise BadInput(Problem("This is not a text file, or it holds a control character.", source.name)) from None


def as_typed(data: Any, depth: int = 0) -> Any:
    """Data that a program parsed, in the form that `parse` gives."""
    if depth > DEEPEST:
        raise BadInput(f"Lists and mappings may nest at most {DEEPEST} deep.")
    if isinstance(data, dict):
        return {as_typed(key) or "": as_typed(value, depth + 1) for key, value in data.items()}
    if isinstance(data, list):
        return [as_typed(item, depth + 1) for item in data]
    if isinstance(data, str):
        # A lone surrogate or a NUL is legal in JSON, but no database or PDF can hold one.
        return data.encode(errors="replace").decode().replace("\0", "")
    return None if data is None else json.dumps(data)


def given_twice(key: str | int) -> str:
    return f'"{key}" is given twice. Keep one.'


def _advice(source: Source, line: int, slips: dict[str, str]) -> str:
    """A slip often shows only on the line after it."""
    near = "\n".join(source.text.split("\n")[max(line - 2, 0) : line])
    return next(advice for sign, advice in slips.items() if sign in near)


def _parse_json(source: Source, problems: list[Problem]) -> Any:
    def mapping(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for key, value in pairs:
            if key in found:
                problems.append(Problem(given_twice(key), source.name))
            found[key] = value
        return found

    try:
        data = as_typed(json.loads(source.text, parse_int=str, parse_float=str, object_pairs_hook=mapping))
    except json.JSONDecodeError as error:
        message = f"This is not valid JSON ({error.msg}). {_advice(source, error.lineno, _JSON_SLIPS)}"
        raise BadInput(Problem(message, source.name, error.lineno)) from None
    except (RecursionError, BadInput):
        raise BadInput(Problem(f"Lists and mappings may nest at most {DEEPEST} deep.", source.name)) from None
    if problems and source.line(()):
        # JSON is also YAML, and that reader knows the lines.
        problems.clear()
        _parse_yaml(source, problems)
    return data


def _parse_yaml(source: Source, problems: list[Problem], most_values: int = MOST_VALUES) -> Any:
    """Builds from events, not a tree, so that depth and aliases are bounded before they cost anything."""
    events = yaml.parse(source.text, yaml.CBaseLoader)
    anchors: dict[str, tuple[Any, int, int]] = {}
    values = deepest = 0

    def refuse(event: Any, message: str) -> BadInput:
        return BadInput(Problem(message, source.name, event.start_mark.line + 1))

    def build(event: Any, depth: int) -> Any:
        nonlocal values, deepest
        before, values = values, values + 1
        outer, deepest = deepest, depth
        if isinstance(event, yaml.AliasEvent) and event.anchor in anchors:
            deepest += anchors[event.anchor][2]
        if deepest > DEEPEST:
            raise refuse(event, f"Lists and mappings may nest at most {DEEPEST} deep.")
        value: Any
        if isinstance(event, yaml.ScalarEvent):
            value = None if not event.style and event.value in _BLANK else event.value.replace("\0", "")
        elif isinstance(event, yaml.AliasEvent):
            if event.anchor not in anchors:
                raise refuse(event, f"*{event.anchor} refers to itself, or to nothing above it.")
            value, size, _ = anchors[event.anchor]
            values += size
        elif isinstance(event, yaml.SequenceStartEvent):
            value = []
            while not isinstance(item := next(events), yaml.SequenceEndEvent):
                value.append(build(item, depth + 1))
        else:
            value = {}
            while not isinstance(key := next(events), yaml.MappingEndEvent):
                if not isinstance(key, yaml.ScalarEvent):
                    raise refuse(key, "A key must be plain text.")
                if key.value in value:
                    problems.append(*refuse(key, given_twice(key.value)).problems)
                value[key.value] = build(next(events), depth + 1)
        if values > most_values:
            raise refuse(event, f"A file may hold at most {most_values:,} values, counting each use of an alias.")
        if event.anchor and not isinstance(event, yaml.AliasEvent):
            anchors[event.anchor] = value, values - before, deepest - depth
        deepest = max(outer, deepest)
        return value

    documents = [build(next(events), 0) for event in events if isinstance(event, yaml.DocumentStartEvent)]
    documents = [document for document in documents if document is not None]
    if len(documents) > 1:
        raise BadInput(Problem("The file holds several documents, split by ---. Keep one in each file.", source.name))
    return documents[0] if documents else None
