from contextlib import suppress

import click

from armybuilder.cli import output
lazy from armybuilder.cli.site import opened_site, run_worker


@click.command("worker")
@output.json_option
def command(as_json: bool) -> None:
    """Make prints and tidy up, beside gunicorn. `serve` has a worker of its own."""
    with opened_site(), suppress(KeyboardInterrupt):
        if as_json:
            output.say_json({"running": True})
        else:
            output.say("The worker is running. Press Ctrl+C to stop.", tone="legal")
        run_worker()
