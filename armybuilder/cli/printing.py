from dataclasses import asdict
from functools import cache
from pathlib import Path
from typing import Any

import click

from armybuilder.cli import output
from armybuilder.cli.inputs import is_roster, open_army, open_game, pack_option
from armybuilder.cli.progress import progress_bar
from armybuilder.printing.compose.layouts import THEMES
from armybuilder.printing.compose.orders import OUTPUTS, PARTS, Order, Subject, fulfil
from armybuilder.printing.images import take_art
from armybuilder.printing.rendering import PROCESSES
from armybuilder.printing.settings import CARD_SIZES, LAYOUTS, PAPERS, parse_settings
from catalog.packs.problems import BadInput
from catalog.packs.sources import file_inside
from catalog.play import setups
from catalog.play.fighters import enemies

_PACK_ONLY = ("faction", "entry", "since", "setup")


@click.command("print")
@click.argument("source", metavar="ROSTER|PACK")
@click.option("-o", "--output", "file", required=True, type=Path, help="A .pdf, or a .zip of 300 dpi PNGs.")
@pack_option
@click.option("--sheet", is_flag=True, help="A roster's reference sheet, a pack's army book, or a setup's sheet.")
@click.option("--rules", is_flag=True, help="The game's rules reference.")
@click.option("--aids", is_flag=True, help="A roster's badges and panels.")
@click.option("--cards", is_flag=True, help="The cards: the default, unless one of the above is asked for.")
@click.option("--calibration", is_flag=True, help="Only a page that checks scale and back offset.")
@click.option("--card", metavar="SIZE", help=f"{', '.join(CARD_SIZES)}, or millimetres such as 70x100.")
@click.option("--paper", metavar="|".join(PAPERS))
@click.option("--layout", metavar="|".join(LAYOUTS))
@click.option("--bleed", is_flag=True, help="Print 3.175 mm past each edge.")
@click.option("--cut-marks/--no-cut-marks", default=True)
@click.option("--back-offset", metavar="RIGHT,DOWN", help="Moves duplex backs, in millimetres.")
@click.option("--theme", type=click.Choice(THEMES, case_sensitive=False), help="ink saves ink.")
@click.option("--per", type=click.Choice(["figure", "type"], case_sensitive=False), default="figure")
@click.option("--tts", is_flag=True, help="Tabletop Simulator deck sheets, in a .zip.")
@click.option("--against", metavar="ROSTER|FACTION", help="Adds the odds against them to a roster's sheet.")
@click.option("--faction", help="Only this faction of a pack.")
@click.option("--entry", multiple=True, help="Only this entry of a pack; may repeat.")
@click.option("--since", metavar="PACK", help="Only cards that differ from this older release's.")
@click.option("--setup", metavar="QUERY", help="The cards of a setup, by the query that `setup` prints.")
@output.json_option
def command(source: str, file: Path, pack: str | None, as_json: bool, **options: Any) -> None:
    """Print cards and sheets."""
    subject = _of_roster(Path(source), pack, options) if is_roster(source) else _of_pack(source, options)
    order = Order(
        parts=[part for part in PARTS if options[part]] or ["cards"],
        per=options["per"],
        theme=options["theme"] or "",
        output="tts" if options["tts"] else "png" if file.suffix.lower() == ".zip" else "pdf",
        settings=parse_settings(options),
        any_size=not options["card"],
    )
    if file.suffix.lower() != f".{OUTPUTS[order.output][0]}" or (order.output != "pdf" and order.parts != ["cards"]):
        raise BadInput(f"{file}: name a .pdf file for cards and sheets, or a .zip for the cards as pictures.")
    with progress_bar("Printing") as progress:
        printout = fulfil(subject, order, processes=PROCESSES, progress=progress)
    output.write(file, printout.data)
    verdict = subject.army.verdict.value if subject.army else None
    if as_json:
        output.say_json(
            {
                "file": str(file),
                "pages": printout.pages,
                "verdict": verdict,
                "notices": [asdict(n) for n in printout.notices],
            }
        )
        return
    for notice in printout.notices:
        output.say(str(notice), tone="warning", err=True)
    things = "page" if order.output == "pdf" else "picture"
    output.say(f"Wrote {file}: {printout.pages} {things}{'s' * (printout.pages != 1)}.")
    if verdict not in (None, "legal"):
        output.say(f"The army is {verdict}. Its reference sheet, or `armybuilder check`, says why.", tone=verdict or "")


def _of_roster(path: Path, pack: str | None, options: dict[str, Any]) -> Subject:
    if stray := next((name for name in _PACK_ONLY if options[name]), None):
        raise BadInput(f"--{stray} picks cards from a pack, and {path} is a roster.")
    army, against = open_army(path, pack).army, options["against"]
    side = open_army(Path(against), pack).army if against and is_roster(against) else against

    @cache
    def picture(name: str) -> bytes | None:
        if not (path.parent / name).is_file():
            output.say(f"{path}: there is no picture {name} beside it, so its card has none.", tone="warning", err=True)
            return None
        return take_art(file_inside(path.parent, name)).data

    return Subject(army.game, army, picture, enemies=enemies(army.game, side) if side else ())


def _of_pack(source: str, options: dict[str, Any]) -> Subject:
    game = open_game(source)
    if stray := next((name for name in ("against", "aids") if options[name]), None):
        raise BadInput(f"--{stray} is for a roster, and {source} is a pack.")
    return Subject(
        game,
        setup=setups.from_query(game, options["setup"]) if options["setup"] else None,
        faction=options["faction"] or "",
        entries=options["entry"],
        older=open_game(options["since"]) if options["since"] else None,
    )
