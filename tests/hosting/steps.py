"""What hosts and players do to a real site."""

import json
import subprocess
import sys
import time
from dataclasses import dataclass, field
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from tests.site import environment_for, serving

PACK = Path(__file__).parents[1] / "packs" / "samples" / "border-wars.yaml"
ARMY = {"pack": "border-wars", "name": "Patrol", "units": [{"unit": "Archers", "count": 1}]}
MAKE_TOKEN = """
from armybuilder.accounts.models import User
from armybuilder.accounts.tokens import make_token
print(make_token(User.objects.create_user("author"), "script"))
"""


@dataclass(frozen=True)
class Site:
    """One site's data: a folder and, on PostgreSQL, a database."""

    folder: Path
    database: str = ""
    variables: dict = field(default_factory=dict)

    @property
    def environment(self):
        return environment_for(self.folder, ARMYBUILDER_DATABASE_URL=self.database, **self.variables)

    def serve(self, *arguments):
        return serving(self.folder, *arguments, ARMYBUILDER_DATABASE_URL=self.database, **self.variables)

    def run(self, *arguments, module="armybuilder.cli", status=0):
        command = [sys.executable, "-m", module, *map(str, arguments)]
        done = subprocess.run(command, env=self.environment, capture_output=True, text=True)
        assert done.returncode == status, done.stderr
        return done.stderr if status else done.stdout

    def manage(self, *arguments, status=0):
        return self.run(*arguments, "--settings=armybuilder.settings", module="django", status=status)

    def shell(self, code):
        return self.manage("shell", "--verbosity=0", "--command", code).strip()


def call(url, body=None, method=None, **headers):
    """Gives the status, and the JSON or bytes."""
    parts = urlsplit(url)
    headers = {"Content-Type": "application/json"} | {name.replace("_", "-"): text for name, text in headers.items()}
    connection = HTTPConnection(parts.netloc, timeout=120)
    try:
        content = json.dumps(body) if isinstance(body, dict) else body
        connection.request(method or ("GET" if body is None else "POST"), parts.path, content, headers)
        response = connection.getresponse()
        is_json = response.headers.get_content_type() == "application/json"
        return response.status, json.load(response) if is_json else response.read()
    finally:
        connection.close()


def eventually(look):
    for _ in range(1200):
        if found := look():
            return found
        time.sleep(0.1)
    raise AssertionError("It never happened.")


def new_army(url, army=ARMY, **headers):
    """Gives its path in the API."""
    status, made = call(f"{url}/api/v1/rosters/", army, **headers)
    assert status == 201, made
    return f"/api/v1/rosters/{made['key']}/"


def rename(url, army, revision, name):
    return call(url + army, {"revision": revision, "roster": ARMY | {"name": name}}, "PUT")


def publish(url, token, summary):
    text = PACK.read_text().replace("Border Wars", "Hill Wars").replace("A small game for the tests.", summary)
    form = {"file": SimpleUploadedFile("pack.yaml", f"licence: CC0\n{text}".encode()), "visibility": "public"}
    headers = {"Content_Type": MULTIPART_CONTENT, "Authorization": f"Bearer {token}"}
    return call(f"{url}/api/v1/releases/", encode_multipart(BOUNDARY, form), **headers)


def finished(job):
    return eventually(lambda: (now := call(job["url"])[1]).get("status") in ("done", "failed") and now)


def printed(url, army):
    """On a card size that is never laid out ahead of time, so a worker has to do it."""
    status, job = call(f"{url}{army}print/", {"card": "tarot"})
    assert status == 202, job
    return call(finished(job)["file"])[1]
