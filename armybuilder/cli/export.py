from pathlib import Path

import click

from armybuilder.cli import output
from armybuilder.cli.inputs import is_bundled, is_roster, open_army, open_game, pack_option
from catalog.exchange.exports import PACK_TYPES, export_pack, exported_kind, file_type
from catalog.packs.problems import BadInput


@click.command("export")
@click.argument("source", metavar="ROSTER|PACK")
@click.option("-o", "--output", "path", type=Path, required=True, metavar="FILE", help="Its extension picks the type.")
@pack_option
@click.option("--kind", default="", help="Export only the entries of this kind.")
@output.json_option
def command(source: str, path: Path, pack: str | None, kind: str, as_json: bool) -> None:
    """Write a roster or a pack as another type of file.

    Either can be .yaml, .json, .xlsx, .csv or .tsv. A pack can also be a .zip with its art and bases, or stat blocks
    as .txt, .md or .bbcode. A roster for a BattleScribe game can also be .ros or .rosz.
    """
    notes = []
    if is_roster(source):
        if kind:
            raise BadInput(f"{source} is a roster, and --kind is for packs.")
        content = open_army(Path(source), pack).as_file(path)
    else:
        game = open_game(source)
        content, type = export_pack(game, path.name, kind), file_type(path.name, PACK_TYPES)
        if type.one_kind and not kind and len(game.kinds) > 1:
            notes.append(f"It has the {exported_kind(game).plural}. --kind takes any of: {', '.join(game.kinds)}.")
        if type.extension in (".yaml", ".json") and (game.pack.images or not all(map(is_bundled, game.pack.bases))):
            notes.append("It names pictures or bases that it does not hold. Export a .zip to take them along.")
    output.write(path, content)
    if as_json:
        output.say_json({"file": str(path), "bytes": len(content), "notes": notes})
    else:
        output.say(" ".join((f"Wrote {path}.", *notes)))
