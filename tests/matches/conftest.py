import pytest
from rest_framework.test import APIClient

from catalog.library.releases import publish
from catalog.packs.sources import bundled_pack
from tests.matches.steps import Key


@pytest.fixture
def host(release):
    """Opens a match, by default of the sample pack, and gives the host's key."""

    def open_match(pack="border-wars", **plan):
        if pack != "border-wars":
            publish(bundled_pack(pack))
        made = APIClient().post("/api/v1/matches/", {"pack": pack, **plan}, format="json")
        assert made.status_code == 201, made.json()
        return Key(made.json())

    return open_match


@pytest.fixture
def refusal(release):
    """Why a match of the sample pack cannot be opened on this plan."""

    def why(**plan):
        made = APIClient().post("/api/v1/matches/", {"pack": "border-wars", **plan}, format="json")
        assert made.status_code == 400
        return made.json()["detail"]

    return why
