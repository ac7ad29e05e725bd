import shutil

import pytest

from tests.hosting.postgres import new_database
from tests.hosting.steps import MAKE_TOKEN, PACK, Site
from tests.site import POSTGRES


@pytest.fixture(scope="session")
def empty_site(tmp_path_factory):
    """Makes one on the database that the tests are running on."""
    return lambda: Site(tmp_path_factory.mktemp("site"), POSTGRES and new_database(POSTGRES))


@pytest.fixture(scope="session")
def migrated(empty_site):
    (site := empty_site()).run("migrate", "--pack", PACK)
    return site


@pytest.fixture(scope="module")
def hosted(empty_site, request):
    site = empty_site()
    if POSTGRES:
        site.run("migrate", "--pack", PACK)
    else:
        shutil.copytree(request.getfixturevalue("migrated").folder, site.folder, dirs_exist_ok=True)
    return site


@pytest.fixture(scope="module")
def token(hosted):
    return hosted.shell(MAKE_TOKEN)
