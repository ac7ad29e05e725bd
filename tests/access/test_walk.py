"""Every route, by every method, as five people. Secrets are planted, and must reach nobody but those they are for."""

import re
from types import SimpleNamespace

import pytest
from django.core.files.base import ContentFile
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from armybuilder.jobs.models import PrintJob
from catalog.drafts import starting
from catalog.library.models import Release
from catalog.library.releases import game_of
from tests.access.reading import text_of
from tests.access.routes import LET_IN, PART, PEOPLE, WHO, routes, who_may_use
from tests.library.shelving import Person, muster, photo, view_key, wars, with_unit, zipped
from tests.matches.steps import Key

METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE")
JSON = "application/json"
MADE_UP = "0" * 32


@pytest.fixture
def site(db):
    owner, coauthor = Person("owner"), Person("coauthor")
    owner.publish(wars())
    pack = with_unit("Markedpack", "Wyrm", art="wyrm.jpg", text="Markedrule") | {"id": "hidden"}
    owner.publish(zipped({"pack.json": pack, "wyrm.jpg": photo()}), "private", name="pack.zip")
    owner.post("/api/v1/packs/hidden/authors/", {"username": "coauthor"}, JSON)
    release = Release.objects.get(pack__slug="hidden")
    starting.from_pack(owner.user, game_of(release).pack)
    army = muster(owner, name="Markedarmy").json()
    host = Key(owner.post("/api/v1/matches/", {"pack": "wars"}, JSON).json())
    player = host.join("Ann")
    player.submit(roster={"name": "Markedlist", "units": [{"unit": "Archers", "name": "Markedlist"}]})
    job = PrintJob.objects.create(request={"release": release.digest}, name="markedprint.txt", deadline=timezone.now())
    job.file.save(job.key, ContentFile(b"Markedprint"))
    shared, authors = view_key(owner, army), LET_IN["authors"]
    army_keys = {"viewer": shared, "owner": army["key"]}
    return SimpleNamespace(
        clients={"stranger": Client(), "viewer": Client(), "other": Person("other")}
        | {"coauthor": coauthor, "owner": owner},
        keys={
            "armies": army_keys,
            "rosters": army_keys,
            "matches": {"viewer": host.invitation, "owner": host.key},
            "prints": {"owner": job.key},
        },
        parts={"pack": "hidden", "kind": "unit", "group": "unit", "entry": "wyrm", "id": "wyrm", "ref": "unit/wyrm"}
        | {"extension": "yaml", "section": "about", "username": "owner", "digest": release.images.get().digest},
        secrets={"markedpack": authors, "markedrule": authors, release.digest: authors, release.pack.key: authors}
        | dict.fromkeys(("markedarmy", shared, host.invitation), LET_IN["link"])
        | dict.fromkeys(("markedprint", army["key"], host.key, job.key), ("owner",))
        | dict.fromkeys(("markedlist", player.key), ()),
    )


def address(site, route, person, **parts):
    keys = next((keys for word, keys in site.keys.items() if f"/{word}/<key>" in route), {})
    parts = site.parts | {"key": keys.get(person, MADE_UP)} | parts
    return PART.sub(lambda part: parts.get(part[1], "1"), route)


def ask(client, method, url):
    """Gives the response, its text and whether it wrote. Whatever it did is then undone."""
    cookies = client.cookies.copy()
    with transaction.atomic(), CaptureQueriesContext(connection) as queries:
        response = client.generic(method, url, *(("{}", JSON) if url.startswith("/api/") else ()))
        text = text_of(response)
        transaction.set_rollback(True)
    client.cookies = type(client.cookies)(cookies)
    writes = [query["sql"] for query in queries if re.match("INSERT|UPDATE|DELETE", query["sql"])]
    return response, text, [sql for sql in writes if not re.search("accounts_token|django_session", sql)]


def test_the_table_knows_every_route_and_no_other():
    assert {PART.sub("*", route) for route in routes() if not route.startswith("/admin/")} == WHO.keys()


@pytest.mark.parametrize("person", PEOPLE)
def test_nobody_gets_in_where_they_do_not_belong(site, person):
    faults, seen = [], set()
    for route in routes():
        url, who = address(site, route, person), who_may_use(route)
        for method in METHODS[: 2 if route.startswith("/admin/") else None]:
            response, text, writes = ask(site.clients[person], method, url)
            status, found = response.status_code, {secret for secret in site.secrets if secret in text}
            refused = status >= 400 or re.search("/login/", response.get("Location", ""))
            # A link reads and copies, but changes nothing that is there.
            changes = [sql for sql in writes if not sql.startswith("INSERT")]
            seen |= found
            checks = {
                "failed": status >= 500,
                "let in": person not in LET_IN[who] and (not refused or writes) and not route.startswith("/admin/log"),
                "leaked": any(person not in site.secrets[secret] for secret in found),
                "wrote on a GET": method == "GET" and writes,
                "changed something": person == "viewer" and who == "link" and changes,
                "has no CSP": "default-src 'self'" not in response.get("Content-Security-Policy", ""),
                "gives referrers": response.get("Referrer-Policy") != "same-origin",
            }
            faults += [f"{method} {route} {status}: {fault}" for fault, happened in checks.items() if happened]
    assert faults == []
    assert seen >= {secret for secret, readers in site.secrets.items() if person in readers and "marked" in secret}


def test_a_private_pack_answers_exactly_as_a_missing_one(site):
    for route in (route for route in routes() if "<pack>" in PART.sub(r"<\1>", route)):
        for method in METHODS[:2]:
            answers = [
                ask(site.clients["other"], method, address(site, route, "other", pack=pack))
                for pack in ("hidden", "absent")
            ]
            assert len({(response.status_code, len(text)) for response, text, _ in answers}) == 1, route


def test_a_cookie_writes_nothing_without_the_csrf_token(site):
    browser = Client(enforce_csrf_checks=True)
    browser.force_login(site.clients["owner"].user)
    for route in (route for route in routes() if not route.startswith(("/admin/", "/api/v1/.+"))):
        response, _, writes = ask(browser, "POST", address(site, route, "owner"))
        assert (response.status_code in (403, 405), writes) == (True, []), route
