import zipfile

import pytest

from catalog.health import health
from catalog.lint import lint
from catalog.packs import reading, sources
from catalog.packs.games import Game
from catalog.packs.sources import open_pack
from tests.packs.mustering import verdict


def test_one_run_reports_every_fault_with_its_line(layer, problems):
    path = layer("""
        entries:
          unit:
            - name: Wolves
              fields:
                gold: 4O
                armor: 1
              unique: perhaps
              colour: "#000000"
              colour: "#111111"
        rules:
          - {at_most: 1, of: Spearmn}
          - {at_most: 1, severty: note}
        patch:
          gear/lance: {options: [Fire pot]}
          gear/fire-pot: {options: [Lance]}
    """)
    found = problems(path)
    assert {problem.file for problem in found} == {path}
    assert [(problem.line, problem.message) for problem in found] == [
        (5, 'Gold: "4O" is not a number. Did you mean 40?'),
        (6, 'There is no field "armor". Did you mean armour?'),
        (7, '"unique" should be true or false, not "perhaps".'),
        (9, '"colour" is given twice. Keep one.'),
        (11, 'There is no entry, kind or tag "Spearmn". Did you mean Spearmen?'),
        (12, '"severty" is not something that can be given here. Did you mean severity?'),
        (14, "Options offer each other in a cycle: Lance > Fire pot > Lance. Remove one of them."),
    ]


def on_giant(key, text):
    return f"patch: {{unit/giant: {{{key}: [{{{text}}}]}}}}"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("rules: [{of: Giant}]", '"of" needs at_least'),
        ("rules: [{severity: note}]", "says nothing"),
        ("rules: [{at_most: 1, round: up}]", '"round" needs "per"'),
        ("rules: [{at_most: 1, based_on: spent}]", '"based_on" needs'),
        ("rules: [{at_most: 1, exactly: 2}]", 'cannot be given with "exactly"'),
        ("rules: [{at_least: 3, at_most: 1}]", "Swap them"),
        ("rules: [{at_most: -1}]", "cannot be below 0"),
        ("rules: [{at_most: 1O}]", "Did you mean 10?"),
        ("rules: [{at_most: move}]", "for the whole army"),
        ("rules: [{at_most: 1, per: 0 gold}]", "above 0"),
        ("rules: [{at_most: 1, within: unit}]", "within a unit"),
        ("rules: [{at_most: 1, when: {not: {is: Giant}}}]", '"is" is about one unit'),
        ("rules: [{at_most: 1, when: {taken: Giant, measured_in: gold}}]", '"measured_in" needs'),
        ("rules: [{at_most: 1, when: {reads: it rains}}]", "tests nothing"),
        ("rules: [{at_most: 1, when: {any: []}}]", "at least one condition"),
        ("changes: [{limit: gold, add: 1, when: {has: Lance}}]", '"has" is about one unit'),
        ("changes: [{limit: gold, add: 1, of: Giant}]", '"of" cannot be given with limit'),
        ("changes: [{cost: gold, add: [1]}]", "a list is not a number"),
        ("changes: [{cost: gold, add: ''}]", "is not a number"),
        (on_giant("changes", "field: move"), "A change gives"),
        (on_giant("changes", "field: move, add: 1, except: Foot"), '"except" needs "of"'),
        (on_giant("changes", "field: move, add: 1, rows: 'true'"), "field.column"),
        (on_giant("changes", "field: move, add: 1, copy: 'true'"), "To copy a row"),
        (on_giant("changes", "field: move, set: 1, at_most: 3"), '"at_most" needs "add"'),
        (on_giant("changes", "field: type, add: Foot"), 'Use "set"'),
        (on_giant("changes", "field: max, set: 3"), "cannot be changed"),
        (on_giant("changes", "field: move, set: =armor"), "Did you mean armour?"),
        (on_giant("options", "option: Archers"), "cannot be offered"),
        (on_giant("options", "option: Brace"), "cannot be offered"),
        (on_giant("options", "option: Foot"), "offers nothing"),
        (on_giant("options", "option: Lance, default: 2"), "0 to 1 of Lance, not 2"),
        (on_giant("options", "option: Lance, default: 1, when: {switch: Winter}"), 'cannot be given with "when"'),
        (on_giant("options", "group: Arms, from: [Lance, Lance]"), "offered twice"),
        (on_giant("options", "group: Arms, from: [Lance], default: Fire pot"), "is not in this group"),
        ("patch: {unit/giant: {allies: Orcs}}", '"allies" has no effect here'),
        ("patch: {ability/brace: {unique: true}}", '"unique" has no effect here'),
        ("patch: {format/standard: {options: [Tower shield]}}", 'needs "of"'),
        ("patch: {format/standard: {limits: {gold: {amount: 5}}}}", '"amount" needs "per"'),
        ("patch: {format/standard: {limits: {gold: -1}}}", "cannot be below 0"),
        ("patch: {format/standard: {limits: {gold: {per: 1 gold}}}}", "cycle"),
        ("patch: {unit/gaint: {unique: true}}", "Did you mean unit/giant?"),
        ("remove: [kind/unit]", "cannot be removed"),
        ("entries: {unit: [{name: Giant}]}", "already declared"),
        ("entries: {unti: []}", 'There is no kind "unti"'),
        ("entries: {ability: [{name: Foot}]}\nrules: [{at_most: 1, of: Foot}]", "Write ability/foot or type/foot"),
        ("entries: {ability: [{name: Fly, art: ../fly.png}]}", "Lies outside"),
        ("examples: [{verdict: legal, roster: {units: [Giant, Giant]}}]", "should be legal, but is illegal"),
        ("colour: #24508f", "needs quotes"),
        ("rules: [{at_most: 1, of: }]", '"of" has no value'),
        ("entries: {ability: [{name: [Fly]}]}", '"name" should be text'),
        (
            "patch: {kind/unit: {fields: {label: Arms, columns: {label: Use, choices: Thrown}}}}\n"
            "rules: {at_most: 1, of: Thrown}",
            'There is no entry, kind or tag "Thrown"',
        ),
        ("schema: 2", "Update Armybuilder"),
    ],
)
def test_an_authors_mistake_is_never_passed_over(layer, problems, text, message):
    (problem,) = problems(layer(text))
    assert message in problem.message
    assert problem.line


