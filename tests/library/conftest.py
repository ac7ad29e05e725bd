import pytest

from tests.library.shelving import Person


@pytest.fixture
def author(db):
    return Person("author")


@pytest.fixture
def stranger(db):
    return Person("stranger")


@pytest.fixture
def moderator(db):
    return Person("moderator", is_staff=True, is_superuser=True)
