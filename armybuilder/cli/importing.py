import re
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import click

from armybuilder.cli import output
from armybuilder.cli.inputs import open_game, reference_from
from catalog.exchange.battlescribe import gathering
from catalog.exchange.imports.applying import apply, apply_to_files, new_pack, revised
from catalog.exchange.imports.model import Plan
from catalog.exchange.imports.planning import plan
from catalog.exchange.imports.previews import column_meaning, describe_plan, summary
from catalog.exchange.imports.reading import read
from catalog.exchange.listings import Listing
from catalog.packs import writing
from catalog.packs.documents import Pack
from catalog.packs.games import Game
from catalog.packs.model import IMPORTED
from catalog.packs.problems import BadInput, Problem
from catalog.packs.sources import DOCUMENTS, bundled_ids, open_pack, read_file
from catalog.packs.words import capitalised
lazy from catalog.exchange.battlescribe.importing import described, import_game

_MOST_NAMED = 12


def _mapping(context: click.Context, parameter: click.Parameter, pairs: tuple[str, ...]) -> dict[str, str]:
    if any("=" not in pair for pair in pairs):
        raise click.BadParameter('Write it like "Cost=Price" or "Notes=ignore".')
    return {heading: word for heading, _, word in (pair.rpartition("=") for pair in pairs)}


@click.command("import")
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=Path)
@click.option("-o", "--output", "path", type=Path, required=True, metavar="PACK", help="The pack to make or update.")
@click.option("--base", metavar="PACK", help="The game that a new pack builds on. Without it, fields are proposed.")
@click.option("--kind", default="", help="The kind of entry that is listed, if the columns do not show it.")
@click.option(
    "--column",
    "mapping",
    metavar="HEADING=FIELD",
    multiple=True,
    callback=_mapping,
    help="What a column holds: a field, ignore, or new to add a field for it.",
)
@click.option("--add-new", is_flag=True, help="Add the linked entries and choices that the game lacks.")
@click.option("--remove-missing/--keep-missing", "remove", default=None, help="For entries that are not listed.")
@click.option("--encoding", default="", help="Of text that is neither Unicode nor Windows-1252, such as cp1251.")
@click.option("--dry-run", is_flag=True, help="Show the preview and save nothing.")
@output.json_option
def command(
    files: tuple[Path, ...],
    path: Path,
    base: str | None,
    kind: str,
    mapping: dict[str, str],
    add_new: bool,
    remove: bool | None,
    encoding: str,
    dry_run: bool,
    as_json: bool,
) -> None:
    """Make or update a pack from spreadsheets (CSV, TSV, xlsx, ods) or stat blocks in text.

    BattleScribe data (a folder, a zip, .bsr, or .gst and .cat files) makes a whole game.
    """
    if any(map(gathering.holds_game, files)):
        if base or kind or mapping:
            raise BadInput("BattleScribe data is a whole game, so --base, --kind and --column do not apply to it.")
        _import_game(files, path, dry_run, as_json)
        return
    game = _game(path, base)
    result = plan(game, _listings(game, files, encoding), kind=kind, mapping=mapping, add_new=add_new)
    if not as_json:
        _preview(result)
    if remove is None and result.missing and not (result.faults or result.removal_faults or dry_run or as_json):
        remove = sys.stdin.isatty() and click.confirm(f"Remove the {len(result.missing)} missing?")
    faults = result.faults + (result.removal_faults if remove else ())
    removed = len(result.missing) if remove and not faults and not dry_run else 0
    saved = not faults and not dry_run and bool(result.created or result.changed or result.declarations or removed)
    if saved:
        _save(path, game.pack, base, result, bool(remove))
    if as_json:
        problems = [{"message": str(f), "file": f.file, "line": f.row, "severity": "error"} for f in faults]
        about = {"pack": str(path), "saved": saved, "removed": removed, "problems": problems}
        output.say_json(about | describe_plan(result))
    for fault in faults:
        output.say(str(fault), tone="error", err=True)
    if not as_json:
        if result.missing and not faults:
            output.say(
                f"Removed the {removed} missing." if removed else "Kept the missing; --remove-missing removes them."
            )
        output.say(f"Saved {path}." if saved else "Nothing was saved." if faults or dry_run else "Nothing to change.")
    raise SystemExit(output.UNUSABLE if faults else output.FINE)


