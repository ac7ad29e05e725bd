"""Tries edits out on a draft before they are saved."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from catalog.drafts.items import keys_of, stored
from catalog.drafts.models import Draft
from catalog.drafts.opening import game_if_saved, outline_game, outline_of, pack_from, pieces_of
from catalog.drafts.pieces import DECLARED, SECTIONS, Data, Flaw, Pieces, flaw_of, group_of, id_of, join, texts_in
from catalog.lint import errors_in
from catalog.packs import schemas
from catalog.packs.games import Game
from catalog.packs.model import Entry
from catalog.packs.problems import BadInput, Problem, in_order
from catalog.packs.reading import as_typed
from catalog.packs.validation import checked
from catalog.packs.words import LONGEST_ID, slug

# Records what is wrong with a game beyond what the catalog knows of, such as its cards' layouts.
Check = Callable[[Game], None]


class Refused(BadInput):
    """Nothing was written. If it is `forceable`, the edit is sound but has consequences that must be agreed to."""

    def __init__(self, flaws: Iterable[Flaw], forceable: bool = False) -> None:
        self.flaws, self.forceable = list(flaws), forceable
        super().__init__(*(Problem(flaw.message, f"{flaw.ref}/{flaw.path}".strip("/")) for flaw in self.flaws))


def conformed(ref: str, typed: Any, flaws: list[Flaw]) -> Data:
    """The value in the schema's terms, without whatever is faulty in it. An item keeps the id in `ref`."""
    value = as_typed(typed)
    if not isinstance(value, dict):
        raise BadInput("Give the value as keys with their values.")
    if ref in SECTIONS:
        flaws += [Flaw(f'"{key}" cannot be given here.', ref, key) for key in value if key not in SECTIONS[ref]]
        value = {key: item for key, item in value.items() if key in SECTIONS[ref]}
    if (ref == "about" or group_of(ref)) and not str(value.get("name") or "").strip():
        flaws.append(Flaw("Give it a name.", ref, "name"))
        value["name"] = "Unnamed"
    source, document = join("", {ref: value})
    problems: list[Problem] = []
    document = checked(document, schemas.PACK, source, problems)
    flaws += [flaw_of(problem) for problem in problems if problem.severity == "error"]
    if not (group := group_of(ref)):
        return document
    item: Data = (document[DECLARED[group]] if group in DECLARED else document["entries"][group])[0] or {"name": "?"}
    if group == "kind" and "fields" in item:
        item["fields"] = [field for field in item["fields"] if field]
    wanted = ref.partition("/")[2]
    if "id" in item and slug(item["id"]) != wanted:
        flaws.append(Flaw(f'Its id is "{wanted}", and cannot change, as rosters know it by that.', ref, "id"))
    return item if id_of(item) == wanted else item | {"id": wanted}


def as_pieces(draft: Draft, values: Mapping[str, Data], flaws: list[Flaw]) -> dict[str, Data | None]:
    game, now = outline_game(draft), pieces_of(draft, (key for ref in values for key in keys_of(ref)))
    return {key: data for ref in values for key, data in stored(game, ref, values[ref], now, flaws).items()}


def flaws_in(game: Game, check: Check) -> list[Flaw]:
    """Examples are left out: one that fails is for the health page to show, and stands in the way of no edit."""
    check(game)
    return [flaw_of(problem) for problem in in_order(errors_in(game))]


def tried(draft: Draft, edits: Pieces, refs: Iterable[str], check: Check, *, wide: bool) -> list[Flaw]:
    """The errors that the edits bring. Unless `wide`, a large draft is judged by its outline.

    That can find fault with a name that it lacks, so whatever it finds is confirmed on the whole.
    """
    pieces, whole = _around(draft, edits)
    if not whole and not wide:
        errors = flaws_in(_trial(draft, {**pieces, **edits}), check)
        if {*refs}.isdisjoint(error.ref for error in errors):
            return []
    pieces = pieces if whole else pieces_of(draft)
    errors = flaws_in(game_if_saved(draft, {**pieces, **edits}), check)
    known = {(error.ref, error.message) for error in flaws_in(_trial(draft, pieces), check)} if errors else set()
    return [error for error in errors if (error.ref, error.message) not in known]


def preview(draft: Draft, ref: str, typed: Data, flaws: list[Flaw]) -> Game:
    """As much of the value as can be read, in a game of its own."""
    edits = as_pieces(draft, {ref: conformed(ref, typed, flaws)}, flaws)
    return _trial(draft, {**_around(draft, edits)[0], **edits})


def doubts_about(game: Game, ref: str, check: Check) -> list[Flaw]:
    """What would stop it being saved. This is asked as the author types, so a unit or option is compiled alone."""
    entry = entry_at(game, ref)
    if entry is None or entry.kind.role not in ("unit", "option"):
        return [flaw for flaw in flaws_in(game, check) if flaw.ref == ref]
    check(game)
    game.compiler.definition(entry.ref)
    flaws = map(flaw_of, in_order(game.layers.problems))
    return [flaw for flaw in flaws if flaw.ref == ref and flaw.severity == "error"]


def entry_at(game: Game, ref: str) -> Entry | None:
    group, _, id = ref.partition("/")
    return game.entries.get(f"{group}/{slug(id)}")


def _trial(draft: Draft, pieces: Pieces) -> Game:
    return Game(pack_from(draft, pieces))


def _around(draft: Draft, edits: Pieces) -> tuple[dict[str, Data], bool]:
    """The outline, with whatever the edits may name. A rating may follow a name."""
    texts = [text for text in texts_in([*edits.values()]) if len(text) <= LONGEST_ID]
    return outline_of(draft, {slug(name) for text in texts for name in (text, text.rpartition(" ")[0]) if name})
