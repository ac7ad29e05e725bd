"""A backup is a zip: `manifest.json`, and for each table a file with one JSON array a row.

The manifest lists the migrations that had been applied, so that any later version can rebuild the same tables.
"""

import base64
import json
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile

from django.db import connection, transaction
from django.db.models import Model
from django.utils import timezone

from armybuilder import folders
from armybuilder.hosting import schema
from catalog.packs.problems import BadInput

FORMAT = 1
MANIFEST = "manifest.json"
# Sign-ins, prints and upkeep, which are short-lived.
LEFT_OUT = ("sessions", "django_tasks_database", "jobs", "hosting")
AUTOMATIC_KEPT = 5
# A row can hold a whole pack or picture.
BATCH = 200


def back_up(path: Path) -> int:
    """Gives the number of rows. The file appears only once it is whole, and only its owner can read it."""
    if not path.parent.is_dir():
        raise BadInput(f"{path}: there is no folder {path.parent}.")
    if path.exists():
        raise BadInput(f"{path} already exists. Give the name of a new file.")
    with tempfile.NamedTemporaryFile(dir=path.parent, prefix=".backup-", delete=False) as file:
        try:
            with _one_moment():
                rows = _write(file)
            file.flush()
            os.fsync(file.fileno())
            Path(file.name).replace(path)
        finally:
            Path(file.name).unlink(missing_ok=True)
    return rows


def back_up_before(event: str) -> Path:
    """Into the data folder, which keeps the newest few for each event."""
    (folder := folders.backup_folder()).mkdir(mode=0o700, exist_ok=True)
    back_up(path := folder / f"before-{event}-{timezone.now():%Y%m%d-%H%M%S-%f}.zip")
    for old in sorted(folder.glob(f"before-{event}-*.zip"))[:-AUTOMATIC_KEPT]:
        old.unlink()
    return path


@contextmanager
def _one_moment() -> Iterator[None]:
    """Every read sees the same data, and no writer waits. A caller's own transaction is used as it is."""
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "postgresql":
        with transaction.atomic():
            connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield
    else:
        # `atomic` would take the write lock.
        connection.cursor().execute("BEGIN DEFERRED")
        try:
            yield
        finally:
            connection.rollback()


def _write(file: IO[bytes]) -> int:
    if not (steps := schema.known(schema.applied(), "The database")):
        raise BadInput("There is no site here to back up. Check ARMYBUILDER_DATA_DIR and ARMYBUILDER_DATABASE_URL.")
    models = [model for model in schema.tables_after(steps) if model._meta.app_label not in LEFT_OUT]
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        tables = {model._meta.label_lower: _write_table(archive, model) for model in models}
        about = {"format": FORMAT, "version": version("armybuilder"), "taken": timezone.now().isoformat()}
        archive.writestr(MANIFEST, json.dumps(about | {"migrations": steps, "tables": tables}, indent=1))
    return sum(table["rows"] for table in tables.values())


def _write_table(archive: ZipFile, model: type[Model]) -> dict[str, Any]:
    columns, count = [field.attname for field in model._meta.local_fields], 0
    encode = json.JSONEncoder(default=_as_text, separators=(",", ":")).encode
    with archive.open(f"{model._meta.label_lower}.jsonl", "w", force_zip64=True) as lines:
        for row in model._base_manager.order_by("pk").values_list(*columns).iterator(BATCH):
            lines.write(f"{encode(row)}\n".encode())
            count += 1
    return {"columns": columns, "rows": count}


def _as_text(value: object) -> str:
    """In the form that the field's `to_python` reads."""
    return base64.b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)
