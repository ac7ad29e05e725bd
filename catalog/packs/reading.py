"""Turns YAML or JSON into plain data in which every scalar is still the text that was typed."""

import json
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import yaml

from catalog.packs.problems import BadInput, Problem, bounded, quoted
from catalog.packs.words import slug

LARGEST_FILE = 16 * 2**20
DEEPEST = 40
MOST_VALUES = 1_000_000

Path = tuple[str | int, ...]
_BLANK = ("", "~", "null")
_TOO_DEEP = f"Lists and mappings may nest at most {DEEPEST} deep."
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
        if not path:
            return 1 if self.text else None
        node, line = self._tree, None
        for step in path:
            if step == 0 and not isinstance(node, yaml.SequenceNode):
                continue  # One item may stand for a list.
            if isinstance(node, yaml.MappingNode):
                if not (pair := self._pair(node, str(step))):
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

    def _pair(self, mapping: yaml.MappingNode, key: str) -> tuple[yaml.Node, yaml.Node] | None:
        """The key may have been respelt since it was typed."""
        if mapping not in self._pairs:
            self._pairs[mapping] = {str(pair[0].value): pair for pair in mapping.value}
        pairs = self._pairs[mapping]
        return pairs.get(key) or next((pair for typed, pair in pairs.items() if slug(typed) == slug(key)), None)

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


@dataclass(slots=True)
class _Tally:
    """Bounds a document while it is built. Each text, list and mapping is a value; a key is not."""

    file: str
    most: int
    values: int = 0

    def count(self, depth: int, values: int = 1, event: Any = None) -> None:
        self.values += values
        if self.values > self.most or depth > DEEPEST:
            too_many = f"A file of this kind may hold at most {self.most:,} values."
            raise BadInput(Problem(_TOO_DEEP if depth > DEEPEST else too_many, self.file, event and _line(event)))


def expect_size(name: str, size: int) -> None:
    if size > LARGEST_FILE:
        raise BadInput(Problem(f"The file is larger than {LARGEST_FILE // 2**20} MB.", name))


def decode(name: str, content: bytes) -> Source:
    expect_size(name, len(content))
    try:
        return Source(name, content.decode(json.detect_encoding(content)))
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise BadInput(Problem("This is not UTF-8 text. Save the file as UTF-8.", name, line)) from None


def parse(source: Source, most_values: int = MOST_VALUES) -> tuple[Any, list[Problem]]:
    """The data, and any repeated keys. Text that cannot be read at all raises `BadInput`."""
    try:
        return (_parse_json if source.name.lower().endswith(".json") else _parse_yaml)(source, most_values)
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark
        advice = _advice(source, mark.line + 1 if mark else 1, _YAML_SLIPS)
        message = f"This is not valid YAML ({error.problem}). {advice}"
        raise BadInput(Problem(message, source.name, mark.line + 1 if mark else None)) from None
    except yaml.YAMLError, UnicodeError:
        raise BadInput(Problem("This is not a text file, or it holds a control character.", source.name)) from None


def as_typed(data: Any, most_values: int = MOST_VALUES, file: str = "") -> Any:
    """Data that a program parsed, in the form that `parse` gives."""
    tally = _Tally(file, most_values, 1)

    def visit(value: Any, depth: int) -> Any:
        if isinstance(value, str):
            # A lone surrogate or a NUL is legal in JSON, but no database or PDF can hold one.
            return value.encode(errors="replace").decode().replace("\0", "")
        if not isinstance(value, dict | list):
            return None if value is None else json.dumps(value)
        tally.count(depth + bool(value), len(value))
        if isinstance(value, list):
            return [visit(item, depth + 1) for item in value]
        return {visit(key, depth) or "": visit(item, depth + 1) for key, item in value.items()}

    return visit(data, 0)


def given_twice(key: str | int) -> str:
    return f"{quoted(key)} is given twice. Keep one."


def _advice(source: Source, line: int, slips: dict[str, str]) -> str:
    """A slip often shows only on the line after it."""
    near = "\n".join(source.text.split("\n")[max(line - 2, 0) : line])
    return next(advice for sign, advice in slips.items() if sign in near)


def _parse_json(source: Source, most_values: int) -> tuple[Any, list[Problem]]:
    repeated: list[str] = []

    def mapping(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for key, value in pairs:
            if key in found:
                repeated.append(key)
            found[key] = value
        return found

    try:
        data = json.loads(source.text, parse_int=str, parse_float=str, object_pairs_hook=mapping)
    except json.JSONDecodeError as error:
        message = f"This is not valid JSON ({error.msg}). {_advice(source, error.lineno, _JSON_SLIPS)}"
        raise BadInput(Problem(message, source.name, error.lineno)) from None
    except RecursionError:
        raise BadInput(Problem(_TOO_DEEP, source.name)) from None
    data = as_typed(data, most_values, source.name)
    if repeated:
        # Nearly all JSON is also YAML, and that reader knows the lines.
        with suppress(yaml.YAMLError, UnicodeError):
            return data, _parse_yaml(source, most_values)[1]
    return data, bounded(Problem(given_twice(key), source.name) for key in repeated)


def _parse_yaml(source: Source, most_values: int) -> tuple[Any, list[Problem]]:
    """Builds from events, not a tree, so that depth and aliases are bounded before they cost anything."""
    events = yaml.parse(source.text, yaml.CBaseLoader)
    tally = _Tally(source.name, most_values)
    # Each anchor's value, with how many values that holds and how deep they go.
    anchors: dict[str, tuple[Any, int, int]] = {}
    repeated: list[tuple[str, int]] = []

    def build(event: Any, depth: int) -> tuple[Any, int]:
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in anchors:
                message = f"*{event.anchor} refers to itself, or to nothing above it."
                raise BadInput(Problem(message, source.name, _line(event)))
            value, size, height = anchors[event.anchor]
            tally.count(depth + height, size, event)
            return value, height
        before, height = tally.values, 0
        tally.count(depth, 1, event)
        if isinstance(event, yaml.ScalarEvent):
            value = None if not event.style and event.value in _BLANK else event.value.replace("\0", "")
        elif isinstance(event, yaml.SequenceStartEvent):
            value = []
            while not isinstance(start := next(events), yaml.SequenceEndEvent):
                item, below = build(start, depth + 1)
                value.append(item)
                height = max(height, below + 1)
        else:
            value = {}
            while not isinstance(key := next(events), yaml.MappingEndEvent):
                if not isinstance(key, yaml.ScalarEvent):
                    raise BadInput(Problem("A key must be plain text.", source.name, _line(key)))
                if (name := key.value.replace("\0", "")) in value:
                    repeated.append((name, _line(key)))
                value[name], below = build(next(events), depth + 1)
                height = max(height, below + 1)
        if event.anchor:
            anchors[event.anchor] = value, tally.values - before, height
        return value, height

    documents = [build(next(events), 0)[0] for event in events if isinstance(event, yaml.DocumentStartEvent)]
    documents = [document for document in documents if document is not None]
    if len(documents) > 1:
        raise BadInput(Problem("The file holds several documents, split by ---. Keep one in each file.", source.name))
    problems = bounded(Problem(given_twice(key), source.name, line) for key, line in repeated)
    return documents[0] if documents else None, problems


def _line(event: Any) -> int:
    return int(event.start_mark.line) + 1
