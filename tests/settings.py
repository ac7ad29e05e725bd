"""The real settings, in a data folder of their own."""

import atexit
import os
import shutil
import tempfile

os.environ["ARMYBUILDER_DATA_DIR"] = folder = tempfile.mkdtemp(prefix="armybuilder-tests-")
atexit.register(shutil.rmtree, folder, ignore_errors=True)

from armybuilder.settings import *  # noqa: E402, F403
