"""An army beside the models that a player owns. One model stands for one figure, whatever its options."""

from collections import Counter
from collections.abc import Mapping

from catalog.packs.armies import Army
from catalog.packs.model import Entry


def figures_by_unit(army: Army) -> dict[str, int]:
    counts: Counter[str] = Counter()
    for line in army.lines:
        if line.entry:
            counts[line.entry.ref] += line.count
    return dict(counts)


def missing(army: Army, owned: Mapping[str, int]) -> list[tuple[Entry, int]]:
    short = Counter(figures_by_unit(army)) - Counter(owned)
    return [(army.game.entries[ref], count) for ref, count in short.items()]
