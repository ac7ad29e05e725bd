"""A unit's profiles and rules as the values of its kind's fields: a table for each type of profile."""

import re
from fractions import Fraction
from functools import lru_cache

from catalog.engine.nodes import Placed
from catalog.engine.numbers import exact
from catalog.engine.state import State
from catalog.engine.values import Stats, Value, listed
from catalog.packs.imported.definitions import Compiled
from catalog.packs.imported.details import categories, details
from catalog.packs.model import Entry
from catalog.packs.words import field_id

KEYWORDS, RULES, ROW_NAME, RULE_TEXT = "keywords", "rules", "name", "text"
_MARKUP = re.compile(r"\*\*|\^\^")


@lru_cache(4096)
def table_id(name: str) -> str:
    return "t_" + re.sub(r"\W", lambda match: f"{ord(match[0]):x}", field_id(name))[:56]


def unit_stats(state: State, compiled: Compiled, entry: Entry, placed: Placed) -> Stats:
    """With all that is chosen under it. Its costs are those of one, with its options."""
    stats = dict(state.stats(placed))
    tables: dict[str, list[Value]] = {}
    for node in (placed, *placed.descendants()):
        for detail in details(state, compiled, node):
            row: dict[str, Value] = {ROW_NAME: detail.name}
            row |= {table_id(cell.name): _plain(text) for cell, text in detail.cells}
            row |= {RULE_TEXT: _plain(detail.text)} if detail.is_rule else {}
            rows = tables.setdefault(RULES if detail.is_rule else table_id(detail.type_name), [])
            if row not in rows:
                rows.append(row)
    for key, field in entry.kind.fields.items():
        if key in tables:
            stats[key] = (*tables[key], *listed(stats[key]))
        elif field.type == "cost":
            stats[key] = exact(Fraction(state.spent(placed, field.currency), placed.number)) or None
    named = (category.name for category in categories(compiled, placed) if not category.flag("hidden"))
    stats[KEYWORDS] = stats.get(KEYWORDS) or ", ".join(named)
    return stats


def _plain(text: str) -> str:
    return _MARKUP.sub("", text).strip()
