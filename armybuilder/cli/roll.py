from pathlib import Path

import click

from armybuilder.cli import output
from armybuilder.cli.inputs import open_army, pack_option
from catalog.packs.armies import check
from catalog.packs.display import BLANK
from catalog.play import rolls


@click.command("roll")
@click.argument("roster", type=Path)
@pack_option
@click.option("--seed", type=int, help="Gives the same rolls every time.")
@click.option("--keep", is_flag=True, help="Roll only for figures that have not rolled yet.")
@click.option("-o", "--output", "file", type=Path, help="Save the roster with its rolls.")
@output.json_option
def command(roster: Path, pack: str | None, seed: int | None, keep: bool, file: Path | None, as_json: bool) -> None:
    """Roll for each figure of a roster on its table."""
    opened = open_army(roster, pack)
    army = check(opened.army.game, rolls.roll_army(opened.army, seed, only_unrolled=keep))
    if file:
        output.write(file, opened.as_file(file, army))
    result = rolls.rolls_json(army)
    if as_json:
        output.say_json(result)
    else:
        rows = [
            (f"{f['name']} {f['number']}", str(f["roll"] or BLANK), f["result"] or BLANK) for f in result["figures"]
        ]
        output.table(("Figure", "Roll", result["label"]), rows)
        output.say(f"Seed: {result['seed']}")
