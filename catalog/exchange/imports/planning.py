"""The second step of an import: what listings would do to a game, with every fault at once."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from catalog.engine.values import is_blank
from catalog.exchange.columns import NEW, Target, matched, targets
from catalog.exchange.headings import squeezed
from catalog.exchange.imports.applying import apply, revised
from catalog.exchange.imports.declarations import kind_for, new_choices, new_fields
from catalog.exchange.imports.edits import filled_in
from catalog.exchange.imports.identities import Row, identified, introduced
from catalog.exchange.imports.model import Declaration, Edit, Plan, Sheet
from catalog.exchange.listings import MOST_ROWS, Listing, Remark
from catalog.lint import sound_game
from catalog.packs import schemas
from catalog.packs.games import Game
from catalog.packs.model import Entry
from catalog.packs.problems import BadInput, Problem, quoted, suggestion
from catalog.packs.reading import Source
from catalog.packs.validation import checked


def plan(
    game: Game,
    listings: Sequence[Listing],
    *,
    kind: str = "",
    mapping: Mapping[str, str] | None = None,
    add_new: bool = False,
) -> Plan:
    """`mapping` takes a heading to one of `targets`, `ignore` or `new`. `add_new` accepts unknown links and choices."""
    words = {squeezed(heading): word for heading, word in (mapping or {}).items()}
    faults = [fault for listing in listings for fault in listing.faults]
    unread = [remark for listing in listings for remark in listing.unread]
    notes = [note for listing in listings for note in listing.notes]
    headings = {squeezed(heading): heading for listing in listings for heading in listing.headings}
    for heading in (heading for heading in mapping or () if squeezed(heading) not in headings):
        notes.append(Remark(f"There is no column {quoted(heading)} to map.{suggestion(heading, headings.values())}"))
    declared, declarations, sheets = _declared(game, listings, kind, words, add_new, unread)
    faults += [fault for sheet in sheets for fault in _column_faults(declared, sheet, words)]
    sheets = [sheet for sheet in sheets if _is_named(sheet)] if faults else sheets
    if not sheets and not faults:
        faults.append(Remark("No sheet has a column of names. Put Name above one."))
    known = {(k.id, field) for k in game.kinds.values() for field in k.fields if not add_new}
    new = {(k.id, field) for k in declared.kinds.values() for field in k.fields} - known
    rows = identified(declared, [*introduced(declared, sheets, new, notes), *sheets], faults)
    named = _sorted(Plan(declarations=tuple(declarations)), [row.edit for row in rows if row.edit])
    trial = _with(game, named) if named.created or named.changed else declared
    edits = filled_in(trial, rows, faults, notes)
    faults += _absent(rows)
    result = replace(
        _sorted(named, edits),
        sheets=tuple(sheets),
        missing=tuple(_missing(game, sheets, edits)),
        faults=_in_order(faults, listings),
        unknown=tuple(remark for sheet in sheets for remark in _unknown(declared, sheet)),
        unread=tuple(unread),
        notes=tuple(dict.fromkeys(notes)),
    )
    if not result.faults and (result.created or result.changed or result.declarations):
        result = replace(result, faults=_broken(game, result, remove_missing=False))
    if not result.faults and result.missing:
        result = replace(result, removal_faults=_broken(game, result, remove_missing=True))
    return result


def _with(game: Game, changes: Plan) -> Game:
    return Game(revised(game.pack, apply(changes, game.pack.data)))


def _declared(
    game: Game,
    listings: Sequence[Listing],
    wanted: str,
    mapping: Mapping[str, str],
    add_new: bool,
    unread: list[Remark],
) -> tuple[Game, list[Declaration], list[Sheet]]:
    """The game with what the listings need declared, the declarations, and each listing matched to its kind."""
    declared, declarations, kinds = game, list[Declaration](), []

    def declare(added: list[Declaration]) -> Game:
        declarations.extend(added)
        return _with(game, Plan(declarations=tuple(declarations))) if added else declared

    def sheet_of(listing: Listing, kind: str) -> Sheet:
        return Sheet(listing, declared.kinds[kind], tuple(matched(declared, declared.kinds[kind], listing, mapping)))

    for listing in (listing for listing in listings if listing.headings):
        before = declared, len(declarations)
        found = kind_for(declared, listing, wanted, mapping)
        if isinstance(found, Declaration):
            declared = declare([found])
            found = next(kind for kind in declared.kinds.values() if kind.id not in before[0].kinds)
        sheet = sheet_of(listing, found.id)
        if listing.title and not _is_named(sheet):
            unread.append(listing.remark("It has no column headed Name, and was not read."))
            declared, declarations[before[1] :] = before[0], []
            continue
        columns = [
            column
            for column in sheet.columns
            if column.how == "unknown" and listing.texts(column.index)
            if found.id not in game.kinds or squeezed(mapping.get(squeezed(column.heading), "")) == NEW
        ]
        declared = declare(list(new_fields(declared, sheet, columns, mapping)))
        if add_new or found.id not in game.kinds:
            declared = declare(list(new_choices(sheet_of(listing, found.id))))
        kinds.append((listing, found.id))
    return declared, declarations, [sheet_of(listing, kind) for listing, kind in kinds]


def _is_named(sheet: Sheet) -> bool:
    return any(column.target in (Target("name"), Target("id")) for column in sheet.columns)


def _column_faults(game: Game, sheet: Sheet, mapping: Mapping[str, str]) -> Iterator[Remark]:
    listing = sheet.listing
    if not _is_named(sheet):
        yield listing.remark("No column holds the names. Put Name above it, or map it to Name.")
    if not listing.records and not listing.faults and not game.by_kind[sheet.kind.id] and not listing.title:
        yield listing.remark("There are headings, but no rows under them.")
    first: dict[Target, str] = {}
    parted = {column.target.field for column in sheet.columns if column.target and column.target.part}
    for column in sheet.columns:
        word, target = mapping.get(squeezed(column.heading), NEW), column.target
        if column.how == "unknown" and squeezed(word) != NEW and listing.texts(column.index):
            advice = suggestion(word, targets(game, sheet.kind))
            yield listing.remark(f"{sheet.kind.name} has no {quoted(word)} to map it to.{advice}", None, column.heading)
        elif target and (target in first or (target.field in parted and not target.part)):
            other = f"the column {first[target]}" if target in first else "the columns for its parts"
            yield listing.remark(f"It holds the same as {other}. Delete or rename one.", None, column.heading)
        elif target:
            first[target] = column.heading


def _unknown(game: Game, sheet: Sheet) -> Iterator[Remark]:
    used = {column.target for column in sheet.columns}
    free = [heading for heading, target in targets(game, sheet.kind).items() if target not in used]
    for column in sheet.columns:
        if column.how == "unknown" and sheet.listing.texts(column.index):
            message = f"{sheet.kind.name} has no such field, so it was not read.{suggestion(column.heading, free)}"
            yield sheet.listing.remark(message, None, column.heading)


def _absent(rows: Sequence[Row]) -> Iterator[Remark]:
    """A required field that new entries do not give: once if it has no column, else for each."""
    for row in (row for row in rows if row.edit and row.edit.entry is None):
        listing, columns = row.sheet.listing, row.sheet.columns
        for field in (field for field in row.sheet.kind.fields.values() if field.required and is_blank(field.default)):
            places = [column.index for column in columns if column.target and column.target.field == field.id]
            if not places:
                yield listing.remark(f"Each new {row.sheet.kind.name} needs {field.label}, which is not given.")
            elif not any(place in row.record.cells for place in places):
                yield listing.remark(f"{row.text('name')} needs {field.label}.", row.record.row)


def _sorted(base: Plan, edits: Sequence[Edit]) -> Plan:
    return replace(
        base,
        created=tuple(edit for edit in edits if edit.entry is None),
        changed=tuple(edit for edit in edits if edit.entry and (edit.keys or edit.fields)),
        unchanged=tuple(edit for edit in edits if edit.entry and not (edit.keys or edit.fields)),
    )


def _missing(game: Game, sheets: Sequence[Sheet], edits: Sequence[Edit]) -> Iterator[Entry]:
    """A base's entries are missed only by a listing that has some of them: one that only adds leaves them be."""
    listed = {edit.ref for edit in edits}
    covered = {(edit.kind.id, edit.entry.pack.id) for edit in edits if edit.entry}
    for kind in dict.fromkeys(sheet.kind.id for sheet in sheets):
        for entry in game.by_kind.get(kind, ()):
            if entry.ref not in listed and (entry.pack.id == game.pack.id or (kind, entry.pack.id) in covered):
                yield entry


