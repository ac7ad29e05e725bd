from urllib.parse import urlencode

import click

from armybuilder.cli import output
from armybuilder.cli.inputs import assignments, open_game
from catalog.play import setups


@click.command("setup")
@click.argument("pack")
@click.option("--format", "format", metavar="ID", default="")
@click.option("--players", metavar="N", default="")
@click.option("--with", "switches", metavar="SWITCH", multiple=True)
@click.option("--seed", metavar="N", default="", help="Gives the same draws every time.")
@click.option("--keep", metavar="DRAW=NAME", multiple=True, help="Holds one result of a draw; may repeat.")
@click.option("--set", "numbers", metavar="NAME=N", multiple=True, help="Changes one of the setup's numbers.")
@output.json_option
def command(
    pack: str, switches: tuple[str, ...], keep: tuple[str, ...], numbers: tuple[str, ...], as_json: bool, **plain: str
) -> None:
    """Draw what goes on the table for a game."""
    pairs = [*plain.items(), *(("with", switch) for switch in switches)]
    pairs += [
        (f"{key}.{name}", value)
        for key, given in (("keep", keep), ("set", numbers))
        for name, value in assignments(given)
    ]
    table = setups.from_query(open_game(pack), urlencode(pairs))
    if as_json:
        output.say_json(setups.report(table))
        return
    rows = [
        (drawn.draw.name * (at == 0), pick.entry.name, str(pick.player or ""), str(pick.copies or ""))
        for drawn in table.draws.values()
        for at, pick in enumerate(drawn.picks)
    ]
    output.table(("Draw", "Card", "Player", "Copies"), rows, f"{table.format.name}, seed {table.seed}")
    numbered = (f"{amount.setting.name}: {amount.value}" for amount in table.numbers.values())
    output.say("\n".join((*numbered, *table.notes, f"To print it, add to `print`: --setup '{setups.to_query(table)}'")))
