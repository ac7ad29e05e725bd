"""The controls of a form, ready for its template. An item of a list is a line of text until it is opened."""

import json
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from armybuilder.web.editor.forms import hints, offers
from armybuilder.web.editor.forms.parts import WAS, Part
from armybuilder.web.editor.forms.posting import name_of
from armybuilder.web.editor.forms.values import expanded, tidied
from catalog.drafts.pieces import Data, Flaw
from catalog.packs import sentences
from catalog.packs.reading import Path
from catalog.packs.words import capitalised, slug

_MOST_TICKED = 12
_LONGEST_LINE = 140
_ANSWERS = {"true": "Yes", "false": "No"}
_UNSAID = ("id", "help", "icon", "aliases")
_LEADING = ("name", "label", "title", "field", "unit", "option", "because", "note")
_SAYERS: dict[str, Callable[[Any], str]] = {
    "rule": sentences.rule,
    "change": sentences.change,
    "option": sentences.option,
    "condition": sentences.condition,
    "field": sentences.field,
}


@dataclass(eq=False)
class Control:
    """`more` has the keys that a group could be given, or the sorts of item that a list could: action, name, help."""

    part: Part
    path: Path
    value: Any
    errors: list[str] = field(default_factory=list)
    children: list[Control] = field(default_factory=list)
    more: list[tuple[str, str, str]] = field(default_factory=list)
    base: str = ""
    removable: bool = False
    open: bool = True

    @property
    def name(self) -> str:
        return name_of(self.path)

    @property
    def id(self) -> str:
        return f"c{zlib.crc32(self.name.encode()):x}"

    @property
    def actions(self) -> dict[str, str]:
        found = {action: _action(action, self.path) for action in ("open", "drop", "up")}
        return found | {"close": _action("open", self.path[:-1])}

    @property
    def help(self) -> str:
        about_files = self.part.widget in ("icon", "colour") or self.part.name == "art"
        return "" if about_files else str(self.part.schema.get("description", ""))

    @property
    def reshapes(self) -> bool:
        return f"{self.part.holder}.{self.part.key}" in hints.RESHAPING

    @property
    def menu(self) -> list[tuple[str, str, bool]]:
        """Each choice's value and label, and whether it is chosen. What is there already is always among them."""
        part, chosen = self.part, self.value if isinstance(self.value, list) else [self.value] * bool(self.value)
        choices = part.choices
        if part.widget == "words" and len(choices) > _MOST_TICKED:
            choices = (
                [kind.name for kind in part.game.kinds.values()] if part.holder == "step" and part.key == "from" else []
            )
        names = {slug(choice): choice for choice in choices}
        taken = [(word, str(names.get(slug(offers.by_name(part.game, word)), word)), True) for word in chosen]
        ticked = {slug(name) for _, name, _ in taken}
        menu = taken + [(choice, choice, False) for choice in choices if slug(choice) not in ticked]
        if part.widget != "words":
            places = {choice: at for at, choice in enumerate(choices)}
            menu.sort(key=lambda option: places.get(option[1], -1))
        blank = part.schema.get("placeholder") if part.key in ("role", "severity") else None
        labels = offers.labelled(part.game, part.source, part.kind)
        worded = [(word, labels.get(name) or _said(part, name), on) for word, name, on in menu]
        return [(word, said, on) for word, said, on in worded if said != blank or on]

    @property
    def typed_too(self) -> bool:
        return not self.part.schema.get("closed") or len(self.part.choices) > _MOST_TICKED

    @property
    def line(self) -> str:
        """What an item says."""
        if not (value := tidied(self.part, self.value)):
            return f"A new {_one_of(self.part)}"
        if self.part.name == "option" and isinstance(value, dict) and isinstance(value.get("cost"), dict):
            names = {id: currency.name for id, currency in self.part.game.currencies.items()}
            value["cost"] = {names.get(id, id): amount for id, amount in value["cost"].items()}
        if say := _SAYERS.get(self.part.name):
            if say is sentences.rule and (kind := self.part.kind) and kind.role in ("unit", "option"):
                say = partial(say, owner=f"this {kind.name.lower()}")
            with suppress(AttributeError, TypeError):  # It reads any value that fits the schema, and this may not.
                said = say({self.part.short: value} if isinstance(value, str) else value)
                return _shortened(said or f"an unfinished {_one_of(self.part)}")
        if isinstance(value, dict) and "roster" in value:
            value = {"name": value["roster"].get("name", "An army"), "should be": value.get("verdict")}
        lead = next((key for key in _LEADING if key in value), "") if isinstance(value, dict) else ""
        rest = {key: value.get(key) for key in self.part.keys(value) if key not in (lead, *_UNSAID)} if lead else value
        text = ": ".join(filter(None, (sentences.in_words(value[lead]) if lead else "", sentences.in_words(rest))))
        return _shortened(text)

    def walk(self) -> Iterator[Control]:
        yield self
        for child in self.children:
            yield from child.walk()


