import click

from armybuilder.cli import output
from catalog.describing import describe_pack
from catalog.packs.sources import bundled_ids, bundled_pack


@click.command("packs")
@output.json_option
def command(as_json: bool) -> None:
    """List the bundled packs."""
    packs = [describe_pack(bundled_pack(pack_id)) for pack_id in bundled_ids()]
    if as_json:
        output.say_json(packs)
    else:
        rows = [(pack["id"], pack["name"], ", ".join(pack["builds_on"]), pack["summary"]) for pack in packs]
        output.table(("Id", "Name", "Builds on", "Summary"), rows)
