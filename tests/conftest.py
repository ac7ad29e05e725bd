from pathlib import Path

import pytest
from hypothesis import settings

from catalog.lint import sound_game
from catalog.packs.sources import open_pack

SAMPLE_PACK = Path(__file__).parent / "packs" / "samples" / "border-wars.yaml"

settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def border_wars():
    return sound_game(open_pack(str(SAMPLE_PACK)))


@pytest.fixture
def release(db, border_wars):
    from catalog.library.releases import publish

    return publish(border_wars.pack)


@pytest.fixture
def run_worker(db):
    """Runs the waiting tasks in this process, as the worker would."""
    from django_tasks_db.models import DBTaskResult

    def run():
        while waiting := DBTaskResult.objects.filter(status="READY").first():
            waiting.delete()
            waiting.task.call(*waiting.args_kwargs["args"], **waiting.args_kwargs["kwargs"])

    return run
