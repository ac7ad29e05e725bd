"""Tells a fault of the machines, which passes, from a fault of the program."""

import errno
import sqlite3

from django.db import InterfaceError, OperationalError

RETRY_SECONDS = 5

_ADVICE = "All that you saved before is safe. Try again in a moment, and tell the site's admin if it goes on."
FULL = f"This site's disk is full or cannot be written to, so it cannot save anything just now. {_ADVICE}"
NO_DATABASE = f"This site's database is not answering just now. {_ADVICE}"
NO_STORAGE = f"This site's file storage is not answering just now. {_ADVICE}"

_SQLITE = {
    sqlite3.SQLITE_FULL: FULL,
    sqlite3.SQLITE_IOERR: FULL,
    sqlite3.SQLITE_READONLY: FULL,
    sqlite3.SQLITE_BUSY: NO_DATABASE,
    sqlite3.SQLITE_CANTOPEN: NO_DATABASE,
}
_POSTGRESQL_DISK_FULL = "53100"


def outage(error: BaseException) -> str | None:
    """What to tell a user, if this error is one."""
    if isinstance(cause := error.__cause__, sqlite3.Error):
        # SQLite calls faulty SQL an operational error too. The low byte is the kind of fault.
        return _SQLITE.get(getattr(cause, "sqlite_errorcode", 0) & 0xFF)
    if isinstance(error, OperationalError | InterfaceError):
        return FULL if sqlstate(error) == _POSTGRESQL_DISK_FULL else NO_DATABASE
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EROFS):
        return FULL
    # By name, as the storage libraries are optional.
    return NO_STORAGE if type(error).__module__.partition(".")[0] in ("botocore", "boto3", "s3transfer") else None


def sqlstate(error: BaseException) -> str | None:
    return getattr(error.__cause__, "sqlstate", None)
