from pathlib import Path

import pytest

from tests.battlescribe.marsh import FILES, save


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The working folder, with the game's files in `data`."""
    monkeypatch.chdir(tmp_path)
    save(Path("data"), *FILES)
