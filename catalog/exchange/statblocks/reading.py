"""Puts the stat blocks of a post into columns, so that they are imported as a sheet is."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import groupby

from catalog.exchange.headings import squeezed, usual_meaning, words_for
from catalog.exchange.listings import Cell, Introduction, Listing, Record, Remark, check_size, tidy
from catalog.exchange.statblocks.parsing import Block, Stat, read_blocks
from catalog.packs.games import Game
from catalog.packs.model import Field
from catalog.packs.problems import quoted
from catalog.packs.words import capitalised, slug

_DESCRIBED = re.compile(r"- ([^:]+):\s+(.*?)(?:\[([^\[\]]*)\])?")
_REMARK = re.compile(r"(.+) \([^()]+\)")


def read_post(game: Game, file: str, text: str, labels: Mapping[str, Field]) -> Listing:
    blocks, unread = read_blocks(file, text, labels)
    listing = Listing(file, counted_in="line")
    columns = {"": ("Name", 0)}
    names = {slug(block.name) for block in blocks}
    records, faults, notes = [], [], []

    def column(label: str) -> int:
        field = labels.get(squeezed(label))
        key = field.id if field else squeezed(label)
        return columns.setdefault(key, (label, len(columns)))[1]

    side = _side_label(game, blocks)
    for block in blocks:
        name = _name(game, block, names)
        if name != block.name:
            notes.append(listing.remark(f"{quoted(block.name)} is read as {name}.", block.line))
        cells = {0: Cell(name, block.line)}
        for stat in block.stats:
            if (index := column(stat.label)) in cells:
                message = f"{name} has this twice. If a new entry starts above, put a blank line and its name there."
                faults.append(listing.remark(message, stat.line, stat.label))
            cells.setdefault(index, _cell(stat, labels.get(squeezed(stat.label))))
        if block.heading:
            line, heading = block.heading
            cells.setdefault(column(side), Cell(heading, line, introduces=(Introduction(heading, line),)))
        records.append(Record(block.line, cells))
    check_size(file, len(records), len(columns))
    if not records:
        faults.append(Remark("There is no stat block: a name, then lines of the form Field: value.", file))
    return replace(
        listing,
        headings=tuple(label for label, _ in columns.values()),
        records=tuple(records),
        faults=tuple(faults),
        unread=tuple(_runs(listing, unread)),
        notes=tuple(notes),
    )


def _runs(listing: Listing, unread: list[tuple[int, str]]) -> Iterator[Remark]:
    """One remark for each run of lines that follow each other."""
    for _, run in groupby(enumerate(unread), lambda pair: pair[1][0] - pair[0]):
        (first, text), *rest = (line for _, line in run)
        more = f", nor was the rest up to line {rest[-1][0]}" if rest else ""
        yield listing.remark(f"{quoted(text)} is in no stat block, and was not read{more}.", first)


def _side_label(game: Game, blocks: list[Block]) -> str:
    """The field that a heading fills in."""
    kinds = sorted(game.kinds.values(), key=lambda kind: kind.role != "unit")
    links = (field for kind in kinds for field in kind.fields.values() if field.type == "link")
    own = (field.label for field in links if game.kinds[field.to].role == "faction")
    given = (stat.label for block in blocks for stat in block.stats if usual_meaning(stat.label) == "faction")
    return next(own, "") or next(given, capitalised(words_for("faction")[0]))


def _name(game: Game, block: Block, names: set[str]) -> str:
    """Without a rank before it that one of its own lines repeats, or a remark after a name that the game knows."""
    name = block.name
    if game.vocabulary.meanings(name) or block.has("id"):
        return name
    rank, _, rest = name.partition(": ")
    if rest and any(slug(rank) == slug(stat.lines[0]) for stat in block.stats):
        name = rest.strip()
    if (bare := _REMARK.fullmatch(name)) and slug(bare[1]) not in names and not game.vocabulary.meanings(name):
        return bare[1] if any(term.tag in game.entries for term in game.vocabulary.meanings(bare[1])) else name
    return name


def _cell(stat: Stat, field: Field | None) -> Cell:
    lines, introduced = list(stat.lines), []
    if field and field.type == "link":
        for at, line in enumerate(lines):
            if item := _DESCRIBED.fullmatch(line.strip()):
                lines[at] = f"- {item[1]}"
                introduced.append(Introduction(item[1].strip(), stat.line, item[2].strip(), item[3] or ""))
    return Cell(tidy("\n".join(lines)), stat.line, introduces=tuple(introduced))
