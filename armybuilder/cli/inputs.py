"""Opens the packs and rosters that commands are given."""

import os
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import click

from catalog.exchange.battlescribe import gathering
from catalog.packs.armies import Army, check
from catalog.packs.documents import Pack
from catalog.packs.games import Game
from catalog.packs.problems import BadInput, Problem
from catalog.packs.reading import Source, decode, parse
from catalog.packs.rosters import RosterFile, open_roster
from catalog.packs.sources import DOCUMENTS, bundled_ids, bundled_pack, open_pack, read_file
lazy from catalog.exchange.battlescribe.importing import import_game
lazy from catalog.exchange.battlescribe.reading import read_roster, saved_roster
lazy from catalog.exchange.exports import export_roster
lazy from catalog.exchange.lists.reading import is_list, open_list
lazy from catalog.lint import sound_game

pack_option = click.option("--pack", metavar="PACK", help="Use this pack instead of the one that the roster names.")
_ROSTER_KEYS = {"units", "pack", "faction", "limits", "format"}


@dataclass(frozen=True)
class ArmyFile:
    """`pack` is where its pack was opened, unless that is a bundled one."""

    army: Army
    source: Source
    pack: Path

    def pack_from(self, folder: Path) -> str:
        return reference_from(folder, self.army.game.pack, self.pack)

    def as_file(self, path: Path, army: Army | None = None) -> bytes:
        """The army, or another that was made from it, naming its pack so that it is found from `path`."""
        return export_roster(army or self.army, path.name, self.pack_from(path.parent))


def read_pack(reference: str, beside: Path = Path()) -> Pack:
    """With whatever faults it has."""
    if _is_data(reference, beside):
        return import_game(gathering.from_paths([beside / reference]))
    return open_pack(reference, beside)


@cache
def open_game(reference: str, beside: Path = Path()) -> Game:
    pack = read_pack(reference, beside)
    if _is_data(reference, beside) or (is_bundled(pack) and not pack.problems):
        return Game(pack)
    return sound_game(pack)


def is_bundled(pack: Pack) -> bool:
    return pack.id in bundled_ids() and pack is bundled_pack(pack.id)


def reference_from(folder: Path, pack: Pack, place: Path) -> str:
    """How a file in `folder` names the pack that was opened at `place`."""
    if is_bundled(pack):
        return pack.id
    relative = Path(os.path.relpath(place.resolve(), folder.resolve())).as_posix()
    return f"./{relative}" if relative in bundled_ids() else relative


def _is_data(reference: str, beside: Path) -> bool:
    return reference not in bundled_ids() and gathering.holds_game(beside / reference)


def open_army(path: Path, pack: str | None) -> ArmyFile:
    if gathering.suffix(path) in gathering.ROSTERS:
        return _open_saved(path, pack)
    file = open_roster(path) if path.suffix.lower() in DOCUMENTS else _open_typed(path, pack)
    if pack is not None:
        game, place = open_game(pack), Path(pack)
    elif named := file.document.get("pack"):
        try:
            game, place = open_game(named, path.parent), path.parent / named
        except BadInput as error:
            raise BadInput(
                *(p if p.file else file.source.problem(("pack",), p.message) for p in error.problems)
            ) from None
    else:
        raise BadInput(
            file.source.problem((), f'The roster needs a "pack", or give --pack. Bundled: {", ".join(bundled_ids())}.')
        )
    return ArmyFile(check(game, file.document), file.source, place)


def _open_typed(path: Path, pack: str | None) -> RosterFile:
    return open_list(path, pack, open_game) if is_list(path.name) else open_roster(path)


def _open_saved(path: Path, pack: str | None) -> ArmyFile:
    root = saved_roster(str(path), read_file(path))
    if pack is None:
        wanted = root["gameSystemName"] or "its game"
        raise BadInput(Problem(f"Give --pack, with the BattleScribe data for {wanted} or its import.", str(path)))
    game = open_game(pack)
    return ArmyFile(check(game, read_roster(game, str(path), root)), Source(str(path)), Path(pack))


def is_roster(reference: str) -> bool:
    """Whether an argument that may be either names a roster and not a pack."""
    path = Path(reference)
    if gathering.suffix(path) in gathering.ROSTERS:
        return True
    if gathering.holds_game(path):
        return False
    if not path.is_file():
        return False
    if path.suffix.lower() not in DOCUMENTS:
        return is_list(reference)
    data, _ = parse(decode(reference, read_file(path)))
    return isinstance(data, dict) and not _ROSTER_KEYS.isdisjoint(key.lower() for key in data)


def assignments(given: tuple[str, ...]) -> list[tuple[str, str]]:
    if stray := [text for text in given if "=" not in text]:
        raise BadInput(f'"{stray[0]}" needs a value. Write it as NAME=VALUE.')
    return [(name, value) for name, _, value in (text.partition("=") for text in given)]
