"""Until the reveal, nobody reads another's list."""

import pytest
from django.test import Client

from tests.matches.steps import PATROL

SECRET = "Name: Ambush\n2x Giant\nSpearmn"
TELLS = ("Ambush", "Giant", "Spearmn", "300")
PAGES = ("", "?q=giant", "players/1/", "players/1/?version=1", "table/", "table/?players=1", "verdicts.csv")
ANSWERS = ("", "players/", "players/1/", "table/", "odds/?attacker=1&defender=2", "verdicts.csv")


def everything_shown(reader):
    client, api = Client(), f"/api/v1/matches/{reader.key}/"
    answers = [client.get(reader.page + path) for path in PAGES] + [client.get(api + path) for path in ANSWERS]
    return "".join(answer.content.decode() for answer in answers)


def tells(reader):
    shown = everything_shown(reader)
    return [word for word in TELLS if (f"{word} /" if word.isdigit() else word) in shown]


@pytest.fixture
def sealed(host):
    match = host()
    return match, match.join("Red", text=SECRET), match.join("Blue", text=PATROL)


def test_no_page_or_answer_shows_a_list_to_a_rival_a_guest_or_a_host_who_plays(sealed):
    match, red, blue = sealed
    assert [tells(reader) for reader in (blue, match.guest, match)] == [[], [], []]
    assert tells(red) == list(TELLS)


def test_no_reader_is_given_anothers_key(sealed):
    match, red, blue = sealed
    assert not [key for key in (match.key, red.key) for r in (blue, match.guest) if key in everything_shown(r)]
    assert red.key not in everything_shown(match)


@pytest.mark.parametrize("path", ["print/", "players/1/print/"])
def test_a_sealed_list_cannot_be_printed(sealed, path):
    match, _, blue = sealed
    for reader in (blue, match.guest, match):
        assert "sealed" in reader.refused("post", path, 403)
        assert Client().post(reader.page + path).status_code == 403


def test_a_host_who_plays_sees_who_is_legal_and_a_rival_only_who_is_ready(sealed):
    match, _, blue = sealed
    assert [(row["ready"], row["verdict"]) for row in match.players()] == [(True, "illegal"), (True, "legal")]
    assert [(row["ready"], row["verdict"]) for row in blue.players()] == [(True, None), (True, "legal")]
    assert blue.players(state="illegal") == []


def test_a_referee_reads_the_lists_and_players_are_told(host, client):
    match = host(referee=True)
    red = match.join("Red", text=SECRET)
    assert tells(match) == list(TELLS)
    assert tells(match.join("Blue")) == []
    assert all("can read the lists" in client.get(reader.page).text for reader in (match.guest, red))


def test_a_host_cannot_turn_referee_or_try_out_bans_once_players_have_joined(sealed):
    match, red, blue = sealed
    for player in (red, blue):
        match.ok("delete", f"players/{player.number}/")
    assert "host's role cannot change" in match.refused("patch", referee=True)
    assert "house rules cannot change" in match.refused("patch", house_rules=[{"rule": "ban", "of": "Giant"}])


def test_the_reveal_shows_the_lists_that_count_and_no_earlier_one(sealed):
    match, red, blue = sealed
    red.submit(text="Name: Second thoughts\nArchers")
    match.ok("post", "reveal/")
    assert "Second thoughts" in everything_shown(blue)
    assert tells(blue) == tells(match) == []
    assert blue.refused("post", "players/1/print/", 404, version=1)


def test_the_list_of_a_player_who_left_is_never_revealed(sealed):
    match, red, _ = sealed
    red.ok("delete", "players/1/")
    match.ok("post", "reveal/")
    assert tells(match) == tells(match.guest) == []


def test_only_the_host_runs_the_match(sealed, client):
    _, _, blue = sealed
    acts = [("post", "reveal/"), ("post", "close/"), ("post", "links/"), ("patch", ""), ("delete", "")]
    acts += [("delete", "players/1/"), ("put", "players/2/exception/"), ("post", "players/1/readmit/")]
    assert {blue.call(*act).status_code for act in acts} == {403}
    pages = ("reveal/", "manage/", "settings/", "players/1/manage/")
    assert {client.post(blue.page + path).status_code for path in pages} == {403}


def test_a_replaced_invitation_stops_and_players_keep_their_links(sealed):
    match, red, _ = sealed
    assert match.ok("post", "links/", link="invitation")["invitation"] != match.invitation
    assert match.guest.refused("get", status=404)
    assert red.ok("get")["role"] == "player"
