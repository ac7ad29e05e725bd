import os
from datetime import timedelta

import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from armybuilder import folders
from armybuilder.accounts.visitors import Visitor
from armybuilder.hosting.models import Unused
from armybuilder.jobs import warming
from armybuilder.jobs.tidying import tidy
from armybuilder.rosters import operations
from armybuilder.rosters.models import Roster
from catalog.library.models import Image, Purpose, Release
from catalog.library.releases import snapshot, store_image
from tests.hosting.steps import ARMY


@pytest.fixture
def playtest(release, border_wars):
    return snapshot(border_wars.pack, release.pack, Purpose.PLAYTEST)


def tidy_again_next_month():
    tidy()
    Unused.objects.update(since=timezone.now() - timedelta(days=30))
    return tidy()


def test_an_unused_snapshot_and_picture_go_only_after_the_grace_period(release, playtest):
    playtest.beneath.add(release)
    store_image(b"a picture")
    assert tidy().items() >= {"snapshots": 0, "pictures": 0}.items()
    assert tidy_again_next_month().items() >= {"snapshots": 1, "pictures": 1}.items()
    assert (list(Release.objects.all()), Image.objects.count(), Unused.objects.count()) == ([release], 0, 0)


def test_what_is_used_again_during_the_grace_period_stays(playtest):
    picture = store_image(b"a picture")
    tidy()
    operations.create(Visitor(), playtest, ARMY).pictures.add(picture)
    Unused.objects.update(since=timezone.now() - timedelta(days=30))
    assert tidy().items() >= {"snapshots": 0, "pictures": 0}.items()
    assert not Unused.objects.exists()


def test_a_deleted_roster_stays_and_so_does_a_snapshot_that_only_its_history_uses(release, playtest):
    roster = operations.create(Visitor(), playtest, ARMY)
    operations.replace(roster, ARMY, "Moved", based_on=1, release=release)
    operations.delete(roster)
    tidy_again_next_month()
    assert Roster.objects.get().history.get().release == playtest


def test_a_snapshot_that_another_rests_on_stays_and_so_does_a_carried_base(release, playtest, border_wars):
    release.beneath.add(playtest)
    snapshot(border_wars.pack, release.pack, Purpose.CARRIED)
    assert tidy_again_next_month()["snapshots"] == 0


def test_old_faces_and_stray_print_files_go_and_new_ones_stay(db):
    folders.cache_folder().mkdir(exist_ok=True)
    faces = [folders.cache_folder() / f"{age}.print" for age in ("old", "new")]
    files = [default_storage.save(f"prints/{age}", ContentFile(b"")) for age in ("old", "new")]
    for face in faces:
        face.touch()
    for path in (faces[0], default_storage.path(files[0])):
        os.utime(path, (0, 0))
    tidy()
    assert [face.exists() for face in faces] == [default_storage.exists(name) for name in files] == [False, True]


def test_finished_tasks_go_and_waiting_ones_stay(release):
    warming.release_published(release)
    DBTaskResult.objects.get().set_successful(None)
    warming.release_published(release)
    tidy()
    assert DBTaskResult.objects.get().status == "READY"
