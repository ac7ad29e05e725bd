from datetime import UTC, datetime

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from hypothesis import given
from hypothesis import strategies as st
from rest_framework.test import APIClient

from armybuilder.matches import deadlines, handins
from armybuilder.matches.models import Match
from catalog.packs.problems import BadInput
from tests.matches.steps import PATROL, messages

YAML = (
    "name: Patrol\nunits:\n  - {unit: Spearmen, count: 4}\n  - {unit: Archers, count: 3}\n  - Knights\n  - Catapult\n"
)


def stored(document):
    return APIClient().post("/api/v1/rosters/", {"pack": "border-wars", **document}, format="json").json()


@pytest.mark.parametrize(
    "hand_in",
    [
        lambda: {"text": PATROL},
        lambda: {"text": YAML.replace("\n", "\r")},
        lambda: {"text": YAML.replace("\n", "\r\n")},
        lambda: {"file": SimpleUploadedFile("Patrol.YAML", YAML.encode("utf-8-sig"))},
        lambda: {"file": SimpleUploadedFile("patrol.txt", PATROL.encode("utf-16"))},
        lambda: {"roster": {"units": [{"unit": "Spearmen", "count": 4}, *["Archers"] * 3, "Knights", "Catapult"]}},
        lambda: {"link": stored({"units": [*["Spearmen"] * 4, *["Archers"] * 3, "Knights", "Catapult"]})["url"]},
    ],
)
def test_every_way_of_handing_in_gives_the_same_army(host, hand_in):
    entered = host().join("Red").submit(**hand_in())
    assert (entered["verdict"], entered["check"]["totals"]) == ("legal", {"gold": "500"})


@pytest.mark.parametrize(
    ("hand_in", "why"),
    [
        ({}, "exactly one"),
        ({"text": "Archers", "link": "x"}, "exactly one"),
        ({"roster": {"name": "Nobody"}}, "has no units"),
        ({"link": "my army"}, "not the link of an army"),
        ({"link": "0" * 32}, "No army on this site"),
        ({"file": SimpleUploadedFile("army.pdf", b"%PDF")}, "Send one of"),
        ({"file": SimpleUploadedFile("army.txt", b"x" * (2**20 + 1))}, "at most 1 MB"),
        ({"roster": {"units": [{"unit": "Archers", "count": 1000}] * 6}}, "the most is 5,000"),
    ],
)
def test_what_cannot_be_used_is_refused_and_not_kept(host, hand_in, why):
    red = host().join("Red")
    assert why in red.refused("post", "submissions/", **hand_in)
    assert not red.players()[0]["ready"]


def test_a_list_cannot_bring_its_own_limit_or_total(host):
    entered = host().join("Red").submit(text=f"Limit: 600 gold\nTotal: 500 gold\n\n{PATROL}\nSpearmen")
    assert entered["verdict"] == "illegal"
    assert (entered["check"]["totals"], entered["check"]["limits"]) == ({"gold": "540"}, {"gold": "500"})


def test_a_list_must_be_of_the_claimed_faction(host):
    red = host().join("Red", "Humans")
    assert "belongs to Orcs" in messages(red.submit(text="Raiders"))
    assert "Humans was claimed" in messages(red.submit(roster={"faction": "Orcs", "units": ["Raiders"]}))
    assert red.ok("post", "claim/", faction="Orcs")["verdict"] == "legal"


def test_a_submission_is_frozen_and_earlier_ones_are_kept(host):
    red, army = host().join("Red"), stored({"units": ["Archers"]})
    first = red.submit(link=army["key"])
    APIClient().put(f"/api/v1/rosters/{army['key']}/", {"revision": 1, "roster": {"units": ["Giant"]}}, format="json")
    assert red.players()[0]["roster"] == first["roster"]
    second = red.submit(link=army["key"])
    history = red.ok("get", "players/1/")
    assert (history["version"], history["check"]["totals"]) == (2, {"gold": "150"})
    assert history["earlier"] == [first]
    assert first["receipt"] != second["receipt"]


