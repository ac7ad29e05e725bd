"""How names are compared, turned into ids and put into sentences."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

LONGEST_ID = 90
_BREAKS = re.compile(r"[\W_]+")
_APOSTROPHES = str.maketrans("", "", "'’")
# Anyone can send text of megabytes, which must not stay in memory.
_LONGEST_REMEMBERED = 100


def slug(name: str) -> str:
    """`Wizard's  Wrath` and `wizards_wrath` both give `wizards-wrath`. Two names match when their slugs do."""
    return _remembered(name) if len(name) <= _LONGEST_REMEMBERED else _slug(name)


def _slug(name: str) -> str:
    plain = unicodedata.normalize("NFKC", name).casefold().translate(_APOSTROPHES)
    return _BREAKS.sub("-", plain.replace("+", " plus ")).strip("-") or plain.strip()


_remembered = lru_cache(50_000)(_slug)


def new_id(name: str, otherwise: str = "entry") -> str:
    return re.sub(r"[^\w-]", "", slug(name))[:LONGEST_ID].strip("-") or otherwise


def field_id(label: str) -> str:
    return slug(label).replace("-", "_")


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def joined(names: Iterable[str], word: str = "and") -> str:
    *rest, last = [*names] or [""]
    return f"{', '.join(rest)} {word} {last}" if rest else last
