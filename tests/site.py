"""A real `armybuilder serve`, for tests and benchmarks."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager


@contextmanager
def serving(data, *arguments, python=sys.executable, cwd=None, **environment):
    """Gives the server's process, with its address as `url`."""
    inherited = {key: value for key, value in os.environ.items() if key != "DJANGO_SETTINGS_MODULE"}
    with subprocess.Popen(
        [python, "-m", "armybuilder.cli", "serve", "--port", "0", "--json", *map(str, arguments)],
        env={**inherited, "ARMYBUILDER_DATA_DIR": str(data), **environment},
        stdout=subprocess.PIPE,
        cwd=cwd,
    ) as server:
        try:
            server.url = json.loads(server.stdout.readline())["url"].rstrip("/")
            yield server
        finally:
            server.terminate()
