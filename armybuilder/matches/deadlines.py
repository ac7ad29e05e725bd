"""A deadline as a host types it, and as players read it."""

from datetime import UTC, datetime
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from django.utils.dateparse import parse_datetime

from catalog.packs.problems import BadInput, suggestion

_YEARS = range(2000, 3000)


@cache
def zones() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"})


def read_zone(typed: str) -> str:
    wanted = typed.strip().replace(" ", "_").casefold()
    if (zone := next((zone for zone in zones() if zone.casefold() == wanted), None)) is None:
        raise BadInput(f'There is no time zone "{typed}".{suggestion(typed, zones())}')
    return zone


def read_deadline(typed: str, zone: str) -> datetime | None:
    """A time with no offset of its own is on the clocks of `zone`, which must show it exactly once."""
    if not (typed := typed.strip()):
        return None
    try:
        # A date alone would be read as the start of that day, which is seldom what is meant.
        moment = parse_datetime(typed) if ":" in typed else None
    except ValueError:
        moment = None
    if moment is None or moment.year not in _YEARS:
        raise BadInput(f'"{typed}" is not a date and time. Write it as 2030-05-31 19:00.')
    if moment.tzinfo is None:
        if not zone:
            raise BadInput("Give the deadline's time zone, such as Europe/Paris.")
        moment = moment.replace(tzinfo=ZoneInfo(zone))
        if moment.utcoffset() != moment.replace(fold=1).utcoffset():
            raise BadInput(f"The clocks in {zone} change around {moment:%H:%M} that day. Choose another hour.")
    return moment.astimezone(UTC)


def typed_form(moment: datetime | None, zone: str) -> str:
    return f"{moment.astimezone(ZoneInfo(zone)):%Y-%m-%dT%H:%M}" if moment else ""


def in_words(moment: datetime | None, zone: str) -> str:
    if moment is None:
        return ""
    local = moment.astimezone(ZoneInfo(zone))
    return f"{local:%a} {local.day} {local:%b %Y, %H:%M} ({zone.replace('_', ' ')})"
