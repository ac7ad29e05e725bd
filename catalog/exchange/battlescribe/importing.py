"""Makes a pack of a BattleScribe game: catalogues become factions, force entries formats, and root entries units."""

import gc
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import PurePosixPath
from typing import Any

from catalog.engine.numbers import show_number
from catalog.exchange.battlescribe import checking
from catalog.exchange.battlescribe.gathering import Named
from catalog.packs.documents import Pack
from catalog.packs.imported import tables
from catalog.packs.imported.codex import GROUP, Codex, gathered, primary
from catalog.packs.imported.compiler import FILE_AND_ID
from catalog.packs.imported.details import cell_text, type_name
from catalog.packs.imported.elements import Element, number
from catalog.packs.imported.files import DataFile
from catalog.packs.model import IMPORTED
from catalog.packs.problems import BadInput, Problem
from catalog.packs.reading import Source
from catalog.packs.words import new_id, slug

Data = dict[str, Any]
# A column whose texts are longer than this on average runs under its row, as prose.
LONGEST_CELL = 24
_TAKEN = ("faction", "category", tables.KEYWORDS, tables.RULES, "base")


def import_game(given: Sequence[Named], pack_id: str = "") -> Pack:
    """`given` is what `gathering` finds."""
    with _no_collecting():
        contents = _read(given)
        files = checking.one_game(list(contents))
        data = _document(files, contents)
    data["id"] = pack_id or data["id"]
    return Pack([(Source(data["name"]), data)], opened=list(files.values()))


def described(pack: Pack) -> Data:
    """What an import made, and what it could not."""
    entries = pack.get("entries")
    counts = {"factions": len(entries["faction"]), "formats": len(pack.get("formats")), "units": len(entries["unit"])}
    return {"name": pack.name, **counts, "unsupported": pack.get(IMPORTED).get("unsupported", [])}


@contextmanager
def _no_collecting() -> Iterator[None]:
    """Reading makes many objects and no garbage, and the collector would double its time."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


def _read(given: Iterable[Named]) -> dict[DataFile, bytes]:
    contents, problems = {}, list[Problem]()
    for name, content in given:
        try:
            contents[DataFile(name, content)] = content
        except BadInput as error:
            problems += error.problems
    if problems:
        raise BadInput(*problems)
    return contents


def _document(files: Mapping[str, DataFile], contents: Mapping[DataFile, bytes]) -> Data:
    system, *catalogues = everything = list(files.values())
    playable = [file for file in catalogues if not file.root.flag("library")]
    codices = [Codex(system, file, files.get) for file in playable] or [Codex(system, None, files.get)]
    for codex in codices:
        checking.refuse_cycles(codex)
    types = [type for file in everything for type in file.root.all("costTypes")]
    currencies = {type["id"]: _id(type.name or type["id"]) for type in reversed(types)}
    declared = {currencies[type["id"]]: type for type in reversed(types)}
    declared = {key: declared[key] for key in dict.fromkeys(currencies[type["id"]] for type in types)}
    prices = {key: _price_field(key) for key in declared}
    ids = _Ids()
    factions = {file.id: _faction(file, ids) for file in playable}
    root = system.root
    section = {
        "costs": currencies,
        "unsupported": checking.not_supported(everything),
        "files": [_packed(file, contents[file]) for file in everything],
    }
    return {
        "id": _id(root.name or system.id),
        "name": _name(root),
        "version": root["revision"].strip()[:300] or "1",
        "summary": "Imported from BattleScribe data.",
        "credit": " ".join(root["authorName"].split())[:300] or "The authors of its BattleScribe data",
        "licence": "This is other people's work. The terms that it is published under apply.",
        "theme": "banner",
        "currencies": [
            {"id": key, "name": _name(type), "hidden": type.flag("hidden")} for key, type in declared.items()
        ],
        "kinds": [
            {"id": "faction", "name": "Faction", "role": "faction"},
            _unit_kind(everything, [{"id": prices[k], "label": _name(t), "currency": k} for k, t in declared.items()]),
        ],
        "formats": _formats(codices, declared, ids),
        "entries": {
            "faction": list(factions.values()),
            "unit": _units(codices, factions, {type: prices[key] for type, key in currencies.items()}, ids),
        },
        IMPORTED: section,
    }


class _Ids:
    """The data's own ids last from one revision to the next, but two files may use the same one."""

    def __init__(self) -> None:
        self._used: set[tuple[str, str]] = set()

    def new(self, group: str, id: str) -> str:
        found, copies = _id(id), 1
        while (group, found) in self._used:
            copies += 1
            found = f"{_id(id)}-{copies}"
        self._used.add((group, found))
        return found


def _id(text: str) -> str:
    return new_id(text, "x")


def _name(element: Element) -> str:
    return element.name[:300].strip() or "Unnamed"


