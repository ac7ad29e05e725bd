"""Puts a broken limit into words: the thing, the numbers and the way out."""

import math

from catalog.engine.definitions import Limit
from catalog.engine.numbers import Number, show_number


def breach_message(limit: Limit, subject: str, actual: Number, allowed: Number) -> str:
    words = limit.wording
    if actual.denominator == 1 and (not words.unit or "/" in show_number(allowed)):
        allowed = math.floor(allowed) if limit.bound == "most" else math.ceil(allowed)
    has, bound, gap = show_number(actual), show_number(allowed), max(actual - allowed, allowed - actual)
    if limit.bound == "least":
        rule = f"at least {bound} needed"
        fix = f"Spend {show_number(gap)} more" if words.unit else f"Add {math.ceil(gap)}"
    else:
        rule = f"at most {bound} allowed" if allowed else "none allowed"
        fix = f"{show_number(gap)} over: spend that much less" if words.unit else f"Remove {math.ceil(gap)}"
    if not words.unit:
        measured = f"{has} taken"
    elif words.unit.casefold() == subject.casefold():
        measured = f"{has} spent"
    else:
        measured = f"{has} {words.unit} spent"
    return f"{subject}: {measured}, {rule}{words.reason}. {fix}{words.way_out}."
