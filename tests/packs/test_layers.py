import shutil

import pytest

from catalog.packs.documents import stored_pack
from catalog.packs.games import Game
from catalog.packs.sources import open_pack
from tests.packs.mustering import army, said, stats, verdict


def priced(gold):
    return f"patch: {{unit/archers: {{fields: {{gold: {gold}}}}}}}"


def test_a_patch_changes_only_what_it_gives(house):
    game = house(priced(55))
    assert army(game, "Archers").totals == {"gold": 55}
    assert stats(game, "Archers")["move"] == 3


def test_a_layer_adds_entries_of_its_bases_kinds(house):
    game = house("entries: {units: [{name: Wolves, fields: {faction: Orcs, gold: 25}}]}")
    assert army(game, "Wolves").faction.name == "Orcs"


def test_a_renamed_unit_is_found_by_both_names(house):
    game = house("patch: {unit/archers: {name: Bowmen}}")
    assert [line.name for line in army(game, "Archers, Bowmen").lines] == ["Bowmen", "Bowmen"]


def test_a_removed_unit_stays_in_the_roster_and_is_named(house):
    game = house("remove: [unit/catapult]")
    assert [line.name for line in army(game, "Catapult").lines] == ["Catapult"]
    assert said(game, "Catapult") == ["Catapult has been taken out of house. Remove it, or replace it."]


def test_a_removed_option_stays_and_the_army_is_not_legal(house):
    checked = army(house("remove: [gear/tower-shield]"), "{unit: Spearmen, options: [Tower shield]}")
    assert checked.verdict == "unverified"
    assert checked.document["units"][0]["options"] == [{"option": "Tower shield"}]


def test_a_base_that_is_reached_by_many_ways_is_read_once(layer, house):
    below = "border-wars"
    for number in range(15):
        layer("", f"layer-{number}", on=f"[{below}, {below}, {below}]")
        below = f"layer-{number}"
    assert len(house("", on=below).pack.layers) == 17


def test_a_rule_is_removed_by_its_id(house):
    assert verdict(house("remove: [rule/army-size]"), "11 Raiders") == "legal"


def test_two_bases_that_disagree_are_a_conflict_until_a_patch_settles_it(layer, problems, house):
    layer(priced(55), "cheap")
    layer(priced(60), "dear")
    (problem,) = problems(layer("", on="[cheap, dear]"))
    assert problem.message.startswith('cheap and dear both change "gold" of unit/archers.')
    assert army(house(priced(58), on="[cheap, dear]"), "Archers").totals == {"gold": 58}


@pytest.mark.parametrize("other", [priced(55), "patch: {unit/archers: {fields: {move: 9}}}"])
def test_two_bases_that_agree_or_change_different_things_combine(layer, house, other):
    layer(priced(55), "first")
    layer(other, "second")
    assert army(house("", on="[first, second]"), "Archers").totals == {"gold": 55}


def test_a_patch_of_what_another_base_removes_is_reported(layer, problems):
    layer("remove: [unit/archers]", "ban")
    layer(priced(55), "cheap")
    (problem,) = problems(layer("", on="[ban, cheap]"))
    assert "another layer removes it" in problem.message


def test_a_layers_new_name_cannot_confuse_its_bases_rules(layer, house):
    layer("rules: [{at_most: 0, of: Horse}]", "afoot")
    game = house("entries: {unit: [{name: Horse, fields: {gold: 1}}]}", on="afoot")
    assert [verdict(game, units) for units in ("Horse", "Knights")] == ["legal", "illegal"]


def test_packs_may_not_build_on_each_other(layer, problems):
    layer("", "egg", on="hen")
    (problem,) = problems(layer("", "hen", on="egg"))
    assert "cycle" in problem.message
    assert "hen > egg > hen" in problem.message


def test_a_base_is_pinned_by_its_digest(layer, problems):
    digest = open_pack(layer("", "base")).digest
    pinned = layer("", on=f"[{{pack: base, digest: {digest}}}]")
    assert problems(pinned) == []
    layer(priced(55), "base")
    assert "another release" in problems(pinned)[0].message


def test_a_folder_a_zip_and_a_release_are_the_same_pack(write, tmp_path):
    write("game/units.yaml", "entries: {unit: [{name: Two}]}")
    write("game/pack.yaml", "name: Game\nkinds: [{name: Unit, role: unit}]\nentries: {unit: [{name: One}]}")
    folder = open_pack(str(tmp_path / "game"))
    zipped = open_pack(shutil.make_archive(str(tmp_path / "zipped"), "zip", tmp_path, "game"))
    stored = stored_pack(folder.canonical, (), {})
    assert folder.digest == zipped.digest == stored.digest
    assert list(Game(stored).entries) == ["unit/one", "unit/two"]
