"""Checks a document against its schema, and says what is wrong in an author's words."""

from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import Any

lazy from jsonschema import Draft202012Validator, ValidationError, validators
lazy from jsonschema.protocols import Validator

from catalog.packs import schemas
from catalog.packs.problems import MOST_FAULTS, Problem, bounded, quoted, suggestion
from catalog.packs.reading import Path, Source, given_twice

_TYPES = {
    "object": "a set of key: value pairs",
    "array": "a list",
    "integer": "a whole number",
    "boolean": "true or false",
    "string": "text",
}
_SIZES = {"maxItems": "items", "maxProperties": "keys", "maxLength": "characters"}


def checked(data: Any, name: str, source: Source, problems: list[Problem]) -> dict[str, Any]:
    """The data in the schema's terms. Whatever is faulty is reported and left out, so that the rest can be read.

    With too many faults for that, it raises `BadInput`.
    """
    conformed = schemas.conform(data, name)
    if not isinstance(conformed.data, dict):
        what = name.split("-")[0]
        problems.append(source.problem((), f"This is not a {what}: a {what} starts with lines such as name: ..."))
        return {}
    problems += bounded(source.problem(path, given_twice(path[-1])) for path in conformed.repeated)
    for path in conformed.blank[:MOST_FAULTS] if name == schemas.PACK else ():
        message = f'"{path[-1]}" has no value, so it does nothing. A value that starts with # needs quotes.'
        problems.append(source.problem(path, message, "warning"))
    faults = list(islice(_all_faults(conformed.data, name), MOST_FAULTS + 1))
    problems += bounded(source.problem(path, message) for path, message, _ in faults)
    # Leaving out a key that is required spoils what holds it, so that goes in the next round.
    while sum(_blank_out(conformed.data, faulty) for _, _, faulty in faults):
        faults = list(_all_faults(conformed.data, name))
    return conformed.data


def _all_faults(data: Any, name: str) -> Iterator[tuple[Path, str, Path]]:
    return (fault for error in _validator(name).iter_errors(data) for fault in _faults(error))


@cache
def _validator(name: str) -> Validator:
    """It does not look inside what is already too long, and picks a branch without trying the test as a schema."""

    def unless_too_long(keyword: str) -> Any:
        def check(validator: Any, wanted: Any, value: Any, node: dict[str, Any]) -> Any:
            skipped = isinstance(value, dict | list) and schemas.is_too_long(value, node)
            return () if skipped else Draft202012Validator.VALIDATORS[keyword](validator, wanted, value, node)

        return check

    keywords = {keyword: unless_too_long(keyword) for keyword in ("items", "additionalProperties")}
    keywords["if"] = lambda validator, test, value, node: validator.descend(value, schemas.branch(node, value))
    validator: Validator = validators.extend(Draft202012Validator, keywords)(_joined(name))  # type: ignore[no-untyped-call]
    return validator


def _joined(name: str) -> dict[str, Any]:
    """The schema with each reference replaced by its target, which makes validation three times faster."""
    done: dict[int, dict[str, Any]] = {}

    def join(node: Any, file: str) -> Any:
        if isinstance(node, list):
            return [join(item, file) for item in node]
        if not isinstance(node, dict):
            return node
        while isinstance(node.get("$ref"), str):
            file, node = schemas.follow(file, node["$ref"])
        if id(node) not in done:
            done[id(node)] = copy = {}
            copy.update({key: join(value, file) for key, value in node.items() if not _is_note(key, value)})
        return done[id(node)]

    joined: dict[str, Any] = join(schemas.schema(name), name)
    return joined


def _is_note(key: str, value: Any) -> bool:
    return key == "$defs" or (key in ("$schema", "description", "title") and isinstance(value, str))


def _faults(error: ValidationError) -> Iterator[tuple[Path, str, Path]]:
    """Where to point, what to say, and what to leave out."""
    path: Path = tuple(error.absolute_path)
    node: Any = error.schema
    value: Any = error.instance
    known = node.get("properties", {})
    if error.validator == "additionalProperties":
        for key in (key for key in value if key not in known):
            advice = suggestion(key, [name for name in known if name != "$schema"])
            if "fields" in known and "tags" in known:
                advice += " An entry's own stats go under fields."
            yield (*path, key), f"{quoted(key)} is not something that can be given here.{advice}", (*path, key)
    elif error.validator == "required":
        for key in node["required"]:
            if key not in value:
                yield path, f'"{key}" is missing.', path
    else:
        label = next((quoted(step) for step in reversed(path) if isinstance(step, str)), "The document")
        subject = f"An item of {label}" if path and isinstance(path[-1], int) else label
        yield path, f"{subject} {_complaint(str(error.validator), error.validator_value, value, node)}", path


def _complaint(keyword: str, wanted: Any, value: Any, node: dict[str, Any]) -> str:
    shapes: dict[type, str] = {dict: "key: value pairs", list: "a list", type(None): "blank"}
    given = shapes.get(type(value)) or quoted(value)
    match keyword:
        case "type":
            return f"should be {_TYPES[wanted if isinstance(wanted, str) else wanted[0]]}, not {given}."
        case "enum":
            return f"cannot be {given}.{suggestion(str(value), wanted)}"
        case "const":
            return f"is {given}, but this program reads version {wanted}. Update Armybuilder."
        case "minimum" | "maximum":
            return f"should be from {node['minimum']:,} to {node['maximum']:,}, not {given}."
        case "pattern":
            return f"cannot be {given}." + "".join(f" Write it like {text}." for text in node.get("examples", ()))
        case _ if keyword in _SIZES:
            return f"has {len(value):,} {_SIZES[keyword]}; the most is {wanted:,}."
    return f"needs {wanted} items." if keyword == "minItems" else "is empty."


def _blank_out(data: Any, path: Path) -> bool:
    """Whether there was anything to take out. An item of a list becomes None, so that the others keep their places."""
    for step in path[:-1]:
        data = data.get(step) if isinstance(data, dict) else data and data[step]
    if isinstance(data, dict) and path and path[-1] in data:
        del data[path[-1]]
    elif isinstance(data, list) and data[int(path[-1])] is not None:
        data[int(path[-1])] = None
    else:
        return False
    return True
