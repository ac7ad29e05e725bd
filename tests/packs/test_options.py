from tests.packs.mustering import army, said, stats, verdict


def giant(options):
    return f"{{unit: Giant, options: [{options}]}}"


def test_each_figure_takes_and_pays_for_its_lines_options(border_wars):
    checked = army(border_wars, "{unit: Spearmen, count: 3, options: [Tower shield]}")
    assert (checked.verdict, checked.totals) == ("legal", {"gold": 135})


def test_an_option_is_taken_once_unless_it_allows_more(border_wars):
    assert said(border_wars, "{unit: Spearmen, options: [Tower shield, Tower shield]}") == [
        "Spearmen, Tower shield: 2 taken, at most 1 allowed. Remove 1."
    ]
    assert verdict(border_wars, "{unit: Catapult, options: [{option: Fire pot, count: 3}]}") == "legal"
    assert verdict(border_wars, "{unit: Catapult, options: [{option: Fire pot, count: 4}]}") == "illegal"


def test_a_group_starts_with_its_default_until_something_else_is_picked(border_wars):
    assert army(border_wars, "Knights").document["units"][0]["options"] == [{"option": "gear/lance", "count": 1}]
    assert said(border_wars, "{unit: Knights, options: [Morning star]}") == []


def test_a_group_needs_its_number_of_picks(border_wars):
    assert said(border_wars, "{unit: Knights, options: [{option: Lance, count: 0}]}") == [
        "Knights, Weapon: 0 taken, at least 1 needed. Add 1."
    ]
    assert said(border_wars, "{unit: Knights, options: [Lance, Morning star]}") == [
        "Knights, Weapon: 2 taken, at most 1 allowed. Remove 1."
    ]


def test_another_units_option_is_refused(border_wars):
    assert said(border_wars, giant("Lance")) == ["Lance is not an option for Giant. Remove it."]


def test_a_kind_offers_all_its_options_and_an_offer_may_have_its_own_price(house):
    game = house("patch: {unit/giant: {options: [{option: gear, cost: {gold: 1}}]}}")
    assert army(game, giant("Lance, Morning star, Fire pot")).totals == {"gold": 153}


def test_an_outer_group_counts_the_picks_of_the_groups_inside_it(house):
    game = house("""
        patch:
          unit/giant:
            options:
              - {group: Kit, at_most: 2, from: [Fire pot, Tower shield, {group: Arms, from: [Lance, Morning star]}]}
    """)
    assert said(game, giant("Lance, Fire pot")) == []
    assert said(game, giant("Lance, Morning star, Fire pot")) == ["Giant, Kit: 3 taken, at most 2 allowed. Remove 1."]


def test_an_option_can_have_options(house):
    game = house("patch: {gear/lance: {options: [Fire pot]}}")
    units = "{unit: Knights, count: 2, options: [{option: Lance, options: [Fire pot]}]}"
    assert army(game, units).totals == {"gold": 184}


def test_the_number_of_picks_may_be_a_formula(house):
    game = house("patch: {unit/giant: {options: [{group: Arms, exactly: armour - 1, from: [Lance, Fire pot]}]}}")
    assert [verdict(game, giant(picks)) for picks in ("Lance", "Lance, Fire pot")] == ["illegal", "legal"]


def test_an_option_with_a_condition_says_when_it_is_allowed(house):
    game = house("""
        patch:
          unit/giant:
            options:
              - Tower shield
              - {option: Lance, when: {has: Tower shield}}
              - {option: Fire pot, when: {formula: move > 4, reads: the unit is fast}}
    """)
    assert said(game, giant("Lance, Tower shield")) == []
    assert said(game, giant("Lance, Fire pot")) == [
        "Giant, Lance: allowed only when the unit has Tower shield. Remove it.",
        "Giant, Fire pot: allowed only when the unit is fast. Remove it.",
    ]


def test_a_closed_group_needs_nothing_and_allows_nothing(house):
    game = house("""
        patch:
          unit/giant: {options: [{group: Arms, when: {switch: Winter}, from: [{option: Lance, exactly: 1}]}]}
    """)
    assert [verdict(game, giant(picks)) for picks in ("", "Lance")] == ["legal", "illegal"]
    assert [verdict(game, giant(picks), "with: winter") for picks in ("", "Lance")] == ["illegal", "legal"]


def test_the_army_may_have_options(house):
    game = house("""
        entries: {gear: [{name: Drums, fields: {gold: 20}, changes: [{field: move, add: 1, of: Foot}]}]}
        patch: {format/standard: {options: [Drums]}}
    """)
    assert army(game, "Archers", "options: [Drums]").totals == {"gold": 70}
    assert stats(game, "Archers", "options: [Drums]")["move"] == 4


def test_each_part_of_a_unit_has_its_own_options_and_stats(house):
    game = house("""
        patch:
          kind/unit: {fields: [{label: Ranks, type: number}], parts: {field: ranks, name: Rank}}
          unit/spearmen: {fields: {ranks: 2}}
    """)
    checked = army(game, "{unit: Spearmen, options: [{option: Rank 2, options: [Tower shield]}]}")
    assert [checked.state.stats(part)["armour"] for part in checked.lines[0].placed.children] == [1, 2]
    assert (checked.verdict, checked.totals, checked.meters[-1].amount) == ("legal", {"gold": 45}, 1)
    assert army(game, "{unit: Spearmen, options: [Tower shield]}").totals == {"gold": 50}
    assert len(said(game, "{unit: Spearmen, options: [Towr shield]}")) == 1
    assert verdict(game, "{unit: Spearmen, options: [{option: Rank 1, count: 2}]}") == "illegal"
