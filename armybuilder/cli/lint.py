from dataclasses import asdict

import click

from armybuilder.cli import output
from armybuilder.cli.inputs import read_pack
from armybuilder.printing.compose.layouts import lint_layouts
from catalog.health import health
from catalog.lint import examples
from catalog.packs.games import Game
from catalog.packs.problems import in_order
lazy from armybuilder.cli.progress import progress_bar
lazy from armybuilder.printing.compose.health import lint_cards
lazy from armybuilder.printing.rendering import PROCESSES


@click.command("lint")
@click.argument("pack")
@click.option("--cards", is_flag=True, help="Also lay out every card, to find those that continue or lack glyphs.")
@output.json_option
def command(pack: str, cards: bool, as_json: bool) -> None:
    """Report everything that is wrong with a pack, and run its examples."""
    game = Game(read_pack(pack))
    lint_layouts(game)
    problems = health(game)
    if cards and not any(problem.severity == "error" for problem in problems):
        with progress_bar("Laying out the cards") as progress:
            lint_cards(game, processes=PROCESSES, progress=progress)
        problems = in_order(game.layers.problems)
    errors = sum(problem.severity == "error" for problem in problems)
    if as_json:
        output.say_json({"pack": game.pack.id, "errors": errors, "problems": [asdict(problem) for problem in problems]})
    else:
        for problem in problems:
            output.say(f"{problem.severity}: {problem}", tone=problem.severity)
        counts = f"{len(game.entries)} entries, {len(examples(game))} examples"
        output.say(f"{game.pack.name} ({counts}): {errors} errors, {len(problems) - errors} warnings.")
    raise SystemExit(output.FAULTY if errors else output.FINE)
