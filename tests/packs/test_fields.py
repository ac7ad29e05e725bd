import pytest

from catalog.packs.display import as_json

PACK = """
kinds: [{name: Thing, fields: [{label: It, %s}]}]
entries: {thing: [{name: One, fields: {it: %s}}]}
"""


@pytest.mark.parametrize(
    ("field", "typed", "read"),
    [
        *(("type: text", text, text) for text in ("no", "010", "1:30", "+1", "4+", "1-3", "弓兵")),
        ("type: number", "0.50", "0.5"),
        ("type: number", "2/6", "1/3"),
        ("type: number", "0", "0"),
        ("type: number", "'-'", None),
        ("type: number, default: 3", "", "3"),
        ("type: number, unit: cm, prefix: L", "L4 cm", "4"),
        ("type: flag", "Yes", True),
        ("type: flag", "", False),
        ("choices: [{name: Red, aliases: Crimson}]", "CRIMSON", "Red"),
        ("choices: [Red, Blue], many: true", "'blue; red'", ["Blue", "Red"]),
        ("to: ability, rated: true", "brace 2", "Brace 2"),
        ("to: ability, rated: true", "brace 1/2", "Brace 1/2"),
        ("over: faction", "[1, 2]", {"Humans": "1", "Orcs": "2"}),
        ("over: faction", "{orcs: 2}", {"Humans": None, "Orcs": "2"}),
        ("dice: d3", "[a, b, c]", {"1": "a", "2": "b", "3": "c"}),
        ("dice: d6, to: ability", "{4-6: volley, 1-3: brace}", {"1-3": "Brace", "4-6": "Volley"}),
    ],
)
def test_a_value_is_read_as_it_was_meant(house, field, typed, read):
    assert as_json(house(PACK % (field, typed)).entries["thing/one"].stats["it"]) == read


@pytest.mark.parametrize(
    ("field", "typed", "message"),
    [
        ("type: number", "4O", 'It: "4O" is not a number. Did you mean 40?'),
        ("type: number", "'12,5'", "Did you mean 12.5?"),
        ("type: number", "'1,000'", "Did you mean 1000?"),
        ("type: number, required: true", "", "One needs a value for It."),
        ("type: limit", "1.5", "should be a whole number"),
        ("type: flag", "maybe", "should be true or false"),
        ("type: text", "[a]", "should be one piece of text"),
        ("choices: [Red, Blue]", "Blu", "Did you mean Blue?"),
        ("choices: [Red, Blue]", "[Red, Blue]", "takes one value, not 2"),
        ("to: ability", "Vollley", "Did you mean Volley?"),
        ("over: faction", "[1]", "needs 2 numbers, one each for Humans and Orcs"),
        ("columns: [{label: A}]", "[x]", "should give a by name"),
        ("dice: d6", "{1-5: a}", "no row for a roll of 6"),
        ("dice: d6", "{1-4: a, 4-6: b}", "a roll of 4 is in both"),
        ("dice: d6", "{1-7: a}", "cannot be rolled on D6"),
        ("formula: 1", "2", "worked out by a formula"),
        ("formula: it + 1", "", "makes a cycle"),
    ],
)
def test_a_wrong_value_is_explained(layer, problems, field, typed, message):
    (problem,) = problems(layer(PACK % (field, typed)))
    assert message in problem.message


@pytest.mark.parametrize(
    ("field", "key"),
    [
        ("type: number, many: true", "many"),
        ("choices: [A], rated: true", "rated"),
        ("unit: cm", "unit"),
        ("type: text, choices: [A]", "choices"),
        ("type: number, to: ability", "to"),
        ("currency: gold, formula: 5", "formula"),
        ("formula: 5, default: 1", "default"),
        ("columns: [{label: A, formula: 1}]", "formula"),
    ],
)
def test_a_key_that_does_not_suit_the_field_is_refused(layer, problems, field, key):
    (problem,) = problems(layer(f"kinds: [{{name: Thing, fields: [{{label: It, {field}}}]}}]"))
    assert problem.message.startswith(f'"{key}" ')
