"""Writes packs and rosters as files that people can read and edit, and that read back as they were."""

import io
import json
import re
import zipfile
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

import yaml

from catalog.engine.definitions import Role
from catalog.engine.links import Menu
from catalog.packs import schemas
from catalog.packs.armies import Army
from catalog.packs.documents import Pack
from catalog.packs.forces import Force
from catalog.packs.games import Game
from catalog.packs.layers import layered
from catalog.packs.resolving import entries_named
from catalog.packs.rosters import Document
from catalog.packs.sources import BASES_FOLDER
from catalog.packs.words import slug

_WIDTH = 120
_LONGEST_INLINE = 96
# Text that any YAML reader gives back as it was, and so needs no quotes.
_BARE = re.compile(r"(?P<int>0|-?[1-9][0-9]*)|(?P<float>-?(?:0|[1-9][0-9]*)\.[0-9]*[1-9])|(?P<bool>true|false)")


def pack_yaml(pack: Pack) -> bytes:
    """Names its bases and pictures without holding them; `pack_zip` holds them."""
    return yaml_bytes(in_reading_order(pack.data, pack))


def pack_json(pack: Pack) -> bytes:
    return json_bytes(in_reading_order(pack.data, pack))


def pack_zip(pack: Pack) -> bytes:
    """The same pack always gives the same bytes."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for layer in reversed(pack.layers):
            folder = "" if layer is pack else f"{BASES_FOLDER}/{layer.id}/"
            for path, content in [("pack.yaml", pack_yaml(layer)), *sorted(layer.images.items())]:
                member = zipfile.ZipInfo(folder + path)
                member.external_attr = 0o644 << 16
                archive.writestr(member, content, zipfile.ZIP_DEFLATED, compresslevel=1)
    return buffer.getvalue()


def roster_yaml(army: Army, pack: str = "") -> bytes:
    return yaml_bytes(typed_roster(army, pack))


def roster_json(army: Army, pack: str = "") -> bytes:
    return json_bytes(typed_roster(army, pack))


def typed_roster(army: Army, pack: str = "") -> Document:
    """The roster as a person would type it. `pack` says where its pack is, if the pack's id will not find it."""
    game = army.game
    document = {**_typed_force(game, army.forces[0]), "pack": pack or game.pack.id, "release": game.pack.digest}
    if further := [_typed_force(game, force) for force in army.forces[1:] if not force.depth]:
        document["forces"] = further
    if "with" in document:
        names = {switch.id: switch.name for switch in army.switches if slug(switch.name) == switch.id}
        document["with"] = [names.get(word, word) for word in document["with"]]
    return _first(document, schemas.schema(schemas.ROSTER)["properties"])


def _typed_force(game: Game, force: Force) -> Document:
    document = dict(force.document)
    if force.definition is None:
        return document
    menu = game.compiler.definitions.menu(force.definition)
    format = None if force.depth else game.formats.get(document.get("format", ""))
    if format and game.named("format", format.name) == format.id and format.name not in game.formats:
        document["format"] = format.name
    if force.faction and entries_named(game, force.faction.name, "faction") == [force.faction]:
        document["faction"] = force.faction.name
    for key, word in (("options", "option"), ("units", "unit")):
        if key in document:
            document[key] = [_typed_choice(game, menu, choice, word) for choice in document[key]]
    for at, inner in enumerate(force.subforces):
        typed = _typed_force(game, inner)
        names = [offer.definition.name for offer in menu.offers.values() if offer.definition.role is Role.FORCE]
        if inner.definition and [*map(slug, names)].count(slug(inner.definition.name)) == 1:
            typed["format"] = inner.definition.name
        document["subforces"] = [*document["subforces"][:at], typed, *document["subforces"][at + 1 :]]
    return document


def in_reading_order(document: Mapping[str, Any], pack: Pack) -> dict[str, Any]:
    """One of the pack's documents with its keys as the schema lists them, and its stats as its kinds do."""
    kinds = layered(pack).group("kind")
    stats = {kind.id: [word for word, _ in kind.keyed] for kind in kinds}

    def visit(value: Any, file: str, node: dict[str, Any], path: tuple[str, ...]) -> Any:
        if not isinstance(value, dict | list):
            return value
        file, node = schemas.shape_of(value, file, node)
        if isinstance(value, list):
            return [visit(item, file, node.get("items", {}), path) for item in value]
        order = node.get("properties", {})
        if path == ("entries",):
            order = stats
        elif path[2:] == ("fields",):
            order = stats.get(path[1].partition("/")[0], ())
        ordered = _first(value, order).items()
        return {key: visit(item, file, schemas.inside(node, key), (*path, key)) for key, item in ordered}

    return dict(visit(document, schemas.PACK, schemas.schema(schemas.PACK), ()))


def yaml_bytes(document: Mapping[str, Any]) -> bytes:
    node = _node(dict(document))
    node.flow_style = False
    return yaml.serialize(node, Dumper=yaml.CSafeDumper, allow_unicode=True, width=_WIDTH, encoding="utf-8")


def json_bytes(document: Mapping[str, Any]) -> bytes:
    return (json.dumps(document, indent=2, ensure_ascii=False) + "\n").encode()


def _first(mapping: Mapping[str, Any], order: Iterable[str]) -> dict[str, Any]:
    ranks = _ranks(tuple(order))
    return dict(sorted(mapping.items(), key=lambda pair: ranks.get(slug(pair[0]), len(ranks))))


@lru_cache(256)
def _ranks(order: tuple[str, ...]) -> dict[str, int]:
    return {slug(key): rank for rank, key in enumerate(order)}


def _typed_choice(game: Game, menu: Menu, choice: Document | str, key: str) -> Document | str:
    if isinstance(choice, str):
        return choice
    typed = {name: value for name, value in choice.items() if name != "key" and (name, value) != ("count", 1)}
    if offer := menu.offers.get(choice[key]):
        definition = offer.definition
        if game.on_menu(menu, definition.name) == [choice[key]]:
            typed[key] = definition.name
        if "options" in typed:
            inner = game.compiler.definitions.menu(definition)
            typed["options"] = [_typed_choice(game, inner, option, "option") for option in typed["options"]]
    return str(typed[key]) if len(typed) == 1 else _first(typed, (key, "name", "count"))


def _node(value: Any) -> Any:
    tag = "tag:yaml.org,2002:"
    if isinstance(value, dict):
        pairs = [(_node(key), _node(item)) for key, item in value.items()]
        return yaml.MappingNode(f"{tag}map", pairs, flow_style=_fits_a_line(value))
    if isinstance(value, list):
        inline = _fits_a_line(value) and not any(isinstance(item, dict) for item in value)
        return yaml.SequenceNode(f"{tag}seq", [_node(item) for item in value], flow_style=inline)
    if value is None:
        return yaml.ScalarNode(f"{tag}null", "null")
    text = value if isinstance(value, str) else json.dumps(value)
    type = bare.lastgroup if (bare := _BARE.fullmatch(text)) else "str"
    return yaml.ScalarNode(f"{tag}{type}", text, style="|" if "\n" in text else None)


def _fits_a_line(value: dict[str, Any] | list[Any]) -> bool:
    inner = value.values() if isinstance(value, dict) else value
    if any(isinstance(item, dict) for item in inner):
        return False
    text = json.dumps(value, ensure_ascii=False).replace('"', "")
    return len(text) <= _LONGEST_INLINE and "\\n" not in text
