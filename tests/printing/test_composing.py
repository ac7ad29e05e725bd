"""Cards and sheets made from real games, read back from their PDFs."""

import re
from io import BytesIO

import pikepdf
import pytest
from PIL import Image

from armybuilder.printing.compose.cards import entry_card
from armybuilder.printing.compose.decks import carded
from armybuilder.printing.compose.layouts import lint_layouts
from armybuilder.printing.compose.orders import Order, Subject, fulfil, parts_of
from armybuilder.printing.documents import QrCode
from armybuilder.printing.errors import PrintError
from catalog.lint import lint, sound_game
from catalog.packs.armies import check
from catalog.packs.games import Game
from catalog.packs.sources import bundled_ids, bundled_pack, open_pack
from catalog.play.fighters import faction_fighters
from catalog.play.setups import setup
from tests.conftest import SAMPLE_PACK
from tests.printing.reading import squeezed, texts

PATROL = [{"unit": "Spearmen", "count": 4}, {"unit": "Archers", "count": 3}, "Knights", "Catapult"]


def bundled(pack):
    return Game(bundled_pack(pack))


def of_army(game, units, **more):
    return Subject(game, check(game, {"units": units, **more.pop("terms", {})}), **more)


def printed(subject, *parts):
    return [" ".join(page.split()) for page in texts(fulfil(subject, Order(parts)).data)]


def titles(subject, **order):
    return [card.title for card in parts_of(subject, Order(**order))]


def homebrew(tmp_path, text, base=SAMPLE_PACK):
    (tmp_path / "brew.yaml").write_text(f"name: Brew\nbuilds_on: [{base}]\n{text}")
    return Game(open_pack(str(tmp_path / "brew.yaml")))


def test_nine_figures_fill_one_page_and_a_card_per_type_makes_four(border_wars):
    (page,) = printed(of_army(border_wars, PATROL), "cards")
    assert [page.count(name) for name in ("Spearmen", "Archers", "Knights", "Catapult")] == [4, 3, 1, 1]
    assert titles(of_army(border_wars, PATROL), per="type") == ["Spearmen", "Archers", "Knights", "Catapult"]


def test_the_sheet_has_each_rule_in_use_exactly_once(border_wars):
    (page,) = printed(of_army(border_wars, PATROL), "sheet")
    assert [page.count(rule) for rule in ("May shoot over friends", "Strikes first", "wall of oak")] == [1, 1, 0]
    assert "Legal Gold 500 / 500, Units 9 / 10" in page


def test_a_printout_does_not_hide_errors_or_unknown_units(border_wars):
    subject = of_army(border_wars, [{"unit": "Giant", "count": 2}, "Spearmn"])
    sheet, cards = printed(subject, "sheet", "cards")
    assert all(words in sheet for words in ("Illegal", "Giant: 2 taken, at most 1 allowed", "Did you mean Spearmen?"))
    assert "Spearmn" in cards


def test_options_are_folded_into_the_card_and_marked(border_wars):
    subject = of_army(border_wars, [{"unit": "Spearmen", "name": "Gate guard", "options": ["Tower shield"]}])
    (card,) = parts_of(subject, Order())
    assert (card.title, card.badges[0].value, card.passages[-1].heading) == ("Gate guard", "45", "Tower shield")
    assert [(stat.label, stat.value) for stat in card.stats if stat.changed] == [("Armour", "2")]


def test_a_blank_cost_has_no_badge(tmp_path):
    patch = """currencies: [{name: fame}]
patch:
  kind/unit: {fields: [{label: Fame, currency: fame}]}
  unit/giant: {fields: {fame: 0}}"""
    game = homebrew(tmp_path, patch)
    giant, knights = (entry_card(game, game.entries[ref]) for ref in ("unit/giant", "unit/knights"))
    assert [[badge.label for badge in card.badges] for card in (giant, knights)] == [["Gold", "Fame"], ["Gold"]]


def test_a_units_dice_table_has_its_label_and_names_the_unit_once_on_the_sheet(tmp_path):
    patch = """patch:
  kind/unit: {fields: [{label: Mishap, dice: d6}]}
  unit/giant: {fields: {mishap: {1-2: Trips, 3-5: Roars, 6: Sleeps}}}"""
    sheet, card = printed(of_army(homebrew(tmp_path, patch), ["Giant"]), "sheet", "cards")
    assert re.search(r"D6 Giant: Mishap 1.2 Trips 3.5 Roars 6 Sleeps", sheet)
    assert re.search(r"D6 Mishap 1.2 Trips", card)


def test_the_sheet_names_a_unit_once_for_its_rows_and_explains_its_marks():
    units = [{"unit": "Spearmen", "options": ["Tower shield"]}, "Knights"]
    (page,) = printed(of_army(bundled("hex-skirmish-starter"), units), "sheet")
    assert "Spearmen (Tower shield) Attack 4 – – Defense 2 2 0 Knights Attack" in page
    assert page.count("Marked values are changed") == 1


def test_the_wordiest_bundled_units_each_fit_one_card():
    game = bundled("riftway")
    wordiest = sorted(game.with_role("unit"), key=lambda unit: len(str(entry_card(game, unit).passages)))[-3:]
    assert fulfil(Subject(game, entries=[unit.name for unit in wordiest]), Order()).notices == ()


def test_only_a_shared_army_has_a_qr_code(border_wars):
    def codes(url):
        (sheet,) = parts_of(of_army(border_wars, PATROL, view_url=url), Order(["sheet"]))
        return [block.url for section in sheet.sections for block in section.blocks if isinstance(block, QrCode)]

    assert (codes(""), codes("http://localhost/armies/x/")) == ([], ["http://localhost/armies/x/"])


