import io
import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from PIL import Image

from armybuilder.web.editor.forms import parts, values
from catalog.drafts import starting
from catalog.drafts.items import stored
from catalog.drafts.opening import pack_from, pieces_of
from catalog.drafts.pieces import SECTIONS
from catalog.drafts.trials import conformed
from catalog.health import health
from catalog.packs.armies import check
from catalog.packs.games import Game
from catalog.packs.sources import bundled_ids, bundled_pack
from tests.drafts.writing import SHEETS, Desk, Form


def own_refs(game):
    touched = [ref for ref, item in game.layers.items.items() if item.spot.origin.pack == game.pack.id]
    return [*SECTIONS, *touched, *game.pack.get("patch", ())]


def strays(part, value, path):
    """The keys that a form would not offer to someone who starts with nothing."""
    if part.widget == "group":
        for key, item in value.items():
            if key not in part.keys({}):
                yield (*path, key)
            yield from strays(part.child(key, value), item, (*path, key))
    elif part.widget == "list":
        for item in value:
            yield from strays(part.item(item), item, path)


@pytest.mark.parametrize("pack", bundled_ids())
def test_everything_in_a_bundled_pack_can_be_made_with_forms(author, pack):
    original = bundled_pack(pack)
    desk = Desk(starting.from_pack(author, original), author)
    game, pieces, retyped, flaws = desk.game, pieces_of(desk.draft), {}, []
    for ref in own_refs(game):
        part, value = parts.root(game, ref), desk.read(ref)
        assert list(strays(part, values.expanded(part, value), (ref,))) == []
        retyped |= stored(
            game, ref, conformed(ref, values.saved(part, values.opened(part, value), {}), flaws), pieces, flaws
        )
    remade = Game(pack_from(desk.draft, pieces | retyped))
    assert (flaws, health(remade)) == ([], ())
    assert [remade.profile(entry) for entry in remade.entries.values()] == [*map(game.profile, game.entries.values())]


@pytest.mark.parametrize("pack", ["riftway", "runes-of-war", "rune-age"])
def test_a_form_that_is_opened_up_and_saved_untouched_changes_nothing(author, writer, pack):
    desk = Desk(starting.from_pack(author, bundled_pack(pack)), author)
    unit = desk.game.with_role("unit")[0]
    for ref in (unit.ref, unit.kind.item.ref, f"format/{next(iter(desk.game.formats))}"):
        form = Form(writer, f"{desk.url}edit/{ref}/")
        for toggle in form.form.xpath("//button[@aria-expanded]/@value")[-2:]:
            form.send(toggle)
        assert form.send("save").response.status_code == 302, form.text
    assert desk.draft.steps.count() == 1


def test_a_form_with_an_error_keeps_what_was_typed(desk, writer):
    form = Form(writer, f"{desk.url}add/unit/").fill(Name="<b>Pikes</b>", Gold="4O").send("save")
    assert (form.control("Name").value, form.control("Gold").value) == ("<b>Pikes</b>", "4O")
    assert "Did you mean 40?" in form.text
    form.fill(Gold="40").send("save")
    assert desk.game.entries["unit/b-pikes-b"].stats["gold"] == 40


def test_the_card_is_previewed_without_saving(desk, writer):
    form = Form(writer, f"{desk.url}add/unit/")
    posted = {"state": "{}", "=name": "Pikes", "=fields/gold": "123", "do": "preview"}
    card = writer.post(form.url, posted).content.decode()
    assert "ab-card" in card and "Pikes" in card and "123" in card
    assert desk.draft.steps.count() == 1


def test_a_fault_is_shown_beside_the_card_while_it_is_typed(desk, writer):
    state = {"name": "Pikes", "fields": {"gold": "5"}, "rules": [{"at_most": "1", "of": "Nobody"}]}
    assert (
        "Nobody"
        in writer.post(f"{desk.url}add/unit/", {"state": json.dumps(state), "do": "preview"}).text.partition(
            "findings"
        )[2]
    )


def test_a_conflict_shows_both_values_and_a_second_save_keeps_both_authors_other_work(desk, writer):
    form = Form(writer, f"{desk.url}edit/unit/spearmen/")
    desk.set("unit/spearmen", gold="45", max="6")
    form.fill(Gold="50").send("save")
    assert (form.response.status_code, form.control("Gold").value) == (409, "50")
    assert 'made this "45"' in form.text and "The base has: 40" in form.text
    form.send("save")
    assert desk.read("unit/spearmen")["fields"].items() >= {"gold": "50", "max": "6"}.items()


@pytest.mark.parametrize(
    ("rolls", "told"), [(["1-3", "4-5"], "no row for a roll of 6"), (["1-4", "4-6"], "a roll of 4 is in both")]
)
def test_a_dice_table_names_its_gaps_and_overlaps(desk, writer, rolls, told):
    desk.add("kind", name="Weather", fields=[{"label": "Sky", "dice": "d6"}])
    form = Form(writer, f"{desk.url}add/weather/").fill(Name="Spring")
    for row, roll in enumerate(rolls, 1):
        form.fill(**{f"Roll, row {row}": roll, f"Result, row {row}": "Rain"})
    assert told in form.send("save").text


