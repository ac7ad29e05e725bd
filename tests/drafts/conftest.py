import pytest

from catalog.drafts import starting
from catalog.library.releases import publish
from catalog.packs.sources import bundled_pack
from tests.drafts.writing import Desk


@pytest.fixture
def author(db, django_user_model):
    return django_user_model.objects.create_user("author")


@pytest.fixture
def desk(author, release):
    """An empty draft on top of the sample game."""
    return Desk(starting.on_top_of(author, "Club night", [release]), author)


@pytest.fixture
def game(author, release):
    """A copy of the sample game, so that everything in it is the draft's own."""
    return Desk(starting.copy_of(author, "Our wars", release), author)


@pytest.fixture
def fresh(author):
    return Desk(starting.new_game(author, "Sky Corsairs"), author)


@pytest.fixture
def hexes(author):
    return Desk(starting.on_top_of(author, "Ashford", [publish(bundled_pack("hex-skirmish"))]), author)


@pytest.fixture
def writer(client, author):
    client.force_login(author)
    return client
