"""What a game's changes would do to one roster."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any

from catalog.engine.findings import Finding
from catalog.engine.numbers import Number, show_number
from catalog.packs.armies import Army, Line, check
from catalog.packs.differences import Difference, between, of_stats
from catalog.packs.games import Game
from catalog.packs.rosters import Document
from catalog.packs.words import capitalised


@dataclass(frozen=True, slots=True)
class LineChange:
    path: str
    name: str
    differences: tuple[Difference, ...]

    def __str__(self) -> str:
        return f"{self.name}: {'; '.join(map(str, self.differences))}."


@dataclass(frozen=True, slots=True)
class Upgrade:
    """One roster under two games. `unresolved` and `findings` have only what is new."""

    old: Army
    new: Army
    totals: tuple[Difference, ...]
    lines: tuple[LineChange, ...]
    unresolved: tuple[Finding, ...]
    findings: tuple[Finding, ...]

    def sentences(self) -> list[str]:
        was, now = self.old.verdict, self.new.verdict
        totals = [f"{total} ({signed(self._gain(total.key))})." for total in self.totals]
        found = [finding.message for finding in self.unresolved + self.findings]
        return [
            f"It stays {now}." if was == now else f"It goes from {was} to {now}.",
            *totals,
            *map(str, self.lines),
            *found,
        ]

    def as_json(self) -> dict[str, Any]:
        return {
            "verdict": {"old": self.old.verdict.value, "new": self.new.verdict.value},
            "totals": [{**asdict(total), "by": signed(self._gain(total.key))} for total in self.totals],
            "lines": [asdict(line) for line in self.lines],
            "unresolved": [asdict(finding) for finding in self.unresolved],
            "findings": [asdict(finding) for finding in self.findings],
            "sentences": self.sentences(),
        }

    def _gain(self, currency: str) -> Number:
        return self.new.totals.get(currency, 0) - self.old.totals.get(currency, 0)


def compare_roster(old: Game, new: Game, document: Document) -> Upgrade:
    """The roster is resolved under the old game first, so that it follows a renamed entry by its id."""
    before = check(old, document)
    after = check(new, before.document)
    lines = (_line(before, after, *pair) for pair in zip(before.lines, after.lines, strict=True))
    added = [finding for finding in after.findings if finding not in before.findings]
    lost = tuple(finding for finding in added if finding.rule in ("unresolved", "available"))
    return Upgrade(
        before,
        after,
        tuple(_costs(before, after, before.totals, after.totals)),
        tuple(line for line in lines if line.differences),
        tuple(_by_name(old, finding) for finding in lost),
        tuple(finding for finding in added if finding not in lost),
    )


def _by_name(old: Game, finding: Finding) -> Finding:
    """The new game knows an entry that it has lost only by its ref."""
    ref = finding.message.partition('"')[2].partition('"')[0]
    entry = old.entries.get(ref)
    return replace(finding, message=finding.message.replace(f'"{ref}"', entry.name, 1)) if entry else finding


def signed(number: Number) -> str:
    return ("+" if number > 0 else "") + show_number(number)


def _costs(before: Army, after: Army, old: Mapping[str, Number], new: Mapping[str, Number]) -> Iterator[Difference]:
    for key, currency in (before.game.currencies | after.game.currencies).items():
        if (was := old.get(key, 0)) != (now := new.get(key, 0)):
            yield Difference(key, capitalised(currency.name), show_number(was), show_number(now))


def _line(before: Army, after: Army, old: Line, new: Line) -> LineChange:
    differences = list(_costs(before, after, old.costs, new.costs))
    if old.entry and new.entry and old.placed and new.placed:
        prices = {f"fields/{field.id}" for field in new.entry.kind.fields.values() if field.type == "cost"}
        differences += between({"name": old.entry.name}, {"name": new.entry.name})
        stats = of_stats(old.entry.kind, new.entry.kind, before.stats(old.placed), after.stats(new.placed))
        differences += [difference for difference in stats if difference.key not in prices]
    return LineChange(old.path, old.name, tuple(differences))
