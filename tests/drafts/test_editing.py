import gc
import weakref

import pytest
from hypothesis import given
from hypothesis import strategies as st

from catalog.drafts import editing, starting
from catalog.drafts.merging import Conflict, merged
from catalog.drafts.opening import LARGEST_OUTLINED
from catalog.drafts.trials import Refused
from catalog.lint import lint
from catalog.packs.armies import check
from catalog.packs.documents import Pack
from catalog.packs.problems import BadInput
from catalog.packs.reading import Source
from catalog.packs.sources import bundled_ids, bundled_pack
from catalog.packs.words import slug
from tests.drafts.writing import Desk

SPEARMEN = "unit/spearmen"


@pytest.mark.parametrize("pack", bundled_ids())
def test_a_pack_cut_into_rows_is_still_the_same_pack(author, pack):
    original = bundled_pack(pack)
    desk = Desk(starting.from_pack(author, original), author)
    entries = {slug(kind): listed for kind, listed in original.data["entries"].items()}
    assert desk.game.pack.data | {"id": pack} == original.data | {"entries": entries}


def test_what_the_editor_has_no_form_for_is_carried_along(author):
    made = {"name": "Made", "made_by_a_program": {"rows": [1, 2]}, "kinds": [{"name": "Unit", "role": "unit"}]}
    desk = Desk(starting.from_pack(author, Pack([(Source("made"), made)])), author)
    desk.import_(b"Name\nScouts\n")
    desk.change("about", name="Remade")
    assert desk.game.pack.data["made_by_a_program"] == {"rows": [1, 2]}


def test_a_new_game_can_be_played_as_soon_as_it_has_a_unit(author):
    desk = Desk(starting.new_game(author, "Mine"), author)
    desk.add("unit", name="Scouts", fields={"points": "260"})
    assert [check(desk.game, {"units": ["Scouts"] * count}).verdict for count in (1, 2)] == ["legal", "illegal"]


def test_an_inherited_entry_keeps_only_what_differs_and_nothing_once_it_is_put_back(desk):
    desk.set(SPEARMEN, gold="45")
    assert desk.game.pack.data["patch"] == {SPEARMEN: {"fields": {"gold": "45"}}}
    desk.set(SPEARMEN, gold="40")
    assert "patch" not in desk.game.pack.data


def test_an_inherited_value_can_be_cleared(desk):
    value = desk.read(SPEARMEN)
    del value["fields"]["max"], value["options"]
    desk.save(SPEARMEN, value)
    assert check(desk.game, {"units": [{"unit": "Spearmen", "count": 9}]}).verdict == "legal"
    assert desk.game.compiler.definition(SPEARMEN).children == ()


def test_an_inherited_entry_can_be_removed_and_restored(desk):
    desk.delete("unit/giant", force=True)
    assert "unit/giant" not in desk.game.entries
    editing.restore(desk.draft, desk.author, "unit/giant")
    assert "unit/giant" in desk.game.entries


def test_a_faulty_value_is_refused_with_its_place(desk):
    with pytest.raises(Refused, match="Did you mean 40") as refusal:
        desk.set(SPEARMEN, gold="4O")
    assert [(flaw.ref, flaw.path) for flaw in refusal.value.flaws] == [(SPEARMEN, "fields/gold")]
    assert desk.draft.revision == 1


def test_two_authors_who_change_different_fields_both_keep_their_edits(game):
    opened, revision = game.read(SPEARMEN), game.draft.revision
    game.set(SPEARMEN, gold="45")
    game.save(SPEARMEN, opened | {"fields": opened["fields"] | {"max": "6"}}, based_on=revision)
    assert game.read(SPEARMEN)["fields"].items() >= {"gold": "45", "max": "6"}.items()


def test_two_authors_who_change_one_field_are_shown_a_conflict(game):
    opened, revision = game.read(SPEARMEN), game.draft.revision
    game.set(SPEARMEN, gold="45")
    with pytest.raises(Conflict) as conflict:
        game.save(SPEARMEN, opened | {"fields": opened["fields"] | {"gold": "50"}}, based_on=revision)
    assert [(c.path, c.mine, c.theirs) for c in conflict.value.clashes[SPEARMEN]] == [("fields/gold", "50", "45")]
    assert game.read(SPEARMEN)["fields"]["gold"] == "45"


def test_two_authors_who_each_add_a_rule_keep_both(desk):
    desk.save("rules", {"rules": [{"at_most": "2", "of": "Archers"}]})
    desk.save("rules", {"rules": [{"at_least": "1", "of": "Spearmen"}]}, based_on=1)
    assert [rule["of"] for rule in desk.read("rules")["rules"]] == ["Archers", "Spearmen"]


def test_saving_what_another_author_deleted_is_a_conflict(game):
    opened = game.read("unit/giant")
    game.delete("unit/giant", force=True)
    with pytest.raises(Conflict):
        game.save("unit/giant", opened | {"text": "Tall."}, based_on=1)


