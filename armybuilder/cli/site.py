"""Gets the site ready and runs it."""

import os
import signal
import sys
from collections.abc import Callable, Sequence

import django
from django.conf import settings
from django.core.management import call_command
from waitress.server import create_server

from catalog.packs.documents import Pack
from catalog.packs.problems import BadInput

THREADS = 8
LARGEST_REQUEST = 256 * 2**20


def run_site(host: str, port: int, packs: Sequence[Pack], announce: Callable[[str, str], None]) -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "armybuilder.settings")
    django.setup()
    from armybuilder.jobs import warming
    from armybuilder.jobs.supervisor import supervised_worker
    from armybuilder.wsgi import application
    from catalog.library.releases import publish, publish_bundled

    try:
        server = create_server(
            application, host=host, port=port, threads=THREADS, max_request_body_size=LARGEST_REQUEST
        )
    except (OSError, ValueError) as error:
        raise BadInput(f"Cannot listen on {host}, port {port} ({error}). Choose another with --port.") from None
    call_command("migrate", verbosity=0)
    for release in [*publish_bundled(), *map(publish, packs)]:
        warming.release_published(release)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    with supervised_worker():
        announce(
            f"http://{'127.0.0.1' if host == '0.0.0.0' else host}:{getattr(server, 'effective_port', port)}/",
            str(settings.DATA_DIR),
        )
        server.run()
