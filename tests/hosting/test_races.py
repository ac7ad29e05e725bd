"""SQLite takes writers one at a time and PostgreSQL does not. Both must give the same results."""

from concurrent.futures import ThreadPoolExecutor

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
