"""A site on loopback, served from a thread of this process so that its queries and memory can be counted."""

import gzip
import json
import os
import threading
from dataclasses import dataclass, field, replace
from http.client import HTTPConnection
from typing import Any
from urllib.parse import urlencode

import django

os.environ |= {"DJANGO_SETTINGS_MODULE": "tests.settings", "ARMYBUILDER_LOG_LEVEL": "ERROR"}
django.setup()

from django.core.files.uploadedfile import SimpleUploadedFile  # noqa: E402
from django.db import connection  # noqa: E402
from django.test import Client  # noqa: E402
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart  # noqa: E402
from django_tasks_db.models import DBTaskResult  # noqa: E402
from waitress.server import create_server  # noqa: E402

from armybuilder.accounts.models import User  # noqa: E402
from armybuilder.cli.site import prepare  # noqa: E402
from armybuilder.wsgi import application  # noqa: E402

CSRF = "a" * 32


@dataclass(frozen=True)
class Request:
    path: str
    method: str = "GET"
    body: bytes | None = None
    headers: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Answer:
    status: int
    content: bytes
    location: str

    def json(self) -> Any:
        return json.loads(self.content)


def post(path: str, data: dict | None = None, method: str = "POST", *, htmx: bool = False) -> Request:
    """JSON to the API and a form to a page. A value that is a name and bytes is a file."""
    data = data or {}
    files = {key: SimpleUploadedFile(*value) for key, value in data.items() if isinstance(value, tuple)}
    if files:
        body, type = encode_multipart(BOUNDARY, data | files), MULTIPART_CONTENT
    elif path.startswith("/api/"):
        body, type = json.dumps(data).encode(), "application/json"
    else:
        body, type = urlencode(data, doseq=True).encode(), "application/x-www-form-urlencoded"
    return Request(path, method, body, {"Content-Type": type} | ({"HX-Request": "true"} if htmx else {}))


def as_a_stranger(request: Request) -> Request:
    return replace(request, headers=request.headers | {"Cookie": f"csrftoken={CSRF}"})


class Site:
    """`queries` is the number that the last request made. No worker runs, but `work` does its prints."""

    def __init__(self) -> None:
        prepare()
        server = create_server(self._counted, host="127.0.0.1", port=0, threads=1)
        threading.Thread(target=server.run, daemon=True).start()
        self.connection, self.queries, self.cookie = HTTPConnection("127.0.0.1", server.effective_port), 0, ""

    def sign_up(self, name: str) -> None:
        (client := Client()).force_login(User.objects.create_user(name))
        self.cookie = f"csrftoken={CSRF}; sessionid={client.session.session_key}"

    def send(self, request: Request | str, **headers: str) -> Answer:
        request = Request(request) if isinstance(request, str) else request
        headers |= {"Cookie": self.cookie, "X-CSRFToken": CSRF, **request.headers}
        self.connection.request(request.method, request.path, request.body, headers)
        response = self.connection.getresponse()
        answer = Answer(response.status, response.read(), response.headers.get("Location", ""))
        if answer.status >= 400:
            said = gzip.decompress(answer.content) if response.headers["Content-Encoding"] else answer.content
            raise RuntimeError(f"{request.method} {request.path} gave {answer.status}: {said[-600:]!r}")
        return answer

    def json(self, request: Request | str) -> Any:
        return self.send(request).json()

    def work(self) -> None:
        """Cards that would only have been laid out ahead of time are not."""
        for job in DBTaskResult.objects.filter(priority__gte=0):
            job.task.call(*job.args_kwargs["args"], **job.args_kwargs["kwargs"])
        DBTaskResult.objects.all().delete()

    def _counted(self, environ: dict, start_response: Any) -> Any:
        def count(execute: Any, *query: Any) -> Any:
            self.queries += 1
            return execute(*query)

        self.queries = 0
        with connection.execute_wrapper(count):
            return application(environ, start_response)
