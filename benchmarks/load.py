"""A busy site and a large one, on loopback: `python -m benchmarks.load [editing|size] [sqlite|postgresql]`."""

import os
import signal
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from http.client import HTTPConnection
from itertools import cycle, islice
from pathlib import Path
from statistics import median, quantiles
from urllib.parse import urlencode, urlsplit

from catalog.packs.games import Game
from catalog.packs.sources import bundled_pack
from tests.hosting import postgres
from tests.hosting.steps import Site, call, eventually, new_army

PEOPLE, CARDS, LONGEST_SECONDS = 50, 500, 60
ROSTERS, PACKS, VISITS = 100_000, 1000, 31
PACK = "hex-skirmish-starter"
CSRF, COOKIE = "a" * 32, "b" * 32
FORM = {"Content-Type": "application/x-www-form-urlencoded", "Cookie": f"csrftoken={CSRF}", "X-CSRFToken": CSRF}
QUIETEN = """
import time
from django_tasks_db.models import DBTaskResult as Task
while Task.objects.ready().delete()[0] or Task.objects.running().exists():
    time.sleep(0.01)
"""


def army(lines: int, count: int) -> dict:
    units = [unit.name for unit in Game(bundled_pack(PACK)).with_role("unit") if unit.buyable]
    return {"pack": PACK, "units": [{"unit": unit, "count": count} for unit in islice(cycle(units), lines)]}


@contextmanager
def site_on(database: str):
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        url = stack.enter_context(postgres.running()).url if database == "postgresql" else ""
        # Behind one proxy, so that each person can have an address of their own.
        (site := Site(folder, url, {"ARMYBUILDER_PROXIES": "1"})).run("migrate")
        yield site


def request(connection: HTTPConnection, path: str, body: str | None = None, **headers: str) -> int:
    connection.request("POST" if body else "GET", path, body, FORM | headers)
    response = connection.getresponse()
    response.read()
    return response.status


def editing(database: str) -> None:
    """Each time runs from when the edit was due, so a server that falls behind cannot hide it."""
    with site_on(database) as site, site.serve() as server:
        armies = [new_army(server.url, army(3, 3), X_Forwarded_For=f"192.0.2.{n}") for n in range(PEOPLE)]
        deck = army(CARDS, 1)
        for number, unit in enumerate(deck["units"]):
            unit["name"] = f"Figure {number}"
        job = call(f"{server.url}{new_army(server.url, deck)}print/", {"card": "tarot"})[1]
        eventually(lambda: call(job["url"])[1]["status"] != "waiting")
        start, printing = time.perf_counter(), True

        def person(number: int) -> list[tuple[float, int]]:
            connection, edits = HTTPConnection(urlsplit(server.url).netloc), []
            path = f"/armies/{armies[number].split('/')[-2]}/edit/"
            headers = {"HX-Request": "true", "X-Forwarded-For": f"192.0.2.{number}"}
            while printing and len(edits) < LONGEST_SECONDS:
                time.sleep(max(0, (due := start + len(edits) + number / PEOPLE) - time.perf_counter()))
                step = f"action=step&line=1&value={-1 if len(edits) % 2 else 1}"
                status = request(
                    connection, path, urlencode({"edit": step, "revision": len(edits) + 1, "open": 1}), **headers
                )
                edits.append((time.perf_counter() - due, status))
            return edits

        with ThreadPoolExecutor(PEOPLE) as pool:
            people = pool.map(person, range(PEOPLE))
            while (state := call(job["url"])[1])[
                "status"
            ] == "running" and time.perf_counter() - start < 2 * LONGEST_SECONDS:
                time.sleep(0.5)
            printing, took = False, time.perf_counter() - start
            people = list(people)
        saved = [call(server.url + path)[1]["revision"] - 1 for path in armies]
    times = [seconds * 1000 for edits in people for seconds, _ in edits]
    errors = sum(status != 200 for edits in people for _, status in edits)
    print(
        f"{database}: {len(times)} edits, {errors} errors, {len(times) - errors - sum(saved)} lost;",
        f"median {median(times):.0f} ms, 95% {quantiles(times, n=20)[-1]:.0f} ms, longest {max(times):.0f} ms;",
        f"{CARDS} cards {state['status']} in {took:.0f} s; load average {os.getloadavg()[0]:.1f}",
    )


def fill() -> None:
    """Runs inside the site. The packs are copies of one stored row, as only their number matters to a list."""
    from django.db import connection, transaction

    from armybuilder.accounts.keys import new_key
    from armybuilder.accounts.models import User
    from armybuilder.rosters.models import Roster
    from catalog.library.models import Release, StoredPack

    release, roster = Release.objects.get(pack__slug=PACK), Roster.objects.earliest("pk")
    bases = list(release.beneath.all())
    with transaction.atomic():
        for number in range(PACKS):
            owner = User.objects.create(username=f"author{number}")
            release.pk, release.name, release.homebrew = None, f"Homebrew {number}", True
            release.pack, release.digest = StoredPack.objects.create(slug=f"pack-{number}", owner=owner), new_key() * 2
            release.save()
            release.bases.set(bases)
            release.beneath.set(bases)
        same = {"release_id": roster.release_id, "document": roster.document, "name": roster.name}
        Roster.objects.bulk_create((Roster(browser=new_key(), **same) for _ in range(ROSTERS)), 1000)
    if connection.vendor == "postgresql":
        # Its own autovacuum would have, on a site that grew over years.
        connection.cursor().execute("ANALYZE")


def pages(site: Site, url: str) -> list[str]:
    path = new_army(url, army(3, 3), Cookie=f"armybuilder={COOKIE}")
    builder = f"/armies/{path.split('/')[-2]}/"
    # Else the worker would be laying out the bundled packs' cards meanwhile.
    site.shell(QUIETEN)
    of_pack = [f"/packs/{PACK}/{page}" for page in ("", "new/", "releases/")]
    return ["/", "/?q=rune", "/armies/", builder, *of_pack, "/packs/hex-skirmish/", "/matches/", "/api/v1/packs/", path]


def size(database: str) -> None:
    """Both sites are visited in turn, so that other work on the machine slows both alike."""
    with site_on(database) as empty, site_on(database) as large, empty.serve() as first, large.serve() as second:
        paths = [pages(empty, first.url), pages(large, second.url)]
        large.shell("from benchmarks.load import fill; fill()")
        connections = [HTTPConnection(urlsplit(server.url).netloc) for server in (first, second)]
        print(f"{database + ', median ms':44} {'empty':>8} {'large':>8} {'times':>8}")
        for pair in zip(*paths, strict=True):
            times: list[list[float]] = [[], []]
            for _ in range(VISITS):
                for connection, path, taken in zip(connections, pair, times, strict=True):
                    start = time.perf_counter()
                    assert request(connection, path, Cookie=f"armybuilder={COOKIE}") == 200, path
                    taken.append((time.perf_counter() - start) * 1000)
            before, after = map(median, times)
            print(f"{pair[0][:44]:44} {before:8.1f} {after:8.1f} {after / before:8.2f}")


def main() -> None:
    # So that its servers are stopped too.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    databases = ["sqlite", "postgresql"] if postgres.programs() else ["sqlite"]
    for measure in [each for each in (editing, size) if each.__name__ in sys.argv] or (editing, size):
        for database in [each for each in databases if each in sys.argv] or databases:
            measure(database)


if __name__ == "__main__":
    main()
