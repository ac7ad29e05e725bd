"""What one edit calls for elsewhere in a draft, so that its author need not know to go there first."""

from collections.abc import Iterator, Mapping
from typing import Any

from catalog.drafts.pieces import Data, as_list, declared_id, group_of
from catalog.drafts.trials import new_id
from catalog.packs.games import Game
from catalog.packs.model import Kind
from catalog.packs.words import capitalised, field_id, slug


def cost_field(currency: str) -> Data:
    return {"label": capitalised(currency), "type": "cost"}


def priced_in(currency: str, pieces: Mapping[str, Data]) -> dict[str, Data]:
    """The draft's own kinds of unit, each with a cost in a new currency."""
    return {
        key: kind | {"fields": [*kind.get("fields", ()), cost_field(currency)]}
        for key, kind in pieces.items()
        if group_of(key) == "kind" and kind.get("role") == "unit" and not _has_field(kind, currency)
    }


def relabelled(old: str, new: str, pieces: Mapping[str, Data | None]) -> dict[str, Data]:
    """The kinds whose costs were named after a renamed currency. A field keeps its id, and answers to its old label."""

    def following(field: Data) -> Data:
        if (field.get("type") != "cost" and "currency" not in field) or slug(field["label"]) != slug(old):
            return field
        aliases = [*dict.fromkeys((*as_list(field.get("aliases")), field["label"]))]
        return field | cost_field(new) | {"id": declared_id(field), "aliases": aliases}

    return {
        key: kind | {"fields": fields}
        for key, kind in pieces.items()
        if kind and group_of(key) == "kind" and not _has_field(kind, new, by_id=False)
        if (fields := [*map(following, kind.get("fields", ()))]) != kind.get("fields", [])
    }


def unknown_options(game: Game, value: Data) -> list[str]:
    """The names that an entry or format offers as options, and that mean nothing yet."""
    names = {new_id(name): name for name in _offered(value.get("options")) if not game.vocabulary.meanings(name)}
    return list(names.values())


def option_kinds(game: Game) -> list[Kind]:
    return [kind for kind in game.kinds.values() if kind.role == "option"]


def new_options(game: Game, names: list[str], kind: str) -> dict[str, Data]:
    """An entry for each name. If `kind` is not a kind of option in the game, one is made too."""
    pieces: dict[str, Data] = {}
    if kind not in {each.id for each in option_kinds(game)}:
        kind = _free(game, "kind", "option")
        costs = [cost_field(currency.name) for currency in game.currencies.values()]
        pieces[f"kind/{kind}"] = {"name": capitalised(kind), "role": "option", "fields": costs}
    for name in names:
        id = _free(game, kind, new_id(name))
        pieces[f"{kind}/{id}"] = {"name": name} | ({} if id == slug(name) else {"id": id})
    return pieces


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
