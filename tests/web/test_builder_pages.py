"""What the builder and the pages around it offer, for a typed game and an imported one."""

import re

from armybuilder.rosters.models import Roster
from tests.battlescribe.steps import entry
from tests.web.test_imported import army, edit, publish

__all__ = ["army", "edit", "publish"]


def test_a_stray_query_does_not_blank_the_settings(client, release):
    address = client.post(
        "/packs/border-wars/new/",
        {"format": "standard", "name": "Ford", "faction": "faction/humans", "limit-gold": "321"},
    ).url
    page = client.get(f"{address}settings/?utm_source=chat").text
    assert ('value="Ford"' in page, 'value="321"' in page) == (True, True)


def test_a_limit_that_no_format_sets_outlasts_a_change_of_format(client, publish):
    publish()
    assert 'value="750"' in client.get("/packs/fens/new/", {"format": "patrol", "limit-pts": "750"}).text


def test_with_a_second_force_a_line_can_move_and_the_first_force_can_go(client, army, edit):
    def offered(opened):
        return set(re.findall(r"action=(transfer|remove-force)", client.get(army, {"open": opened}).text))

    edit("add", target="Chief")
    assert offered(1) | offered("army") == set()
    edit("add-force", target="patrol")
    assert (offered(1), offered("army")) == ({"transfer"}, {"remove-force"})


def test_a_setting_of_an_imported_army_is_not_a_figure_in_play(client, publish):
    publish(entry("Weather", type="upgrade"))
    text = "Game: fens\nFaction: Reavers\nBoat\nWeather"
    client.post("/armies/paste/", {"text": text, "action": "create"})
    page = client.get(f"/armies/{Roster.objects.get().edit_key}/play/").text
    assert ("<h2>Weather" in page, "Wound Boat" in page, "Wound Weather" in page) == (True, True, False)
