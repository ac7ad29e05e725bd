"""Reads stat blocks as people post them: a name, then `Field: value` lines, perhaps hard-wrapped."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from catalog.exchange.headings import KEYS, squeezed, usual_meaning
from catalog.exchange.listings import MOST_ROWS, check_size

_RULE = re.compile(r"[-=*_~#]{3,}")
_MARKED_NAME = re.compile(r"\|\|\s*(.+)")
_MARKED_HEADING = re.compile(r"(?:#{1,6}\s|[-=]{2,})([^-=].*)")
_LABELLED = re.compile(r"([^\W_][^:\t]{0,59}):(\s*)(.*)")
_ITEM = re.compile(r"(?:[>•·]|-(?!\d)|[*+]\s)\s*(.+)")
_TAGS = re.compile(r"\[/?(?:b|i|u|size|color|center|list)(?:=[^\]]{0,20})?\]", re.IGNORECASE)
_BOLD = re.compile(r"(?:- (?=[^*]*\*\*[^*]*:\*\*))?\*\*([^*]{1,300})\*\*(?:(?<=:\*\*)|(?=:|$))")
_HARD_WRAP = 35
_MOST_LINES = MOST_ROWS * 20


@dataclass(slots=True)
class Stat:
    label: str
    line: int
    indent: int
    lines: list[str]


@dataclass(slots=True)
class Block:
    """`heading` is the line and text of the heading that it stands under."""

    name: str
    line: int
    heading: tuple[int, str] | None
    stats: list[Stat] = field(default_factory=list)

    def has(self, label: str) -> bool:
        return any(squeezed(stat.label) == squeezed(label) for stat in self.stats)


def looks_like_blocks(text: str) -> bool:
    lines = [_plain(line) for line in text[:50_000].split("\n") if line.strip()]
    labelled = sum(bool((match := _LABELLED.fullmatch(line)) and not re.search("[,;]", match[1])) for line in lines)
    return labelled > 0 and labelled * 10 >= len(lines) and labelled >= sum("\t" in line for line in lines)


def read_blocks(file: str, text: str, labels: Mapping[str, object]) -> tuple[list[Block], list[tuple[int, str]]]:
    """The blocks, and the lines that are in none. `labels` are the game's own, squeezed."""
    check_size(file, text.count("\n") * MOST_ROWS // _MOST_LINES, 1)
    raw = text.expandtabs(4).split("\n")
    lines = [_plain(line) for line in raw]
    known = set(labels) or _repeated(lines)
    blocks: list[Block] = []
    unread: list[tuple[int, str]] = []
    headings: list[tuple[int, str]] = []
    block: Block | None = None
    blanks = 0
    for at, line in enumerate(lines):
        if not line:
            blanks += 1
            continue
        gap, blanks = blanks, 0
        indent = len(raw[at]) - len(raw[at].lstrip())
        stat = block.stats[-1] if block and block.stats else None
        label, value = _labelled(line, known)
        coming = _labelled(_next_line(lines, at), known)[0]
        wrapped = stat is not None and not gap and _runs_on(lines[at - 1], line, stat)
        if stat and indent > stat.indent and (stat.indent or indent == 2 or not _is_known(label, known)):
            stat.lines += [""] * gap + [raw[at][min(indent, stat.indent + 2) :].rstrip()]
        elif _RULE.fullmatch(line):
            block = block if block and not stat else None
        elif not coming and (heading := _heading(lines, at, stat is None or gap > 0)):
            headings.append((at + 1, heading))
            block = None
        elif name := _name(line, label, value, coming, known, block, gap > 0):
            blocks.append(block := Block(name, at + 1, headings[-1] if headings else None))
        elif block and label and not (wrapped and _is_in_a_sentence(lines[at - 1], label, known, block)):
            check_size(file, 0, len(block.stats))
            block.stats.append(Stat(label, at + 1, indent, [value]))
        elif stat and not gap and (item := _ITEM.fullmatch(line)):
            stat.lines.append(f"- {item[1]}")
        elif stat and wrapped:
            stat.lines[-1] = f"{stat.lines[-1]} {raw[at].strip()}".strip()
        else:
            unread.append((at + 1, line))
            block = None if stat and not coming else block
    kept = [block for block in blocks if _is_an_entry(block, known)]
    for block in (block for block in blocks if not _is_an_entry(block, known)):
        unread += [(number, lines[number - 1]) for number in (block.line, *(stat.line for stat in block.stats))]
    used = {block.heading for block in kept}
    return kept, sorted(unread + [heading for heading in headings if heading not in used])


def _plain(line: str) -> str:
    """Without the bold that forums put on names and labels."""
    line = _TAGS.sub("", line).strip().replace("[*]", "- ")
    return bold[1] + line[bold.end() :] if (bold := _BOLD.match(line)) else line


def _repeated(lines: list[str]) -> set[str]:
    """With no game to say what the labels are, they are those that come up most."""
    counts = Counter(squeezed(label) for line in lines if (label := _labelled(line, set())[0]))
    most = max(counts.values(), default=0)
    return {label for label, count in counts.items() if count * 2 > most or most < 3}


def _is_known(label: str, known: set[str]) -> bool:
    return bool(label) and (squeezed(label) in known or usual_meaning(label) in KEYS)


def _labelled(line: str, known: set[str]) -> tuple[str, str]:
    if match := _LABELLED.fullmatch(line):
        label = match[1].strip()
        if _is_known(label, known) or ((match[2] or not match[3]) and len(label.split()) <= 4):
            return label, match[3]
    return "", line


def _next_line(lines: list[str], at: int) -> str:
    return next((line for line in lines[at + 1 : at + 4] if line and not _RULE.fullmatch(line)), "")


def _heading(lines: list[str], at: int, apart: bool) -> str:
    if marked := _MARKED_HEADING.fullmatch(lines[at]):
        return marked[1].strip("-=# ")
    underlined = at + 1 < len(lines) and _RULE.fullmatch(lines[at + 1])
    return lines[at] if underlined and apart and len(lines[at]) <= 60 else ""


def _name(line: str, label: str, value: str, coming: str, known: set[str], block: Block | None, apart: bool) -> str:
    """The name that this line gives to a new block, if it starts one."""
    if marked := _MARKED_NAME.fullmatch(line):
        return marked[1]
    if label and usual_meaning(label) == "name" and squeezed(label) not in known - {"name"}:
        return value
    if not coming or usual_meaning(coming) == "name" or _is_known(label, known) or _ITEM.fullmatch(line):
        return ""
    if block is None or (not block.stats and not label) or (block.stats and (apart or block.has(coming))):
        return line.strip("#= ").removesuffix(":")
    return ""


def _runs_on(previous: str, line: str, stat: Stat) -> bool:
    return len(previous) >= _HARD_WRAP or line[0].islower() or stat.lines == [""] or previous.endswith(",")


def _is_in_a_sentence(previous: str, label: str, known: set[str], block: Block) -> bool:
    """Whether wrapping only happened to bring a colon near the start of a line."""
    unfinished = len(previous) >= _HARD_WRAP and previous[-1] not in ".!?)]"
    return unfinished and (block.has(label) or not _is_known(label, known))


def _is_an_entry(block: Block, known: set[str]) -> bool:
    return any(_is_known(stat.label, known) for stat in block.stats)
