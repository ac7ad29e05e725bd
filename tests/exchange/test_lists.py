import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from catalog.exchange.lists.reading import LONGEST_LIST, named_game, open_list, parse_list, read_list
from catalog.exchange.lists.writing import STYLES, style_named, write_list
from catalog.packs.armies import check, report
from catalog.packs.games import Game
from catalog.packs.problems import BadInput
from catalog.packs.reading import Source
from catalog.packs.rosters import roster_from
from catalog.packs.sources import bundled_ids, bundled_pack, open_pack
from tests.conftest import SAMPLE_PACK

GAME = Game(open_pack(str(SAMPLE_PACK)))
every_style = pytest.mark.parametrize("style", STYLES, ids=lambda style: style.id)
MARKS = [
    *"\\\"'*_`~#>-+=:,.()[]{}<>&@|“”•–\n\r\t x×1é弓\u00a0\u200b\u202e\u2028🙂",
    "[b]",
    "[/list]",
    "**",
    "__",
    "Game:",
]
hostile = st.lists(
    st.sampled_from([*MARKS, "Giant", "\\u0041", "(5 gold)", "```", "12. "]), min_size=1, max_size=8
).map("".join)
named = hostile.filter(str.strip)


def essence(army):
    """What a roster says, without the ways in which it can say the same thing."""

    def choice(given, key):
        given = {key: given} if isinstance(given, str) else given
        options = [choice(option, "option") for option in given.get("options", ())]
        return given[key], given.get("count", 1), given.get("name"), given.get("rolls"), options

    document = army.document
    settings = [document.get(key) or None for key in ("format", "faction", "with", "seed", "notes", "limits")]
    options = [choice(option, "option") for option in document.get("options", ())]
    return army.name, army.verdict, settings, options, [choice(unit, "unit") for unit in document["units"]]


def assert_comes_back(game, roster, style):
    army = check(game, roster_from(roster))
    text = write_list(army, style)
    assert essence(check(game, read_list(game, text))) == essence(army), text


def read(game, text):
    army = check(game, read_list(game, text))
    return [
        (line.count, line.name, *(child.definition.name for child in (line.placed.children if line.placed else ())))
        for line in army.lines
    ]


@pytest.mark.parametrize("pack", bundled_ids())
def test_every_bundled_example_comes_back_in_every_style(pack):
    game = Game(bundled_pack(pack))
    for example in game.pack.data["examples"]:
        for style in STYLES:
            assert_comes_back(game, example["roster"], style)


@every_style
def test_settings_rolls_declined_defaults_and_unknown_choices_come_back(border_wars, style):
    units = [
        {"unit": "Knights", "name": "The Lances", "options": [{"option": "Lance", "count": 0}]},
        {"unit": "Catapult", "count": 2, "rolls": [None, 4], "options": [{"option": "Fire pot", "count": 3}, "Ram"]},
        {"unit": "Spearmn", "count": 3, "options": ["Archers", {"option": "Tower shield", "options": ["Spike"]}]},
    ]
    settings = {"limits": {"gold": "612.5"}, "with": ["Winter"], "seed": 7, "notes": "Hold the ford.\n\n  Then run."}
    assert_comes_back(border_wars, {**settings, "units": units}, style)


@every_style
@given(name=named, own=named, notes=named, unknown=hostile)
def test_any_characters_come_back(style, name, own, notes, unknown):
    units = [{"unit": "Giant", "name": own}, {"unit": f"Q{unknown}", "options": [f"Q{own}"]}]
    assert_comes_back(GAME, {"name": name, "notes": notes, "units": units}, style)


@every_style
def test_a_game_s_own_awkward_names_come_back(tmp_path, style):
    names = ["Wolf", "Wolf x2", "2x Wolf", "Wolf (5 gold)", 'The "Big" [b]One', "Total: War", "- Dash", "Rolls: 1"]
    entries = [{"id": f"u{at}", "name": name} for at, name in enumerate([*names, "Wolf"])]
    pack = {
        "name": "Odd (names)",
        "currencies": [{"name": "gold"}],
        "kinds": [
            {"name": "Gear", "role": "option"},
            {"name": "Unit", "role": "unit", "options": ["gear"], "fields": [{"label": "Gold", "type": "cost"}]},
        ],
        "entries": {"gear": entries, "unit": [entry | {"fields": {"gold": 5}} for entry in entries]},
    }
    (tmp_path / "odd.yaml").write_text(yaml.safe_dump(pack))
    game = Game(open_pack(str(tmp_path / "odd.yaml")))
    gear = [entry.ref for entry in game.with_role("option")]
    assert_comes_back(game, {"units": [{"unit": unit.ref, "options": gear} for unit in game.with_role("unit")]}, style)


def test_a_name_is_never_markup(border_wars):
    name = "<b>*[url=x]y[/url]* [a](b) @everyone"
    army = check(border_wars, {"name": name, "units": [{"unit": "Giant", "name": name}]})
    markdown = write_list(army, style_named("markdown"))
    assert "@everyone" not in markdown
    assert not any(tag in MarkdownIt().render(markdown) for tag in ("<b>", "<em>", "<a"))
    assert "[url" not in write_list(army, style_named("bbcode"))


