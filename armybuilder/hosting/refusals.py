"""The status and words for what the database or the disk would not do. Pages and the API share them."""

import logging
from dataclasses import dataclass, field

from django.db import DataError

from armybuilder.hosting.outages import RETRY_SECONDS, outage, sqlstate

# PostgreSQL lets two writers pass the same check, and then refuses the second one's duplicate or dangling row.
_LOST_A_RACE = ("23503", "23505")

logger = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Refusal:
    status: int
    message: str
    headers: dict[str, str] = field(default_factory=dict)


def refusal_for(error: Exception) -> Refusal | None:
    if message := outage(error):
        found = Refusal(503, message, {"Retry-After": str(RETRY_SECONDS)})
    elif sqlstate(error) in _LOST_A_RACE:
        found = Refusal(409, "Someone else changed this at the same moment. Look at it again, and redo your change.")
    elif isinstance(error, DataError):
        found = Refusal(400, "Some of that cannot be stored: it is too long, too large or has a NUL character in it.")
    else:
        return None
    # The later lines of PostgreSQL's messages quote the row.
    logger.error("%s: %s", type(error).__name__, str(error).partition("\n")[0])
    return found
