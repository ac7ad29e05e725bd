import pytest

from catalog.packs.armies import check
from catalog.packs.problems import BadInput
from catalog.play.aids import Aids, aids, lint, wound_boxes
from catalog.play.figures import figures
from tests.play.games import DUST_PATROL, army, complaints, dust_patrol_with


def test_badges_count_down_for_every_figure_and_summons():
    (badges,) = aids(army("hex-skirmish-starter", {"unit": "Archers", "count": 2}, "Beast Caller")).badges
    assert badges.counts == ((5, 1), (4, 3), (3, 5), (2, 5), (1, 5))


def test_badges_can_show_only_the_value_itself_after_changes():
    found = aids(army(DUST_PATROL, {"unit": "Scout", "count": 2, "rolls": [2]}, "Fire team"))
    assert (found.badges[0].title, found.badges[0].counts) == ("Pace badges", ((6, 1), (4, 2), (2, 1)))
    assert [zone.name for zone in found.panels[0].zones] == ["Waiting", "Pinned"]


def test_an_empty_army_has_its_panel_and_no_badges():
    found = aids(army("hex-skirmish-starter"))
    assert (found.badges, [panel.slots for panel in found.panels]) == ((), [10])


def test_each_part_has_its_own_wound_boxes():
    patrol = army(DUST_PATROL, "Scout", "Fire team")
    assert [wound_boxes(patrol.game, figure) for figure in figures(patrol)] == [(2,), (3, 3)]


def test_a_game_without_sheets_has_no_aids(border_wars):
    knights = check(border_wars, {"units": ["Knights"]})
    assert (aids(knights), wound_boxes(border_wars, figures(knights)[0])) == (Aids(), ())


def test_absurdly_many_badges_are_refused():
    with pytest.raises(BadInput, match="needs 6,000, and the most is 2,000"):
        aids(army("hex-skirmish-starter", {"unit": "Grunts", "count": 1000}))


def test_lint_finds_every_faulty_field(tmp_path):
    variant = dust_patrol_with(tmp_path, sheets={"wounds": "gritt", "badges": [{"field": "robot"}]})
    assert complaints(lint, variant) == [
        'There is no field "gritt". Did you mean grit?',
        "Robot is a flag field. Name a number field.",
    ]
