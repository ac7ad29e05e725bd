"""Rebuilds the tables as a backup knew them, fills them, and only then migrates. A failure changes nothing."""

import json
import re
import zlib
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

from django.core.exceptions import FieldDoesNotExist, ValidationError
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, connections, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

from armybuilder.hosting import backups, schema
from catalog.packs.problems import BadInput

_NUL = re.compile(rb"(?<!\\)((?:\\\\)*)\\u0000")
_DAMAGE = (BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError, ValidationError, FieldDoesNotExist)


@dataclass(frozen=True, slots=True)
class Restored:
    """`replaced` is a backup of what was there before."""

    rows: int
    taken: str
    replaced: Path | None


def restore(path: Path, *, replace: bool = False) -> Restored:
    try:
        with ZipFile(path) as archive:
            manifest = json.loads(archive.read(backups.MANIFEST))
            if manifest["format"] > backups.FORMAT:
                raise BadInput(f"{path} is from a later version of Armybuilder. Upgrade.")
            steps = schema.known([(app, name) for app, name in manifest["migrations"]], str(path))
            # SQLite changes tables inside a transaction only if its checks were turned off before it.
            with schema.one_at_a_time(), connection.constraint_checks_disabled(), transaction.atomic():
                replaced = _clear(replace)
                return Restored(_rebuild(archive, steps, manifest["tables"]), manifest["taken"], replaced)
    except _DAMAGE as error:
        raise BadInput(
            f"{path} is damaged, or is not a backup of Armybuilder ({error}). Nothing was changed."
        ) from None
    except (DataError, IntegrityError) as error:
        raise BadInput(f"{path} holds data that this database refuses ({error}). Nothing was changed.") from None


def _clear(replace: bool) -> Path | None:
    if not (steps := schema.known(schema.applied(), "The database")):
        return None
    if not replace:
        raise BadInput("This database already holds a site. Stop it, and add --replace to put the backup in its place.")
    models: list[type[Model]] = [*schema.tables_after(steps), MigrationRecorder.Migration]
    tables = [connection.ops.quote_name(model._meta.db_table) for model in models]
    postgresql = connection.vendor == "postgresql"
    with connection.cursor() as cursor:
        if postgresql:
            cursor.execute(f"LOCK TABLE {', '.join(tables)}")
        replaced = backups.back_up_before("restoring")
        for names in [", ".join(tables)] if postgresql else tables:
            cursor.execute(f"DROP TABLE {names}")
    return replaced


def _rebuild(archive: ZipFile, steps: list[schema.Step], tables: dict[str, Any]) -> int:
    executor = MigrationExecutor(connection)
    executor.migrate(steps, plan=_plan(executor, steps))
    models = {model._meta.label_lower: model for model in schema.tables_after(steps)}
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            # Migrations make some of them immediate for the rest of the transaction.
            cursor.execute("SET CONSTRAINTS ALL DEFERRED")
        for label, table in tables.items():
            # A migration may have put rows in, which the backup has too.
            cursor.execute(f"DELETE FROM {connection.ops.quote_name(models[label]._meta.db_table)}")
            if (count := _fill(archive, models[label], table["columns"])) != table["rows"]:
                raise ValueError(f"{label} has {count:,} of its {table['rows']:,} rows")
        connection.check_constraints()
        for statement in connection.ops.sequence_reset_sql(no_style(), list(models.values())):
            cursor.execute(statement)
    return sum(table["rows"] for table in tables.values())


def _plan(executor: MigrationExecutor, steps: list[schema.Step]) -> list[Any]:
    everything = executor.migration_plan(executor.loader.graph.leaf_nodes(), clean_start=True)
    return [(migration, back) for migration, back in everything if (migration.app_label, migration.name) in steps]


def _fill(archive: ZipFile, model: type[Model], columns: list[str]) -> int:
    """In SQL, as saving a model would stamp its dates anew."""
    database, count = connections["default"], 0
    by_name = {field.attname: field for field in model._meta.local_fields}
    fields = [by_name[column] for column in columns]
    names = ", ".join(database.ops.quote_name(str(field.column)) for field in fields)
    table = database.ops.quote_name(model._meta.db_table)
    insert = f"INSERT INTO {table} ({names}) VALUES ({', '.join(['%s'] * len(fields))})"

    def row(line: bytes) -> list[Any]:
        # SQLite can hold a NUL character and PostgreSQL cannot.
        values = json.loads(_NUL.sub(rb"\1\\ufffd", line) if database.vendor == "postgresql" else line)
        return [f.get_db_prep_save(f.to_python(value), database) for f, value in zip(fields, values, strict=True)]

    with archive.open(f"{model._meta.label_lower}.jsonl") as lines, database.cursor() as cursor:
        while batch := [row(line) for line in islice(lines, backups.BATCH)]:
            cursor.executemany(insert, batch)
            count += len(batch)
    return count
