"""A running site, with several people at once. SQLite takes writers one at a time and PostgreSQL does not."""

import socket
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import pytest

from tests.hosting.steps import call, new_army, publish, rename

RIVALS = 6


@pytest.fixture(scope="module")
def url(hosted):
    with hosted.serve() as server:
        yield server.url


def at_once(attempt):
    with ThreadPoolExecutor(RIVALS) as pool:
        return list(pool.map(attempt, range(RIVALS)))


def test_of_edits_to_one_revision_exactly_one_is_saved(url):
    army = new_army(url)
    for revision in range(1, 6):
        answers = at_once(lambda rival, revision=revision: rename(url, army, revision, f"{revision} by {rival}"))
        assert sorted(status for status, _ in answers) == [200] + [409] * (RIVALS - 1)
        assert [saved["roster"] for status, saved in answers if status == 200] == [call(url + army)[1]["roster"]]


def test_releases_published_at_once_each_get_their_own_number(url, token):
    answers = at_once(lambda rival: publish(url, token, f"First by {rival}"))
    # Only one can claim a new id; a loser is told to try again.
    assert {status for status, _ in answers} <= {201, 409}
    answers += at_once(lambda rival: publish(url, token, f"Second by {rival}"))
    assert [status for status, _ in answers[RIVALS:]] == [201] * RIVALS
    numbers = sorted(release["release"] for status, release in answers if status == 201)
    assert numbers == list(range(1, len(numbers) + 1))


def test_sharing_at_once_gives_everyone_the_same_view_link(url):
    army = new_army(url)
    assert len({shared["view_url"] for _, shared in at_once(lambda _: call(f"{url}{army}view-link/", {}))}) == 1


def test_of_players_who_want_the_same_name_exactly_one_joins(url):
    invitation = call(f"{url}/api/v1/matches/", {"pack": "border-wars", "event": True})[1]["invitation"]
    joining = {"name": "Red", "faction": "Humans"}
    answers = at_once(lambda _: call(f"{url}/api/v1/matches/{invitation}/players/", joining))
    assert sorted(status for status, _ in answers) == [201] + [400] * (RIVALS - 1)


def test_a_connection_is_fit_for_use_after_head(url):
    with socket.create_connection(urlsplit(url)[1].split(":")) as connection, connection.makefile("rb") as answers:
        connection.sendall(b"HEAD /robots.txt HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n")
        assert answers.read().endswith(b"\r\n\r\n")


def test_visitors_behind_a_proxy_that_the_site_was_not_told_of_are_still_counted(url):
    def statuses(**headers):
        return {call(f"{url}/api/v1/account/delete/", {}, **headers)[0] for _ in range(61)}

    assert (statuses(), statuses(X_Forwarded_For="192.0.2.1")) == ({401}, {401, 429})
