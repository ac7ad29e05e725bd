"""The edits that a player can make, as functions from an army to its next document. No rule ever blocks one."""

from collections.abc import Callable, Mapping
from copy import deepcopy
from dataclasses import dataclass

from armybuilder.rosters import forces, picks
from catalog.packs.armies import Army, Line
from catalog.packs.forces import part_at
from catalog.packs.problems import BadInput, quoted, suggestion
from catalog.packs.rosters import Document
from catalog.play import rolls


@dataclass(frozen=True, slots=True)
class Edit:
    """`line` is a unit's key, or none for the army itself. What `target` and `value` mean depends on the action."""

    action: str
    line: int | None = None
    target: str = ""
    value: str = ""


def apply(army: Army, edit: Edit) -> tuple[Document, str]:
    """The new document, and what happened in words."""
    if edit.action not in ACTIONS:
        raise BadInput(f'There is no action "{edit.action}".{suggestion(edit.action, ACTIONS)}')
    document = deepcopy(army.document)
    return document, ACTIONS[edit.action](army, document, edit)


def line_of(army: Army, key: int | None) -> Line | None:
    return next((line for line in army.lines if line.document.get("key") == key), None) if key else None


def whole_number(text: str) -> int:
    if not text.strip().removeprefix("-").isdecimal() or len(text) > 18:
        raise BadInput(f"{quoted(text)} is not a whole number.")
    return int(text)


def find(army: Army, key: int | None) -> tuple[int, Line]:
    if (line := line_of(army, key)) is None:
        raise BadInput("That unit is no longer in the army.")
    return army.lines.index(line), line


def _among(army: Army, document: Document, edit: Edit) -> tuple[list[Document], int, Line]:
    """The units of the line's own force, and its place among them."""
    _, line = find(army, edit.line)
    return part_at(document, line.force.path)["units"], int(line.path.rpartition("/")[2]), line


def _add(army: Army, document: Document, edit: Edit) -> str:
    """Joins a line of the same unit, unless that is imported, or has a name, a picture or options of its own."""
    force = forces.force_at(army, edit.value)
    unit, units = picks.newcomer(army, edit.target, force), part_at(document, force.path)["units"]
    entry = army.game.entries[unit["unit"]]
    for other in reversed(units):
        plain = not other.keys() & {"name", "picture"} and other.get("options") == unit.get("options")
        if other["unit"] == entry.ref and plain and not entry.imported:
            _set_count(other, other.get("count", 1) + 1)
            break
    else:
        units.append(unit)
    return f"Added {entry.name}"


def _set_count(unit: Document, count: int) -> None:
    unit["count"] = count
    if "rolls" in unit:
        unit["rolls"] = unit["rolls"][:count]


def _count(army: Army, document: Document, edit: Edit) -> str:
    units, at, line = _among(army, document, edit)
    count = whole_number(edit.value) + (line.count if edit.action == "step" else 0)
    if count == 0:
        return _remove(army, document, edit)
    _set_count(units[at], count)
    return f"Changed {line.name} to {count}"


def _remove(army: Army, document: Document, edit: Edit) -> str:
    units, at, line = _among(army, document, edit)
    del units[at]
    return f"Removed {line.name}"


def _duplicate(army: Army, document: Document, edit: Edit) -> str:
    units, at, line = _among(army, document, edit)
    copy = {key: value for key, value in deepcopy(line.document).items() if key not in ("key", "rolls")}
    units.insert(at + 1, copy)
    return f"Duplicated {line.name}"


def _split(army: Army, document: Document, edit: Edit) -> str:
    units, at, line = _among(army, document, edit)
    if line.count < 2:
        raise BadInput(f"{line.name} has only one figure.")
    _duplicate(army, document, edit)
    rest, one = units[at : at + 2]
    one["count"] = 1
    if last := rest.get("rolls", [])[line.count - 1 : line.count]:
        one["rolls"] = last
    _set_count(rest, line.count - 1)
    return f"Split one off {line.name}"


def _move(army: Army, document: Document, edit: Edit) -> str:
    units, at, line = _among(army, document, edit)
    units.insert(max(0, min(at + whole_number(edit.value), len(units))), units.pop(at))
    return f"Moved {line.name}"


def _transfer(army: Army, document: Document, edit: Edit) -> str:
    """The unit keeps its options. If its new force cannot take it, the verdict says so."""
    units, at, line = _among(army, document, edit)
    force = forces.force_at(army, edit.value)
    part_at(document, force.path)["units"].append(units.pop(at))
    return f"Moved {line.name} to {force.name}"


def _rename(army: Army, document: Document, edit: Edit) -> str:
    units, at, line = _among(army, document, edit)
    units[at]["name"] = edit.value.strip() or None
    return f"Renamed {line.name}"


def _replace(army: Army, document: Document, edit: Edit) -> str:
    units, at, line = _among(army, document, edit)
    ref = picks.newcomer(army, edit.target, line.force)["unit"]
    units[at]["unit"] = ref
    return f"Replaced {line.name} with {army.game.entries[ref].name}"


def _unpicture(army: Army, document: Document, edit: Edit) -> str:
    units, at, line = _among(army, document, edit)
    units[at].pop("picture", None)
    return f"Removed the picture of {line.name}"


def _option(army: Army, document: Document, edit: Edit) -> str:
    force, path = forces.named_in(army, edit.target)
    if edit.line is None:
        force = force or army.forces[0]
        placed, document = forces.placed_of(army, force), part_at(document, force.path)
    else:
        units, at, line = _among(army, document, edit)
        if line.placed is None:
            raise BadInput(f"{line.name} is not a unit of this game, so it has no options.")
        placed, document = line.placed, units[at]
    return picks.pick(army, placed, document, path, whole_number(edit.value), relative=edit.action != "option")


def _roll_army(army: Army, document: Document, edit: Edit) -> str:
    seed = whole_number(edit.value) if edit.value.strip() else None
    document |= rolls.roll_army(army, seed, only_unrolled=edit.action == "roll-rest")
    return "Rolled for the army"


def _roll_figure(army: Army, document: Document, edit: Edit) -> str:
    at, line = find(army, edit.line)
    number = whole_number(edit.target)
    document |= (
        rolls.set_roll(army, at, number, edit.value) if edit.action == "die" else rolls.roll_figure(army, at, number)
    )
    return f"Rolled for {line.name} {number}"


ACTIONS: Mapping[str, Callable[[Army, Document, Edit], str]] = {
    "add": _add,
    "count": _count,
    "step": _count,
    "remove": _remove,
    "duplicate": _duplicate,
    "split": _split,
    "move": _move,
    "transfer": _transfer,
    "rename": _rename,
    "replace": _replace,
    "unpicture": _unpicture,
    "option": _option,
    "option-step": _option,
    "add-force": lambda army, document, edit: forces.add(army, document, edit.target, edit.value),
    "remove-force": lambda army, document, edit: forces.remove(army, document, edit.target),
    "roll": _roll_army,
    "roll-rest": _roll_army,
    "reroll": _roll_figure,
    "die": _roll_figure,
}
