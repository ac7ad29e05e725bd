"""The database's shape, which may be older than this program's."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

from catalog.packs.problems import BadInput

Step = tuple[str, str]

_LOCK = int.from_bytes(b"army")


def applied() -> list[Step]:
    return sorted(MigrationRecorder(connection).applied_migrations())


def is_behind() -> bool:
    return bool(MigrationLoader(None).graph.nodes.keys() - set(applied()))


def known(steps: Iterable[Step], source: str) -> list[Step]:
    """The steps that this program can take again. It refuses `source` if a later program made it."""
    loader = MigrationLoader(None)
    squashed = {step for migration in loader.replacements.values() for step in migration.replaces}
    if unknown := set(steps) - loader.graph.nodes.keys() - squashed:
        raise BadInput(f"{source} is from a later version of Armybuilder (it has {'.'.join(min(unknown))}). Upgrade.")
    return [step for step in steps if step in loader.graph.nodes]


def tables_after(steps: list[Step]) -> list[type[Model]]:
    """Each model with a table, as those migrations left it."""
    state = MigrationLoader(None).project_state(steps)
    models = state.apps.get_models(include_auto_created=True)
    return [model for model in models if model._meta.managed and not model._meta.proxy]


@contextmanager
def one_at_a_time() -> Iterator[None]:
    """Machines that start together take turns. Only PostgreSQL is ever shared between machines."""
    if connection.vendor != "postgresql":
        yield
        return
    connection.cursor().execute("SELECT pg_advisory_lock(%s)", [_LOCK])
    try:
        yield
    finally:
        connection.cursor().execute("SELECT pg_advisory_unlock(%s)", [_LOCK])
