import shutil
from datetime import timedelta
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.urls import reverse
from django.utils import timezone
from django_tasks_db.models import DBTaskResult
from PIL import Image

from armybuilder import folders
from armybuilder.jobs import prints, warming
from armybuilder.jobs.models import PrintJob
from armybuilder.jobs.requests import PrintRequest
from catalog.library import publishing
from tests.printing.reading import page_size, texts

ARMY = {"pack": "border-wars", "name": "Patrol", "units": [{"unit": "Archers", "count": 2}, "Giant"]}


@pytest.fixture(autouse=True)
def nothing_cached():
    shutil.rmtree(folders.cache_folder(), ignore_errors=True)


@pytest.fixture
def key(client, release):
    return client.post("/api/v1/rosters/", ARMY, content_type="application/json").json()["key"]


def order(client, path, **choices):
    return client.post(f"/api/v1/{path}/print/", choices, content_type="application/json")


def finished(client, run_worker, response):
    assert response.status_code == 202
    run_worker()
    return client.get(response["Location"]).json()


def test_a_first_print_is_a_job_and_the_next_comes_at_once(client, key, run_worker):
    started = order(client, f"rosters/{key}", paper="letter")
    assert started.json()["status"] == "waiting"
    file = client.get(finished(client, run_worker, started)["file"])
    assert file["Content-Disposition"] == 'attachment; filename="patrol.pdf"'
    assert page_size(file.content) == pytest.approx((215.9, 279.4), abs=0.1)
    assert texts(order(client, f"rosters/{key}", paper="letter").content) == texts(file.content)


def test_saving_a_roster_lays_out_its_cards_and_sheet_ahead_of_time(client, key, run_worker):
    run_worker()
    assert order(client, f"rosters/{key}", parts=["cards", "sheet"])["Content-Type"] == "application/pdf"


def test_publishing_a_pack_lays_out_its_cards_ahead_of_time(client, release, run_worker):
    warming.release_published(release)
    run_worker()
    assert "Raiders" in texts(order(client, "packs/border-wars").content)[0]


def test_cards_come_as_pictures_too(client, release, run_worker):
    job = finished(client, run_worker, order(client, "packs/border-wars", output="png", entries=["Giant"]))
    assert ZipFile(BytesIO(client.get(job["file"]).content)).namelist() == [
        "0001-giant-front.png",
        "0001-giant-back.png",
    ]


def test_opening_the_print_page_starts_no_work(client, key):
    DBTaskResult.objects.all().delete()
    assert client.get(f"/armies/{key}/print/").status_code == client.get("/packs/border-wars/print/").status_code == 200
    assert not DBTaskResult.objects.exists()


@pytest.mark.parametrize(
    ("choices", "message"),
    [
        ({"card": "pokr"}, "Did you mean poker"),
        ({"papr": "a4"}, "not a print setting"),
        ({"parts": []}, "at least one"),
    ],
)
def test_a_print_that_cannot_be_made_is_refused_at_once(client, key, choices, message):
    response = order(client, f"rosters/{key}", **choices)
    assert response.status_code == 400
    assert message in response.json()["detail"]


def test_a_job_that_outlives_its_deadline_ends_with_a_message(client, key):
    url = order(client, f"rosters/{key}")["Location"]
    PrintJob.objects.update(started=timezone.now(), deadline=timezone.now())
    job = client.get(url).json()
    assert (job["status"], "took too long" in job["error"], job["file"]) == ("failed", True, None)


def test_a_print_goes_with_a_pack_that_is_taken_down_and_returns_with_it(client, admin_user, key, release, run_worker):
    url = finished(client, run_worker, order(client, f"rosters/{key}"))["file"]
    pages = (url, url.removesuffix("file/"), reverse("job", args=[PrintJob.objects.get().key]))
    for reason, status in (("Copied from a book", 403), ("", 200)):
        publishing.set_takedown(admin_user, release, reason)
        assert [client.get(page).status_code for page in pages] == [status] * 3


def test_a_preview_shows_the_first_page_and_counts_every_card(client, release, run_worker):
    job = prints.start_preview(PrintRequest(release.digest, {"card": "tarot"}))
    run_worker()
    job.refresh_from_db()
    assert Image.open(BytesIO(prints.file_of(job).content)).size == (700, 990)
    assert job.pages > 4


def test_old_prints_are_discarded_with_their_files(client, key, run_worker):
    url = finished(client, run_worker, order(client, f"rosters/{key}"))["file"]
    file = PrintJob.objects.get().file
    PrintJob.objects.update(created=timezone.now() - timedelta(days=1))
    prints.discard_expired()
    assert (client.get(url).status_code, file.storage.exists(file.name)) == (404, False)
