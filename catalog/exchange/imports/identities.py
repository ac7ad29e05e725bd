"""Decides which entry each row is: by its id, else by its name, else a new one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count

from catalog.exchange.cells import NUMERIC, names_in
from catalog.exchange.columns import Column, Target
from catalog.exchange.imports.model import Edit, Sheet
from catalog.exchange.listings import Cell, Introduction, Listing, Record, Remark
from catalog.packs.games import Game
from catalog.packs.model import Entry, Field
from catalog.packs.problems import quoted
from catalog.packs.words import slug


@dataclass(frozen=True, slots=True)
class Row:
    """`edit` holds only its name so far. It is None when there is no telling which entry is meant."""

    sheet: Sheet
    record: Record
    edit: Edit | None = None

    def heading(self, key: str) -> str:
        return next((column.heading for column in self.sheet.columns if column.target == Target(key)), "")

    def text(self, key: str) -> str:
        cells = (self.record.cells.get(c.index) for c in self.sheet.columns if c.target and c.target.key == key)
        return " ".join(cell.text.split()) if (cell := next(cells, None)) else ""

    def fault(self, key: str, message: str) -> Remark:
        return self.sheet.listing.remark(message, self.record.row, self.heading(key))

    def place(self, seen_from: Row) -> str:
        listing = self.sheet.listing
        file = "" if listing is seen_from.sheet.listing else f" of {listing.file}"
        return f"{listing.counted_in} {self.record.row}{file}"


def identified(game: Game, sheets: Sequence[Sheet], faults: list[Remark]) -> list[Row]:
    rows = [Row(sheet, record) for sheet in sheets for record in sheet.listing.records]
    given = [(row.sheet.kind.id, slug(row.text("id")), row.text("name")) for row in rows]
    by_id = {f"{kind}/{id}" for kind, id, _ in given if id}
    named: dict[tuple[str, str], list[Entry]] = {}
    for free in (entry for entry in game.entries.values() if entry.ref not in by_id):
        for word in {slug(word) for word in (free.name, *free.item.names)}:
            named.setdefault((free.kind.id, word), []).append(free)
    first_with_name = {(kind, slug(name)): row for row, (kind, id, name) in zip(rows, given, strict=True) if id}
    claimed: dict[str, Row] = {}
    found = []
    for row, (kind, id, name) in zip(rows, given, strict=True):
        namesake = first_with_name.setdefault((kind, slug(name)), row)
        entry = game.entries.get(f"{kind}/{id}")
        alike = [] if entry else [e for e in named.get((kind, slug(name)), ()) if not (id and e.ref in claimed)]
        alike = [e for e in alike if slug(e.name) == slug(name)] or alike
        entry = entry or next(iter(alike), None)
        earlier = claimed.get(entry.ref if entry else f"{kind}/{id}")
        if not name and not entry:
            faults.append(row.fault("name", "The name is missing."))
        elif not id and (twin := earlier or namesake) is not row:
            advice = "Rename one, or give each its own id in an Id column."
            faults.append(row.fault("name", f"{quoted(name)} is also in {twin.place(row)}. {advice}"))
        elif earlier:
            faults.append(row.fault("id", f'The id "{id}" is also in {earlier.place(row)}. Clear it for a new entry.'))
        elif len(alike) > 1:
            ids = " or ".join(other.id for other in alike)
            faults.append(row.fault("name", f"{quoted(name)} could be {ids}. Say which in an Id column."))
        else:
            id = entry.id if entry else id or _free_id(kind, name, (game.entries, claimed, by_id))
            by_alias = bool(alike) and entry is not None and slug(entry.name) != slug(name)
            row = replace(row, edit=_naming(row, id, "" if by_alias else name, entry))
            claimed[f"{kind}/{id}"] = row
        found.append(row)
    return found


def introduced(game: Game, sheets: Sequence[Sheet], new: set[tuple[str, str]], notes: list[Remark]) -> list[Sheet]:
    """Sheets of the linked entries that the game lacks. Any name will do for the `new` fields, by kind and id."""
    rows = (Row(sheet, record) for sheet in sheets for record in sheet.listing.records)
    listed = {(row.sheet.kind.id, slug(row.text(key))) for row in rows for key in ("id", "name")}
    found = []
    for sheet in sheets:
        for column in sheet.columns:
            field = sheet.kind.fields.get(column.target.field) if column.target else None
            if field is None or field.type != "link":
                continue
            wanted = []
            for item in _mentions(game, sheet, column, field, (sheet.kind.id, field.id) in new):
                if game.named(field.to, item.name):
                    if item.text:
                        message = f"{item.name} is already in the game, so what is said of it here was not read."
                        notes.append(sheet.listing.remark(message, item.row, column.heading))
                elif (field.to, slug(item.name)) not in listed and any(map(str.isalnum, item.name)):
                    listed.add((field.to, slug(item.name)))
                    wanted.append(item)
            found += [_sheet_of(game, sheet.listing, field, wanted)] if wanted else []
    return found


def _mentions(game: Game, sheet: Sheet, column: Column, field: Field, any_name: bool) -> Iterator[Introduction]:
    for cell in filter(None, (record.cells.get(column.index) for record in sheet.listing.records)):
        yield from cell.introduces
        if any_name and cell.text and not cell.introduces and not game.named(field.to, cell.text):
            for name in names_in(cell.text) if field.many else [cell.text]:
                yield Introduction(name.rstrip("0123456789/+- ") if field.rated else name, cell.row)


def _sheet_of(game: Game, source: Listing, link: Field, items: list[Introduction]) -> Sheet:
    """A number in brackets goes to the kind's first number field, or else stays in the text."""
    kind = game.kinds[link.to]
    number = next((field for field in kind.fields.values() if field.type in NUMERIC and not field.formula), None)
    columns = [Column(0, link.label, Target("name"), "label"), Column(1, link.label, Target("text"), "label")]
    columns += [Column(2, link.label, Target(field=number.id), "label")] if number else []
    records = []
    for item in items:
        text = f"{item.text} [{item.number}]" if item.number and not number else item.text
        cells = (Cell(text, item.row) for text in (item.name, text, item.number))
        records.append(Record(item.row, dict(enumerate(cells))))
    return Sheet(Listing(source.file, (), tuple(records), counted_in=source.counted_in), kind, tuple(columns))


def _free_id(kind: str, name: str, taken: Sequence[set[str] | dict[str, Row] | dict[str, Entry]]) -> str:
    ids = (slug(name) if number == 1 else f"{slug(name)[:90]}-{number}" for number in count(1))
    return next(id for id in ids if not any(f"{kind}/{id}" in refs for refs in taken))


def _naming(row: Row, id: str, name: str, entry: Entry | None) -> Edit:
    renamed = name and (entry is None or name != " ".join(entry.name.split()))
    name = name if renamed or entry is None else entry.name
    file = row.sheet.listing.file
    return Edit(row.sheet.kind, id, name, file, row.record.row, entry, {"name": name} if renamed else {})
