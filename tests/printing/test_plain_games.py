"""A game whose author has laid out nothing, and written no rules text."""

import pytest

from armybuilder.printing.compose.cards import entry_card
from armybuilder.printing.compose.orders import Order, Subject, fulfil
from catalog.lint import sound_game
from catalog.packs.armies import check
from catalog.packs.cards import changed_cards
from catalog.packs.sources import open_pack
from tests.printing.reading import texts

HEIST = """
name: Heist
kinds:
  - {name: Gear, role: option}
  - {name: Crook, role: unit, fields: [{label: Move, type: number}, {label: Sneak}, {label: Motto}]}
entries:
  gear: [{name: Soft shoes, changes: [{field: move, add: 1}]}]
  crook:
    - {name: Cat, fields: {move: 5, sneak: 4+, motto: Never *twice*}, options: [Soft shoes]}
    - {name: Muscle, fields: {move: 4, sneak: D6}}
"""


@pytest.fixture
def heist(tmp_path):
    def heist(text=HEIST):
        (tmp_path / "heist.yaml").write_text(text)
        return sound_game(open_pack(str(tmp_path / "heist.yaml")))

    return heist


def test_short_text_is_a_stat_and_an_option_says_what_it_changes(heist):
    game = heist()
    card = entry_card(game, game.entries["crook/cat"])
    assert [(stat.label, stat.value) for stat in card.stats] == [("Move", "5"), ("Sneak", "4+")]
    assert entry_card(game, game.entries["gear/soft-shoes"]).passages[0].text == "Add 1 to move."


def test_the_sheet_leaves_out_no_field(heist):
    army = check(game := heist(), {"units": [{"unit": "Cat", "options": ["Soft shoes"]}]})
    (page,) = texts(fulfil(Subject(game, army), Order(["sheet"])).data)
    assert [words for words in ("4+", "Motto: Never *twice*", "Add 1 to move.") if words not in page] == []


@pytest.mark.parametrize(("old", "new", "card"), [("D6", "Hardly ever", "Cat"), ("add: 1", "add: 2", "Soft shoes")])
def test_a_card_is_printed_again_when_either_changes(heist, old, new, card):
    assert card in [entry.name for entry in changed_cards(heist(), heist(HEIST.replace(old, new)))]
