"""Real processes, killed and starved."""

import resource
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.client import HTTPException
from itertools import count

import psutil
import pytest

from tests.hosting import postgres
from tests.hosting.steps import ARMY, PACK, Site, call, eventually, finished, new_army, printed, publish, rename
from tests.printing.reading import texts
from tests.site import POSTGRES

HORDE = ARMY | {"units": [{"unit": "Archers", "name": f"Archer {number}"} for number in range(120)]}
HALF_APPLIED = """
from armybuilder.rosters.models import Roster
from catalog.library.models import Release
print([roster for roster in Roster.objects.all() if roster.history.count() != roster.revision - 1]
      + [release for release in Release.objects.all() if not release.cover])
"""


def until_it_dies(write, acknowledged):
    with suppress(OSError, HTTPException):
        for number in count(1):
            status, answer = write(number)
            assert status in (200, 201), answer
            acknowledged.append(answer)


def test_killing_the_server_loses_no_acknowledged_edit_or_release(hosted, token):
    edits, releases = [], []
    with ThreadPoolExecutor() as pool, hosted.serve() as server:
        army = new_army(server.url)
        writers = [
            pool.submit(until_it_dies, lambda n: rename(server.url, army, n, f"Edit {n}"), edits),
            pool.submit(until_it_dies, lambda n: publish(server.url, token, f"Take {n}"), releases),
        ]
        eventually(lambda: (len(edits) > 5 and len(releases) > 1) or any(writer.done() for writer in writers))
        server.kill()
        for writer in writers:
            writer.result()
    with hosted.serve() as server:
        kept = call(server.url + army)[1]
        # The write in flight may have been saved, though it was never acknowledged.
        assert kept["revision"] - edits[-1]["revision"] in (0, 1)
        assert kept["roster"]["name"] == f"Edit {kept['revision'] - 1}"
        assert publish(server.url, token, "Afterwards")[1]["release"] - releases[-1]["release"] in (1, 2)
    assert hosted.shell(HALF_APPLIED) == "[]"


def test_a_print_whose_worker_is_killed_ends_with_a_message_and_can_be_retried(hosted):
    with hosted.serve() as server:
        job = call(f"{server.url}{new_army(server.url, HORDE)}print/", {"card": "tarot"})[1]
        eventually(lambda: call(job["url"])[1]["status"] == "running")
        psutil.Process(server.pid).children()[0].kill()
        assert "Archers" in texts(printed(server.url, new_army(server.url)))[0]
        assert "interrupted" in finished(job)["error"]


@pytest.mark.skipif(bool(POSTGRES) or not hasattr(psutil.Process, "rlimit"), reason="It limits SQLite's own process.")
def test_a_full_disk_refuses_edits_whole_and_the_site_recovers_by_itself(hosted):
    with hosted.serve() as server:
        army, process = new_army(server.url), psutil.Process(server.pid)
        limits = process.rlimit(resource.RLIMIT_FSIZE)
        process.rlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
        status, refusal = rename(server.url, army, 1, "Too much")
        assert (status, "disk is full" in refusal["detail"]) == (503, True)
        assert call(server.url + army)[1]["roster"]["name"] == "Patrol"
        process.rlimit(resource.RLIMIT_FSIZE, limits)
        assert rename(server.url, army, 1, "Room again")[1]["revision"] == 2
    assert hosted.shell(HALF_APPLIED) == "[]"


@pytest.mark.skipif(not (POSTGRES and postgres.programs()), reason="It is part of the run on PostgreSQL.")
def test_the_site_and_its_worker_outlive_a_crash_of_the_database(tmp_path):
    with postgres.running() as database, Site(tmp_path, database.url).serve("--pack", PACK) as server:
        army = new_army(server.url)
        assert rename(server.url, army, 1, "Acknowledged")[0] == 200
        (worker,) = eventually(psutil.Process(server.pid).children)
        database.crash()
        status, refusal = rename(server.url, army, 2, "Refused")
        assert (status, "database is not answering" in refusal["detail"]) == (503, True)
        status, page = call(f"{server.url}/armies/", Cookie="sessionid=abcdefghijklmnop")
        assert (status, b"database is not answering" in page) == (503, True)
        assert call(f"{server.url}/healthz")[0] == 503
        database.start()
        assert call(server.url + army)[1]["roster"]["name"] == "Acknowledged"
        assert "Archers" in texts(printed(server.url, army))[0]
        assert psutil.Process(server.pid).children() == [worker]
