"""The real settings, in a data folder of their own, and on PostgreSQL if ARMYBUILDER_TEST_DATABASE_URL names one."""

import atexit
import os
import shutil
import tempfile

from tests.site import HOSTS_OWN, POSTGRES

os.environ["ARMYBUILDER_DATA_DIR"] = folder = tempfile.mkdtemp(prefix="armybuilder-tests-")
atexit.register(shutil.rmtree, folder, ignore_errors=True)
for name in HOSTS_OWN:
    os.environ.pop(name, None)
os.environ["ARMYBUILDER_DATABASE_URL"] = POSTGRES

from armybuilder.settings import *  # noqa: E402, F403

# The processes that tests start choose a database for themselves.
del os.environ["ARMYBUILDER_DATABASE_URL"]
