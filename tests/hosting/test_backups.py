import json
import threading
from zipfile import ZipFile

import pytest
from django.apps import apps
from django.db.models import FileField

from armybuilder.hosting.backups import LEFT_OUT
from tests.hosting.steps import Site, call, new_army, publish, rename
from tests.site import POSTGRES

ODD_NAME = "Лучники \\u0000 \"'\\"
PICTURE = "from catalog.library.releases import store_image; store_image(bytes(range(256)))"


def tables(path):
    with ZipFile(path) as archive:
        names = [name for name in archive.namelist() if name.endswith(".jsonl")]
        return {name[:-6]: [json.loads(line) for line in archive.open(name)] for name in names}


def rewritten(path, to, name, change):
    with ZipFile(path) as old, ZipFile(to, "w") as new:
        for each in old.namelist():
            new.writestr(each, change(old.read(each)) if each == name else old.read(each))
    return to


@pytest.fixture(scope="module")
def taken(hosted, token, tmp_path_factory):
    """A backup taken while a player edits as fast as they can, with what each of those edits was answered."""
    path, statuses, over = tmp_path_factory.mktemp("backup") / "site.zip", [], threading.Event()
    hosted.shell(PICTURE)
    with hosted.serve() as server:
        army = new_army(server.url)
        publish(server.url, token, "Kept")

        def edit():
            while not over.wait(0.01):
                statuses.append(rename(server.url, army, len(statuses) + 1, f"{ODD_NAME} {len(statuses)}")[0])

        (player := threading.Thread(target=edit)).start()
        try:
            hosted.run("backup", path)
        finally:
            over.set()
            player.join()
    return path, army, statuses


def test_a_backup_taken_while_serving_is_private_and_of_one_moment(taken):
    path, _, statuses = taken
    columns = json.loads(ZipFile(path).read("manifest.json"))["tables"]["rosters.roster"]["columns"]
    saved = tables(path)
    assert len(saved["rosters.revision"]) == saved["rosters.roster"][0][columns.index("revision")] - 1 > 0
    assert set(statuses) == {200}
    assert path.stat().st_mode & 0o077 == 0


def test_a_restored_site_has_every_row_on_either_database_and_carries_on(taken, token, empty_site, tmp_path):
    path, army, _ = taken
    site, source = empty_site(), path
    if POSTGRES:
        (sqlite := Site(tmp_path)).run("restore", path)
        sqlite.run("backup", source := tmp_path / "from-sqlite.zip")
    site.run("restore", source)
    site.run("backup", tmp_path / "again.zip")
    assert tables(tmp_path / "again.zip") == tables(path)
    with site.serve() as server:
        kept = call(server.url + army)[1]
        assert kept["roster"]["name"].startswith(ODD_NAME)
        assert call(f"{server.url}{army}edits/", {"action": "undo", "revision": kept["revision"]})[0] == 200
        assert publish(server.url, token, "Later")[1]["release"] == 2


def test_a_site_is_replaced_only_on_request_only_by_a_whole_backup_and_is_itself_kept(hosted, taken, tmp_path):
    path = taken[0]
    hosted.run("backup", before := tmp_path / "before.zip")
    assert "--replace" in hosted.run("restore", path, status=2)
    short = rewritten(path, tmp_path / "short.zip", "rosters.revision.jsonl", lambda rows: rows.partition(b"\n")[2])
    assert "damaged" in hosted.run("restore", short, "--replace", status=2)
    done = json.loads(hosted.run("restore", path, "--replace", "--json"))
    assert tables(done["replaced"]) == tables(before) != tables(path)


def test_a_backup_from_an_earlier_version_is_restored_and_migrated(empty_site, tmp_path):
    old, new = empty_site(), empty_site()
    old.manage("migrate", "auth", "0005")
    old.shell(
        "from django.db import connection as c; c.cursor().execute(\"INSERT INTO auth_group (name) VALUES ('Club')\")"
    )
    old.run("backup", tmp_path / "old.zip")
    new.run("restore", tmp_path / "old.zip")
    new.run("backup", tmp_path / "new.zip")
    assert tables(tmp_path / "new.zip")["auth.group"] == [[1, "Club"]]
    assert tables(tmp_path / "new.zip")["library.release"]


@pytest.mark.skipif(bool(POSTGRES), reason="Only SQLite is backed up unasked.")
def test_sqlite_is_backed_up_before_it_is_migrated_and_only_then(hosted, taken):
    hosted.manage("migrate", "hosting", "zero")
    hosted.run("migrate")
    (backup,) = hosted.folder.glob("backups/before-upgrade-*.zip")
    assert len(tables(backup)["rosters.roster"]) == 1


def test_what_cannot_be_restored_or_saved_is_named(taken, empty_site, tmp_path):
    site, path = empty_site(), taken[0]
    later = rewritten(path, tmp_path / "later.zip", "manifest.json", lambda text: text.replace(b"0001_", b"9999_"))
    (tmp_path / "cut.zip").write_bytes(path.read_bytes()[:5000])
    assert "later version" in site.run("restore", later, status=2)
    assert "damaged" in site.run("restore", tmp_path / "cut.zip", status=2)
    assert "already exists" in site.run("backup", later, status=2)
    assert "no site here" in site.run("backup", tmp_path, status=2)
    assert len(list(tmp_path.iterdir())) == 2


def test_nothing_that_lasts_is_kept_outside_the_database():
    lasting = [model for model in apps.get_models() if model._meta.app_label not in LEFT_OUT]
    assert [field for model in lasting for field in model._meta.fields if isinstance(field, FileField)] == []
