"""A match on paper: each list with its receipt, and the sheets that the whole table shares."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import permutations

from armybuilder.printing.compose.heat import heat_block
from armybuilder.printing.compose.papers import sheet_of
from armybuilder.printing.compose.references import army_sheet
from armybuilder.printing.compose.texts import as_markdown
from armybuilder.printing.content import Row, Table
from armybuilder.printing.documents import Prose, Section, Sheet
from catalog.describing import totals_text
from catalog.packs.armies import Army
from catalog.packs.games import Game
from catalog.packs.problems import BadInput
from catalog.play import odds
from catalog.play.fighters import army_fighters
from catalog.play.matches import StartingValue


@dataclass(frozen=True, slots=True)
class Heading:
    """What every sheet says about the match."""

    name: str
    terms: str
    house_rules: Sequence[str] = ()


@dataclass(frozen=True, slots=True)
class Entrant:
    """`army` is None for a player with no list."""

    name: str
    faction: str
    army: Army | None = None
    receipt: str = ""
    submitted: str = ""
    exception: str = ""
    reasons: Sequence[str] = ()
    replaced: bool = False


def receipt_sheet(heading: Heading, entrant: Entrant, army: Army) -> Sheet:
    """The army's reference sheet. The code is in its footer too, so that it is on every page."""
    sheet = army_sheet(army)
    lines = [f"Submitted by {entrant.name} to {heading.name} on {entrant.submitted}."]
    lines += ["A later list has replaced this one."] * entrant.replaced
    lines += [f"Allowed by the host: {entrant.exception}"] * bool(entrant.exception)
    receipt = Section(f"Receipt {entrant.receipt}", _paragraphs(*lines, _house_rules(heading)))
    return replace(
        sheet,
        title=army.name if army.name.startswith(entrant.name) else f"{entrant.name}: {army.name}",
        sections=(receipt, *sheet.sections),
        stamp=f"Receipt {entrant.receipt} · {sheet.stamp}",
    )


def overview_sheet(game: Game, heading: Heading, entrants: Sequence[Entrant], extras: Sequence[Section] = ()) -> Sheet:
    players = Table(("Verdict", "Totals", "Receipt"), tuple(map(_row, entrants)))
    sections = [Section("", _paragraphs(_house_rules(heading))), Section("Players", (players,)), *extras]
    return sheet_of(game, heading.name, heading.terms, sections)


def table_sections(
    game: Game, entrants: Sequence[Entrant], faults: Sequence[str], starting: Sequence[StartingValue]
) -> list[Section]:
    """For players who share a table: what each starts with, and the odds between them."""
    rows = tuple(Row(value.values, value.name, value.text) for value in starting)
    sections = [
        Section("", _paragraphs(*faults)),
        Section("At the start", (Table(tuple(entrant.name for entrant in entrants), rows),) if rows else ()),
    ]
    armed = [(entrant.name, army_fighters(entrant.army)) for entrant in entrants if entrant.army]
    try:
        maps = tuple(
            heat_block(f"{one} attacks {other}", odds.heat_map(game, ours, theirs))
            for (one, ours), (other, theirs) in permutations(armed if odds.has_odds(game) else (), 2)
            if ours and theirs
        )
    except BadInput as error:
        return [*sections, Section("Odds", _paragraphs(str(error)))]
    return [*sections, Section("Odds", maps)]


def _row(entrant: Entrant) -> Row:
    label = f"{entrant.name} ({entrant.faction})" if entrant.faction else entrant.name
    if entrant.army is None:
        return Row(("No list", "", ""), label)
    verdict = "Allowed" if entrant.exception else entrant.army.verdict.capitalize()
    note = " ".join([*entrant.reasons[:3], *([f"Allowed: {entrant.exception}"] * bool(entrant.exception))])
    return Row((verdict, totals_text(entrant.army), entrant.receipt), label, note)


def _house_rules(heading: Heading) -> str:
    return f"House rules. {'. '.join(heading.house_rules)}." if heading.house_rules else ""


def _paragraphs(*lines: str) -> tuple[Prose, ...]:
    return tuple(Prose(as_markdown(line)) for line in lines if line)
