from datetime import datetime
from pathlib import Path

import click

from armybuilder.cli import output
lazy from armybuilder.cli.site import opened_site
lazy from armybuilder.hosting.backups import back_up


@click.command("backup")
@click.argument("file", type=click.Path(path_type=Path), default=".")
@output.json_option
def command(file: Path, as_json: bool) -> None:
    """Save the whole site in one zip, even while it runs.

    Given a folder, or nothing, it names the file by the time.
    """
    if file.is_dir():
        file /= f"armybuilder-{datetime.now():%Y%m%d-%H%M%S}.zip"
    with opened_site():
        rows = back_up(file)
    if as_json:
        output.say_json({"file": str(file), "rows": rows})
    else:
        output.say(f"Saved {rows:,} rows in {file}. It holds every army's edit link, so keep it private.", tone="legal")
