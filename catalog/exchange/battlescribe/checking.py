"""What makes a set of files unusable as a game, and what in it cannot be evaluated."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from catalog.engine.links import DEEPEST
from catalog.packs.imported.codex import LINKS, Codex
from catalog.packs.imported.elements import Element, number
from catalog.packs.imported.files import ENTRIES, FAMILIES, FORCES, SYSTEM, DataFile
from catalog.packs.imported.support import CHECKED, unsupported
from catalog.packs.problems import BadInput, Problem
from catalog.packs.words import capitalised, joined

MOST_ENTRIES = 150_000
MOST_LISTED = 200
_INNER = frozenset({*ENTRIES, *FORCES, "infoGroups", "infoLinks"})


def one_game(files: Sequence[DataFile]) -> dict[str, DataFile]:
    """The files by id, the system first. Of two copies of a file, the later revision is kept."""
    ordered = sorted(
        files, key=lambda file: (file.root.tag != SYSTEM, file.root.name, number(file.root["revision"]) or 0)
    )
    by_id = {file.id: file for file in ordered}
    systems = [file for file in by_id.values() if file.root.tag == SYSTEM]
    if not files:
        raise BadInput("No BattleScribe data was found. A game is a .gst file and its .cat files, or their JSON forms.")
    if not systems:
        raise BadInput(Problem("Its game system is missing. Add the game's .gst file.", files[0].name))
    if len(systems) > 1:
        names = joined(file.name for file in systems)
        raise BadInput(f"{names} are different game systems. Import one game at a time.")
    if sum(FAMILIES.get(e.tag) == "entry" for file in by_id.values() for e in file.elements) > MOST_ENTRIES:
        raise BadInput(Problem(f"A game may have at most {MOST_ENTRIES:,} entries.", systems[0].name))
    if problems := [problem for file in by_id.values() for problem in _missing(file, systems[0], by_id)]:
        raise BadInput(*problems)
    return by_id


def refuse_cycles(codex: Codex) -> None:
    """Also refuses links that are too deep."""
    depths: dict[Element, int] = {}
    trail: dict[Element, None] = {}

    def refuse(element: Element, message: str) -> BadInput:
        file = next(file for file in codex.files if element in file.elements)
        return BadInput(Problem(message, file.name))

    def depth(element: Element) -> int:
        if element in trail:
            loop = [step for step in list(trail)[list(trail).index(element) :] if step.tag not in LINKS]
            names = " > ".join(step.name or step["id"] for step in (*(loop or trail), (loop or [element])[0]))
            raise refuse(element, f"Links lead round in a cycle: {names}. Remove one of them.")
        if (found := depths.get(element)) is None:
            trail[element] = None
            found = 0
            if len(trail) <= DEEPEST * 8:
                for wrapper in _INNER.intersection(element.lists):
                    found = max(found, *map(depth, element.lists[wrapper]), 0)
                if element.tag in LINKS and (target := codex.target(element)):
                    found = max(found, depth(target) + 1)
            if found > DEEPEST or len(trail) > DEEPEST * 8:
                raise refuse(element, f'Links nest more than {DEEPEST} deep under "{element.name}".')
            depths[element] = found
            del trail[element]
        return found

    for element in (*codex.catalogue.root.all(*_INNER), *codex.forces):
        depth(element)
    for file in codex.files:
        for element in file.root.all(*ENTRIES):
            depth(element)


def not_supported(files: Sequence[DataFile]) -> list[str]:
    """A sentence for each kind of thing in each file."""
    found = Counter(
        (file.name, what) for file in files for e in file.elements if e.tag in CHECKED and (what := unsupported(e))
    )
    return [
        f"{name.rpartition('/')[2]}: {capitalised(what)} is not supported (used {count:,} time{'s' * (count > 1)})."
        for (name, what), count in list(found.items())[:MOST_LISTED]
    ]


def _missing(file: DataFile, system: DataFile, by_id: Mapping[str, DataFile]) -> Iterator[Problem]:
    if file.root["gameSystemId"] not in ("", system.id):
        yield Problem(f"This catalogue is for another game system than {system.root.name}. Leave it out.", file.name)
    for link in file.root.all("catalogueLinks"):
        if link["targetId"] not in by_id:
            message = f'It needs the catalogue "{link.name or link["targetId"]}", which is missing.'
            yield Problem(f"{message} Add that file, or leave this one out.", file.name)
