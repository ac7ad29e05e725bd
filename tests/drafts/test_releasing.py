import pytest

from armybuilder.jobs import checkups, drafting, playtests
from armybuilder.printing.compose.layouts import lint_layouts
from armybuilder.rosters.operations import army_of
from catalog.drafts import rebasing, releasing, starting
from catalog.drafts.merging import Outdated
from catalog.drafts.trials import Refused
from catalog.library.releases import game_of
from catalog.packs.problems import BadInput
from tests.drafts.writing import Desk

TERMS = {"visibility": "public", "licence": "CC0 1.0", "credit": "The club"}


def publish(desk, **terms):
    return drafting.publish(desk.draft, desk.author, **TERMS | terms)


def test_a_release_stays_as_it_was_and_the_next_lists_its_changes(desk):
    first = publish(desk)
    desk.set("unit/archers", gold="55")
    assert releasing.outlook(desk.draft, lint_layouts).comparison.sentences() == ["Archers (unit): Gold from 50 to 55."]
    second = publish(desk)
    assert [game_of(each).entries["unit/archers"].stats["gold"] for each in (first, second)] == [50, 55]
    assert game_of(second).pack.version == "2"


def test_publishing_twice_makes_one_release(desk):
    assert publish(desk) == publish(desk)


def test_a_refused_publication_changes_nothing(desk):
    with pytest.raises(BadInput, match="licence"):
        publish(desk, licence="")
    assert desk.read("about").get("credit") is None


def test_only_what_was_looked_over_is_published(desk):
    desk.set("unit/archers", gold="55")
    with pytest.raises(Outdated):
        publish(desk, based_on=1)


def test_a_playtest_army_follows_the_draft_only_when_asked(desk):
    roster = playtests.start(desk.draft, desk.author, {"units": ["Archers"]})
    desk.set("unit/archers", gold="55")
    assert army_of(roster).totals["gold"] == 50 and playtests.is_behind(desk.draft, roster)
    playtests.bring_up_to_date(desk.draft, roster)
    assert army_of(roster).totals["gold"] == 55


def test_a_playtest_army_leads_back_to_the_draft_for_its_authors_only(desk, writer, django_user_model):
    army = f"/armies/{playtests.start(desk.draft, desk.author, {'units': ['Archers']}).edit_key}/"
    assert f'href="{desk.url}playtest/"' in writer.get(army).text
    writer.force_login(django_user_model.objects.create_user("friend"))
    assert desk.url not in writer.get(army).text


def test_an_example_that_stops_getting_its_verdict_is_reported_and_stops_a_release(desk):
    roster = playtests.start(desk.draft, desk.author, {"name": "Bows", "units": [{"unit": "Archers", "count": 3}]})
    playtests.save_example(desk.draft, desk.author, roster)
    desk.set("unit/archers", max="2")
    assert [(flaw.ref, flaw.severity) for flaw in checkups.flaws_of(desk.draft)] == [("examples", "error")]
    with pytest.raises(Refused, match="should be legal"):
        publish(desk)


def test_the_worker_finds_a_card_that_continues(author, run_worker):
    desk = Desk(starting.new_game(author, "Wordy"), author)
    ref = desk.add("unit", name="Orator", text="He goes on and on. " * 120)
    checkups.check_cards(desk.draft)
    run_worker()
    desk.draft.refresh_from_db()
    assert [(flaw.ref, flaw.severity) for flaw in checkups.flaws_of(desk.draft)] == [(ref, "warning")]


@pytest.fixture
def behind(game, author):
    """Homebrew whose base has since changed the same things."""
    game.save("examples", {})
    desk = Desk(starting.on_top_of(author, "Tweaks", [publish(game)]), author)
    desk.set("unit/archers", gold="55", max="2")
    desk.set("unit/giant", gold="140")
    desk.add("unit", name="Scouts", fields={"gold": "20"})
    game.set("unit/archers", gold="60")
    game.delete("unit/giant", force=True)
    game.add("unit", name="Scouts", fields={"gold": "25"})
    publish(game)
    return desk


def test_bases_that_bring_two_releases_of_one_game_are_refused(behind, game, author):
    with pytest.raises(BadInput, match="two different releases of Our wars"):
        starting.on_top_of(author, "Both", [publish(behind), publish(game)])


def costs(desk):
    return {
        unit.name: unit.stats["gold"] for unit in desk.game.by_kind["unit"] if unit.id in ("archers", "giant", "scouts")
    }


def test_moving_to_a_newer_base_shows_each_conflict_and_keeps_the_authors_work(behind):
    moved = rebasing.move(behind.draft, behind.author, lint_layouts, (), based_on=behind.draft.revision)
    assert {dispute.id for dispute in moved.disputes} == {"unit/archers/fields/gold", "unit/giant", "unit/scouts"}
    assert (costs(behind), moved.errors) == ({"Archers": 55, "Giant": 140, "Scouts": 20}, [])


def test_a_conflict_can_go_the_bases_way_and_the_move_can_be_undone(behind, writer):
    before = behind.game.pack.digest
    assert b"Use the base&#x27;s: 60" in writer.get(f"{behind.url}bases/").content
    theirs = dict.fromkeys(("unit/archers/fields/gold", "unit/giant", "unit/scouts"), "theirs")
    writer.post(f"{behind.url}bases/", theirs | {"revision": behind.draft.revision})
    assert costs(behind) == {"Archers": 60, "Scouts": 25}
    assert behind.game.entries["unit/archers"].stats["max"] == 2
    behind.undo()
    assert behind.game.pack.digest == before
