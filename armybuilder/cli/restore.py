from pathlib import Path

import click

from armybuilder.cli import output
lazy from armybuilder.cli.site import opened_site, prepare
lazy from armybuilder.hosting.restoring import restore


@click.command("restore")
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--replace", is_flag=True, help="Replace the site that is here, after backing that up too.")
@output.json_option
def command(file: Path, replace: bool, as_json: bool) -> None:
    """Bring a site back from a backup, on either database."""
    with opened_site():
        done = restore(file, replace=replace)
        prepare()
    if as_json:
        output.say_json({"rows": done.rows, "taken": done.taken, "replaced": done.replaced and str(done.replaced)})
        return
    output.say(f"Restored {done.rows:,} rows, as they were at {done.taken[:16].replace('T', ' ')} UTC.", tone="legal")
    if done.replaced:
        output.say(f"The site that was here is saved in {done.replaced}")