def test_a_rule_is_built_from_its_words_and_reads_as_a_sentence(desk, writer):
    form = Form(writer, f"{desk.url}edit/rules/").press("Add a share").fill(**{"of: add": "Giant"})
    assert "At most 1/3 of the gold limit on Giant." in form.send("").text
    form.send("save")
    verdicts = [check(desk.game, {"limits": {"gold": limit}, "units": ["Giant"]}).verdict for limit in ("450", "449")]
    assert verdicts == ["legal", "illegal"]


def test_renaming_a_field_or_a_choice_keeps_the_entries_values(game, writer):
    form = Form(writer, f"{game.url}edit/kind/unit/")
    form.press("Gold").fill(Label="Price").press("Type").press("Foot").fill(Name="Infantry").send("save")
    spearmen = game.game.entries["unit/spearmen"]
    assert (spearmen.kind.fields["gold"].label, spearmen.stats["gold"]) == ("Price", 40)
    assert spearmen.stats["type"] == "Infantry"


def test_a_limit_that_is_left_blank_is_one_to_agree_on(game, writer):
    Form(writer, f"{game.url}add/format/").fill(Name="Open").press("Add a limit for gold").send("save")
    assert check(game.game, {"format": "Open"}).verdict == "unverified"


def test_the_table_saves_many_in_one_step_and_only_the_cells_that_changed(desk, writer):
    cells = {"row": ["unit/spearmen", "unit/archers"], "revision": 1}
    cells |= {"unit/spearmen:": "Spearmen", "unit/spearmen:gold": "41", "unit/archers:": "Archers"}
    desk.set("unit/spearmen", max="6")
    refused = writer.post(f"{desk.url}table/unit/", cells | {"unit/archers:gold": "lots"})
    assert refused.status_code == 400 and b'value="lots"' in refused.content and b'value="41"' in refused.content
    writer.post(f"{desk.url}table/unit/", cells | {"unit/archers:gold": "51"})
    patches = {"unit/spearmen": {"fields": {"gold": "41", "max": "6"}}, "unit/archers": {"fields": {"gold": "51"}}}
    assert (desk.game.pack.data["patch"], desk.draft.revision) == (patches, 3)


def test_the_table_reads_all_its_rows_at_once(hexes, writer, django_assert_max_num_queries):
    hexes.import_((SHEETS / "hex-units.csv").read_bytes())
    with django_assert_max_num_queries(12):
        assert "Ashford Bruisers" in writer.get(f"{hexes.url}table/unit/").text


def test_art_is_cleaned_and_is_private_to_the_authors(desk, writer, django_user_model):
    exif, photo = Image.Exif(), io.BytesIO()
    exif[0x010F] = "A camera"
    Image.new("RGB", (3000, 2000), "red").save(photo, "JPEG", exif=exif)
    photo.seek(0)
    form = Form(writer, f"{desk.url}edit/unit/giant/").send("", picture=photo)
    address = form.form.xpath("//img[@alt='The whole picture']/@src")[0]
    form.form.xpath("//input[@type='range']")[0].value = "20"
    form.send("save")
    art = desk.game.entries["unit/giant"].art
    assert art.focus == (20, 50) and b"A camera" not in art.content
    assert Image.open(io.BytesIO(writer.get(address).content)).size == (1500, 1000)
    writer.force_login(django_user_model.objects.create_user("stranger"))
    assert writer.get(address).status_code == 404


def test_a_file_that_is_no_picture_is_named_and_loses_nothing(desk, writer):
    form = Form(writer, f"{desk.url}edit/unit/giant/").fill(Gold="7").send("save", picture=io.BytesIO(b"words"))
    assert "cannot be read" in form.text and form.control("Gold").value == "7"


KEYS = "name fields gold art file focus rules changes options from when not any of card limits draws reference label"
states = st.recursive(
    st.none() | st.sampled_from(["", "1", "Archers", "gold"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(KEYS.split()), inner, max_size=3),
    max_leaves=6,
)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.sampled_from(["edit/unit/giant", "add/kind", "add/format", "edit/rules", "edit/reference"]),
    st.dictionaries(st.sampled_from(KEYS.split()), states, max_size=3),
    st.sampled_from(["preview", "", '["add",["rules"]]', '["drop",["options",0]]', '["give",["when"]]', "[1"]),
)
def test_any_posted_form_gets_an_answer(desk, writer, page, state, action):
    assert writer.post(f"{desk.url}{page}/", {"state": json.dumps(state), "do": action}).status_code in (200, 400)


def test_a_field_can_be_given_its_type_before_its_label(desk, writer):
    form = Form(writer, f"{desk.url}edit/kind/unit/").press("Add a field").fill(Type="table").send("")
    assert form.control("Dice").value == "d6"