@pytest.mark.parametrize(("word", "advice"), [("Archer bow", ""), ("Lanse", " Did you mean Lance?")])
def test_only_an_option_is_suggested_for_an_unknown_option(layer, problems, word, advice):
    (problem,) = problems(layer(on_giant("options", f"option: {word}")))
    assert problem.message.startswith(f'There is no option "{word}".{advice}')
    assert "Archers" not in problem.message


def test_a_fault_in_a_kinds_change_is_told_once_and_leaves_each_of_its_units_unverified(layer, problems):
    path = layer("patch: {kind/unit: {changes: [{field: mvoe, add: 1}]}}")
    assert len(problems(path)) == 1
    game = Game(open_pack(path))
    assert [verdict(game, unit) for unit in ("Giant", "Archers")] == ["unverified"] * 2


def test_lists_written_with_commas_leave_suggestions_for_real_faults(layer, problems):
    units = [f"{{name: U{n}, fields: {{gold: 1, abilities: 'Brace,{' ' * n}Volley'}}}}" for n in range(120)]
    (problem,) = problems(layer(f"entries: {{unit: [{', '.join(units)}]}}\nrules: [{{at_most: 1, of: Gaint}}]"))
    assert problem.message.endswith("Did you mean Giant?")


def test_one_item_may_stand_for_a_list_and_keeps_its_lines(layer, problems):
    (problem,) = problems(layer("rules:\n  at_most: 1\n  of: Gaint"))
    assert problem.line == 3


