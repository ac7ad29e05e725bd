"""Between Markdown and plain text."""

import re
from functools import lru_cache
from html import unescape

from django.utils.html import strip_tags

from armybuilder.printing.prose import markdown


def as_markdown(text: str) -> str:
    """Markdown that prints as exactly this text."""
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", text)


def counted(name: str, count: int) -> str:
    return name if count == 1 else f"{count} × {name}"


@lru_cache(2048)
def plain(text: str) -> str:
    """Markdown's words without its markup, for where only a line of text fits."""
    return unescape(strip_tags(markdown(text)))
