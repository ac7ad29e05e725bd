"""Joins two edits of one thing. What only one side changed is kept; what both changed is a clash."""

from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Any

from catalog.packs.problems import BadInput
from catalog.packs.sentences import in_words

_ABSENT: Any = object()


@dataclass(frozen=True, slots=True)
class Clash:
    path: str
    mine: Any
    theirs: Any

    @property
    def sentence(self) -> str:
        done = "deleted this" if self.theirs is None else f'made this "{in_words(self.theirs)[:300]}"'
        return f"Another author {done} meanwhile. Yours is shown; save again to keep it."


class Conflict(Exception):
    """Nothing was written. `values` has each thing with both authors' edits, and this author's where they clash."""

    def __init__(self, revision: int, values: dict[str, Any], clashes: dict[str, list[Clash]]) -> None:
        super().__init__("Another author has changed this meanwhile.")
        self.revision, self.values, self.clashes = revision, values, clashes


class Outdated(BadInput):
    """What was previewed is no longer what would happen."""

    def __init__(self) -> None:
        super().__init__("The draft has changed since this preview was made. Look over it again.")


def merged(original: Any, mine: Any, theirs: Any) -> tuple[Any, list[Clash]]:
    """Mine wins each clash."""
    clashes: list[Clash] = []

    def merge(base: Any, ours: Any, other: Any, path: tuple[str, ...]) -> Any:
        if ours in (base, other):
            return other
        if other == base:
            return ours
        base = type(ours)() if base is _ABSENT and isinstance(ours, dict | list) else base
        if all(isinstance(side, dict) for side in (base, ours, other)):
            keys = dict.fromkeys((*other, *ours))
            found = {
                k: merge(base.get(k, _ABSENT), ours.get(k, _ABSENT), other.get(k, _ABSENT), (*path, k)) for k in keys
            }
            return {key: value for key, value in found.items() if value is not _ABSENT}
        if all(isinstance(side, list) for side in (base, ours, other)):
            (our_items, our_added), (their_items, their_added) = _aligned(base, ours), _aligned(base, other)
            items: list[Any] = []
            for at in range(len(base) + 1):
                items += their_added[at] + [item for item in our_added[at] if item not in their_added[at]]
                if at < len(base):
                    item = merge(base[at], our_items[at], their_items[at], (*path, str(len(items))))
                    items += [] if item is _ABSENT else [item]
            return items
        clashes.append(Clash("/".join(path), *(None if side is _ABSENT else side for side in (ours, other))))
        return ours

    return merge(original, mine, theirs, ()), clashes


def _aligned(base: list[Any], edited: list[Any]) -> tuple[list[Any], list[list[Any]]]:
    """What became of each of the base's items, and what was put in before each of them and at the end."""
    items, added = [_ABSENT] * len(base), [list[Any]() for _ in range(len(base) + 1)]
    matcher = SequenceMatcher(None, [*map(_look, base)], [*map(_look, edited)], autojunk=False)
    for action, start, end, first, last in matcher.get_opcodes():
        # Among changed items, which became which is known only if as many came as went, or by their names.
        paired = end - start == last - first and (end - start == 1 or not any(map(_name, base[start:end])))
        if action == "equal" or paired:
            items[start:end] = edited[first:last]
        else:
            added[start] += edited[first:last]
    return items, added


def _name(item: Any) -> Any:
    return next(filter(None, map(item.get, ("id", "label", "name", "title"))), None) if isinstance(item, dict) else None


def _look(item: Any) -> str:
    return repr(_name(item) or (sorted(item.items()) if isinstance(item, dict) else item))
