"""What one edit calls for elsewhere in a draft, so that its author need not know to go there first."""

from collections.abc import Iterator, Mapping
from typing import Any

from catalog.drafts.pieces import Data, Pieces, as_list, declared_id, group_of, texts_in
from catalog.packs.games import Game
from catalog.packs.model import Kind
from catalog.packs.words import capitalised, field_id, new_id, slug

_NAMING = {"currency": ("currency",), "kind": ("to", "over")}


def cost_field(currency: str) -> Data:
    return {"label": capitalised(currency), "type": "cost"}


def priced_in(currency: str, pieces: Mapping[str, Data]) -> dict[str, Data]:
    """The draft's own kinds of unit, each with a cost in a new currency, after the costs that it has."""

    def with_cost(fields: list[Data]) -> list[Data]:
        at = max((at for at, field in enumerate(fields, 1) if _is_cost(field)), default=len(fields))
        return [*fields[:at], cost_field(currency), *fields[at:]]

    return {
        key: kind | {"fields": with_cost(kind.get("fields", []))}
        for key, kind in pieces.items()
        if group_of(key) == "kind" and kind.get("role") == "unit" and not _has_field(kind, currency)
    }


def relabelled(group: str, old: str, new: str, pieces: Pieces) -> dict[str, Data]:
    """The kinds whose fields follow a renamed currency or kind. A field keeps its id, and answers to its old label."""

    def following(field: Data, kind: Data) -> Data:
        named = {key: new for key in _NAMING[group] if slug(field.get(key, "")) == slug(old)}
        about_it = named or (group == "currency" and _is_cost(field) and "currency" not in field)
        if not about_it or slug(field["label"]) != slug(old) or _has_field(kind, new, by_id=False):
            return field | named
        aliases = [*dict.fromkeys((*as_list(field.get("aliases")), field["label"]))]
        return field | named | {"label": capitalised(new), "id": declared_id(field), "aliases": aliases}

    return {
        key: kind | {"fields": fields}
        for key, kind in pieces.items()
        if kind and group_of(key) == "kind"
        if (fields := [following(field, kind) for field in kind.get("fields", ())]) != kind.get("fields", [])
    }


def unknown_names(game: Game, group: str, value: Data) -> dict[str, str]:
    """What it offers or rolls that is not there yet, each with the kind that it must be of. An option has none."""
    named = [(name, "") for name in _offered(value.get("options")) if not game.vocabulary.meanings(name)]
    given = value.get("fields")
    for field in game.kinds[group].fields.values() if group in game.kinds and isinstance(given, dict) else ():
        if field.type == "table" and field.to:
            results = texts_in(value["fields"].get(field.id))
            named += [(name, field.to) for name in results if slug(name) and not game.named(field.to, name)]
    return dict({new_id(name): (name, kind) for name, kind in named}.values())


def option_kinds(game: Game) -> list[Kind]:
    return [kind for kind in game.kinds.values() if kind.role == "option"]


def new_entries(game: Game, names: Mapping[str, str], option_kind: str) -> dict[str, Data]:
    """An entry for each of `unknown_names`. If they need a kind of option and this is none, one is made too."""
    pieces: dict[str, Data] = {}
    if "" in names.values() and option_kind not in {each.id for each in option_kinds(game)}:
        option_kind = _free(game, "kind", "option")
        costs = [cost_field(currency.name) for currency in game.currencies.values()]
        pieces[f"kind/{option_kind}"] = {"name": capitalised(option_kind), "role": "option", "fields": costs}
    for name, kind in names.items():
        id = _free(game, kind or option_kind, new_id(name))
        pieces[f"{kind or option_kind}/{id}"] = {"name": name} | ({} if id == slug(name) else {"id": id})
    return pieces


def _is_cost(field: Data) -> bool:
    return field.get("type") == "cost" or "currency" in field


def _free(game: Game, group: str, id: str) -> str:
    return _free(game, group, f"{id}-2") if f"{group}/{id}" in game.layers.items else id


def _offered(options: Any) -> Iterator[str]:
    for each in as_list(options):
        if isinstance(each, dict):
            yield from _offered(each.get("option"))
            yield from _offered(each.get("from"))
        elif isinstance(each, str) and each:
            yield each


def _has_field(kind: Data, name: str, by_id: bool = True) -> bool:
    return any(
        field_id(name) in (field_id(field["label"]), by_id and declared_id(field)) for field in kind.get("fields", ())
    )
