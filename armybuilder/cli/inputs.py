"""Opens the packs and rosters that commands are given."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import click

from catalog.exchange.battlescribe import gathering
from catalog.packs.armies import Army, check
from catalog.packs.games import Game
from catalog.packs.problems import BadInput, Problem
from catalog.packs.reading import Source, decode, parse
from catalog.packs.rosters import RosterFile, open_roster
from catalog.packs.sources import DOCUMENTS, bundled_ids, bundled_pack, open_pack, read_file

pack_option = click.option("--pack", metavar="PACK", help="Use this pack instead of the one that the roster names.")
_ROSTER_KEYS = {"units", "pack", "faction", "limits", "format"}


@dataclass(frozen=True)
class ArmyFile:
    army: Army
    source: Source


@cache
def open_game(reference: str, beside: Path = Path()) -> Game:
    if reference not in bundled_ids() and gathering.holds_game(beside / reference):
        from catalog.exchange.battlescribe.importing import import_game

        return Game(import_game(gathering.from_paths([beside / reference])))
    pack = open_pack(reference, beside)
    if pack.id in bundled_ids() and not pack.problems and pack is bundled_pack(pack.id):
        return Game(pack)
    from catalog.lint import sound_game

    return sound_game(pack)


def open_army(path: Path, pack: str | None) -> ArmyFile:
    if gathering.suffix(path) in gathering.ROSTERS:
        return _open_saved(path, pack)
    file = open_roster(path) if path.suffix.lower() in DOCUMENTS else _open_typed(path, pack)
    if pack is not None:
        game = open_game(pack)
    elif named := file.document.get("pack"):
        try:
            game = open_game(named, path.parent)
        except BadInput as error:
            raise BadInput(
                *(p if p.file else file.source.problem(("pack",), p.message) for p in error.problems)
            ) from None
    else:
        raise BadInput(
            file.source.problem((), f'The roster needs a "pack", or give --pack. Bundled: {", ".join(bundled_ids())}.')
        )
    return ArmyFile(check(game, file.document), file.source)


def _open_typed(path: Path, pack: str | None) -> RosterFile:
    from catalog.exchange.lists import is_list, open_list

    return open_list(path, pack, open_game) if is_list(path.name) else open_roster(path)


def _open_saved(path: Path, pack: str | None) -> ArmyFile:
    from catalog.exchange.battlescribe.reading import read_roster, saved_roster

    root = saved_roster(str(path), read_file(path))
    if pack is None:
        wanted = root["gameSystemName"] or "its game"
        raise BadInput(Problem(f"Give --pack, with the BattleScribe data for {wanted} or its import.", str(path)))
    game = open_game(pack)
    return ArmyFile(check(game, read_roster(game, str(path), root)), Source(str(path)))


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
        from catalog.exchange.lists import is_list

        return is_list(reference)
    data, _ = parse(decode(reference, read_file(path)))
    return isinstance(data, dict) and not _ROSTER_KEYS.isdisjoint(key.lower() for key in data)


def assignments(given: tuple[str, ...]) -> list[tuple[str, str]]:
    if stray := [text for text in given if "=" not in text]:
        raise BadInput(f'"{stray[0]}" needs a value. Write it as NAME=VALUE.')
    return [(name, value) for name, _, value in (text.partition("=") for text in given)]