def _price_field(currency: str) -> str:
    plain = currency.replace("-", "_")[:54].strip("_")
    return f"cost_{plain}" if plain in _TAKEN or plain[0].isdigit() or plain.startswith("t_") else plain


def _packed(file: DataFile, content: bytes) -> Data:
    revision = file.root["revision"].strip()[:300] or "1"
    return {
        "name": PurePosixPath(file.name).name[:300],
        "id": file.id,
        "revision": revision,
        "content": file.packed(content),
    }


def _faction(file: DataFile, ids: _Ids) -> Data:
    """`Chaos - Thousand Sons` can also be typed as `Thousand Sons`."""
    name = _name(file.root)
    aliases = {"aliases": [name.rpartition(" - ")[2]]} if " - " in name else {}
    return {"id": ids.new("faction", file.id), "name": name, **aliases, "source": file.id}


def _formats(codices: Sequence[Codex], currencies: Mapping[str, Element], ids: _Ids) -> list[Data]:
    """A limit of 0 is the data's way to ask for one, or to have none on a hidden cost. Hidden forces come last."""
    limits = {
        key: show_number(limit) if limit else None
        for key, type in currencies.items()
        if (limit := number(type["defaultCostLimit"])) is not None
        and (limit > 0 if type.flag("hidden") else limit >= 0)
    }
    forces = {force["id"]: codex.chain(force) for codex in codices for force in codex.forces}
    ordered = sorted(forces, key=lambda id: any(step.flag("hidden") for step in forces[id]))
    found = [
        {"id": ids.new("format", id), "name": _name(forces[id][0]), "source": id, "limits": limits} for id in ordered
    ]
    return found or [{"name": "Standard", "limits": limits}]


def _unit_kind(files: Sequence[DataFile], prices: list[Data]) -> Data:
    labels: dict[str, str] = {}
    lengths: dict[tuple[str, str], list[int]] = defaultdict(list)
    order = [type.name for file in files for type in file.root.all("profileTypes")]
    for profile in (element for file in files for element in file.elements if element.tag == "profile"):
        name = type_name(profile)
        labels[name] = name
        for cell in profile.all("characteristics"):
            lengths[name, cell["name"]].append(len(cell_text(cell)))
    by_id: dict[str, Data] = {}
    for name in (name for name in (*order, *labels) if name in labels):
        by_id.setdefault(tables.table_id(name), {"label": name[:300], "columns": {tables.ROW_NAME: {"label": "Name"}}})
    for (name, column), sizes in lengths.items():
        written = [size for size in sizes if size > 1] or [0]
        prose = sum(written) > LONGEST_CELL * len(written) or slug(column) == tables.KEYWORDS
        label = " ".join(column.split())
        declared = {"label": label[:300] or "Value", "type": "prose" if prose else "text"}
        by_id[tables.table_id(name)]["columns"].setdefault(tables.table_id(label), declared)
    rule = [{"id": tables.ROW_NAME, "label": "Name"}, {"id": tables.RULE_TEXT, "label": "Text", "type": "prose"}]
    fields = [
        {"id": "faction", "label": "Faction", "to": "faction", "many": True, "hidden": True},
        {"id": "category", "label": "Category"},
        *prices,
        *(
            {"id": id, "label": table["label"], "columns": [{"id": key, **c} for key, c in table["columns"].items()]}
            for id, table in by_id.items()
        ),
        {"id": tables.RULES, "label": "Rules", "columns": rule},
        {"id": tables.KEYWORDS, "label": "Keywords"},
    ]
    return {"id": "unit", "name": "Unit", "role": "unit", "group_by": "category", "fields": fields}


def _units(codices: Sequence[Codex], factions: Mapping[str, Data], prices: Mapping[str, str], ids: _Ids) -> list[Data]:
    units: dict[str, Data] = {}
    for codex in codices:
        for file, element in codex.roots():
            if (chain := codex.chain(element))[0].tag == GROUP:
                continue
            if (source := FILE_AND_ID.format(file.id, element["id"])) not in units:
                units[source] = {"id": ids.new("unit", element["id"]), **_unit(codex, chain, prices), "source": source}
            if file is not codex.system:
                owner = f"faction/{factions[codex.catalogue.id]['id']}"
                units[source]["fields"].setdefault("faction", []).append(owner)
    return sorted(units.values(), key=lambda unit: unit["name"].casefold())


def _unit(codex: Codex, chain: Sequence[Element], prices: Mapping[str, str]) -> Data:
    costs = {cost["typeId"] or cost["costTypeId"]: number(cost["value"]) for cost in gathered(chain, "costs")}
    fields = {prices[type]: show_number(cost) for type, cost in costs.items() if cost and type in prices}
    if category := codex.category_name(primary(chain)):
        fields["category"] = category
    names = (codex.category_name(link["targetId"])[:300].strip() for link in gathered(chain, "categoryLinks"))
    return {"name": _name(chain[0]), "tags": list(dict.fromkeys(filter(None, names))), "fields": fields}
