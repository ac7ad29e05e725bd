"""The table of verdicts as a spreadsheet."""

from django.http import HttpResponse

from armybuilder.matches import standings
from armybuilder.matches.access import Opened
from armybuilder.printing.compose.loadouts import option_names
from armybuilder.rosters.downloads import download, file_name
from catalog.engine.numbers import show_number
from catalog.exchange.sheets.delimited import delimited_bytes
from catalog.packs.armies import Army, Line
from catalog.packs.words import capitalised


def csv_file(seen: Opened) -> HttpResponse:
    """A row for each player. The cells of a list that is sealed to this reader are blank."""
    currencies = seen.match.game.currencies
    heading = ["Player", "Faction", "Verdict", "Exception", "Receipt", "Version", "Submitted (UTC)", "Army"]
    heading += [*(capitalised(currency.name) for currency in currencies.values()), "Reasons", "List"]
    rows = [heading]
    for row in standings.seen_by(seen):
        cells = [row.player.name, standings.faction_name(row.player), row.verdict or row.state, row.exception]
        cells += [row.receipt, str(row.version or ""), f"{row.created:%Y-%m-%d %H:%M:%S}" if row.created else ""]
        if army := row.army:
            cells += [army.name, *map(show_number, army.totals.values()), " ".join(row.reasons), _units(army)]
        rows.append(cells + [""] * (len(heading) - len(cells)))
    return download(delimited_bytes(rows, ","), file_name(seen.match.name, "csv"), "text/csv; charset=utf-8")


def _units(army: Army) -> str:
    def described(line: Line) -> str:
        options = ", ".join(option_names(army, line.placed)) if line.placed else ""
        return f"{line.count}x {line.entry.name if line.entry else line.name}" + (f" ({options})" if options else "")

    return "; ".join([*option_names(army, army.force), *map(described, army.lines)])
