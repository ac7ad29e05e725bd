from pathlib import Path

import click

from armybuilder.cli import output
from armybuilder.cli.inputs import open_game
from catalog.packs.comparing import compare
from catalog.packs.rosters import open_roster
from catalog.packs.upgrading import compare_roster


@click.command("diff")
@click.argument("old", metavar="PACK")
@click.argument("new", metavar="PACK")
@click.option("--roster", type=Path, metavar="ROSTER", help="Show only what would change for this roster.")
@output.json_option
def command(old: str, new: str, roster: Path | None, as_json: bool) -> None:
    """Show what changed from the first pack to the second."""
    games = open_game(old), open_game(new)
    result = compare_roster(*games, open_roster(roster).document) if roster else compare(*games)
    if as_json:
        output.say_json(result.as_json())
    else:
        output.say("\n".join(result.sentences()) or "Nothing changed.")
