"""How one plan differs from another: to compare two answers, and in words."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from catalog.engine.links import Menu
from catalog.packs.compiler import PART
from catalog.packs.words import joined
from catalog.suggestions.plans import ARMY, Pick, Plan, Writer, flattened


@dataclass(frozen=True, slots=True)
class Change:
    kind: Literal["add", "remove", "change"]
    text: str


def differences(before: Plan, after: Plan) -> Counter[object]:
    """One answer is another plus more edits if its differences include all of the other's."""
    found: Counter[object] = Counter()
    pairs = [(ARMY, before.options, after.options)]
    for at, (old, new) in enumerate(zip(before.rows, after.rows, strict=False)):
        found["fewer", at] = old.amount - new.amount
        if new.amount:
            found["becomes", at] = old.ref != new.ref
            pairs.append((at, old.picks, new.picks))
    for at, had, has in pairs:
        if had != has:
            found.update({("drops", at, path): n for path, n in (flattened(had) - flattened(has)).items()})
            found.update({("takes", at, path): n for path, n in (flattened(has) - flattened(had)).items()})
    for row in after.rows[after.own :]:
        found["adds", row.ref] += row.amount
        found.update({("adds", row.ref, path): n * row.amount for path, n in flattened(row.picks).items()})
    return +found


def changes(writer: Writer, plan: Plan) -> Iterator[Change]:
    for at, (line, old, new) in enumerate(zip(writer.army.lines, writer.start.rows, plan.rows, strict=False)):
        if new.amount < old.amount:
            some = f"{old.amount - new.amount} of {old.amount} " if new.amount else _times(old.amount)
            yield Change("remove", f"Remove {some}{line.name}")
        if new.amount and new.ref != old.ref:
            yield Change("change", f'Replace "{old.ref}" with {_unit(writer, new.ref, new.picks)}')
        elif new.amount:
            yield from _options(writer, line.name, writer.inside(writer.menu_of(at), new.ref), old.picks, new.picks)
    yield from _options(writer, "Army options", writer.menu, writer.start.options, plan.options)
    added: Counter[tuple[str, tuple[Pick, ...]]] = Counter()
    for row in plan.rows[plan.own :]:
        added[row.ref, row.picks] += row.amount
    for (ref, picks), amount in added.items():
        yield Change("add", f"Add {_times(amount)}{_unit(writer, ref, picks)}")


def _unit(writer: Writer, ref: str, picks: tuple[Pick, ...]) -> str:
    options = _listed(writer, writer.inside(writer.menu, ref), flattened(picks))
    return _name(writer, writer.menu, (ref,)) + (options and f" ({options})")


def _options(
    writer: Writer, owner: str, menu: Menu | None, had: tuple[Pick, ...], has: tuple[Pick, ...]
) -> Iterator[Change]:
    dropped = _listed(writer, menu, flattened(had) - flattened(has))
    taken = _listed(writer, menu, flattened(has) - flattened(had))
    if dropped and taken:
        yield Change("change", f"{owner}: take {taken} instead of {dropped}")
    elif dropped or taken:
        yield Change("add" if taken else "remove", f"{owner}: {'take' if taken else 'drop'} {taken or dropped}")


def _listed(writer: Writer, menu: Menu | None, options: Counter[tuple[str, ...]]) -> str:
    return joined(
        _times(amount) + _name(writer, menu, path) for path, amount in options.items() if not path[-1].startswith(PART)
    )


def _name(writer: Writer, menu: Menu | None, path: tuple[str, ...]) -> str:
    """`Medic for Unit 1`."""
    names = []
    for ref in path:
        names.append(menu.offers[ref].definition.name if menu and ref in menu.offers else f'"{ref}"')
        menu = writer.inside(menu, ref)
    return names[-1] + (f" for {names[-2]}" if len(names) > 1 else "")


def _times(amount: int) -> str:
    return f"{amount} × " if amount > 1 else ""
