import io
import json
import zipfile
from contextlib import suppress

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django_tasks_db.models import DBTaskResult
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from catalog.library.models import Release, StoredPack
from catalog.library.releases import publish
from catalog.library.uploads import read_upload
from catalog.packs.problems import BadInput
from catalog.packs.sources import bundled_pack
from tests.conftest import SAMPLE_PACK
from tests.library.shelving import homebrew, muster, photo, second_wars, wars, with_unit, zipped


def bases(client, pack):
    return client.get(f"/api/v1/packs/{pack}/export/json/").json()["builds_on"]


def test_publishing_needs_a_token_and_is_private_unless_it_says_otherwise(author, client):
    def file():
        return SimpleUploadedFile("pack.json", json.dumps(wars()).encode())

    assert client.post("/api/v1/releases/", {"file": file()}).status_code == 401
    assert author.post("/api/v1/releases/", {"file": file(), "visiblity": "public"}).status_code == 400
    assert author.post("/api/v1/releases/", {"file": file()}).json()["visibility"] == "private"
    assert DBTaskResult.objects.filter(task_path__endswith="warm_release").count() == 1


def test_a_base_is_found_on_the_site_by_id_by_digest_or_by_the_last_name_of_a_path(author, stranger):
    first, second = author.publish(wars())["digest"], author.publish(second_wars())["digest"]
    for name, base, digest in [
        ("a", "wars", second),
        ("b", {"pack": "wars", "digest": first}, first),
        ("c", "../Wars.yaml", second),
    ]:
        stranger.publish(homebrew(name, base))
        assert bases(stranger, name) == [{"pack": "wars", "digest": digest}]
    assert stranger.publish(homebrew("d", "b"))["release"] == 1
    assert "another release" in stranger.send(homebrew("e", {"pack": "wars", "digest": "0" * 64})).json()["detail"]


def test_homebrew_builds_on_a_bundled_pack(author):
    game = publish(bundled_pack("hex-skirmish"))
    author.publish(homebrew("Club night", "hex-skirmish"))
    assert Release.objects.get(name="Club night").bases.get() == game


def test_an_upload_reaches_no_file_on_the_server(author, tmp_path):
    author.publish(wars())
    (picture := tmp_path / "kept.jpg").write_bytes(photo())
    for base in (str(SAMPLE_PACK), "../" * 12 + str(SAMPLE_PACK)):
        assert "There is no pack" in author.send(homebrew("Mine", base)).json()["detail"]
    for path in (str(picture), "../" * 12 + str(picture)):
        assert author.send(with_unit("Mine", "Wyrm", art=path)).status_code == 400
    escape = "../" * 12 + str(tmp_path / "written.jpg")
    files = {"pack.json": with_unit("Mine", "Wyrm", art=escape), escape: photo()}
    assert author.send(zipped(files), name="pack.zip").status_code == 400
    assert list(tmp_path.iterdir()) == [picture]


def test_faults_are_given_by_the_senders_own_files_and_lines(author):
    author.publish(wars())
    text = "name: Mine\nbuilds_on: wars\nremove: [unit/dragon]\n"
    for content, name, file in [
        (text.encode(), "mine.yaml", "mine.yaml"),
        (zipped({"repo-main/rules/mine.yaml": text}), "repo.zip", "rules/mine.yaml"),
    ]:
        [problem] = author.send(content, name=name).json()["problems"]
        assert (problem["file"], problem["line"]) == (file, 3)


def test_a_failing_example_stops_it(author):
    examples = [{"verdict": "illegal", "roster": {"units": ["Giant"]}}]
    assert "should be illegal" in author.send(wars() | {"examples": examples}).json()["detail"]


def test_pictures_are_checked_and_lose_their_metadata(author):
    author.publish(wars())
    pack = with_unit("Mine", "Wyrm", art="art/wyrm.jpg")
    refusal = author.send(zipped({"pack.json": pack, "art/wyrm.jpg": b"<svg/>"}), name="pack.zip").json()
    assert refusal["detail"].startswith("art/wyrm.jpg: The picture cannot be read")
    author.publish(zipped({"pack.json": pack, "art/wyrm.jpg": photo()}), name="pack.zip")
    with zipfile.ZipFile(io.BytesIO(author.get("/packs/mine/export/zip/").content)) as archive:
        assert b"my home address" not in archive.read("art/wyrm.jpg")


def test_an_exported_pack_loads_on_another_install_with_its_bases(author, stranger, client):
    author.publish(wars())
    files = {"pack.json": with_unit("Mine", "Wyrm", art="wyrm.jpg"), "wyrm.jpg": photo()}
    digest = author.publish(zipped(files), name="pack.zip")["digest"]
    exported = client.get("/packs/mine/export/zip/").content
    Release.objects.all().delete()
    StoredPack.objects.all().delete()
    response = stranger.post("/publish/", {"file": SimpleUploadedFile("mine.zip", exported), "visibility": "public"})
    assert digest in client.get(response.url).text
    assert muster(client, "mine", ["Wyrm", "Giant"]).json()["check"]["totals"] == {"gold": "160"}
    assert client.get("/packs/wars/").status_code == 404


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_finds_its_base(author, encoding):
    author.publish(wars())
    text = "Name: Mine\r\nBuilds on: WARS\r\nlicence: CC0\r\ncredit: The club\r\n"
    assert author.publish(text.encode(encoding), name="MINE.YML")["id"] == "mine"


@pytest.mark.parametrize(
    ("content", "name", "cause"),
    [(b"PK\x03\x04cut short", "a.zip", "cannot be opened"), (b"a,b", "a.csv", "Import a spreadsheet")],
)
def test_what_is_no_pack_is_refused_with_the_cause(author, content, name, cause):
    assert cause in author.send(content, name=name).json()["detail"]


_WORDS = st.text("ab./\\ -", max_size=6)
_BASES = st.recursive(_WORDS | st.none(), lambda inner: st.lists(inner) | st.fixed_dictionaries({"pack": inner}))


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(path=_WORDS, builds_on=_BASES, cut=st.none() | st.integers(0, 200))
def test_any_zip_is_read_or_refused(db, path, builds_on, cut):
    with suppress(BadInput):
        content = zipped({f"{path}.json": {"name": "Mine", "builds_on": builds_on}})[:cut]
        assert read_upload(None, "a.zip", content, "public").id == "mine"
