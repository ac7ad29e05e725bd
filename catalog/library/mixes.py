"""Several packs of one game, used together: a made-up pack that builds on them all."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from catalog.library.models import BULKY, LONGEST_ID, Purpose, Release
from catalog.library.releases import game_of, game_with, pack_with, snapshot
from catalog.lint import sound_game
from catalog.packs.display import shown
from catalog.packs.documents import Pack, digest_of
from catalog.packs.games import Game
from catalog.packs.layers import layered
from catalog.packs.problems import BadInput
from catalog.packs.reading import Source
from catalog.packs.words import field_id, joined, slug

# No pack's own id holds this, so a mix's id names its packs, and a site that has them can make it again.
JOINER = "--"
MOST_PACKS = 8
MIXES_IN_MEMORY = 8
_LONGEST_NAME = 300
_MERGED = ("fields", "limits")


@dataclass(frozen=True, slots=True)
class Mix:
    """`settled` says where the packs disagree; the last of them has its way."""

    parts: tuple[Release, ...]
    game: Game
    settled: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class _Patch:
    layer: Pack
    path: tuple[str, ...]
    value: Any


def mix_of(releases: Sequence[Release]) -> Mix:
    """Stores nothing. Raises `BadInput` with every conflict that their order cannot settle."""
    if not 0 < len(releases := list(dict.fromkeys(releases))) <= MOST_PACKS:
        raise BadInput(f"Choose from 1 to {MOST_PACKS} packs.")
    if len(games := {release.game_slug: release.game_name for release in releases}) > 1:
        raise BadInput(f"These packs are for different games: {joined(games.values())}. Keep those of one.")
    packs = {release: pack_with(release.digest) for release in releases}
    covered = {layer.id for pack in packs.values() for layer in pack.layers[:-1]}
    parts = tuple(release for release, pack in packs.items() if pack.id not in covered) or (releases[-1],)
    if len(parts) == 1:
        return Mix(parts, game_of(parts[0]))
    return Mix(parts, *_combined(tuple(packs[part] for part in parts)))


def store_mix(mix: Mix) -> Release:
    return mix.parts[0] if len(mix.parts) == 1 else snapshot(mix.game.pack, mix.parts[0].pack, Purpose.MIX)


def parts_of(release: Release) -> list[Release]:
    """The releases that a player chose, in order."""
    if release.purpose != Purpose.MIX:
        return [release]
    bases = {base.digest: base for base in release.bases.select_related("pack").defer(*BULKY)}
    return [bases[base.digest] for base in pack_with(release.digest).bases]


@lru_cache(MIXES_IN_MEMORY)
def _combined(bases: tuple[Pack, ...]) -> tuple[Game, tuple[str, ...]]:
    _expect_same_bases(bases)
    patch, settled = _settle(_made_up(bases, {}))
    try:
        return sound_game(_made_up(bases, patch)), settled
    except BadInput as error:
        raise BadInput(*(f"{problem.file}: {problem.message}" for problem in error.problems)) from None


def _made_up(bases: Sequence[Pack], patch: dict[str, Any]) -> Pack:
    id = JOINER.join(base.id for base in bases)
    data = {
        "id": id if len(id) <= LONGEST_ID else f"mix{JOINER}{digest_of(id.encode())[:16]}",
        "name": " + ".join(base.name for base in bases)[:_LONGEST_NAME],
        "builds_on": [base.id for base in bases],
    }
    return Pack([(Source(str(data["name"])), data | ({"patch": patch} if patch else {}))], bases)


def _expect_same_bases(packs: Sequence[Pack]) -> None:
    seen: dict[str, tuple[Pack, Pack]] = {}
    for pack in packs:
        for layer in pack.layers:
            other, theirs = seen.setdefault(layer.id, (pack, layer))
            if theirs.digest != layer.digest:
                raise BadInput(
                    f"{other.name} and {pack.name} are made for different releases of {layer.name}. "
                    "Choose releases that agree, or leave one out."
                )


def _settle(pack: Pack) -> tuple[dict[str, Any], tuple[str, ...]]:
    """A patch that repeats the last word on each thing that two unrelated layers change differently."""
    items = layered(pack).items
    refs = {f"{item.group}/{slug(name)}": ref for ref, item in items.items() for name in item.names}
    said: dict[tuple[str, str], list[_Patch]] = {}
    for layer in pack.layers:
        for reference, change in _patches(layer):
            ref = reference if reference in items else refs.get(reference, "")
            earlier = said.setdefault((ref, field_id(change.path[-1])), [])
            earlier[:] = [*(other for other in earlier if other.layer.id not in {p.id for p in layer.layers}), change]
    patch: dict[str, Any] = {}
    settled = []
    for (ref, _), (*others, last) in said.items():
        if ref and items[ref].removed:
            users = (game_with(base.digest) for base in pack.bases if last.layer in base.layers)
            if not any(game.layers.items[ref].removed for game in users):
                settled.append(f"{items[ref].names[0]}: {last.layer.name} changes it, but another pack removes it.")
        elif ref and (losers := [other for other in others if other.value != last.value]):
            place = patch.setdefault(ref, {})
            (place.setdefault(last.path[0], {}) if last.path[1:] else place)[last.path[-1]] = last.value
            lost = joined(map(_quoted, losers))
            settled.append(f"{items[ref].names[0]}, {last.path[-1]}: {_quoted(last)} is used, not {lost}.")
    return patch, tuple(dict.fromkeys(settled))


def _patches(layer: Pack) -> Iterator[tuple[str, _Patch]]:
    for reference, patch in layer.data.get("patch", {}).items():
        ref = "/".join(map(slug, reference.split("/", 1)))
        for key, value in patch.items():
            if key not in _MERGED:
                yield ref, _Patch(layer, (key,), value)
            elif isinstance(value, dict):
                yield from ((ref, _Patch(layer, (key, name), inner)) for name, inner in value.items())


def _quoted(patch: _Patch) -> str:
    short = not isinstance(patch.value, dict | list) and len(text := shown(patch.value)) < 40
    return f"{text or 'blank'} from {patch.layer.name}" if short else f"that of {patch.layer.name}"
