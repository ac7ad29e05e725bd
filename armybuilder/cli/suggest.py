from pathlib import Path

import click

from armybuilder.cli import output
from armybuilder.cli.inputs import open_army, pack_option
from catalog.describing import totals_text
from catalog.engine.findings import Verdict
from catalog.exchange.exports import ROSTER_TYPES, file_type
from catalog.packs.armies import Army
from catalog.packs.problems import BadInput
from catalog.suggestions.advice import GOALS, MOST_SUGGESTIONS, Advice, advice_json, advise, usual_goal
from catalog.suggestions.stock import figures_by_unit


@click.command("suggest")
@click.argument("roster", type=Path)
@click.option("-o", "--output", "path", type=Path, metavar="ROSTER", help="Save the suggested army here.")
@pack_option
@click.option("--goal", type=click.Choice(list(GOALS)), help="The default is legal or, for a legal army, fill.")
@click.option("--seed", type=int, default=0, show_default=True, help="Another seed gives other armies.")
@click.option("--take", type=click.IntRange(1, MOST_SUGGESTIONS), default=1, help="Which suggestion to save.")
@click.option("--owned", type=Path, metavar="ROSTER", help="Add only models that this roster lists.")
@output.json_option
def command(
    roster: Path,
    path: Path | None,
    pack: str | None,
    goal: str | None,
    seed: int,
    take: int,
    owned: Path | None,
    as_json: bool,
) -> None:
    """Make a roster legal, fill the rest of it, or build a surprise army with its settings.

    What is saved is always legal. If no legal army is found, nothing is saved and the exit status is 1.
    """
    if path:
        file_type(path.name, ROSTER_TYPES)
    file = open_army(roster, pack)
    army, models = file.army, _models(owned, file.pack_from(Path())) if owned else None
    advice = advise(army, goal or usual_goal(army), seed, models)
    if advice.suggestions and take > len(advice.suggestions):
        raise BadInput(f"There is no suggestion {take}: {len(advice.suggestions)} found. Leave out --take.")
    kept = army if army.verdict is Verdict.LEGAL and advice.goal != "surprise" else None
    result = advice.suggestions[take - 1].army if advice.suggestions else kept
    saved = path if result else None
    if saved and result:
        output.write(saved, file.as_file(saved, result))
    if as_json:
        verdict = (result or army).verdict.value
        output.say_json({"file": saved and str(saved), "verdict": verdict, **advice_json(advice)})
    else:
        _say(army, advice)
        if saved:
            output.say(f"Wrote {f'suggestion {take}' if advice.suggestions else 'the army as it is'} to {saved}.")
    raise SystemExit(output.FINE if result else output.FAULTY)


def _models(path: Path, pack: str) -> dict[str, int]:
    file = open_army(path, pack)
    for finding in file.army.findings:
        if finding.where and (line := file.army.line_at(finding.where[0])) and line.entry is None:
            raise BadInput(file.source.problem(("units", file.army.lines.index(line)), finding.message))
    return figures_by_unit(file.army)


def _say(army: Army, advice: Advice) -> None:
    output.say(f"{army.name}: {army.verdict.value} ({totals_text(army)})", tone=army.verdict.value)
    for text in filter(None, (advice.message, *(f"  {obstacle}" for obstacle in advice.obstacles))):
        output.say(text)
    for number, found in enumerate(advice.suggestions, 1):
        output.say(f"{number}. legal ({totals_text(found.army)})", tone="legal")
        for change in found.changes:
            output.say(f"   {change.text}")