def _import_game(files: Sequence[Path], path: Path, dry_run: bool, as_json: bool) -> None:
    _check_destination(path)
    exists = path.is_file() or (path.is_dir() and any(path.iterdir()))
    if exists and (gathering.holds_game(path) or not open_pack(str(path.resolve())).get(IMPORTED)):
        raise BadInput(f"{path} already exists, and is not an earlier import. Choose another name.")
    pack = import_game(gathering.from_paths(files))
    if not dry_run:
        if not path.suffix or path.is_dir():
            path.mkdir(exist_ok=True)
        place = path / "pack.yaml" if path.is_dir() else path
        write = {".zip": writing.pack_zip, ".json": writing.pack_json}.get(place.suffix.lower(), writing.pack_yaml)
        output.write(place, write(pack))
    about = described(pack)
    if as_json:
        output.say_json({"pack": str(path), "saved": not dry_run, "problems": [], **about})
        return
    output.say(f"{pack.name}: " + ", ".join(f"{key} {about[key]:,}" for key in ("factions", "formats", "units")) + ".")
    for sentence in about["unsupported"]:
        output.say(sentence, tone="warning")
    if about["unsupported"]:
        output.say("A roster that uses any of these is unverified.")
    output.say("Nothing was saved." if dry_run else f"Saved {path}.")


def _check_destination(path: Path) -> None:
    if path.suffix.lower() not in ("", ".zip", *DOCUMENTS) and not path.is_dir():
        raise BadInput(f"{path}: a pack is a folder, or ends in .yaml, .json or .zip.")
    if str(path) in bundled_ids():
        raise BadInput(f"{path} is a bundled pack, and cannot be changed. Write --base {path} -o my-pack.yaml.")


def _game(path: Path, base: str | None) -> Game:
    _check_destination(path)
    bases = [open_game(base).pack] if base else []
    if path.is_file() or (path.is_dir() and any(path.iterdir())):
        game = open_game(str(path.resolve()))
        if bases and bases[0].id not in (layer.id for layer in game.pack.layers):
            raise BadInput(f"{path} already exists, and does not build on {bases[0].name}. Choose another name.")
        return game
    name = capitalised(re.sub(r"[-_\s]+", " ", path.resolve().stem).strip() or "pack")
    pack = new_pack(name, bases)
    return Game(new_pack(f"{name} homebrew", bases) if any(pack.id == b.id for b in pack.layers[:-1]) else pack)


def _listings(game: Game, files: Sequence[Path], encoding: str) -> list[Listing]:
    listings: list[Listing] = []
    problems: list[Problem] = []
    for file in files:
        try:
            listings += read(game, str(file), read_file(file), encoding)
        except BadInput as error:
            problems += error.problems
    if problems:
        raise BadInput(*problems)
    return listings


def _preview(result: Plan) -> None:
    for line in _lines(result):
        output.say(line)
    for remark in (*result.unknown, *result.unread, *result.notes, *result.removal_faults):
        output.say(str(remark), tone="warning")
    if result.unknown:
        output.say('Say what a column holds with --column "HEADING=FIELD", "HEADING=new" or "HEADING=ignore".')
    if not result.faults:
        output.say(f"{summary(result)}.")


def _lines(result: Plan) -> Iterator[str]:
    for sheet in result.sheets:
        yield f"{sheet.listing.file}: {len(sheet.listing.records)} read as {sheet.kind.plural}."
        for column in sheet.columns:
            if column.how not in ("label", "unknown"):
                yield f"  {column.heading}: {column_meaning(sheet, column) or 'not read'} ({column.how})"
    if result.faults:
        return
    yield from (declaration.sentence for declaration in result.declarations)
    for kind in dict.fromkeys(edit.kind for edit in result.created):
        yield f"New {kind.plural}: {_some([edit.name for edit in result.created if edit.kind is kind])}."
    yield from (f"{edit.name}: {'; '.join(map(str, edit.differences))}" for edit in result.changed)
    if result.missing:
        yield f"Missing: {', '.join(entry.name for entry in result.missing)}."


def _some(names: list[str]) -> str:
    more = len(names) - _MOST_NAMED
    return ", ".join(names[:_MOST_NAMED]) + (f" and {more} more" if more > 0 else "")


def _save(path: Path, pack: Pack, base: str | None, result: Plan, remove: bool) -> None:
    """Only the files that change are written. A base stays unpinned, so that it can be updated."""
    whole = revised(pack, apply(result, pack.data, remove))
    if path.suffix.lower() == ".zip":
        output.write(path, writing.pack_zip(whole))
        return
    before: list[dict[str, Any]] = [data for _, data in pack.files]
    if pack.files[0][0].text:
        places = [Path(source.name) for source, _ in pack.files]
    else:
        places = [path if path.suffix and not path.is_dir() else path / "pack.yaml"]
        bases = [reference_from(path.parent, pack.bases[0], Path(base))] if base else []
        before = [{"id": pack.id, **before[0], **({"builds_on": bases} if bases else {})}]
        if places[0] != path:
            path.mkdir(exist_ok=True)
    for place, old, new in zip(places, before, apply_to_files(result, before, remove), strict=True):
        if new != old:
            write = writing.json_bytes if place.suffix.lower() == ".json" else writing.yaml_bytes
            output.write(place, write(writing.in_reading_order(new, whole)))
