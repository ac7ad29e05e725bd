import click

from armybuilder.cli import output
lazy from armybuilder.cli.site import opened_site
lazy from armybuilder.jobs.tidying import tidy


@click.command("tidy")
@output.json_option
@click.pass_context
def command(context: click.Context, as_json: bool) -> None:
    """Clear away old prints and unused snapshots and pictures now, as workers do by themselves."""
    with opened_site():
        removed = tidy()
    if as_json:
        output.say_json(removed)
    else:
        output.table(["Kind", "Removed"], [(kind, "failed" if n is None else f"{n:,}") for kind, n in removed.items()])
    context.exit(output.UNUSABLE if None in removed.values() else output.FINE)
