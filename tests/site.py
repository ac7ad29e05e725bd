"""A real `armybuilder serve`, for tests and benchmarks."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager

POSTGRES = os.environ.get("ARMYBUILDER_TEST_DATABASE_URL", "")
# In a host's shell these lead to the live site.
HOSTS_OWN = [f"ARMYBUILDER_{name}" for name in ("DATABASE_URL", "S3_BUCKET", "CACHE_URL", "EMAIL_URL", "URL")]


def environment_for(data, **environment):
    inherited = {key: value for key, value in os.environ.items() if key not in ("DJANGO_SETTINGS_MODULE", *HOSTS_OWN)}
    return {**inherited, "ARMYBUILDER_DATA_DIR": str(data), **environment}


@contextmanager
def serving(data, *arguments, python=sys.executable, cwd=None, **environment):
    """Gives the server's process, with its address as `url`."""
    with subprocess.Popen(
        [python, "-m", "armybuilder.cli", "serve", "--port", "0", "--json", *map(str, arguments)],
        env=environment_for(data, **environment),
        stdout=subprocess.PIPE,
        cwd=cwd,
    ) as server:
        try:
            server.url = json.loads(server.stdout.readline())["url"].rstrip("/")
            yield server
        finally:
            server.terminate()
