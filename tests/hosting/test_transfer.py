import gzip

import pytest

GZIP = {"Accept-Encoding": "gzip"}


@pytest.mark.parametrize("url", ["/", "/static/site.css", "/static/site.js", "/api/v1/packs/border-wars/"])
def test_text_is_compressed_and_says_its_length(release, client, url):
    packed = client.get(url, headers=GZIP)
    body = packed.getvalue()
    assert (gzip.decompress(body), int(packed["Content-Length"])) == (client.get(url).getvalue(), len(body))


def test_a_compressed_static_file_is_not_sent_twice(client):
    tag = client.get("/static/site.css", headers=GZIP)["ETag"]
    assert client.get("/static/site.css", headers=GZIP | {"If-None-Match": tag}).status_code == 304


def test_a_part_of_a_file_and_a_zip_are_left_as_they_are(release, client):
    assert len(client.get("/static/site.css", headers=GZIP | {"Range": "bytes=0-499"}).getvalue()) == 500
    assert "Content-Encoding" not in client.get("/api/v1/packs/border-wars/export/zip/", headers=GZIP)


def test_another_site_cannot_measure_a_page_that_holds_the_visitors_keys(db, client):
    linked = GZIP | {"Sec-Fetch-Site": "cross-site"}
    assert "Content-Encoding" in client.get("/armies/?q=guess", headers=linked)
    assert "Content-Encoding" not in client.get("/armies/?q=guess", headers=linked | {"Cookie": "armybuilder=1"})