documents = st.recursive(
    st.sampled_from("abc"),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from(["name", "x", "y"]), inner),
)


@given(documents, documents)
def test_an_edit_that_meets_no_other_is_kept_whole(original, edited):
    assert merged(original, edited, original) == merged(original, original, edited) == (edited, [])


@given(st.lists(st.sampled_from("abc")), st.integers(0, 9), st.integers(0, 9))
def test_items_that_two_authors_put_in_a_list_are_both_there(original, mine, theirs):
    ours, others = [*original[:mine], "mine", *original[mine:]], [*original[:theirs], "theirs", *original[theirs:]]
    assert sorted(merged(original, ours, others)[0]) == sorted([*original, "mine", "theirs"])


def test_an_earlier_step_can_be_undone_and_redone_without_losing_later_ones(game):
    first = game.set(SPEARMEN, gold="45").revision
    game.set(SPEARMEN, max="6")
    game.undo(first)
    assert game.read(SPEARMEN)["fields"].items() >= {"gold": "40", "max": "6"}.items()
    game.undo()
    assert game.read(SPEARMEN)["fields"]["gold"] == "45"


def test_a_step_whose_work_was_changed_again_is_not_undone(game):
    first = game.set(SPEARMEN, gold="45").revision
    game.set(SPEARMEN, gold="50")
    with pytest.raises(BadInput, match="later step"):
        game.undo(first)


def test_undoing_a_deletion_puts_the_entry_back_in_its_place(game):
    before = game.game.pack.digest
    game.delete(SPEARMEN, force=True)
    game.undo()
    assert game.game.pack.digest == before


def test_renaming_keeps_the_id_and_every_reference(game):
    game.save("rules", {"rules": [{"at_most": "1", "of": "Archers", "per": "2 Spearmen"}]})
    game.save("examples", {"examples": [{"verdict": "legal", "roster": {"units": ["Spearmen"]}}]})
    for name in ("Pikemen", "Halberdiers"):
        game.change(SPEARMEN, name=name)
    game.change("faction/humans", name="Free Folk")
    assert game.read("rules")["rules"][0]["per"] == "2 Halberdiers"
    assert game.read(SPEARMEN)["fields"]["faction"] == "Free Folk"
    assert lint(game.game) == ()


def test_a_new_entry_never_takes_the_place_of_another(game):
    game.change(SPEARMEN, name="Pikemen")
    assert game.add("unit", name="Spearmen", fields={"gold": "1"}) == "unit/spearmen-2"
    with pytest.raises(Refused, match="already"):
        game.add("unit", name="archers", fields={"gold": "1"})


def test_deleting_something_in_use_lists_its_uses(game):
    with pytest.raises(Refused) as refusal:
        game.delete("gear/tower-shield")
    assert SPEARMEN in [flaw.ref for flaw in refusal.value.flaws]
    assert "gear/tower-shield" in game.game.entries


def test_deleting_a_field_asks_before_it_clears_its_values(game):
    kind = game.read("kind/unit")
    kind["fields"] = [field for field in kind["fields"] if field["label"] != "Max"]
    with pytest.raises(Refused, match="would be cleared"):
        game.save("kind/unit", kind)
    game.save("kind/unit", kind, force=True)
    assert "max" not in game.read(SPEARMEN)["fields"]


def test_the_format_that_is_put_first_is_the_default(game):
    editing.put_first(game.draft, game.author, game.add("format", name="Tiny", limits={"gold": "50"}))
    assert check(game.game, {}).format.name == "Tiny"


def test_an_entry_of_a_large_draft_can_name_the_others_and_is_saved_without_reading_them(
    desk, django_assert_max_num_queries
):
    desk.import_(b"Name,Type,Gold\n" + b"".join(b"Levy %d,Foot,5\n" % n for n in range(LARGEST_OUTLINED + 1)))
    desk.change("unit/levy-1", brings=["Levy 2"])
    with pytest.raises(Refused, match="no unit"):
        desk.change("unit/levy-1", brings=["Nobody at all"])
    with django_assert_max_num_queries(25):
        desk.set("unit/levy-3", gold="6")


def test_the_games_of_a_drafts_earlier_revisions_are_not_kept_in_memory(desk):
    earlier = weakref.ref(desk.game)
    desk.set(SPEARMEN, gold="45")
    assert desk.game.entries[SPEARMEN].stats["gold"] == 45
    gc.collect()
    assert earlier() is None


def test_undo_leaves_no_entry_without_its_kind(desk):
    desk.add("kind", name="Landmark")
    desk.add("landmark", name="Old mill")
    with pytest.raises(BadInput, match="Old mill"):
        desk.undo(2)


def test_nothing_of_a_refused_edit_shows_after_the_next_step(game):
    before = game.game.entries[SPEARMEN].stats
    with pytest.raises(Refused):
        game.set(SPEARMEN, gold="4O")
    game.delete("unit/giant", force=True)
    assert "unit/giant" not in game.game.entries
    assert game.game.entries[SPEARMEN].stats == before
