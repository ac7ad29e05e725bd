import click

from armybuilder.cli import output
from armybuilder.cli.inputs import assignments, open_game
from catalog.play import odds
from catalog.play.fighters import fighter


@click.command("odds")
@click.argument("pack")
@click.argument("attacker")
@click.argument("defender")
@click.option("--melee", is_flag=True, help="Short for --set melee=true.")
@click.option(
    "--set", "settings", metavar="NAME=VALUE", multiple=True, help="One of the game's settings, such as height."
)
@click.option("--attacker-result", "--attacker-trait", metavar="NAME", help="What the attacker rolled.")
@click.option("--defender-result", "--defender-trait", metavar="NAME", help="What the defender rolled.")
@output.json_option
def command(
    pack: str,
    attacker: str,
    defender: str,
    melee: bool,
    settings: tuple[str, ...],
    attacker_result: str | None,
    defender_result: str | None,
    as_json: bool,
) -> None:
    """Work out the exact odds of one attack."""
    game = open_game(pack)
    inputs = dict(assignments(settings + ("melee=true",) * melee))
    found = odds.odds(game, fighter(game, attacker, attacker_result), fighter(game, defender, defender_result), inputs)
    if as_json:
        output.say_json(odds.odds_json(found))
    else:
        output.say("\n  ".join((found.summary, *found.explanation)))