def controls(part: Part, value: Data, opened: Path, flaws: Sequence[Flaw], base: Data | None, new: bool) -> Control:
    """Each flaw goes to the innermost control that holds its place. `base` is the inherited value, if there is one.

    `value` is given a blank for each control that it had nothing for.
    """
    places = [(flaw.path.split("/"), flaw.message) for flaw in flaws]
    wanted = [[str(step) for step in opened], *(place for place, _ in places)]

    def build(part: Part, path: Path, value: Any) -> Control:
        control = Control(part, path, value)
        if part.widget == "group":
            first = [*hints.common(part.name, value, part.kind), *part.schema.get("required", ())]
            first += [part.short] * (bool(part.short) and not hints.starters(part.name, part.game))
            for key in hints.in_order(part.name, part.keys(value), first):
                child = part.child(key, value)
                if (key == "id" and not path and not new) or (part.name == "entry" and not _suits(part, key, value)):
                    continue
                if key in first or key in value:
                    inner = value.setdefault(key, expanded(child, None))
                    control.children.append(build(child, (*path, key), inner))
                    control.children[-1].removable = key not in first
                else:
                    help = child.schema.get("description", "")
                    control.more.append((_action("give", (*path, key)), capitalised(child.label), help))
        elif part.widget in ("list", "table"):
            for at, item in enumerate(value):
                steps = [*map(str, path), str(at)]
                unfilled = part.name == "from" and tidied(part.item(item), item) is None
                if part.widget == "table" or unfilled or any(place[: len(steps)] == steps for place in wanted):
                    control.children.append(build(part.item(item), (*path, at), item))
                else:
                    control.children.append(Control(part.item(item), (*path, at), item, open=False))
            one = _one_of(part)
            sorts = list(hints.starters(part.item(None).name, part.game)) or [
                f"{'an' if one[0] in 'aeiou' else 'a'} {one}"
            ]
            control.more = [(_action("add", path, sort), f"Add {sort}", "") for sort in sorts]
        return control

    form = build(part, (), value)
    by_place = {tuple(map(str, control.path)): control for control in form.walk() if control.open}
    for place, message in places:
        known = (tuple(place[:length]) for length in range(len(place), -1, -1))
        next(by_place[steps] for steps in known if steps in by_place).errors.append(message)
    if base is not None:
        _mark_differences(form, expanded(part, base))
    return form


def _mark_differences(group: Control, base: Data) -> None:
    for control in group.children:
        part, inherited = control.part, base.get(str(control.path[-1]))
        if part.widget == "group" and part.key in ("fields", "limits") and len(control.path) == 1:
            _mark_differences(control, inherited or {})
        elif (was := tidied(part, expanded(part, inherited))) != tidied(part, _forgotten(control.value)):
            listed = was if part.widget == "list" and was else []
            lines = [Control(part.item(item), (), expanded(part.item(item), item)).line for item in listed]
            control.base = _shortened("; ".join(lines)) or sentences.in_words(was)[:_LONGEST_LINE] or "none"


def _forgotten(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _forgotten(item) for key, item in value.items() if key != WAS}
    return [*map(_forgotten, value)] if isinstance(value, list) else value


def _suits(part: Part, key: str, value: Data) -> bool:
    """Keys that would do nothing on this kind of entry are not offered."""
    role = part.kind.role if part.kind else ""
    idle = {"allies": role != "faction", "fields": not part.kind or not part.kind.fields}
    idle |= dict.fromkeys(("unique", "buyable", "when"), role not in ("unit", "option"))
    return bool(value.get(key)) or not idle.get(key)


def _one_of(part: Part) -> str:
    return part.schema.get("one") or hints.one_of(part.key.removesuffix("-item"))


def _shortened(text: str) -> str:
    return capitalised(text if len(text) <= _LONGEST_LINE else f"{text[:_LONGEST_LINE]}…")


def _said(part: Part, word: str) -> str:
    if (part.holder, part.key) == ("field", "type"):
        return sentences.FIELD_TYPES.get(word, word)
    return _ANSWERS.get(word, capitalised(word.replace("_", " "))) if "enum" in part.schema else word


def _action(action: str, path: Path, *rest: str) -> str:
    return json.dumps([action, path, *rest])
