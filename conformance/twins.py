"""A bundled pack and the BattleScribe data of the same game give the same costs and verdicts to random lists."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random

from catalog.engine.findings import Verdict
from catalog.engine.nodes import Placed
from catalog.packs.armies import Army, check
from catalog.packs.games import Game
from catalog.packs.model import Entry
from catalog.packs.reading import decode, parse
from catalog.packs.rosters import Document
from catalog.packs.sources import bundled_pack
from conformance.setups import Data
from conformance.specs import Check

LISTS = 1000
_TRIES = 60
_FILE = Path(__file__).with_suffix(".yaml")
Line = tuple[Entry, Sequence[Entry]]


@dataclass(frozen=True)
class Twins:
    ours: Game
    theirs: Game
    terms: Data


def checks(name: str, imported: Game) -> Iterator[Check]:
    if terms := parse(decode(_FILE.name, _FILE.read_bytes()))[0].get(name):
        yield f"{name}, against the bundled pack", partial(_agree, Twins(Game(bundled_pack(name)), imported, terms))


def _agree(twins: Twins) -> None:
    faults, legal = [], 0
    for seed in range(LISTS):
        random = Random(seed)
        size, picks = random.randint(3, 6), _picks(twins, random)
        units = random.choices(twins.ours.with_role("unit"), k=size + random.choice((-1, -1, 0, 0, 0, 1)))
        lines = [_line(twins, random, unit, picks) for unit in units]
        ours, theirs = our_army(twins, size, picks, lines), their_army(twins, size, picks, lines)
        legal += ours.verdict is Verdict.LEGAL
        if fault := difference(twins, ours, theirs):
            faults.append(f"seed {seed}: {fault}")
    assert not faults, f"{len(faults)} of {LISTS} lists differ.\n" + "\n".join(faults[:10])
    assert LISTS / 10 < legal < LISTS * 9 / 10, f"{legal} of {LISTS} lists are legal, which proves too little"


def difference(twins: Twins, ours: Army, theirs: Army) -> str:
    for key, other in twins.terms["currencies"].items():
        extra = sum(int(twins.terms["dearer"].get(line.name, {}).get(key, 0)) for line in ours.lines)
        if ours.totals[key] - extra != theirs.totals[other]:
            return f"{key} is {ours.totals[key]} in the pack and {theirs.totals[other]} in the data: {ours.document}"
    errors = [finding.message for army in (ours, theirs) for finding in army.findings if finding.severity == "error"]
    return "" if ours.verdict is theirs.verdict else f"the pack says {ours.verdict.value}: {' '.join(errors)}"


def _picks(twins: Twins, random: Random) -> list[Entry]:
    """None of the army's options, or one from each group, or now and then one too few."""
    kind = twins.ours.kinds[twins.terms["army"]["kind"]]
    groups: dict[str, list[Entry]] = {}
    for option in twins.ours.by_kind[kind.id]:
        groups.setdefault(str(option.stats[kind.item.get("group_by")]), []).append(option)
    count = random.choices((0, len(groups), len(groups) - 1), (8, 11, 1))[0]
    return [random.choice(group) for group in random.sample(list(groups.values()), count)]


def _line(twins: Twins, random: Random, unit: Entry, picks: Sequence[Entry]) -> Line:
    """Usually one that the pack allows, so that a single fault decides the verdict."""
    careless = random.random() < 0.1
    kinds = [twins.ours.by_kind[kind] for kind in twins.terms["takes"][unit.kind.id]]
    for _ in range(_TRIES):
        options = [o for kind in kinds for o in random.sample(kind, min(len(kind), random.choice((0, 0, 1, 1, 2, 3))))]
        names = {entry.name for entry in (unit, *options, *picks)}
        if any(names.issuperset(known) for known in twins.terms["apart"]):
            continue
        if careless or not any(
            finding.severity == "error" and any(map(alone.line_at, finding.where))
            for alone in [our_army(twins, 99, picks, [(unit, options)])]
            for finding in alone.findings
        ):
            return unit, options
    return unit, []


def our_army(twins: Twins, size: int, picks: Sequence[Entry], lines: Sequence[Line]) -> Army:
    units = [{"unit": unit.ref, "options": [option.ref for option in options]} for unit, options in lines]
    return check(twins.ours, {"limits": {twins.terms["size"]: size}, "options": [p.ref for p in picks], "units": units})


def their_army(twins: Twins, size: int, picks: Sequence[Entry], lines: Sequence[Line]) -> Army:
    named = [(twins.terms["names"].get(unit.name, unit.name), options) for unit, options in lines]
    named += [(twins.terms["army"]["entry"], picks)] if picks else []
    limits = {twins.terms["currencies"][twins.terms["size"]]: size}
    bare = check(twins.theirs, {"limits": limits, "units": [name for name, _ in named], "exact": True})
    units = []
    for line, (name, options) in zip(bare.lines, named, strict=True):
        assert line.placed is not None, f"the data has no {name}"
        units.append({**line.document, "options": _given(twins, bare, line.placed, options)})
    return check(twins.theirs, {**bare.document, "units": units})


def _given(twins: Twins, army: Army, placed: Placed, options: Sequence[Entry]) -> list[Document]:
    """A unit that starts with parts gives the options to each of them."""
    if parts := [child for child in placed.children if child.definition.children]:
        return [{"option": part.definition.id, "options": _given(twins, army, part, options)} for part in parts]
    refs = {
        f"{prefix}{offer.definition.name}".casefold(): ref
        for ref, offer in army.state.definitions.menu(placed.definition).offers.items()
        for prefix in ("", *(f"{group.name}/" for group in offer.groups))
    }
    names = (twins.terms["names"].get(option.name, option.name) for option in options)
    return [{"option": refs.get(name.casefold(), name)} for name in names]
