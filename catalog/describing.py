"""Packs, entries and totals as JSON and as text, for every interface alike."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from catalog.engine.numbers import Number, show_number
from catalog.packs.armies import Army, Meter
from catalog.packs.display import as_json
from catalog.packs.documents import Pack
from catalog.packs.games import Game
from catalog.packs.model import Entry, Format, Kind


def describe_pack(pack: Pack) -> dict[str, Any]:
    return {
        "id": pack.id,
        "name": pack.name,
        "version": pack.version,
        "digest": pack.digest,
        "homebrew": pack.homebrew,
        "builds_on": [base.id for base in pack.bases],
        **{key: pack.get(key) for key in ("summary", "credit", "licence")},
    }


def describe_game(game: Game) -> dict[str, Any]:
    return {
        **describe_pack(game.pack),
        "currencies": [{"id": currency.id, "name": currency.name} for currency in game.currencies.values()],
        "factions": [{"id": faction.id, "name": faction.name} for faction in game.with_role("faction")],
        "formats": [_format(game, format) for format in game.formats.values()],
        "kinds": [_kind(game, kind) for kind in game.kinds.values()],
    }


def describe_entry(game: Game, entry: Entry) -> dict[str, Any]:
    profile = game.profile(entry)
    return {
        "ref": entry.ref,
        "id": entry.id,
        "kind": entry.kind.id,
        "name": entry.name,
        "pack": entry.pack.id,
        "text": entry.text,
        "tags": sorted(entry.tags),
        "fields": {field: as_json(profile[field]) for field in entry.kind.fields},
    }


def _format(game: Game, format: Format) -> dict[str, Any]:
    return {
        "id": format.id,
        "name": format.name,
        "text": format.text,
        "one_faction": format.one_faction,
        "limits": {
            game.currencies[currency].name: None if limit.default is None else show_number(limit.default)
            for currency, limit in format.limits.items()
        },
        "switches": [{"id": switch.id, "name": switch.name} for switch in format.switches],
    }


def _kind(game: Game, kind: Kind) -> dict[str, Any]:
    fields = [{"id": f.id, "label": f.label, "type": f.type, "unit": f.unit} for f in kind.fields.values()]
    return {"id": kind.id, "name": kind.name, "role": kind.role, "count": len(game.by_kind[kind.id]), "fields": fields}


def meter_text(meter: Meter) -> str:
    return show_number(meter.amount) + ("" if meter.limit is None else f" / {show_number(meter.limit)}")


def totals_text(army: Army) -> str:
    return ", ".join(f"{meter.label} {meter_text(meter)}" for meter in army.meters)


def costs_text(game: Game, costs: Mapping[str, Number], shared_by: int = 1) -> str:
    each = ((Fraction(cost, shared_by), game.currencies[key]) for key, cost in costs.items() if cost)
    return ", ".join(f"{show_number(cost)} {currency.short}" for cost, currency in each)


def limits_text(game: Game, format: Format) -> str:
    return costs_text(game, {currency: limit.default or 0 for currency, limit in format.limits.items()})
