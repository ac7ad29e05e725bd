"""Secret keys: whoever has one may open the thing that it names."""

import secrets

KEY = "[0-9a-f]{32}"


def new_key() -> str:
    return secrets.token_hex(16)