def test_an_army_started_for_the_match_has_its_terms_and_house_rules(host):
    match = host(limits={"gold": "300"}, switches=["Winter"], house_rules=[{"rule": "ban", "of": "Giant"}])
    url = f"/api/v1/rosters/{match.join('Red', 'Orcs').ok('post', 'army/')['key']}/edits/"
    army = APIClient().post(url, {"revision": 1, "action": "add", "target": "unit/giant"}, format="json").json()
    assert (army["roster"]["faction"], army["roster"]["with"]) == ("faction/orcs", ["winter"])
    assert army["check"]["limits"] == {"gold": "300"}
    assert "banned by the house rules" in messages(army)


def test_an_exception_is_for_one_list(host):
    match = host()
    red = match.join("Red")
    old, new = (red.submit(text="4x Archers")["receipt"] for _ in range(2))
    assert f"now {new}" in match.refused("put", "players/1/exception/", receipt=old, note="Owns nothing else")
    allowed = match.ok("put", "players/1/exception/", receipt=new, note="Owns nothing else")
    assert (allowed["verdict"], allowed["exception"]) == ("illegal", "Owns nothing else")
    assert red.submit(text="5x Archers")["exception"] is None


def test_a_late_list_is_refused_with_the_closing_time_in_the_hosts_zone(host):
    match = host(deadline="2999-01-01 19:00", zone="europe/paris")
    red = match.join("Red")
    Match.objects.update(deadline=datetime(2020, 7, 3, 17, tzinfo=UTC))
    assert "closed on Fri 3 Jul 2020, 19:00 (Europe/Paris)" in red.refused("post", "submissions/", text=PATROL)
    match.ok("patch", deadline="")
    assert red.submit(text=PATROL)["version"] == 1


def test_nothing_changes_after_the_reveal(host):
    match = host()
    red = match.join("Red", text=PATROL)
    match.ok("post", "reveal/")
    assert "have been revealed" in red.refused("post", "submissions/", text="Archers")
    assert "have been revealed" in red.refused("post", "claim/", faction="Orcs")
    assert "have been revealed" in match.refused("post", "players/", name="Blue", faction="Orcs")
    assert "cannot change" in match.refused("patch", deadline="2999-01-01T00:00Z")


@pytest.mark.parametrize(
    ("plan", "why"),
    [
        ({"deadline": "2999-01-01 19:00"}, "time zone"),
        ({"deadline": "2999-01-01", "zone": "UTC"}, "not a date and time"),
        ({"deadline": "2001-01-01 19:00", "zone": "UTC"}, "already passed"),
        ({"deadline": "2090-03-26 02:30", "zone": "Europe/Paris"}, "clocks in Europe/Paris change"),
        ({"zone": "Europe/Pariss"}, "Did you mean Europe/Paris?"),
        ({"dedline": "soon"}, "Did you mean deadline?"),
        ({"format": "Siege"}, 'no format "Siege"'),
        ({"limits": {"gold": "-1"}}, "below 0"),
    ],
)
def test_a_plan_that_cannot_be_used_says_why(refusal, plan, why):
    assert why in refusal(**plan)


@given(st.text(max_size=30) | st.datetimes().map(str), st.sampled_from(["", "Asia/Kolkata", "America/New_York"]))
def test_any_deadline_is_read_or_refused(text, zone):
    try:
        moment = deadlines.read_deadline(text, zone)
    except BadInput as error:
        assert str(error)
    else:
        assert moment is None or moment.tzinfo is UTC


@given(st.binary(max_size=60), st.sampled_from(["a.yaml", "a.json", "a.txt", "a"]))
def test_any_file_is_read_or_refused(border_wars, content, name):
    try:
        assert isinstance(handins.from_file(border_wars, name, content).document, dict)
    except BadInput as error:
        assert name in str(error)
