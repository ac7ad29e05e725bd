from dataclasses import asdict

import click

from armybuilder.cli import output
from catalog.lint import examples, lint
from catalog.packs.games import Game
from catalog.packs.sources import open_pack


@click.command("lint")
@click.argument("pack")
@output.json_option
def command(pack: str, as_json: bool) -> None:
    """Report everything that is wrong with a pack, and run its examples."""
    game = Game(open_pack(pack))
    problems = lint(game)
    errors = sum(problem.severity == "error" for problem in problems)
    if as_json:
        output.say_json({"pack": game.pack.id, "errors": errors, "problems": [asdict(problem) for problem in problems]})
    else:
        for problem in problems:
            output.say(f"{problem.severity}: {problem}", tone=problem.severity)
        counts = f"{len(game.entries)} entries, {len(examples(game))} examples"
        output.say(f"{game.pack.name} ({counts}): {errors} errors, {len(problems) - errors} warnings.")
    raise SystemExit(output.FAULTY if errors else output.FINE)
