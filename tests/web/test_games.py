import re
from html import unescape
from urllib.parse import parse_qs, urlsplit

import pytest
from django.core.management import call_command

from catalog.library.releases import game_of, publish
from catalog.packs.sources import bundled_ids, bundled_pack


@pytest.fixture
def bundled(db):
    return lambda pack: publish(bundled_pack(pack))


def cards(response):
    return [unescape(name) for name in re.findall(r'class="cover".*?<span class="unseen">(.*?)</span>', response.text)]


def test_the_site_is_healthy_and_its_migrations_are_complete(client, db):
    call_command("makemigrations", "--check", "--dry-run", verbosity=0)
    assert client.get("/healthz").status_code == 200


def test_the_catalogue_searches_names_and_rules_and_filters_by_field(client, release):
    assert cards(client.get("/packs/border-wars/", {"q": "VOLLEY"})) == ["Volley", "Archers", "Catapult"]
    assert cards(client.get("/packs/border-wars/", {"tag": ["type/foot", "faction/orcs"]})) == ["Raiders"]
    assert cards(client.get("/packs/border-wars/", {"kind": "ability"})) == ["Brace", "Volley"]
    assert "Nothing matches" in client.get("/packs/border-wars/", {"q": "dragon"}).text


@pytest.mark.parametrize("pack", bundled_ids())
def test_every_page_of_a_bundled_pack_opens(client, bundled, pack):
    game = game_of(bundled(pack))
    front = client.get(f"/packs/{pack}/").text
    tabs = re.findall(r'href="([^"]+)"', re.search(r'<nav class="tabs".*?</nav>', front, re.DOTALL)[0])
    entries = [f"/packs/{pack}/entries/{entries[0].ref}/" for entries in game.by_kind.values() if entries]
    assert {url: client.get(url, follow=True).status_code for url in tabs + entries} == dict.fromkeys(
        tabs + entries, 200
    )


def test_the_odds_page_works_out_one_attack_and_a_heat_map(client, bundled):
    bundled("runes-of-war")
    query = {"attacker": "High Elf Blade Kindred", "defender": "Ayzetarian Strider"}
    text = client.get("/packs/runes-of-war/odds/", query).text
    assert "58% to hit (7/12)" in text
    assert text.count("--heat:") == 9 * 9
    assert "Did you mean" in client.get("/packs/runes-of-war/odds/", {"attacker": "Sumarl"}).text


def test_a_setup_has_an_address_that_gives_it_again_and_can_keep_a_draw(client, bundled):
    bundled("rune-age-starter")
    address = client.get("/packs/rune-age-starter/setup/", {"format": "runewars", "players": 3}).url

    def races(url):
        return re.findall(r'name="keep.races" value="([^"]+)"', client.get(url).text)

    first = races(address)
    assert len(first) == 3
    assert races(address) == first
    form = {**parse_qs(urlsplit(address).query), "from": "runewars 3", "roll": 1, "keep.races": first[0]}
    assert races(client.get("/packs/rune-age-starter/setup/", form).url)[0] == first[0]


def test_an_impossible_setup_says_what_is_missing(client, bundled):
    bundled("rune-age")
    text = client.get("/packs/rune-age/setup/", {"format": "runewars", "with": "mercenaries"}, follow=True).text
    assert "cannot be drawn" in text


def test_schemas_are_served_for_editors(client):
    assert client.get("/schemas/roster-1.schema.json").json()["title"] == "Armybuilder roster, version 1"
    assert client.get("/schemas/__init__.py").status_code == 404
