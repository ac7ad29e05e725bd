"""A value as a form holds it, with every shorthand written out, and as a document does."""

from typing import Any

from armybuilder.web.editor.forms.parts import WAS, Part
from catalog.drafts.pieces import Data, as_list
from catalog.packs.schemas import FLAGS
from catalog.packs.words import field_id, slug

_MOST_BLANK_ROWS = 36


def opened(part: Part, value: Data) -> Data:
    """For a form that is shown for the first time."""
    form: Data = expanded(part, value, remember=True)
    form.pop(WAS, None)
    return form


def expanded(part: Part, value: Any, remember: bool = False) -> Any:
    """With `remember`, things keep the names that they have now, so that a new name does not make a new thing."""
    match part.widget:
        case "group":
            given = _as_keys(part, value)
            form = {
                key: item if key == WAS else expanded(part.child(key, given), item, remember)
                for key, item in given.items()
            }
            name = form.get("label") or form.get("name")
            return form | {WAS: name} if remember and name and part.key.endswith("-item") else form
        case "list":
            return [expanded(part.item(item), item, remember) for item in as_list(None if value == "" else value)]
        case "table":
            rolls = part.schema["rolls"]
            if isinstance(value, dict):
                return [{"roll": roll, "result": _text(result)} for roll, result in value.items()]
            rows = value or [""] * len(rolls[:_MOST_BLANK_ROWS])
            return [
                row if isinstance(row, dict) else {"roll": (rolls[at:] or [""])[0], "result": _text(row)}
                for at, row in enumerate(rows)
            ]
        case "words":
            return [text for item in as_list(value) if (text := _text(item))]
        case "focus":
            return [*map(_text, as_list(value or None))][:2]
    if part.widget == "flag" or part.schema.get("enum") == ["true", "false"]:
        return {True: "true", False: "false", None: ""}[FLAGS.get(_text(value).lower())]
    return _text(value)


def tidied(part: Part, value: Any) -> Any:
    """In its shortest spelling. Anything blank is None."""
    match part.widget:
        case "group":
            found = {key: tidied(part.child(key, value), item) for key, item in value.items() if key != WAS}
            # A limit that is there but blank is one that the players agree on.
            found = {key: item for key, item in found.items() if item is not None or part.name == "limits"}
            if part.name == "art" and "file" not in found:
                return None
            found |= _identity(part, value.get(WAS), found)
            return (
                found[part.short] if [*found] == [part.short] and isinstance(found[part.short], str) else found or None
            )
        case "list":
            return [item for each in value if (item := tidied(part.item(each), each)) is not None] or None
        case "table":
            table: Data = {}
            for row in (row for row in value if row.get("result")):
                roll = _text(row.get("roll"))
                # A second row for one roll must reach the check that names overlaps.
                while roll in table:
                    roll += " "
                table[roll] = row["result"]
            return table or None
        case "words":
            return value[0] if len(value) == 1 else value or None
        case "focus":
            return value if value and value != ["50", "50"] else None
        case "flag":
            return "true" if value == "true" else None
    return value or None


def saved(part: Part, form: Data, original: Data) -> Data:
    """What the author did not touch keeps its spelling, so it makes no patch and clashes with nobody's edit."""
    return dict(_respelt(tidied(part, opened(part, original)) or {}, tidied(part, form) or {}, original))


def _respelt(before: Any, after: Any, original: Any) -> Any:
    """`before` is `original`, tidied."""
    if after == before:
        return original
    if all(isinstance(side, dict) for side in (before, after, original)) and before.keys() <= original.keys():
        blanks = {key: item for key, item in original.items() if key not in before}
        return blanks | {
            key: _respelt(before[key], item, original[key]) if key in before else item for key, item in after.items()
        }
    if all(isinstance(side, list) for side in (before, after, original)) and len(before) == len(original):
        return [original[before.index(item)] if item in before else item for item in after]
    return after


def _as_keys(part: Part, value: Any) -> Data:
    if cells := part.schema.get("cells"):
        if isinstance(value, list):
            return dict(zip([*cells, *map(str, range(len(cells) + 1, len(value) + 1))], value, strict=False))
        names = {slug(name): name for name in cells}
        return {names.get(slug(key.rpartition("/")[2]), key): cell for key, cell in (value or {}).items()}
    if not isinstance(value, dict):
        return {part.short: value} if part.short and value else {}
    known = part.schema.get("properties", {})
    return {key if key in known or field_id(key) not in known else field_id(key): item for key, item in value.items()}


def _identity(part: Part, was: Any, found: Data) -> Data:
    name, known = found.get("label") or found.get("name"), part.schema.get("properties", {})
    if not isinstance(was, str) or not isinstance(name, str) or slug(name) == slug(was):
        return {}
    if "id" not in known:
        return {"aliases": [*as_list(found.get("aliases")), was]} if "aliases" in known else {}
    priced = {"currency": found.get("currency", was)} if found.get("type") == "cost" else {}
    return {"id": found.get("id") or (field_id if "label" in known else slug)(was), **priced}


def _text(value: Any) -> str:
    text = str(value).lower() if isinstance(value, bool) else "" if value is None else str(value)
    return text.replace("\r\n", "\n").strip()
