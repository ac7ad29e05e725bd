import click

from armybuilder.cli import output
from armybuilder.cli.inputs import open_game
lazy from armybuilder.cli.site import opened_site, run_site

DEFAULT_PORT = 8000

packs_option = click.option("--pack", "packs", metavar="PACK", multiple=True, help="Publish this pack on the site too.")


@click.command("serve")
@click.option("--port", type=click.IntRange(0, 65535), default=DEFAULT_PORT, show_default=True, help="0 takes any.")
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 lets other devices in.")
@packs_option
@output.json_option
def command(port: int, host: str, packs: tuple[str, ...], as_json: bool) -> None:
    """Run the site. Its data lives in ARMYBUILDER_DATA_DIR, else in your data folder."""

    def announce(urls: list[str], folder: str) -> None:
        url, *others = urls
        if as_json:
            return output.say_json({"url": url, "network": others, "data": folder})
        output.say(f"Armybuilder is running at {url}", tone="legal")
        if others:
            output.say(f"Other devices on your network can open {' or '.join(others)}")
        return output.say(f"Its data is in {folder}. Press Ctrl+C to stop.")

    with opened_site():
        run_site(host, port, [open_game(pack).pack for pack in packs], announce)
