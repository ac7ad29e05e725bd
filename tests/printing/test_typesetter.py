import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from io import BytesIO

import pikepdf
import pytest

from armybuilder.printing.typesetter import lay_out, write
from tests.printing.reading import pictures_in
from tests.printing.samples import picture


@pytest.fixture
def server():
    requests = []

    class Recorder(BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append(self.path)
            self.send_error(404)

    with HTTPServer(("127.0.0.1", 0), Recorder) as mock:
        threading.Thread(target=mock.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{mock.server_port}/picture.png", requests
        mock.shutdown()


def test_nothing_is_loaded_from_files_or_the_network(tmp_path, server):
    file = tmp_path / "private.png"
    file.write_bytes(picture("red"))
    address, requests = server
    html = "".join(
        f'<link rel="stylesheet" href="{url}"><link rel="attachment" href="{url}"><img src="{url}">'
        f'<p style="background:url({url})">Text</p>'
        for url in (file.as_uri(), f"font:{file}", address)
    )
    data, _ = write(lay_out(html))
    with pikepdf.open(BytesIO(data)) as pdf:
        assert (requests, pictures_in(data), list(pdf.attachments)) == ([], [], [])