def test_a_misspelt_column_in_a_formula_is_reported(layer, problems):
    fields = "[{label: Arms, columns: [{label: Reach, type: number}]}, {label: Far, formula: max(arms.raech)}]"
    (problem,) = problems(layer(f"patch: {{kind/unit: {{fields: {fields}}}}}"))
    assert problem.message.endswith("Did you mean arms.reach?")


def test_an_army_is_never_legal_under_a_rule_that_cannot_be_read(layer):
    assert verdict(Game(open_pack(layer("rules: [{at_most: 1, of: Spearmn}]"))), "Giant") == "unverified"


@pytest.mark.parametrize(
    ("name", "text", "line", "message"),
    [
        ("a.yaml", "name: A\nkinds:\n\t- name: B", 3, "Indent with spaces"),
        ("a.yaml", "name: A\nsummary: one: two", 2, "in quotes"),
        ("a.yaml", "```yaml\nname: A\n```", 1, "Remove the ``` lines"),
        ("a.yaml", "name:\u00a0A\nicon: hex", 2, "non-breaking space"),
        ("a.json", '{"name": "A",}', 1, "no comma before"),
        ("a.yaml", "name: A\n---\nname: B", None, "several documents"),
        ("a.yaml", "name: A\nkinds: &k [*k]", 2, "refers to itself"),
        ("a.yaml", "units: [Giant]", 1, "This is a roster"),
        ("a.yaml", "summary: Nameless", 1, 'needs a "name"'),
        ("a.json", '{"name": "A",\n"name": "B"}', 2, "given twice"),
        ("a.json", '{"name": "A",\n"kinds": }', 2, "not valid JSON"),
    ],
)
def test_a_file_that_cannot_be_read_says_where(write, problems, name, text, line, message):
    (problem,) = problems(write(name, text))
    assert message in problem.message
    assert problem.line == line


@pytest.mark.parametrize("name", ["a.yaml", "a.json"])
def test_nesting_is_bounded(write, problems, name):
    assert "nest at most 40 deep" in problems(write(name, "[" * 50 + "]" * 50))[0].message
    assert "nest" in problems(write(name, "[" * 5000 + "]" * 5000))[0].message


def test_nesting_by_aliases_is_bounded(write, problems):
    lines = ["a0: &a0 x", *(f"a{n + 1}: &a{n + 1} [[[[[*a{n}]]]]]" for n in range(300))]
    assert "nest at most 40 deep" in problems(write("a.yaml", "\n".join(lines)))[0].message


def test_growth_by_aliases_is_bounded(write, problems):
    lines = ["a0: &a0 x", *(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 10}]" for n in range(7))]
    assert "at most 1,000,000 values" in problems(write("a.yaml", "\n".join(lines)))[0].message


def test_the_size_of_a_file_is_bounded(write, problems):
    assert "larger than 16 MB" in problems(write("a.yaml", "#" * (reading.LARGEST_FILE + 1)))[0].message


def test_the_size_of_a_zip_is_bounded(tmp_path, problems):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        for number in range(sources.MOST_FILES + 1):
            archive.writestr(f"{number}.yaml", "")
    assert "may unpack to at most" in problems(tmp_path / "a.zip")[0].message


def test_a_broken_zip_and_a_missing_pack_are_named(write, problems):
    assert "cannot be opened" in problems(write("a.zip", "text"))[0].message
    assert problems("rifway")[0].message.endswith("Did you mean riftway?")


def test_health_finds_the_same_after_a_lint_with_a_failing_example(layer):
    pack = open_pack(
        layer("entries: {gear: [{name: Orphan}]}\nexamples: [{verdict: illegal, roster: {units: [Giant]}}]")
    )
    lint(linted := Game(pack))
    assert health(linted) == health(Game(pack))
    assert sorted(problem.severity for problem in health(linted)) == ["error", "warning"]
