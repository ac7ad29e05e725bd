import errno
import logging
import socket
from dataclasses import replace

import pytest
from django.conf import settings
from django.test import RequestFactory

from armybuilder.hosting.addresses import names_for
from armybuilder.hosting.logs import Keyless
from armybuilder.hosting.proxies import see_past_proxies
from tests.hosting.steps import ARMY, Site, call

HTTPS = {"ARMYBUILDER_URL": "https://armies.example.org"}
KEY = "0123456789abcdef" * 2


def test_the_deployment_check_is_clean_behind_https(tmp_path):
    assert "no issues" in Site(tmp_path, variables=HTTPS).manage("check", "--deploy", "--fail-level=WARNING")


def test_behind_a_proxy_only_https_and_the_sites_own_name_are_served(hosted):
    with replace(hosted, variables=HTTPS).serve() as server:
        assert call(f"{server.url}/", Host="armies.example.org", X_Forwarded_Proto="https")[0] == 200
        assert call(f"{server.url}/", Host="armies.example.org")[0] == 301
        assert call(f"{server.url}/", Host="other.example.org", X_Forwarded_Proto="https")[0] == 400
        assert call(f"{server.url}/healthz", Host="web-1")[0] == 200


@pytest.mark.parametrize(("proxies", "seen"), [(0, "127.0.0.1"), (1, "203.0.113.2"), (2, "203.0.113.1")])
def test_a_visitors_address_is_believed_only_from_the_sites_own_proxies(settings, proxies, seen):
    settings.PROXIES = proxies
    request = RequestFactory().get("/", headers={"X-Forwarded-For": "203.0.113.1, 203.0.113.2"})
    assert see_past_proxies(lambda request: request.META["REMOTE_ADDR"])(request) == seen


def test_the_mail_url_gives_the_server_its_login_and_its_encryption(tmp_path):
    site = Site(tmp_path, variables={"ARMYBUILDER_EMAIL_URL": "smtp+tls://club:p%40ss@mail.example.org:2525"})
    shown = "print(m.host, m.port, m.username, m.password, m.use_tls, m.timeout)"
    said = site.shell(f"from django.core.mail import mailers; m = mailers.default; {shown}")
    assert said == "mail.example.org 2525 club p@ss True 10"


def test_listening_everywhere_allows_this_machines_names_and_no_wildcard():
    assert names_for("127.0.0.1") == ["127.0.0.1"]
    assert socket.gethostname().lower() in names_for("0.0.0.0")
    assert "*" not in names_for("0.0.0.0") + settings.ALLOWED_HOSTS


@pytest.mark.parametrize("name", ["ARMYBUILDER_URL", "ARMYBUILDER_DATABASE_URL", "ARMYBUILDER_PROXIES"])
def test_a_mistyped_setting_is_named(tmp_path, name):
    site = Site(tmp_path, "club") if "DATABASE" in name else Site(tmp_path, variables={name: "club"})
    assert site.run("migrate", status=2).startswith(f"{name} must look like")


@pytest.mark.parametrize(
    "text",
    [
        f"/armies/{KEY}/",
        f"?next=%2Farmies%2F{KEY}",
        f"Bearer armybuilder_{KEY}0123456789abcdef",
        "/accounts/password/reset/key/1-0123456789/",
        "/accounts/confirm-email/MQ:0123456789/",
        "postgresql://club:0123456789@db/club",
    ],
)
def test_no_secret_reaches_the_log_even_in_a_traceback(text):
    record = logging.makeLogRecord({"msg": "At %s", "args": (text,), "exc_info": (KeyError, KeyError(text), None)})
    line = Keyless().format(record)
    assert (line.count("<key>"), "0123456789" in line) == (2, False)


def test_requests_are_logged_by_their_route(client, db, caplog):
    with caplog.at_level(logging.INFO, "armybuilder"):
        client.get(f"/armies/{KEY}/print/?against={KEY}")
    assert "GET /armies/<key>/print/ 404" in caplog.text


def test_a_page_says_when_the_disk_is_full(client, release, monkeypatch):
    key = client.post("/api/v1/rosters/", ARMY, content_type="application/json").json()["key"]

    def full(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("armybuilder.rosters.models.Revision.save", full)
    response = client.post(f"/armies/{key}/edit/", {"edit": "action=step&line=1&value=1", "revision": 1})
    assert (response.status_code, response["Retry-After"], "disk is full" in response.text) == (503, "5", True)
    assert client.get(f"/api/v1/rosters/{key}/").json()["revision"] == 1
