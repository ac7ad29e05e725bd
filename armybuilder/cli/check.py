from pathlib import Path

import click

from armybuilder.cli import output
from armybuilder.cli.inputs import ArmyFile, open_army, pack_option
from catalog.describing import totals_text
from catalog.engine.findings import Verdict
from catalog.packs.armies import report
from catalog.packs.problems import BadInput


@click.command("check")
@click.argument("rosters", metavar="ROSTER...", nargs=-1, required=True, type=Path)
@pack_option
@output.json_option
def command(rosters: tuple[Path, ...], pack: str | None, as_json: bool) -> None:
    """Check rosters against their game's rules."""
    status = output.FINE
    for path in rosters:
        try:
            file = open_army(path, pack)
        except BadInput as error:
            output.refuse(error, file=str(path))
            status = output.UNUSABLE
            continue
        if as_json:
            output.say_json(report(file.army, file.source))
        else:
            say_verdict(file)
        status = max(status, output.FINE if file.army.verdict is Verdict.LEGAL else output.FAULTY)
    raise SystemExit(status)


def say_verdict(file: ArmyFile) -> None:
    result = report(file.army, file.source)
    totals = totals_text(file.army)
    output.say(f"{file.source.name}: {result['verdict']} ({totals})", tone=result["verdict"])
    for finding in result["findings"]:
        line = next((f"line {place['line']}: " for place in finding["where"] if place["line"]), "")
        output.say(f"  {line}{finding['severity']}: {finding['message']} {finding['detail']}".rstrip())
