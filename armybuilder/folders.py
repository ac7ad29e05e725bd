"""Where the program keeps things."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path


def data_folder() -> Path:
    folder = Path(os.environ.get("ARMYBUILDER_DATA_DIR") or user_data_path("armybuilder", appauthor=False))
    folder.expanduser().mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder.expanduser().resolve()


def cache_folder() -> Path:
    """Laid-out cards, shared by the site and the command line."""
    return data_folder() / "cache"


def backup_folder() -> Path:
    return data_folder() / "backups"


def secret_key() -> str:
    path = data_folder() / "secret-key"
    if not path.exists():
        # Linking a finished file into place lets two processes start at once and still agree on the key.
        with tempfile.NamedTemporaryFile("w", dir=path.parent) as file, suppress(FileExistsError):
            file.write(secrets.token_urlsafe(50))
            file.flush()
            os.fsync(file.fileno())
            os.link(file.name, path)
    return path.read_text()
