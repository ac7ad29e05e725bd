"""The marks around a list's words in plain text, Markdown and BBCode, and the escapes that keep words from being marks.

All three styles share one kind of escape, so a list is read without being told its style.
"""

import re
import unicodedata
from dataclasses import dataclass

QUOTED = r'"(?:\\.|[^"\\])*"'

_ESCAPE = re.compile(r"\\u([0-9a-f]{4})|\\([!-/:-@\[-`{-~])")
_TAGS = r"\[/?(?:b|i|u|size|colou?r|font|center|quote|code|spoiler|indent|h[1-6]|hr)(?:=[^\]]{0,80})?\]|\[/(?:\*|li)\]"
_EMPHASIS = re.compile(rf"(\\.)|{_TAGS}|\*\*|__|`|[\u200b\ufeff]", re.IGNORECASE)
_LISTS = re.compile(r"\[(/?)(?:list|ul|ol)(?:=\w{0,9})?\]", re.IGNORECASE)
_HEADING = re.compile(r"#{1,6} (.+)|([=+])\2(.*)\2\2")
_BULLET = re.compile(r"(\++) *|(?:[-*–](?= )|-(?=[^\W\d])|[•◦▪·]|\[\*\]|\[li\]|\d{1,3}[.)](?= )) *", re.IGNORECASE)
_ITALIC = re.compile(r"([*_])(.*[^\\])\1")
_RULE = re.compile(r"[-=_*~+#—─ ]*|```\w*")
_LEVEL = 8


@dataclass(frozen=True, slots=True)
class Row:
    """A line without its marks, but still with its escapes. A row belongs to the last one that is less `deep`."""

    number: int
    text: str
    deep: int
    heading: bool


def rows(text: str) -> list[Row]:
    found, lists = [], 0
    for number, line in enumerate(re.split(r"\r\n|[\r\n\u2028\u2029]", text), 1):
        line = "".join(" " if char.isspace() else char for char in line.expandtabs(4))
        line = re.sub(r"^(?:> ?)+", "", line)
        if _RULE.fullmatch(line.strip()):
            continue
        line = _EMPHASIS.sub(lambda found: found[1] or "", line)
        closed = sum(map(bool, tags := _LISTS.findall(line)))
        lists += len(tags) - closed
        row = _row(number, _LISTS.sub("", line), lists * _LEVEL)
        lists = max(0, lists - closed)
        if row.text:
            found.append(row)
    return found


def _row(number: int, line: str, deep: int) -> Row:
    text = line.strip()
    if heading := _HEADING.fullmatch(text):
        return Row(number, (heading[1] or heading[3].strip(heading[2])).strip(), 0, True)
    deep += len(line) - len(line.lstrip())
    if bullet := _BULLET.match(text):
        # Forums drop the spaces that start a line, so the number of pluses tells the depth too.
        text, deep = text[bullet.end() :], deep + len(bullet[1] or "")
    italic = _ITALIC.fullmatch(text)
    return Row(number, italic[2] if italic else text, deep, False)


def escaped(text: str, marks: str, coded: str = "") -> str:
    """Each of `marks` gets a backslash. What is unseen, or matches the pattern `coded`, is written as its number."""
    text = re.sub(rf"[{re.escape(marks)}\\]|(?<=_)_|_(?=_)", lambda found: "\\" + found[0], text)
    if coded:
        text = re.sub(coded, lambda found: _code(found[0]), text)
    text = "".join(_code(char) if _unseen(char) else char for char in text)
    return re.sub(r"\A | \Z", lambda found: _code(" "), text)


def unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda found: found[2] or chr(int(found[1], 16)), text)


def unquoted(text: str) -> str:
    return unescaped(text[1:-1] if re.fullmatch(QUOTED, text) else text)


def _unseen(char: str) -> bool:
    joiner = char in "\u200c\u200d" or ord(char) > 0xFFFF
    return char != " " and not joiner and unicodedata.category(char) in ("Cc", "Cf", "Zs", "Zl", "Zp")


def _code(char: str) -> str:
    return f"\\u{ord(char):04x}"
