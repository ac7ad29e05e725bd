from catalog.library.access import release_of
from catalog.library.releases import game_of, publish
from catalog.packs.armies import check
from tests.battlescribe import steps
from tests.battlescribe.marsh import FILES
from tests.drafts.writing import Form

HOME = "/drafts/club-night/"


def test_homebrew_for_a_battlescribe_game_is_started_patched_and_published(author, writer):
    game = publish(steps.game_of(*FILES).pack)
    writer.post("/drafts/_new/", {"how": "base", "name": "Club night", "base": game.pack.slug})
    for place, typed in (("edit/unit/chief/", {"pts": "40"}), ("add/unit/", {"Name": "Bog troll", "pts": "70"})):
        form = Form(writer, HOME + place).fill(**typed).send("save")
        assert form.response.status_code == 302, form.text
    writer.post(f"{HOME}delete/unit/crew/")
    pages = ("", "list/unit/", "table/unit/", "edit/rules/", "health/", "balance/", "playtest/", "bases/choose/")
    assert {writer.get(HOME + page).status_code for page in pages} == {200}
    writer.post(f"{HOME}publish/", {"licence": "CC0 1.0", "credit": "The club", "visibility": "private"})
    homebrew = game_of(release_of(author, "club-night"))
    before = check(game_of(game), {"units": ["Chief"]}).totals["pts"]
    assert check(homebrew, {"units": ["Chief", "Bog troll"]}).totals["pts"] == before + 10 + 70
    assert "unit/crew" not in homebrew.entries


def test_an_imported_units_faction_is_shown_by_name_and_is_not_patched_by_a_save(author, writer):
    game = publish(steps.game_of(*FILES).pack)
    (faction,) = game_of(game).entries["unit/chief"].factions
    writer.post("/drafts/_new/", {"how": "base", "name": "Club night", "base": game.pack.slug})
    form, table = (writer.get(HOME + page).text for page in ("edit/unit/chief/", "table/unit/"))
    assert f'value="{faction.ref}" checked' in form and f'value="{faction.name}"' not in form
    assert f">{faction.ref}<" not in form and faction.ref not in table
    cells = {"unit/chief:": "Chief", "unit/chief:faction": faction.name, "unit/chief:pts": "40"}
    writer.post(f"{HOME}table/unit/", {"row": "unit/chief", **cells})
    assert "Changed Chief: pts<" in writer.get(f"{HOME}history/").text
