"""A PostgreSQL server of our own, on loopback, that leaves nothing behind.

`python -m tests.hosting.postgres COMMAND...` runs a command with ARMYBUILDER_TEST_DATABASE_URL set to one.
"""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

# PostgreSQL refuses to run as root.
USER = "postgres" if os.geteuid() == 0 else None


def programs():
    """Debian keeps them off the PATH."""
    found = shutil.which("pg_ctl") or max(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"), default=None)
    return found and Path(found).parent


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@dataclass(frozen=True)
class Server:
    folder: Path
    port: int
    password: str

    @property
    def url(self):
        return f"postgresql://armybuilder:{self.password}@127.0.0.1:{self.port}/postgres"

    def run(self, program, *arguments, check=True):
        command = [programs() / program, "--pgdata", self.folder / "data", *arguments]
        subprocess.run(command, user=USER, cwd=self.folder, stdout=subprocess.DEVNULL, check=check)

    def start(self):
        options = f"-p {self.port} -c listen_addresses=127.0.0.1 -c unix_socket_directories=''"
        self.run("pg_ctl", "start", "--log", self.folder / "log", "--options", options)

    def crash(self, check=True):
        self.run("pg_ctl", "stop", "--mode", "immediate", check=check)


@contextmanager
def running():
    with tempfile.TemporaryDirectory(prefix="armybuilder-postgres-") as folder:
        server = Server(Path(folder), free_port(), secrets.token_hex(8))
        (password := server.folder / "password").write_text(server.password)
        if USER:
            shutil.chown(folder, USER)
        options = ["--username=armybuilder", "--auth=scram-sha-256", "--encoding=UTF8", "--no-sync"]
        server.run(
            "initdb", *options, "--pwfile", password, f"--locale={'C' if sys.platform == 'darwin' else 'C.UTF-8'}"
        )
        try:
            server.start()
            yield server
        finally:
            server.crash(check=False)


def new_database(url):
    import psycopg

    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {(name := f'site_{secrets.token_hex(6)}')}")
    return f"{url.rpartition('/')[0]}/{name}"


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    with running() as server:
        status = subprocess.call(sys.argv[1:], env={**os.environ, "ARMYBUILDER_TEST_DATABASE_URL": server.url})
    sys.exit(status)
