"""An author makes a game in whatever order it occurs to them."""

from armybuilder.printing.compose.cards import entry_card
from catalog.drafts import importing, starting
from catalog.packs.armies import check
from catalog.play.rolls import roll_army
from tests.drafts.writing import Desk, Form


def labels(desk, kind):
    return [field.label for field in desk.game.kinds[kind].fields.values()]


def menu(form, label):
    return {option.text: option.get("value") for option in form.control(label)[1:]}


def with_field(desk, kind, **field):
    desk.change(f"kind/{kind}", fields=[*desk.read(f"kind/{kind}").get("fields", ()), field])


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


def test_a_new_currency_stands_beside_the_first_and_its_limit_is_in_plain_view(fresh, writer):
    fresh.add("currency", name="lift")
    assert labels(fresh, "unit") == ["Faction", "Points", "Lift", "Max"]
    form = Form(writer, f"{fresh.url}edit/format/standard/")
    assert form.form.xpath("//button[contains(., 'limit for lift')][not(ancestor::details)]")
    form.press("Add a limit for lift").fill(Limit="8").send("save")
    assert fresh.game.formats["standard"].limits["lift"].default == 8


def test_a_renamed_kind_takes_the_links_to_it_along(fresh):
    fresh.add("faction", name="Magpies")
    fresh.add("unit", name="Boxman", fields={"Faction": "Magpies"})
    for name in ("Crew", "Gang"):
        fresh.change("kind/faction", name=name)
        assert labels(fresh, "unit") == [name, "Points", "Max"]
        assert [faction.name for faction in fresh.game.entries["unit/boxman"].factions] == ["Magpies"]


def test_a_change_offers_by_their_labels_only_the_stats_that_it_could_change(fresh, writer):
    fresh.add("kind", name="Vault", fields=[{"label": "Locks", "type": "number"}])
    fresh.add("kind", name="Gadget", role="option")
    with_field(fresh, "unit", label="Nerve", id="morale", type="number")
    form = Form(writer, f"{fresh.url}add/gadget/").press("Add a change to a stat")
    assert menu(form, "Stat") == {"Faction": "faction", "Nerve": "morale"}


def test_a_tables_results_are_made_with_it_and_figures_roll_on_it_by_a_pick_from_a_menu(fresh, writer):
    fresh.add("kind", name="Quirk")
    with_field(fresh, "faction", label="Quirks", dice="d6", to="Quirk")
    rows = {"Roll, row 1": "1-5", "Result, row 1": "Jumpy", "Result, row 6": "Lucky"}
    form = Form(writer, f"{fresh.url}add/faction/").fill(Name="Magpies", **rows).send("save")
    assert "Jumpy and Lucky are new to this pack" in form.text
    form.press("Create them")
    assert ([quirk.name for quirk in fresh.game.by_kind["quirk"]], len(fresh.game.kinds)) == (["Jumpy", "Lucky"], 3)
    fresh.add("unit", name="Boxman", fields={"faction": "Magpies"})
    form = Form(writer, f"{fresh.url}edit/rolls/")
    table = menu(form, "Each figure rolls on")["Its faction's Quirks"]
    form.fill(Name="Quirk", **{"Each figure rolls on": table}).send("save")
    assert roll_army(check(fresh.game, {"units": ["Boxman"]}), seed=1)["units"][0]["rolls"][0] in range(1, 7)


def test_new_options_that_will_lack_a_required_value_can_be_made_anyway(fresh, writer):
    fresh.add("kind", name="Fitting", role="option", fields=[{"label": "Weight", "type": "number", "required": True}])
    form = with_guns(fresh, writer, "Harpoon", "", "Ram", "").press("Create them")
    assert "Harpoon needs a value for Weight" in form.text
    form.press("Save anyway")
    assert {*fresh.game.entries} == {"unit/cutter", "fitting/harpoon", "fitting/ram"}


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
    assert form.press("Create them").response.status_code == 302, form.text
    armies = [check(fresh.game, {"units": [{"unit": "Cutter", "options": guns}]}) for guns in (["Gun (long)"], [])]
    assert (armies[0].totals["points"], [army.verdict for army in armies]) == (52, ["legal", "illegal"])
    fresh.undo()
    assert (fresh.game.entries, list(fresh.game.kinds)) == ({}, ["faction", "unit"])


def test_new_options_join_the_kind_that_the_game_has_for_them(fresh, writer):
    fresh.add("kind", name="Fitting", role="option")
    fresh.add("fitting", name="Harpoon")
    with_guns(fresh, writer, "Harpoon", "", "Ram", "").press("Create it")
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