def test_each_figure_shows_its_trait_applied_or_a_box_to_write_in():
    subject = of_army(bundled("runes-of-war"), [{"unit": "High Elf Blade Kindred", "count": 2, "rolls": [5]}])
    fleet, unrolled = parts_of(subject, Order())
    assert (fleet.strip.heading, fleet.stats[0].value, fleet.stats[0].changed) == ("Fleet-Footed", "20\xa0cm", True)
    assert (unrolled.strip.write_in, unrolled.stats[0].value) == (True, "10\xa0cm")
    assert "Trait: Fleet-Footed (Movement 20 cm)" in printed(subject, "sheet")[0]


def test_a_summoner_brings_its_cards_and_the_sheet_can_carry_the_odds():
    game = bundled("runes-of-war")
    subject = of_army(game, ["Sumarol"], enemies=faction_fighters(game, "Cadecians"))
    assert titles(subject) == ["Sumarol", *["Fire Imp"] * 3]
    assert re.search(r"You attack.*Arbest the Ranger Sumarol 67%", " ".join(printed(subject, "sheet")))


def test_a_long_rule_keeps_every_word(tmp_path):
    words = [f"rune{number}" for number in range(200)]
    patch = f"patch: {{unit/sumarol: {{fields: {{special: {' '.join(words)}}}}}}}"
    printout = fulfil(Subject(homebrew(tmp_path, patch, "runes-of-war"), entries=["Sumarol"]), Order())
    assert set(words) <= set(" ".join(texts(printout.data)).split())
    assert printout.notices[0].cards > 1


def test_parts_that_differ_each_get_a_card():
    part = {"option": "Unit 2", "options": ["Speed Enhancers"]}
    game, terms = bundled("riftway"), {"format": "standard"}
    assert len(titles(of_army(game, ["Conscripts"], terms=terms))) == 1
    cards = parts_of(of_army(game, [{"unit": "Conscripts", "options": [part]}], terms=terms), Order())
    assert [any(stat.changed for stat in card.stats) for card in cards] == [False, True]


def test_badges_and_the_panel_print_for_a_game_that_has_them(border_wars):
    pages = " ".join(printed(of_army(bundled("hex-skirmish-starter"), ["Spearmen"]), "aids")).lower()
    assert all(word in pages for word in ("ready", "moved", "6"))
    with pytest.raises(PrintError, match="nothing to print"):
        printed(of_army(border_wars, ["Giant"]), "aids")


def test_a_race_and_a_setup_print_the_right_copies():
    game = bundled("rune-age-starter")
    assert len(titles(Subject(game, faction="Daqan Lords"))) == 30
    table = setup(game, "runewars", 3, ["mercenaries"], seed=1)
    cards = titles(Subject(game, setup=table))
    assert [cards.count(entry.name) for entry in table.draws["mercenaries"].entries] == [4, 4, 4]
    sheet = squeezed(" ".join(printed(Subject(game, setup=table), "sheet")))
    assert all(squeezed(entry.name) in sheet for drawn in table.draws.values() for entry in drawn.entries)


def test_only_changed_cards_print_and_they_say_that_they_are_homebrew(tmp_path, border_wars):
    game = homebrew(tmp_path, "patch: {unit/giant: {fields: {gold: 140}}, ability/brace: {text: Stands fast.}}")
    assert titles(Subject(game, older=border_wars)) == ["Spearmen", "Giant"]
    giant, knights = (entry_card(game, game.entries[ref]) for ref in ("unit/giant", "unit/knights"))
    assert (giant.stamp, giant.homebrew, knights.stamp, knights.homebrew) == (
        "Brew (1)",
        True,
        "Border Wars (1)",
        False,
    )


def test_art_and_a_field_that_homebrew_adds_reach_the_card(tmp_path):
    Image.new("RGB", (60, 40), "teal").save(tmp_path / "imp.png")
    patch = """patch:
  kind/unit: {fields: [{label: Morale, type: number, default: 7}]}
  unit/fire-imp: {art: {file: imp.png, focus: [20, 80]}}"""
    game = homebrew(tmp_path, patch, "runes-of-war")
    card = entry_card(game, game.entries["unit/fire-imp"])
    assert (card.stats[-1].label, card.art.focus) == ("Morale", (0.2, 0.8))
    assert b"DCTDecode" in fulfil(Subject(game, entries=["Fire Imp"]), Order()).data


def test_the_army_book_has_every_unit_under_a_bookmark(border_wars):
    with pikepdf.open(BytesIO(fulfil(Subject(border_wars), Order(["sheet"])).data)) as pdf, pdf.open_outline() as marks:
        items = list(marks.root)
        for item in items:
            items += item.children
        assert {unit.name for unit in border_wars.with_role("unit")} <= {item.title for item in items}


def test_lint_names_a_field_or_icon_that_a_card_lacks(tmp_path):
    game = homebrew(tmp_path, "patch: {kind/unit: {card: {stats: [mvoe]}}, unit/giant: {icon: swrod}}")
    lint_layouts(game)
    assert sorted(problem.message.split("Did you mean ")[1] for problem in lint(game)) == ["move?", "sword?"]


@pytest.mark.parametrize("pack", bundled_ids())
def test_a_bundled_pack_lints_clean_and_each_card_says_where_it_is_from(pack):
    game = sound_game(bundled_pack(pack))
    lint_layouts(game)
    assert lint(game) == ()
    assert all(card.stamp and card.credit for card in (entry_card(game, entry) for entry in carded(game)))


@pytest.mark.parametrize("pack", ["hex-skirmish-starter", "riftway", "rune-age-starter", "runes-of-war-gold"])
def test_a_bundled_games_rules_take_a_page_or_two(pack):
    assert 1 <= fulfil(Subject(bundled(pack)), Order(["rules"])).pages <= 2
