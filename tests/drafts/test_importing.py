import json
import subprocess
import sys
from pathlib import Path

import pytest

from armybuilder.jobs import drafting
from catalog.drafts import importing, starting
from catalog.drafts.merging import Outdated
from catalog.exchange.imports.applying import new_pack, revised
from catalog.packs.problems import BadInput
from catalog.packs.writing import pack_zip
from tests.drafts.writing import SHEETS, Desk
from tests.site import environment_for

UNITS = (SHEETS / "hex-units.csv").read_bytes()


def test_an_import_is_one_step_that_can_be_undone(hexes):
    hexes.import_(UNITS)
    assert (len(hexes.game.by_kind["unit"]), hexes.draft.revision) == (60, 2)
    hexes.undo()
    assert hexes.game.by_kind["unit"] == []


def test_a_process_that_is_killed_during_an_import_leaves_the_draft_as_it_was(tmp_path):
    command = [sys.executable, "-m", "tests.drafts.interrupted"]
    environment = environment_for(tmp_path, DJANGO_SETTINGS_MODULE="armybuilder.settings")
    terms = {"env": environment, "cwd": Path(__file__).parents[2], "text": True}
    with subprocess.Popen([*command, "stall"], stdout=subprocess.PIPE, **terms) as importer:
        try:
            assert importer.stdout.readline() == "stalled\n"
        finally:
            importer.kill()
    found, retried = map(json.loads, subprocess.check_output([*command, "resume"], **terms).splitlines())
    assert found == {"units": 10, "costs": [5], "steps": [2, 2]}
    assert retried == {"units": 200, "costs": [7], "steps": [3, 3]}


def test_the_same_units_saved_another_way_change_nothing(hexes):
    hexes.import_(UNITS)
    hexes.import_((SHEETS / "hex-units-european-excel.csv").read_bytes())
    assert hexes.draft.revision == 2


def test_a_file_with_faults_saves_nothing(hexes):
    with pytest.raises(BadInput) as refusal:
        hexes.import_((SHEETS / "hex-units-with-faults.csv").read_bytes())
    assert (len(refusal.value.problems), hexes.draft.revision) == (4, 1)


def test_nothing_is_removed_or_kept_without_asking(hexes):
    hexes.import_(b"Name,Gold\nScouts,5\nGuards,9\n")
    with pytest.raises(BadInput, match="keep or remove"):
        hexes.import_(b"Name,Gold\nScouts,5\n")
    hexes.import_(b"Name,Gold\nScouts,5\n", remove=True)
    assert [unit.name for unit in hexes.game.by_kind["unit"]] == ["Scouts"]


def test_a_mapping_is_remembered(hexes):
    hexes.import_(b"Name,Gold,Zip\nScouts,5,3\n", mapping={"Zip": "Travel Range"})
    hexes.import_(b"Name,Gold,ZIP\nScouts,5,4\n")
    assert hexes.game.entries["unit/scouts"].stats["travel_range"] == 4


def test_what_is_applied_is_what_was_chosen_and_not_what_was_last_previewed(hexes):
    sheet = b"Name,Gold,Zip\nScouts,5,3\n"
    upload = importing.keep(hexes.draft, "units.csv", sheet)
    importing.preview(hexes.draft, upload, importing.Choices(mapping={"Zip": "ignore"}))
    hexes.import_(sheet, mapping={"Zip": "Travel Range"})
    assert hexes.game.entries["unit/scouts"].stats["travel_range"] == 3


def test_a_preview_that_another_author_has_overtaken_is_not_applied(hexes):
    upload = importing.keep(hexes.draft, "units.csv", UNITS)
    hexes.add("unit", name="Scouts", fields={"gold": "5"})
    with pytest.raises(Outdated):
        importing.carry_out(hexes.draft, hexes.author, upload, importing.Choices(), based_on=1, remove_missing=True)


def test_a_pasted_spreadsheet_alone_becomes_a_game(writer, author):
    pasted = {"how": "sheet", "name": "Bare", "text": "Name\tPoints\tMove\r\nScouts\t12,5\t6\r\n"}
    preview = writer.post("/drafts/_new/", pasted).url
    writer.post(preview, {"revision": 1})
    assert writer.post("/drafts/bare/playtest/", {"format": "standard"}).url.startswith("/armies/")
    assert b"12.5" in writer.get("/drafts/bare/edit/unit/scouts/").content


def test_a_zip_loads_as_the_same_pack_with_a_base_that_this_site_lacks(author, border_wars):
    pack = new_pack("Club night", [border_wars.pack])
    pack = revised(pack, pack.data | {"remove": ["unit/giant"]})
    desk = Desk(drafting.start_from_file(author, "club.zip", pack_zip(pack)), author)
    assert desk.game.pack.digest == pack.digest


def test_a_discarded_draft_frees_its_id(hexes, author):
    starting.discard(hexes.draft)
    assert starting.new_game(author, "Ashford").pack.slug == "ashford"
