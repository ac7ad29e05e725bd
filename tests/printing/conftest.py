import pytest

from armybuilder.printing.cache import Cache


@pytest.fixture(scope="session")
def cache(tmp_path_factory):
    """Shared, so that each sample is rendered once."""
    return Cache(tmp_path_factory.mktemp("faces"))


@pytest.fixture
def empty_cache(tmp_path):
    return Cache(tmp_path / "faces")
