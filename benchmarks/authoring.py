"""Times the editor on a large draft, from request to response. Run it as `python -m benchmarks.authoring`."""

import io
import json
import os
import statistics
import time
from collections.abc import Callable
from itertools import count
from typing import Any

from benchmarks.importing import sheet

ENTRIES = 5_000


def timed(label: str, work: Callable[[], Any], times: int = 1, target: float | None = None) -> Any:
    taken, used = [], []
    for _ in range(times):
        start, processor = time.perf_counter(), time.process_time()
        response = work()
        taken.append(time.perf_counter() - start)
        used.append(time.process_time() - processor)
        assert response.status_code < 400, response.content[:500]
    aim = f" (target {target} s)" if target else ""
    print(f"{label:<48}{statistics.median(taken):7.3f} s, of which CPU {statistics.median(used):.3f} s{aim}")
    return response


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    import django
    from django.core.management import call_command
    from django.test import Client

    django.setup()
    from armybuilder.accounts.models import User
    from catalog.library.releases import publish
    from catalog.packs.sources import bundled_pack

    call_command("migrate", verbosity=0)
    publish(bundled_pack("hex-skirmish"))
    client = Client(SERVER_NAME="localhost")
    client.force_login(User.objects.create_user("author"))
    home = client.post("/drafts/_new/", {"how": "base", "name": "Timed", "base": "hex-skirmish"}, follow=True)
    home = home.request["PATH_INFO"]

    def preview(rows: int) -> Any:
        return client.post(f"{home}import/", {"file": io.BytesIO(sheet(rows))}, follow=True)

    timed("Previewing an import of 60 rows", lambda: preview(60), 5, 0.5)
    previewed = timed(f"Previewing an import of {ENTRIES:,} rows", lambda: preview(ENTRIES), 3, 5)
    timed("Applying it", lambda: client.post(previewed.request["PATH_INFO"], {"revision": 1}))
    form, revisions = f"{home}edit/unit/ashford-bruisers-1/", count(2)
    state = client.get(f"/api/v1{home}items/unit/ashford-bruisers-1/").json()["value"]

    def send(action: str, revision: int) -> Any:
        posted = {"state": json.dumps(state), "=fields/gold": revision, "revision": revision, "do": action}
        return client.post(form, posted)

    timed("Saving one entry", lambda: send("save", next(revisions)), 21, 0.05)
    timed("The list, just after a save", lambda: client.get(f"{home}list/unit/"))
    timed("The list again", lambda: client.get(f"{home}list/unit/?page=50"), 5)
    timed("Opening a form", lambda: client.get(form), 5)
    timed("Previewing its card", lambda: send("preview", 2), 11)
    timed("The health page", lambda: client.get(f"{home}health/"))
    terms = {"visibility": "public", "licence": "CC0 1.0", "credit": "Timed"}
    for number in (1, 2):
        send("save", next(revisions))
        timed(f"Checking and listing changes for release {number}", lambda: client.get(f"{home}publish/"))
        timed(f"Publishing release {number}", lambda: client.post(f"{home}publish/", terms), 1, 5)
        next(revisions)


if __name__ == "__main__":
    main()
