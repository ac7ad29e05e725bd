"""Cards and sheets of an army whose game is BattleScribe data."""

import pytest

from armybuilder.printing.compose.orders import Order, Subject, fulfil, parts_of
from armybuilder.printing.settings import PrintSettings
from catalog.exchange.battlescribe.gathering import from_paths
from catalog.exchange.battlescribe.importing import import_game
from catalog.packs.armies import check
from catalog.packs.games import Game
from tests.printing.reading import texts


def profile(name, type, cell, value, more=""):
    cells = f'<characteristics><characteristic name="{cell}" typeId="{cell}">{value}</characteristic></characteristics>'
    return f'<profiles><profile id="p-{name}" name="{name}" typeName="{type}">{cells}{more}</profile></profiles>'


def rule(name, text):
    return f'<rules><rule id="r-{name}" name="{name}"><description>{text}</description></rule></rules>'


def entry(name, inside="", type="upgrade"):
    return f'<selectionEntry id="{name}" name="{name}" type="{type}">{inside}</selectionEntry>'


SHARPER = """<modifiers><modifier type="increment" field="Hit" value="1"><conditions>
<condition type="atLeast" value="1" field="selections" scope="Patrol" childId="Whetstone"/>
</conditions></modifier></modifiers>"""
OPTIONS = [
    entry("Guard", profile("Guard", "Model", "Move", 5), "model"),
    entry("Hound", profile("Hound", "Model", "Move", 9), "model"),
    entry("Axe", profile("Axe", "Weapon", "Hit", 3, SHARPER) + rule("Cleave", "Hits twice.")),
    entry("Bow", profile("Bow", "Weapon", "Hit", 2) + rule("Volley", "Shoots over walls.")),
    entry("Whetstone"),
    entry("Saga", profile("Long tale", "Ability", "Text", "It goes on and on. " * 60)),
    entry("Creed", rule("Long creed", "It is said again. " * 60)),
]
SKIRMISH = entry("Skirmish", rule("Small table", "Play on half."))
SYSTEM = f"""<gameSystem id="s" name="Marches 2" revision="7" battleScribeVersion="2.03">
<costTypes><costType id="pts" name="pts"/></costTypes>
<forceEntries><forceEntry id="host" name="Host">{rule("Muster", "Deploys first.")}</forceEntry>
<forceEntry id="allies" name="Allies"/></forceEntries>
<selectionEntries>
{entry("Patrol", f"<selectionEntries>{''.join(OPTIONS)}</selectionEntries>", "unit")}
{entry("Battle size", f"<selectionEntries>{SKIRMISH}</selectionEntries>")}
</selectionEntries>
</gameSystem>"""


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    path = tmp_path_factory.mktemp("marches") / "marches.gst"
    path.write_text(SYSTEM)
    return Game(import_game(from_paths([path])))


def patrol(game, *options, **more):
    return Subject(game, check(game, {"units": [{"unit": "Patrol", "options": list(options)}], **more}))


def cells(card):
    return {(t.title, row.label): (row.cells[0].text, row.cells[0].changed) for t in card.tables for row in t.rows}


def test_a_card_has_the_profiles_rules_and_names_of_what_was_chosen_and_no_others(game):
    (card,) = parts_of(patrol(game, {"option": "Guard", "count": 3}, "Hound", "Axe"), Order())
    assert cells(card) == {
        ("Model", "Guard"): ("5", False),
        ("Model", "Hound"): ("9", False),
        ("Weapon", "Axe"): ("3", False),
    }
    assert [passage.heading for passage in card.passages] == ["Cleave", "Options"]
    assert card.passages[1].text.replace("\\", "") == "3 × Guard, Hound, Axe"
    assert (card.stamp, card.badges) == ("Marches 2 (7)", ())


def test_long_rules_and_the_armys_settings_are_printed_once_on_a_last_card(game):
    units = [{"unit": "Patrol", "options": [model, "Creed"]} for model in ("Guard", "Hound")]
    army = check(game, {"units": [{"unit": "Battle size", "options": ["Skirmish"]}, *units]})
    *patrols, last = parts_of(Subject(game, army), Order())
    assert [(card.title, card.passages[-1].text) for card in patrols] == [("Patrol", "Long creed")] * 2
    assert [passage.heading for passage in last.passages] == ["Battle size", "Long creed", "Small table"]
    assert (last.passages[0].text, last.passages[1].text.count("said again")) == ("Skirmish", 60)


def test_two_profiles_of_one_name_say_whose_they_are(game):
    units = [
        {"unit": "Patrol", "options": ["Axe", "Bow"]},
        {"unit": "Patrol", "name": "Elite", "options": ["Axe", "Whetstone"]},
    ]
    (sheet,) = parts_of(Subject(game, check(game, {"units": units})), Order(["sheet"]))
    (weapons,) = next(section.blocks for section in sheet.sections if section.title == "Profiles")
    assert [row.label for row in weapons.rows] == ["Axe (Patrol)", "Bow", "Axe (Elite)"]


def test_only_a_cell_that_a_modifier_changed_is_marked(game):
    (card,) = parts_of(patrol(game, "Axe", "Bow", "Whetstone"), Order())
    assert cells(card) == {("Weapon", "Axe"): ("4", True), ("Weapon", "Bow"): ("2", False)}


def test_the_sheet_shows_each_force_and_each_rule_in_use_once(game):
    allies = {"format": "Allies", "units": [{"unit": "Patrol", "options": ["Axe", "Hound"]}]}
    (sheet,) = parts_of(patrol(game, "Axe", forces=[allies]), Order(["sheet"]))
    sections = {section.title: section.blocks for section in sheet.sections}
    assert [sections[force][0].rows[0].options for force in ("Host", "Allies")] == [("Axe",), ("Axe", "Hound")]
    assert [rule.heading for rule in sections["Rules in use"][0].entries] == ["Cleave", "Muster"]


@pytest.mark.parametrize(
    ("option", "any_size", "size"), [("Saga", True, "tarot"), ("Saga", False, "poker"), ("Bow", True, "poker")]
)
def test_long_cards_are_larger_unless_a_size_is_asked_for(game, option, any_size, size):
    subject = patrol(game, "Guard", option)
    asked = fulfil(subject, Order(settings=PrintSettings(card=size)))
    assert texts(fulfil(subject, Order(any_size=any_size)).data) == texts(asked.data)
