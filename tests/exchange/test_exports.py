import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from catalog.exchange.exports import PACK_TYPES, export_pack, export_roster, file_type
from catalog.exchange.imports.applying import new_pack, revised
from catalog.exchange.imports.reading import read
from catalog.lint import sound_game
from catalog.packs.armies import check
from catalog.packs.documents import Pack
from catalog.packs.games import Game
from catalog.packs.problems import BadInput
from catalog.packs.reading import Source
from catalog.packs.rosters import parse_roster, roster_from
from catalog.packs.sources import bundled_ids, open_pack
from catalog.packs.writing import pack_zip, typed_roster, yaml_bytes
from tests.exchange.steps import SAMPLES, counts, imported, marches, planned, stats

IMPORTABLE = (".csv", ".tsv", ".xlsx", ".txt")
PACKS = [*bundled_ids(), str(SAMPLES / "marches.yaml")]


def without_units():
    pack = marches().pack
    return Game(revised(pack, {**pack.data, "entries": {**pack.data["entries"], "unit": []}}))


@pytest.mark.parametrize("extension", IMPORTABLE)
@pytest.mark.parametrize("reference", PACKS, ids=lambda reference: reference.rpartition("/")[2])
def test_export_then_import_changes_nothing(reference, extension):
    game = Game(open_pack(reference))
    for kind in (kind for kind, entries in game.by_kind.items() if entries):
        result = planned(game, export_pack(game, extension, kind), f"out{extension}")
        assert (kind, *counts(result)) == (kind, 0, 0, len(game.by_kind[kind]), 0)
        assert result.unknown + result.unread == ()


@pytest.mark.parametrize("reference", bundled_ids())
def test_a_whole_workbook_changes_nothing_in_homebrew_on_top(reference):
    game = Game(new_pack("Mine", [open_pack(reference)]))
    assert counts(planned(game, export_pack(game, ".xlsx"), "out.xlsx")) == (0, 0, len(game.entries), 0)


@pytest.mark.parametrize("extension", IMPORTABLE)
def test_an_export_holds_every_type_of_field(extension):
    after = imported(without_units(), export_pack(marches(), extension), f"out{extension}")
    assert stats(after) == stats(marches())
    assert after.entries["unit/reed-cutters"].tags == marches().entries["unit/reed-cutters"].tags


@given(st.text(st.sampled_from("=+-@'\"1a é:|,;\t\n\\*#[]>"), max_size=12), st.sampled_from(IMPORTABLE))
def test_any_text_comes_back(text, extension):
    empty = without_units()
    entries = {**empty.pack.data["entries"], "unit": [{"name": "A", "fields": {"price": "1", "lore": text.strip()}}]}
    game = Game(revised(empty.pack, {**empty.pack.data, "entries": entries}))
    lore = imported(empty, export_pack(game, extension, "unit"), f"out{extension}").entries["unit/a"].stats["lore"]
    expected = game.entries["unit/a"].stats["lore"]
    assert lore == expected or (extension == ".txt" and lore.split() == expected.split())


@pytest.mark.parametrize("extension", [".csv", ".xlsx"])
def test_a_roster_s_name_does_not_become_a_formula(border_wars, extension):
    units = [{"unit": "Spearmen", "count": 2, "options": ["Tower shield"]}, "Spearmn"]
    content = export_roster(check(border_wars, roster_from({"name": "=1+1", "units": units})), extension)
    rows = [[cell.text for cell in record.cells.values()] for record in read(border_wars, "a", content)[0].records]
    assert rows[0][:6] == ["=1+1", "Spearmen", "", "2", "Tower shield", "90"]
    assert [row[1] for row in rows[1:]] == ["Spearmn", "Total", "Verdict", "Unverified"]
    assert b"\n=" not in content or extension == ".xlsx"


def test_posts_keep_markup_out_of_names():
    game = imported(marches(), "Name,Price\n*Pike* [b],3\n")
    assert "### \\*Pike\\* \\[b\\]\n\n- **Price:** 3" in export_pack(game, ".md").decode()
    assert "[b][u]*Pike* [\u200bb][/u][/b]\n[b]Price:[/b] 3" in export_pack(game, ".bbcode").decode()


def test_an_unknown_extension_is_answered_with_the_known_ones():
    assert file_type("My.Pack.YML", PACK_TYPES).content_type == "application/yaml"
    with pytest.raises(BadInput, match=r"\.zip, \.yaml"):
        export_pack(marches(), "pack.doc")


@pytest.mark.parametrize("extension", [".yaml", ".json", ".zip"])
@pytest.mark.parametrize("reference", PACKS, ids=lambda reference: reference.rpartition("/")[2])
def test_a_pack_reads_back_with_its_digest(tmp_path, reference, extension):
    game = Game(open_pack(reference))
    (path := tmp_path / f"out{extension}").write_bytes(export_pack(game, extension))
    assert open_pack(str(path)).digest == game.pack.digest


def test_a_zip_carries_its_bases_and_their_art(tmp_path):
    Image.new("RGB", (4, 4)).save(picture := io.BytesIO(), "PNG")
    data = {"name": "Middle", "patch": {"unit/eel": {"art": "art/eel.png"}}}
    middle = Pack([(Source("middle"), data)], [marches().pack], {"art/eel.png": picture.getvalue()})
    (path := tmp_path / "top.zip").write_bytes(pack_zip(top := new_pack("Top", [middle])))
    game = sound_game(open_pack(str(path)))
    assert game.pack.digest == top.digest
    assert game.entries["unit/eel"].art.content == picture.getvalue()


@given(st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\0")) | st.sampled_from(["no", "~", "010"]))
def test_yaml_gives_back_any_text(text):
    assert parse_roster(Source("a.yaml", yaml_bytes({"notes": text}).decode())).document == {"notes": text.strip()}


@pytest.mark.parametrize("extension", [".yaml", ".json"])
@pytest.mark.parametrize("reference", bundled_ids())
def test_every_example_roster_reads_back_as_the_same_army(reference, extension):
    game = Game(open_pack(reference))
    for example in game.pack.data.get("examples", ()):
        army = check(game, example["roster"])
        again = check(game, parse_roster(Source(extension, export_roster(army, extension).decode())).document)
        assert (again.roster.forces, again.totals, again.findings) == (army.roster.forces, army.totals, army.findings)


def test_a_roster_is_written_as_a_person_would_type_it(border_wars):
    units = [{"unit": "unit/knights", "key": 7}, {"unit": "archers", "count": 1}, "Spearmn"]
    army = check(border_wars, roster_from({"units": units}))
    assert json.loads(export_roster(army, ".json")) == typed_roster(army)
    assert typed_roster(army) == {
        "pack": "border-wars",
        "release": border_wars.pack.digest,
        "format": "Standard",
        "faction": "Humans",
        "units": [{"unit": "Knights", "options": ["Lance"]}, "Archers", "Spearmn"],
    }
