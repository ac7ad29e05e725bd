"""Gets the site ready and runs it. The commands that need its database come through here."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import Error
from waitress.server import create_server

from armybuilder.cli import output
from armybuilder.hosting import backups, schema
from armybuilder.hosting.addresses import addresses_for, names_for
from armybuilder.jobs.supervisor import supervised_worker
from catalog.packs.documents import Pack
from catalog.packs.problems import BadInput
lazy from armybuilder.jobs import warming
lazy from armybuilder.wsgi import application
lazy from catalog.library.releases import publish, publish_bundled

THREADS = 8
CONNECTIONS = 500
LARGEST_REQUEST = 256 * 2**20


@contextmanager
def opened_site() -> Iterator[None]:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "armybuilder.settings")
    try:
        django.setup()
        yield
    except ImproperlyConfigured as error:
        raise BadInput(str(error)) from None
    except Error as error:
        raise BadInput(f"The database cannot be used: {error}") from None


def prepare(packs: Sequence[Pack] = ()) -> list[str]:
    """Migrates, and publishes the bundled packs and these. Gives the releases' names."""
    with schema.one_at_a_time():
        stored = schema.known(schema.applied(), "The database")
        if schema.is_behind():
            if stored and settings.DATABASES["default"]["ENGINE"].endswith("sqlite3"):
                output.say(f"Upgrading the database. Its backup is {backups.back_up_before('upgrade')}", err=True)
            call_command("migrate", verbosity=0)
        # The cache may have moved to the database since it was migrated.
        call_command("createcachetable", verbosity=0)
        releases = [*publish_bundled(), *map(publish, packs)]
    for release in releases:
        warming.release_published(release)
    return [str(release) for release in releases]


def run_site(host: str, port: int, packs: Sequence[Pack], announce: Callable[[list[str], str], None]) -> None:
    # Loaded before the try, so that a fault in loading it is not blamed on the port.
    site = application
    settings.ALLOWED_HOSTS += names_for(host)
    try:
        server = create_server(
            site,
            host=host,
            port=port,
            threads=THREADS,
            connection_limit=CONNECTIONS,
            asyncore_use_poll=True,
            max_request_body_size=LARGEST_REQUEST,
            # The site believes them only with PROXIES, but needs them to tell a proxy from the host's own browser.
            clear_untrusted_proxy_headers=False,
        )
    except (OSError, ValueError) as error:
        raise BadInput(f"Cannot listen on {host}, port {port} ({error}). Choose another with --port.") from None
    prepare(packs)
    with _working():
        port = getattr(server, "effective_port", port)
        announce([f"http://{address}:{port}/" for address in addresses_for(host)], str(settings.DATA_DIR))
        server.run()


def run_worker() -> None:
    with _working():
        threading.Event().wait()


def _working() -> AbstractContextManager[None]:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    return supervised_worker()