def _in_order(faults: Sequence[Remark], listings: Sequence[Listing]) -> tuple[Remark, ...]:
    files = {listing.file: at for at, listing in enumerate(listings)}
    return tuple(sorted(dict.fromkeys(faults), key=lambda fault: (files.get(fault.file, -1), fault.row or 0)))


def _broken(game: Game, result: Plan, remove_missing: bool) -> tuple[Remark, ...]:
    """What would be wrong with the pack afterwards that is not wrong with it now, such as a rule's lost subject."""

    def errors(changes: Plan) -> list[Problem]:
        data = apply(changes, game.pack.data, remove_missing)
        problems: list[Problem] = []
        # The entries were checked cell by cell, which is far quicker, so here only their number is.
        entries = {
            kind: [{"name": "entry"}] * len(listed)
            for kind, listed in data.get("entries", {}).items()
            if len(listed) > MOST_ROWS
        }
        outline = {key: data[key] for key in ("currencies", "kinds") if key in data and changes.declarations}
        checked({**outline, "entries": entries}, schemas.PACK, Source(game.pack.id), problems)
        try:
            sound_game(revised(game.pack, data))
        except BadInput as error:
            problems += error.problems
        return problems

    found = errors(result)
    before = {problem.message.partition(" (at ")[0] for problem in (errors(Plan()) if found else ())}
    cause = "Removing what is missing" if remove_missing else "This import"
    added = (problem for problem in found if problem.message.partition(" (at ")[0] not in before)
    return tuple(Remark(f"{cause} would break the pack: {problem.message}") for problem in added)
