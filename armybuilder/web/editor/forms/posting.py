"""Reads a posted form. It carries its whole value, as only the parts that are open have controls."""

import json
from typing import Any
from urllib.parse import quote, unquote

from django.http import QueryDict

from armybuilder.web.editor.forms import hints
from armybuilder.web.editor.forms.parts import Part
from armybuilder.web.editor.forms.values import expanded
from catalog.drafts.pieces import Data
from catalog.packs.problems import BadInput
from catalog.packs.reading import Path, as_typed

# A control's name is one of these and then its path.
ONE, SEVERAL, TYPED = "=", "*", "+"
_GARBLED = "This form could not be read. Open it again."


def name_of(path: Path) -> str:
    """Browsers alter some characters in a control's name, and a key may have any."""
    return "/".join(f":{step}" if isinstance(step, int) else quote(step, safe="") for step in path)


def _path(name: str) -> Path:
    return tuple(int(step[1:]) if step[0] == ":" else unquote(step) for step in name.split("/") if step)


def posted(part: Part, post: QueryDict) -> tuple[Data, Path]:
    """The form's value after the button that was pressed, and the path that is to be open."""
    try:
        value = as_typed(json.loads(str(post["state"])))
        chosen: list[tuple[str, Data]] = []
        for name, texts in post.lists():
            if name[0] in (ONE, SEVERAL):
                *steps, last = _path(name[1:])
                extra = [word.strip() for word in str(post.get(TYPED + name[1:], "")).split(",")]
                given = as_typed(texts[-1] if name[0] == ONE else [*texts, *filter(None, extra)])
                holder = _at(value, steps)
                changed = part.name == "kind" and isinstance(holder, dict) and holder.get(last) != given
                holder[last] = given
                chosen += [(str(last), holder)] * changed
        for key, holder in chosen:
            holder |= hints.following(key, holder, part.game)
        path = _path(str(post.get("open", "")))
        if (action := str(post.get("do", ""))).startswith("["):
            path = _act(part, value := expanded(part, value), *json.loads(action))
        return dict(expanded(part, value)), path
    except ValueError, LookupError, TypeError, AttributeError, RecursionError:
        raise BadInput(_GARBLED) from None


def _at(value: Any, steps: list[Any]) -> Any:
    for step in steps:
        value = value.setdefault(step, {}) if isinstance(value, dict) else value[step]
    return value


def _act(part: Part, value: Data, action: str, path: list[Any], sort: str = "") -> Path:
    if action == "open":
        return tuple(path)
    *steps, last = path
    holder = _at(value, steps)
    match action:
        case "give":
            holder[last] = None
            if _part_at(part, value, path).widget == "flag":
                holder[last] = "true"
            return tuple(path)
        case "add":
            items = holder[last] = holder.get(last) or [] if isinstance(holder, dict) else holder[last]
            items.append(hints.starters(_part_at(part, value, path).item(None).name, part.game).get(sort, {}))
            return (*path, len(items) - 1)
        case "up":
            holder.insert(max(last - 1, 0), holder.pop(last))
        case "drop":
            holder.pop(last) if isinstance(holder, list) else holder.pop(last, None)
    return tuple(steps)


def _part_at(part: Part, value: Any, path: list[Any]) -> Part:
    for step in path:
        part = part.item(value[step]) if isinstance(step, int) else part.child(step, value)
        value = value[step]
    return part
