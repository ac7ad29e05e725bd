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
