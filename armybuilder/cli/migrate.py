import click

from armybuilder.cli import output
from armybuilder.cli.inputs import open_game
from armybuilder.cli.serve import packs_option
lazy from armybuilder.cli.site import opened_site, prepare


@click.command("migrate")
@packs_option
@output.json_option
def command(packs: tuple[str, ...], as_json: bool) -> None:
    """Ready the database and the bundled packs for gunicorn. `serve` does this itself."""
    with opened_site():
        releases = prepare([open_game(pack).pack for pack in packs])
    if as_json:
        output.say_json({"releases": releases})
    else:
        output.say(f"The database is up to date, with {len(releases)} packs of the host's.", tone="legal")
