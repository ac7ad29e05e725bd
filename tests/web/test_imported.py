"""A BattleScribe game on the site, from its upload to an army of several forces."""

import html
from urllib.parse import urlencode

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from armybuilder.matches.handins import from_file
from armybuilder.rosters.models import Roster
from armybuilder.rosters.operations import army_of
from catalog.library.models import Release
from catalog.packs.armies import check
from tests.battlescribe.marsh import ARMOURY, SYSTEM, WARDENS, reavers, zipped
from tests.battlescribe.steps import change, entry, file_name, limit, link, unit, xml

BOAT = unit("Boat", 10, entry("Mate", 5, type="model", entryLinks=[link("weapon")]), constraints=[limit("max", 1)])
PART = {"HX-Request": "true"}


@pytest.fixture
def publish(client, django_user_model):
    client.force_login(django_user_model.objects.create_user("player"))

    def send(*units, name="fens-main.zip"):
        files = (SYSTEM, ARMOURY, WARDENS, reavers(30, BOAT, *units))
        content = zipped({"fens-main/README.md": "Fens", **{f"fens-main/{file_name(f)}": xml(f) for f in files}})
        return client.post("/publish/", {"file": SimpleUploadedFile(name, content)}, follow=True)

    return send


@pytest.fixture
def army(client, publish):
    publish()
    return client.post("/packs/fens/new/", {"format": "warband", "faction": "faction/reavers"}).url


@pytest.fixture
def edit(client, army):
    def send(action, status=200, **step):
        data = {"edit": urlencode({"action": action, **step}), "revision": Roster.objects.get().revision}
        assert client.post(f"{army}edit/", data, headers=PART).status_code == status
        return army_of(Roster.objects.get())

    return send


@pytest.mark.parametrize("name", ["fens-main.zip", "fens.bsr"])
def test_data_is_published_without_a_licence_and_says_what_is_unsupported(publish, name):
    page = publish(unit("Odd", modifiers=[change("juggle", "name", "x")]), name=name)
    assert Release.objects.get().visibility == "private"
    assert "is not supported" in page.text


def test_each_copy_of_an_option_has_its_own_options_and_starts_with_what_is_required(edit):
    assert edit("add", target="Boat").totals == {"pts": 10}
    assert edit("option", line=1, target="mate", value=2).totals == {"pts": 22}
    assert edit("option", line=1, target="mate*1 to-axe", value=1).totals == {"pts": 23.5}
    assert edit("option", line=1, target="mate*0", value=0).totals == {"pts": 17.5}
    assert edit("option-step", line=1, target="mate", value=-1).totals == {"pts": 10}
    edit("option", 422, line=1, target="mate*0 club", value=1)


@pytest.mark.parametrize(("kind", "path"), [("patrol", "forces/0"), ("@ scouts", "subforces/0")])
def test_lines_of_another_force_are_edited_there(client, army, edit, kind, path):
    edit("add", target="Chief")
    edit("add-force", target=kind, value="Wardens")
    edit("add", 422, target="Chief", value=path)
    edit("add", target="Warden", value=path)
    edit("count", line=2, value=3)
    edit("split", line=2)
    edit("duplicate", line=3)
    edit("rename", line=4, value="Last")
    edit("move", line=4, value=-9)
    lines = [(line.force.path, line.name, line.count) for line in edit("remove", line=3).lines]
    assert lines == [("", "Chief", 1), (path, "Last", 1), (path, "Warden", 2)]
    for opened in ("army", path.replace("/", "-"), "new-force", 2):
        assert "Wardens" in client.get(army, {"open": opened}).text
    assert [line.name for line in edit("remove-force", target=path).lines] == ["Chief"]
    edit("remove-force", 422, target="")


def test_a_line_moves_to_another_force_and_the_first_force_can_then_go(edit):
    edit("add", target="Boat")
    edit("option", line=1, target="mate", value=2)
    edit("add", target="Chief")
    edit("add-force", target="patrol")
    moved = edit("transfer", line=1, value="forces/0")
    assert [(line.force.path, line.name) for line in moved.lines] == [("", "Chief"), ("forces/0", "Boat")]
    edit("transfer", 422, line=1, value="forces/1")
    left = edit("remove-force", target="")
    assert [(line.force.path, line.name, line.costs) for line in left.lines] == [("", "Boat", {"pts": 22})]
    assert (len(left.forces), left.name) == (1, moved.name)
    assert edit("undo").document == moved.document


def test_a_force_is_not_an_option(edit):
    assert len(edit("option", 422, target="scouts", value=1).forces) == 1


def test_only_units_in_view_are_warned_of(client, army, edit):
    edit("add", target="Boat")
    assert "too many" not in client.get(f"{army}units/").text
    assert "too many" in client.get(f"{army}units/", {"hints": "", "seen": "unit/boat"}).text


def test_a_long_list_opens_a_category_at_a_time(client, publish):
    publish(*(unit(f"Rider{n}", tags=["mounted"]) for n in range(20)))
    army = client.post("/packs/fens/new/", {"format": "warband", "faction": "faction/reavers"}).url
    asked = [{}, {"category": "Mounted"}, {"q": "rider7"}]
    assert ["Rider7" in client.get(f"{army}units/", query).text for query in asked] == [False, True, True]


@pytest.mark.parametrize("extension", ["ros", "rosz", "txt"])
def test_a_saved_army_opens_again(client, army, edit, extension):
    edit("add", target="Chief")
    saved = SimpleUploadedFile(f"army.{extension}", client.get(f"{army}export/{extension}/").content)
    assert client.post("/armies/upload/", {"file": saved}).status_code == 302
    assert [army_of(roster).totals for roster in Roster.objects.all()] == [{"pts": 31}] * 2


def test_a_roster_for_someone_elses_private_game_says_what_to_do(client, army):
    saved = SimpleUploadedFile("army.ros", client.get(f"{army}export/ros/").content)
    client.logout()
    assert "Publish that game's data" in html.unescape(client.post("/armies/upload/", {"file": saved}).text)


def test_a_saved_army_can_be_handed_in_at_a_match(client, army, edit):
    game = edit("add", target="Boat").game
    handed = from_file(game, "raid.rosz", client.get(f"{army}export/rosz/").content)
    assert [line.name for line in check(game, handed.document).lines][-1] == "Boat"
