"""An author makes a game in whatever order it occurs to them."""

from armybuilder.printing.compose.cards import entry_card
from catalog.drafts import importing, starting
from catalog.packs.armies import check
from tests.drafts.writing import Desk, Form


def labels(desk, kind):
    return [field.label for field in desk.game.kinds[kind].fields.values()]


def with_guns(desk, writer, *guns):
    form = Form(writer, f"{desk.url}add/unit/").fill(Name="Cutter", Points="40").press("Add a pick-one group")
    boxes = form.form.xpath("//input[contains(@name, '/from/')]")
    for box, text in zip(boxes, guns, strict=True):
        box.value = text
    return form.fill(Heading="Main gun").send("save")


def test_a_renamed_currency_takes_its_costs_along(fresh):
    fresh.add("unit", name="Cutter", fields={"Points": "40"})
    for name in ("ducats", "points", "crowns"):
        fresh.change("currency/points", name=name)
        assert labels(fresh, "unit") == ["Faction", name.capitalize(), "Max"]
        assert check(fresh.game, {"units": ["Cutter"]}).totals["points"] == 40


def test_a_currency_that_a_spreadsheet_proposed_can_be_renamed(author):
    desk = Desk(starting.on_top_of(author, "Racers", []), author)
    desk.import_(b"Name,Price\nSled,800")
    for name in ("teeth", "gold"):
        desk.change("currency/price", name=name)
    desk.import_(b"Name,Price\nSled,900")
    assert (labels(desk, "unit"), check(desk.game, {"units": ["Sled"]}).totals["price"]) == (["Gold"], 900)


def test_units_can_cost_a_new_currency_at_once_and_one_undo_takes_both_back(fresh):
    fresh.add("currency", name="lift")
    fresh.add("unit", name="Cutter", fields={"lift": "2"})
    assert check(fresh.game, {"units": ["Cutter"]}).totals["lift"] == 2
    fresh.undo()
    fresh.undo(2)
    assert (labels(fresh, "unit"), list(fresh.game.currencies)) == (["Faction", "Points", "Max"], ["points"])


def test_the_most_in_one_army_is_kept_to_but_is_no_stat_on_the_card(fresh):
    ref = fresh.add("unit", name="Flagship", fields={"max": "1"})
    assert check(fresh.game, {"units": ["Flagship"] * 2}).verdict == "illegal"
    assert "Max" not in repr(entry_card(fresh.game, fresh.game.entries[ref]))


def test_a_new_kind_of_option_is_offered_a_cost_that_can_be_refused(fresh, writer):
    Form(writer, f"{fresh.url}add/kind/").fill(Name="Fitting", **{"What these are": "option"}).send("save")
    form = Form(writer, f"{fresh.url}add/kind/").fill(Name="Banner", **{"What these are": "option"}).send("")
    form.send(form.control("Delete item 1").get("value")).send("save")
    assert (labels(fresh, "fitting"), labels(fresh, "banner")) == (["Points"], [])


def test_options_that_do_not_exist_yet_are_made_with_their_unit_once_the_author_agrees(fresh, writer):
    form = with_guns(fresh, writer, "Harpoon", "5", "Gun (long)", "12")
    assert "Harpoon and Gun (long) are new to this pack" in form.text and not fresh.game.entries
    assert "Choose from" not in form.text
    assert form.press("Create the options").response.status_code == 302, form.text
    armies = [check(fresh.game, {"units": [{"unit": "Cutter", "options": guns}]}) for guns in (["Gun (long)"], [])]
    assert (armies[0].totals["points"], [army.verdict for army in armies]) == (52, ["legal", "illegal"])
    fresh.undo()
    assert (fresh.game.entries, list(fresh.game.kinds)) == ({}, ["faction", "unit"])


def test_new_options_join_the_kind_that_the_game_has_for_them(fresh, writer):
    fresh.add("kind", name="Fitting", role="option")
    fresh.add("fitting", name="Harpoon")
    with_guns(fresh, writer, "Harpoon", "", "Ram", "").press("Create the option")
    assert [entry.name for entry in fresh.game.by_kind["fitting"]] == ["Harpoon", "Ram"]


def test_a_formats_draws_are_tried_out_beside_its_form(fresh, writer):
    fresh.add("kind", name="Weather")
    fresh.add("weather", name="Gale")
    form = Form(writer, f"{fresh.url}edit/format/standard/").press("Add a draw")
    assert "YAML" not in form.text
    form.fill(Name="Sky", Count="1", **{"From: add": "Weather"})
    assert "<b>Sky:</b> Gale" in form.send("").response.text


def test_pasted_cells_with_a_fault_can_be_put_right_where_they_are(fresh, writer):
    upload = importing.keep(fresh.draft, importing.PASTED, b"Name\tPoints\nCutter\t4O")
    assert "Cutter\t4O</textarea>" in writer.get(f"{fresh.url}import/{upload.pk}/").text
