import pytest

from armybuilder.accounts.visitors import Visitor
from armybuilder.rosters import operations


@pytest.fixture
def roster(release):
    """One Archer too many. It is shared."""
    units = [{"unit": "Archers", "count": 4}, {"unit": "Spearmen", "options": ["Tower shield"]}]
    made = operations.create(Visitor(), release, {"name": "Ford <guard>", "units": units})
    operations.share(made)
    return made
