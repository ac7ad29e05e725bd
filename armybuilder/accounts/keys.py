"""Secret keys: whoever has one may open the thing that it names."""

import logging
import re
import secrets

KEY = "[0-9a-f]{32}"


def new_key() -> str:
    return secrets.token_hex(16)


class HideKeys(logging.Filter):
    """A logged address must not open someone's army."""

    def filter(self, record: logging.LogRecord) -> bool:
        record.msg, record.args = re.sub(rf"\b{KEY}\b", "<key>", record.getMessage()), None
        return True
