"""A pack or an army as a file, of the type that an extension names.

Each writer is imported when it is wanted, as most commands that save a roster need none of them.
"""

from dataclasses import dataclass
from pathlib import PurePath

from catalog.packs import writing
from catalog.packs.armies import Army
from catalog.packs.games import Game
from catalog.packs.model import Kind
from catalog.packs.problems import BadInput, Problem, suggestion
lazy from catalog.exchange.battlescribe.writing import ros, rosz
lazy from catalog.exchange.lists.writing import style_named, write_list
lazy from catalog.exchange.sheets.writing import army_sheet, pack_sheets
lazy from catalog.exchange.statblocks.writing import STYLES


@dataclass(frozen=True, slots=True)
class FileType:
    """`one_kind` is true of a type that holds the entries of only one of a pack's kinds."""

    extension: str
    label: str
    content_type: str
    one_kind: bool = False


_YAML = FileType(".yaml", "YAML", "application/yaml")
_JSON = FileType(".json", "JSON", "application/json")
_XLSX = FileType(".xlsx", "Excel workbook", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet")
_CSV = FileType(".csv", "CSV", "text/csv; charset=utf-8", one_kind=True)
_TSV = FileType(".tsv", "TSV", "text/tab-separated-values; charset=utf-8", one_kind=True)

_COMMON = (_YAML, _JSON, _XLSX, _CSV, _TSV)
# Only an imported game's rosters can be read by other tools.
BATTLESCRIBE_TYPES = (
    FileType(".rosz", "BattleScribe roster", "application/zip"),
    FileType(".ros", "BattleScribe roster, not zipped", "application/xml"),
)
_LIST_TYPES = (
    FileType(".txt", "Plain text", "text/plain; charset=utf-8"),
    FileType(".md", "Markdown", "text/markdown; charset=utf-8"),
    FileType(".bbcode", "BBCode", "text/plain; charset=utf-8"),
)
ROSTER_TYPES = (*_COMMON, *_LIST_TYPES, *BATTLESCRIBE_TYPES)
PACK_TYPES = (
    FileType(".zip", "Zip, with art and bases", "application/zip"),
    *_COMMON,
    FileType(".txt", "Stat blocks in plain text", "text/plain; charset=utf-8", one_kind=True),
    FileType(".md", "Stat blocks in Markdown", "text/markdown; charset=utf-8", one_kind=True),
    FileType(".bbcode", "Stat blocks in BBCode", "text/plain; charset=utf-8", one_kind=True),
)

_WHOLE = {".zip": writing.pack_zip, ".yaml": writing.pack_yaml, ".json": writing.pack_json}


def file_type(name: str, offered: tuple[FileType, ...]) -> FileType:
    """`name` is a file's name, or just an extension."""
    extension = "." + PurePath(name).name.rpartition(".")[2].lower().replace("yml", "yaml")
    for type in offered:
        if type.extension == extension:
            return type
    raise BadInput(Problem(f"The name must end in one of {', '.join(type.extension for type in offered)}.", name))


def roster_types(game: Game) -> tuple[FileType, ...]:
    """Those that an army of this game can be written as."""
    return ROSTER_TYPES if game.imported else (*_COMMON, *_LIST_TYPES)


def export_pack(game: Game, name: str, kind: str = "") -> bytes:
    """Without `kind`, a workbook has a sheet for every kind, and a type that holds one kind has the units."""
    extension = file_type(name, PACK_TYPES).extension
    if extension in _WHOLE:
        if kind:
            raise BadInput(f"A {extension} file holds the whole pack. For one kind, export .csv, .xlsx or .txt.")
        return _WHOLE[extension](game.pack)
    chosen = exported_kind(game, kind)
    if extension in (type.extension for type in _LIST_TYPES):
        return STYLES[extension](game, chosen).encode()
    others = [other for other in game.kinds.values() if other is not chosen and game.by_kind[other.id]]
    return pack_sheets(game, [chosen, *others] if extension == ".xlsx" and not kind else [chosen], extension)


def export_roster(army: Army, name: str, pack: str = "") -> bytes:
    """`pack` says where its pack is, if the pack's id will not find it."""
    type = file_type(name, ROSTER_TYPES)
    extension = type.extension
    if type in BATTLESCRIBE_TYPES:
        return ros(army) if extension == ".ros" else rosz(army)
    if type in _LIST_TYPES:
        return write_list(army, style_named(extension)).encode()
    if type in (_XLSX, _CSV, _TSV):
        return army_sheet(army, extension)
    return (writing.roster_json if extension == ".json" else writing.roster_yaml)(army, pack)


def exported_kind(game: Game, word: str = "") -> Kind:
    if word and (known := game.named("kind", word)):
        return game.kinds[known]
    if word or not game.kinds:
        raise BadInput(f'{game.pack.name} has no kind "{word or "of entry"}".{suggestion(word, game.kinds)}')
    return max(game.kinds.values(), key=lambda kind: (kind.role == "unit", len(game.by_kind[kind.id])))