@pytest.mark.parametrize(
    "line",
    [
        *("3x Spearmen", "3 x spearmen", "3× Spearmen", "3 Spearmen", "3xSpearmen", "x3 Spearman", "Spearmen x3"),
        *("Spearmen ×3", "Spearmen (x3)", "Spearmen 3x", "Spearmen: x3", "- 3x Spearmen", "1. 3x Spearmen"),
        *("• **3x Spearmen**", "3x Spearmen (120)", "3x Spearmen [120 pts]", "Spearmen x3 - 120 gold"),
        *("\ufeff3x\u00a0Spearmen\r\n", "```\n3x Spearmen\n```", "> 3x Spearmen,", "[list][*]3x Spearmen[/list]"),
    ],
)
def test_a_count_can_be_typed_in_many_ways(border_wars, line):
    assert read(border_wars, line) == [(3, "Spearmen")]


@pytest.mark.parametrize(
    "text",
    [
        *("2x Spearmen with Tower shield", "2x Spearmen (Tower shield)", "2x Spearmen: tower shield"),
        *("2x Spearmen + Tower shield", "Spearmen (Tower shield) x2", "Spearmen x2 w/ Tower shield"),
        *("2x Spearmen\n\tTower shield", "2x Spearmen\n- Tower shield", "2x Spearmen\nTower shield"),
        *("2x Spearmen, Tower shield", "2x Spearmen with Tower shields"),
    ],
)
def test_options_can_be_typed_in_many_ways(border_wars, text):
    assert read(border_wars, text) == [(2, "Spearmen", "Tower shield")]


def test_a_typed_list_may_have_a_title_a_faction_a_limit_headings_and_a_total(border_wars):
    text = "Ford guard\n\nHumans\n1,000 pts\n\nFoot:\n  2x Archers, 1 Spearmen\n## Monsters\nGiant\n---\nTotal: 5"
    army = check(border_wars, read_list(border_wars, text))
    assert (army.name, army.faction.name, army.verdict) == ("Ford guard", "Humans", "legal")
    assert [(meter.amount, meter.limit) for meter in army.meters] == [(290, 1000), (4, 10)]


def test_a_forum_that_drops_indents_loses_nothing():
    game = Game(bundled_pack("riftway"))
    army = check(game, roster_from(game.pack.data["examples"][0]["roster"]))
    flat = "\n".join(line.strip() for line in write_list(army, STYLES[0]).splitlines())
    assert essence(check(game, read_list(game, flat))) == essence(army)


def test_a_line_that_is_not_understood_is_kept_with_a_suggestion_and_its_number(border_wars):
    file = parse_list(border_wars, Source("list.txt", "Giant\n\n4x Spearmn (160 gold)"))
    result = report(check(border_wars, file.document), file.source)
    [finding] = result["findings"]
    assert (result["verdict"], finding["where"][0]["line"]) == ("unverified", 3)
    assert "Did you mean Spearmen?" in finding["message"]


@pytest.mark.parametrize(
    "text",
    [
        *("Spearmn\n\nGiant", "Dragon\nGiant", "Archers (3)", "0x Archers", "5000x Archers", "Archers with wings"),
        *("-2 Archers", "Archers x-2", "2.5x Archers", "Giant\nFaction: Humans\nFaction: Orcs", "Giant\nLimit: lots"),
    ],
)
def test_nothing_doubtful_is_dropped_or_guessed(border_wars, text):
    assert check(border_wars, read_list(border_wars, text)).verdict == "unverified"


@pytest.mark.parametrize(
    ("text", "reason"),
    [(" \n", "empty"), ("x" * (LONGEST_LIST + 1), "may have"), ("Giant\n" * 1001, "1,000 units"), ("\0", "not a text")],
    ids=["empty", "long", "many", "binary"],
)
def test_what_cannot_be_a_list_is_refused(border_wars, text, reason):
    with pytest.raises(BadInput, match=reason):
        read_list(border_wars, text)


@given(st.lists(hostile | st.sampled_from(["Limit: ", "Rolls: ", "Army options:", "\n  ", "Knights"])).map("".join))
def test_any_text_gives_a_verdict_or_a_refusal(text):
    try:
        assert check(GAME, read_list(GAME, text)).verdict
    except BadInput as error:
        assert error.problems


def test_a_list_names_its_game_and_release(border_wars, tmp_path):
    text = write_list(check(border_wars, {"units": ["Giant"]}), STYLES[2])
    assert named_game(Source("", text)) == ("border-wars", border_wars.pack.digest[:8])
    (path := tmp_path / "list.txt").write_text("Giant")
    assert open_list(path, "wars.yaml", lambda named, beside: border_wars).document["pack"] == "wars.yaml"
    with pytest.raises(BadInput, match="--pack"):
        open_list(path, None, lambda named, beside: border_wars)


def test_forces_that_the_game_cannot_have_are_not_dropped_from_a_list_in_silence(border_wars):
    with pytest.raises(BadInput, match="has only one force"):
        write_list(check(border_wars, {"units": ["Giant"], "forces": [{"units": ["Giant"]}]}), STYLES[0])
