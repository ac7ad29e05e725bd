import json
from pathlib import Path

import pytest

from tests.battlescribe.marsh import FILES, checked, reavers, save, zipped
from tests.battlescribe.steps import catalogue, entry, file_name, limit, link, named, system, unit, xml
from tests.exchange.test_commands import run

pytestmark = pytest.mark.usefixtures("folder")
CHIEF = "units: [{unit: Chief, options: [Axe]}]"
PLAIN = {file_name(file): xml(file) for file in FILES}
ZIPPED = {f"{name}z": zipped({name: content}) for name, content in PLAIN.items()}
JSON = {f"{file_name(file)}.json": json.dumps(file).encode() for file in FILES}


def repository(files):
    return {"fens-main/README.md": b"# Fens", **{f"fens-main/{name}": content for name, content in files.items()}}


@pytest.mark.parametrize("files", [PLAIN, ZIPPED, JSON], ids=["plain", "zipped", "json"])
@pytest.mark.parametrize("source", ["given", "given.bsr", "given.zip"])
def test_every_form_of_the_data_gives_the_same_game(files, source):
    Path("given").mkdir()
    for name, content in files.items():
        Path("given", name).write_bytes(content)
    Path("given.bsr").write_bytes(zipped({"index.xml": b"<dataIndex/>", **files}))
    Path("given.zip").write_bytes(zipped(repository(files)))
    assert "factions 2, formats 2, units 3" in run(f"import {source} -o fens.yaml").output
    assert checked(CHIEF, source)["totals"] == checked(CHIEF, "fens.yaml")["totals"] == {"pts": "32.5"}


LOOP = catalogue(
    entryLinks=[link("hen")],
    sharedSelectionEntries=[entry("Hen", entryLinks=[link("egg")]), entry("Egg", entryLinks=[link("hen")])],
)
CONFLICT = PLAIN["reavers.cat"].replace(b"<rules>", b"\n<<<<<<< HEAD\n<rules>\n=======\n<rules>\n>>>>>>> theirs\n")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("fens.gst", xml(system(battleScribeVersion="1.15")), "version 1.15"),
        ("reavers.cat", xml(catalogue(catalogueLinks=[link("lost", name="Relics")])), '"Relics", which is missing'),
        ("reavers.cat", CONFLICT, "unfinished merge"),
        ("reavers.cat", xml(LOOP), "cycle: Hen > Egg > Hen"),
        ("reavers.cat", xml(catalogue(entryLinks=[link("to-a", id="to-a", name="Knot")])), "cycle: Knot"),
    ],
    ids=["old", "missing", "conflict", "cycle", "self-link"],
)
def test_data_that_cannot_be_used_is_refused_with_its_file_and_the_cause(name, content, cause):
    Path("data", name).write_bytes(content)
    (problem,) = json.loads(run("import data -o fens.yaml --json", 2).stdout)["problems"]
    assert problem["file"].endswith(name)
    assert cause in problem["message"]
    assert not Path("fens.yaml").exists()


@pytest.mark.parametrize("base", ["fens.yaml", "fens"])
def test_homebrew_patches_a_price_removes_a_unit_and_adds_a_rule(base):
    run("import data -o fens.yaml")
    Path("club.yaml").write_text(
        f"name: Club night\nbuilds_on: {base}\npatch: {{unit/chief: {{fields: {{pts: 40}}}}}}\n"
        "remove: [unit/crew]\nrules: [{at_most: 1, of: Leader}]\n"
        "entries: {unit: [{name: Bog troll, tags: [Leader], fields: {pts: 70}}]}"
    )
    run("lint club.yaml")
    run("export club.yaml -o club.zip")
    for pack in ("club.yaml", "club.zip"):
        assert checked(CHIEF, pack)["totals"] == {"pts": "42.5"}
        assert checked("faction: Reavers\nunits: [Crew]", pack, 1)["verdict"] == "unverified"
        for units in ("Chief, Chief", "Chief, Bog troll"):
            (finding,) = checked(f"units: [{units}]", pack, 1)["findings"]
            assert "2 taken, at most 1 allowed" in finding["message"]


def test_a_homebrew_unit_fills_the_slots_of_its_categories():
    slot = link("leader", constraints=[limit("min", 1), limit("max", 1)])
    save(Path("data"), system(forceEntries=[named("Warband", categoryLinks=[slot])]))
    run("import data -o fens.yaml")
    Path("club.yaml").write_text("name: Club\nbuilds_on: fens\nentries: {unit: [{name: Troll, tags: leader}]}")
    assert checked("faction: Reavers\nunits: [Troll]", "club.yaml")["verdict"] == "legal"
    assert checked("units: [Troll, Chief]", "club.yaml", 1)["verdict"] == "illegal"


def test_homebrew_names_a_unit_whose_id_is_opaque():
    save(Path("data"), reavers(30, unit("Old Seer", 9, id="1a2b-3c4d")))
    run("import data -o fens.yaml")
    Path("club.yaml").write_text("name: Club\nbuilds_on: fens\npatch: {unit/Old Seer: {fields: {pts: 0}}}")
    assert checked("units: [Old Seer, Chief]", "club.yaml")["totals"] == {"pts": "31"}


def test_diff_lists_what_changed_between_two_imports():
    run("import data -o old.yaml")
    save(Path("data"), reavers(35, unit("Seer", 9)))
    run("import data -o new.yaml")
    lines = run("diff old.yaml new.yaml").output
    assert "Chief (unit): pts from 31 to 36." in lines
    assert "Added unit: Seer." in lines
    assert "Warden" not in lines


def test_diff_notices_a_change_that_is_only_in_an_option():
    run("import data -o old.yaml")
    Path("data/armoury.cat").write_bytes(PLAIN["armoury.cat"].replace(b'"2.5"', b'"3"'))
    assert "armoury.cat" in run("diff old.yaml data").output.lower()


@pytest.mark.parametrize("name", ["fens.zip", "fens.json"])
def test_an_exported_game_loads_again(name):
    run(f"export data -o {name}")
    run(f"lint {name}")
    assert checked(CHIEF, name) == checked(CHIEF)
