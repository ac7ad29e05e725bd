import re
import shutil
from io import BytesIO

import pytest
from django.template.loader import render_to_string
from django.test import Client
from PIL import Image

from armybuilder.rosters import edits, operations
from armybuilder.rosters.models import Roster
from catalog.library.releases import publish
from catalog.packs.sources import open_pack
from tests.conftest import SAMPLE_PACK


def url(roster, page="", key="edit_key"):
    return f"/armies/{getattr(roster, key)}/{page}"


def offer(client, roster, **asked):
    shown = client.post(url(roster, "suggest/"), {"goal": "legal", **asked}).context
    return {"roster": shown["offers"][0][1], "revision": shown["roster"].revision, "goal": "legal"}


def verdict(roster):
    roster.refresh_from_db()
    return operations.army_of(roster).verdict


def test_a_suggestion_changes_nothing_until_taken_and_is_one_undo(client, roster):
    taken = offer(client, roster)
    assert verdict(roster) == "illegal"
    client.post(url(roster, "suggest/apply/"), taken)
    assert verdict(roster) == "legal"
    operations.edit(roster, edits.Edit("undo"), based_on=roster.revision)
    assert verdict(roster) == "illegal"


def test_a_stale_suggestion_overwrites_nothing(client, roster):
    taken = offer(client, roster)
    operations.edit(roster, edits.Edit("add", target="Giant"), based_on=roster.revision)
    assert client.post(url(roster, "suggest/apply/"), taken).status_code == 409
    assert verdict(roster) == "illegal"


def test_a_get_starts_no_search_and_a_bad_seed_is_kept(client, roster):
    assert "advice" not in client.get(url(roster, "suggest/?goal=legal")).context
    refused = client.post(url(roster, "suggest/"), {"goal": "fill", "seed": "lucky"})
    assert (refused.status_code, 'value="lucky"' in refused.text) == (400, True)


@pytest.mark.parametrize("page", ["suggest/", "suggest/apply/", "models/"])
def test_a_view_link_cannot_ask_or_change(client, roster, page):
    assert client.post(url(roster, page, "view_key")).status_code == 403


@pytest.mark.parametrize("page", ["", "text/", "text/?style=bbcode", "play/", "play/file/"])
def test_a_view_link_shows_the_army_and_never_the_edit_key(client, roster, page):
    text = client.get(url(roster, page, "view_key")).text
    assert "Archers" in text
    assert roster.edit_key not in text


def test_the_builder_shows_the_missing_models_to_their_owner_alone(client, roster):
    client.post(url(roster, "models/"), {"own:unit/archers": "1", "own:unit/spearmen": "6"})
    assert "3&nbsp;×&nbsp;Archers." in client.get(url(roster)).text
    assert "Models missing" not in Client().get(url(roster)).text
    client.post(url(roster, "models/"), {"action": "army"})
    assert "You own every model" in client.get(url(roster)).text
    assert client.get("/api/v1/packs/border-wars/models/").json()["models"] == {"unit/archers": 4, "unit/spearmen": 6}


def test_missing_models_take_one_query(client, roster, django_assert_num_queries):
    request = client.post(url(roster, "models/"), {"own:unit/archers": "1"}).wsgi_request
    context = {"request": request, "roster": roster, "army": operations.army_of(roster)}
    with django_assert_num_queries(1):
        assert "Models missing" in render_to_string("partials/army-owned.html", context)


def test_a_bad_count_saves_nothing_and_keeps_what_was_typed(client, roster):
    refused = client.post(url(roster, "models/"), {"own:unit/archers": "7", "own:unit/giant": "-1"})
    assert (refused.status_code, 'value="7"' in refused.text, refused.context["total"]) == (400, True, 0)


def test_a_pasted_list_stays_on_the_release_that_it_was_copied_from(client, roster, tmp_path):
    (tmp_path / "wars.yaml").write_text(SAMPLE_PACK.read_text().replace("gold: 50,", "gold: 55,"))
    newer = publish(open_pack(str(tmp_path / "wars.yaml")))
    text = client.get(url(roster, "export/md/")).text
    for typed, release in ((text, roster.release), ("Game: Border Wars\nArchers", newer)):
        client.post("/armies/paste/", {"text": typed, "action": "create"})
        assert Roster.objects.latest("pk").release == release
    assert Roster.objects.order_by("pk")[1].document["units"] == roster.document["units"]


def test_an_army_of_mixed_packs_is_pasted_back_and_shares_its_game_s_models(client, release, tmp_path):
    shutil.copy(SAMPLE_PACK, tmp_path)
    for name in ("north", "south"):
        unit = f"entries: {{unit: [{{name: {name} guard, fields: {{gold: 10}}}}]}}"
        (tmp_path / f"{name}.yaml").write_text(f"name: {name}\nbuilds_on: border-wars\n{unit}")
        publish(open_pack(str(tmp_path / f"{name}.yaml")))
    client.post("/armies/paste/", {"text": "Game: north--south\nNorth guard\nSouth guard\nGiant", "action": "create"})
    mixed = Roster.objects.get()
    client.post("/armies/paste/", {"text": client.get(url(mixed, "export/txt/")).text, "action": "create"})
    assert {(each.release, verdict(each)) for each in Roster.objects.all()} == {(mixed.release, "legal")}
    assert Roster.objects.count() == 2
    client.post(url(mixed, "models/"), {"action": "army"})
    assert client.get("/api/v1/packs/border-wars/models/").json()["models"]["unit/giant"] == 1


def test_pasting_shows_what_was_not_understood_before_saving(client, release):
    assert "Did you mean Spearmen?" in client.post("/armies/paste/", {"text": "2 Spearmn", "pack": "border-wars"}).text
    refused = client.post("/armies/paste/", {"text": "2 Spearmn"})
    assert (refused.status_code, "Choose the game" in refused.text, "2 Spearmn" in refused.text) == (400, True, True)
    assert not Roster.objects.exists()


def test_the_play_file_stands_alone_with_its_pictures_and_holds_no_key(client, roster):
    Image.new("RGB", (400, 400), "red").save(photo := BytesIO(), "PNG")
    operations.set_picture(roster, 1, photo.getvalue(), based_on=roster.revision)
    page = client.get(url(roster, "play/file/")).text
    assert set(re.findall(r'(?:src="|href="|url\("?)(.)', page)) == {"d", "#"}
    assert 'src="data:image/jpeg' in page
    assert len(page) < 400_000
    assert not any(text in page for text in (roster.edit_key, roster.view_key, "<guard>"))


def test_the_play_view_sends_a_card_once_however_many_lines_have_it(client, roster):
    operations.edit(roster, edits.Edit("duplicate", 1), based_on=roster.revision)
    page = client.get(url(roster, "play/")).text
    assert (page.count('class="box squad"'), page.count('class="ab-holder"')) == (3, 2)


def test_only_a_live_view_link_has_a_preview(client, roster):
    address = re.search(r'og:image" content="([^"]+)"', client.get(url(roster, "", "view_key")).text)[1]
    assert Image.open(BytesIO(client.get(address).content)).size == (1200, 630)
    assert "og:image" not in client.get(url(roster)).text
    assert client.get(url(roster, "preview.png")).status_code == 404
    operations.unshare(roster)
    assert client.get(address).status_code == 404
